//! What a tool shows of a whole world: its meshes, its fields, and the cost of a step.

use std::time::Duration;

use super::state::World;
use crate::agents::activity::Activity;
use crate::agents::debug::{DebugRole, DebugShape, Figure};
use crate::base::check::{COORDINATE, NOT_NEGATIVE};
use crate::base::error::Result;
use crate::base::id::KindId;
use crate::base::math::Point;
use crate::base::stopwatch::{Stage, Stopwatch};

impl<const D: usize> World<D> {
    /// Lends it a clock, which tells the time since any fixed moment, to measure
    /// [`stage_times`](Self::stage_times) with. It is read from any thread, and changes no result.
    pub fn set_clock(&mut self, clock: Option<fn() -> Duration>) {
        self.runtime.stopwatch = Stopwatch::on(clock);
    }

    /// The name of each stage of the last step, and the time that it took. All are zero without a
    /// [clock](Self::set_clock). They are for people to read: a release may have other stages.
    pub fn stage_times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        use Stage::*;
        self.runtime.stopwatch.costs(&[Routes, Index, Watch, Neighbors, Avoid, Steer, Events])
    }

    /// How many agents are asleep. An agent sleeps while nothing can change for it, and then costs next to nothing. That
    /// changes no result, so this is no part of the state: it is 0 after a [`restore`](Self::restore).
    pub fn sleepers(&self) -> usize {
        let table = &self.state.table;
        table.activity.of_all(0..table.len()).iter().filter(|own| own.has(Activity::ASLEEP)).count()
    }

    /// The outlines of the cells in which a kind found its routes in the last step. There are none if it
    /// does not [navigate](crate::Navigate), goes straight, or has no agents.
    pub fn mesh_shapes(&self, kind: KindId) -> Result<Vec<DebugShape<D>>> {
        self.kind(kind)?;
        Ok(lines(self.state.navigation.meshes.cell_sides(kind), DebugRole::Mesh))
    }

    /// The borders between the tiles of that mesh, where they can be crossed. An edit of the level costs
    /// the tiles that it touches.
    pub fn mesh_tile_shapes(&self, kind: KindId) -> Result<Vec<DebugShape<D>>> {
        self.kind(kind)?;
        Ok(lines(self.state.navigation.meshes.tile_borders(kind), DebugRole::MeshTile))
    }

    /// Arrows of this `length` from each of `points`, along every field that covers it: those that hordes
    /// [navigate](crate::Navigate) by, and those of [`FollowField`](crate::FollowField).
    pub fn flow_shapes(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; D]>>,
        length: f32,
    ) -> Result<Vec<DebugShape<D>>> {
        let (length, mut shapes) = (NOT_NEGATIVE.number("length", length)?, Vec::new());
        let behaviors = self.state.kinds.iter().flat_map(|kind| &kind.behaviors);
        let fields: Vec<_> = behaviors.filter_map(|behavior| behavior.field()).collect();
        for point in points {
            let point = COORDINATE.vector("points", point.into())?;
            let arrow = |behavior| move |along| DebugShape::flow(behavior, point, along, length);
            shapes.extend(
                self.state.navigation.fields.directions_at(point).filter_map(arrow("navigate")),
            );
            let currents = fields.iter().filter_map(|field| field.at(point).ok());
            shapes.extend(currents.filter_map(arrow("follow_field")));
        }
        Ok(shapes)
    }
}

fn lines<const D: usize>(ends: Vec<[Point<D>; 2]>, role: DebugRole) -> Vec<DebugShape<D>> {
    let line = |[from, to]: [Point<D>; 2]| DebugShape {
        figure: Figure::Line(from.0, to.0),
        role,
        behavior: "navigate",
    };
    ends.into_iter().map(line).collect()
}
