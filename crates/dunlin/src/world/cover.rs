//! Finding cover from a threat.

use super::compiled::Compiled;
use super::state::World;
use crate::base::check::{COORDINATE, NOT_NEGATIVE};
use crate::base::error::Result;
use crate::base::id::KindId;
use crate::nav::CoverQuery;

impl<const D: usize> World<D> {
    /// The nearest place by route where the whole body of an agent of this kind is hidden from `threat`, unless the route
    /// there is longer than `within`. Lengths in an [area](crate::Area) count by its cost.
    ///
    /// Hidden is as [`line_of_sight`](crate::Obstacles::line_of_sight) has it. A shadow may be missed if it leaves the body less
    /// than a radius to spare, or less than a twentieth of the way there. The place is found at once, outside the budget, and
    /// changes nothing for the agents. A 3D world needs ground for it.
    ///
    /// ```
    /// use dunlin::{Bounds, Kind, Obstacle, World2};
    ///
    /// let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
    /// world.add_obstacle(Obstacle::box_between([18.0, 8.0], [22.0, 12.0]))?;
    /// let soldier = world.add_kind(Kind::new())?;
    /// let cover = world.find_cover(soldier, [20.0, 16.0], [2.0, 10.0], 10.0)?;
    /// assert!(cover.is_some_and(|[x, y]| x > 20.0 && y < 13.0));
    /// # Ok::<(), dunlin::Error>(())
    /// ```
    pub fn find_cover(
        &mut self,
        kind: KindId,
        from: impl Into<[f32; D]>,
        threat: impl Into<[f32; D]>,
        within: f32,
    ) -> Result<Option<[f32; D]>> {
        let points = [COORDINATE.vector("from", from)?, COORDINATE.vector("threat", threat)?];
        let [from, threat] = points.map(|point| self.state.bounds().wrapped(point));
        let (within, radius) =
            (NOT_NEGATIVE.number("within", within)?, self.state.traveler(kind)?.radius);
        let (navmesh, query) = (self.navmesh(kind)?, CoverQuery { from, threat, radius, within });
        let cover = (Compiled::get().find_cover)(&navmesh, &self.state.level.obstacles, query);
        Ok(cover.map(|place| place.0))
    }
}
