//! An earlier level that a saved flow field was made on, as the edits that lead back to it.

use crate::base::codec::saved;
use crate::base::error::Result;
use crate::base::slots::{Edits, Slots};
use crate::level::area::Area;
use crate::level::change::Change;
use crate::level::ground::OptionalGround;
use crate::level::link::Link;
use crate::level::obstacle::{Obstacle, ObstacleData};
use crate::level::{Level, LevelData};

/// What leads from today's level back to an earlier one, as far as navmeshes can tell.
pub(super) struct LevelEdits<const D: usize> {
    obstacles: Edits<Obstacle<D>>,
    areas: Edits<Area<D>>,
    links: Edits<Link<D>>,
    /// The ground that it had, if that was another.
    ground: Option<OptionalGround<D>>,
}

saved!(LevelEdits<D> { obstacles, areas, links, ground });

impl<const D: usize> LevelEdits<D> {
    pub fn between(now: &LevelData<D>, earlier: &LevelData<D>) -> Self {
        let same_ground = match (now.obstacles.ground.as_ref(), earlier.obstacles.ground.as_ref()) {
            (Some(now), Some(earlier)) => {
                now.differences(earlier).is_some_and(|rects| rects.is_empty())
            }
            (now, earlier) => now.is_none() && earlier.is_none(),
        };
        Self {
            obstacles: earlier.obstacles.slots.edits_from(&now.obstacles.slots, Obstacle::is_fixed),
            areas: earlier.areas.edits_from(&now.areas, |_| true),
            links: earlier.links.edits_from(&now.links, |_| true),
            ground: (!same_ground).then(|| earlier.obstacles.ground.clone()),
        }
    }

    /// Where the two levels differ.
    pub fn changes(&self, now: &LevelData<D>) -> Vec<Change> {
        fn both<'a, T>(edits: &'a Edits<T>, now: &'a Slots<T>) -> impl Iterator<Item = &'a T> {
            edits.iter().flat_map(|(slot, earlier)| {
                earlier.iter().map(|own| &*own.1).chain(now.at(*slot).map(|own| own.1))
            })
        }
        let grounds = self
            .ground
            .iter()
            .flat_map(|earlier| Change::of_ground(earlier.as_ref(), now.obstacles.ground.as_ref()));
        let obstacles = both(&self.obstacles, &now.obstacles.slots)
            .filter_map(|own| Change::of_obstacle(own, true));
        let areas = both(&self.areas, &now.areas).map(Change::of_area);
        let links = both(&self.links, &now.links).map(|link| Change::of_link(link, true));
        obstacles.chain(areas).chain(links).chain(grounds).collect()
    }

    pub fn apply(self, now: &LevelData<D>) -> Result<Level<D>> {
        let obstacles = ObstacleData {
            bounds: now.obstacles.bounds,
            slots: now.obstacles.slots.edited(self.obstacles)?,
            ground: self.ground.unwrap_or_else(|| now.obstacles.ground.clone()),
        };
        obstacles.validate()?;
        let level =
            Level::of(obstacles, now.areas.edited(self.areas)?, now.links.edited(self.links)?);
        Ok(Level {
            costed_kinds: now.costed_kinds.clone(),
            gated_teams: now.gated_teams.clone(),
            ..level
        })
    }
}
