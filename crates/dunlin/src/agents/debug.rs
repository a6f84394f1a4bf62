//! Why an agent moves, and shapes that show it, for any renderer to draw.

use super::awareness::Awareness;
use crate::base::math::Point;

/// What one behavior did for an agent in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution<const D: usize> {
    /// The behavior, by its name in scene files.
    pub behavior: &'static str,
    /// The change of velocity that it asked for, before its weight. `None` if it had no opinion,
    /// or a behavior that reviews it took its place.
    pub change: Option<[f32; D]>,
    /// Its part of the steering force, after weights, priorities and the force limit. The parts
    /// add up to the whole.
    pub force: [f32; D],
}

/// Why an agent moved as it did in the last step.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation<const D: usize> {
    /// One for each behavior, in the kind's order.
    pub contributions: Vec<Contribution<D>>,
    /// Forces, feelers, paths, aims and a watcher's view, from where the agent was at the start of the step.
    pub shapes: Vec<DebugShape<D>>,
}

/// One thing to draw, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugShape<const D: usize> {
    /// Its form.
    pub figure: Figure<D>,
    /// What it stands for, to choose a color by.
    pub role: DebugRole,
    /// The behavior that drew it, by its name in scene files, or `"watch"`.
    pub behavior: &'static str,
}

impl<const D: usize> DebugShape<D> {
    /// An arrow of a field, which is `length` long along `direction`.
    pub(crate) fn flow(
        behavior: &'static str,
        from: Point<D>,
        direction: Point<D>,
        length: f32,
    ) -> Option<Self> {
        let figure = Figure::Arrow(from.0, (from + direction.unit_or(Point::ZERO) * length).0);
        direction.has_direction().then_some(Self { figure, role: DebugRole::Flow, behavior })
    }
}

/// The form of a [`DebugShape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure<const D: usize> {
    /// A line between two points.
    Line([f32; D], [f32; D]),
    /// A line with its head at the second point.
    Arrow([f32; D], [f32; D]),
    /// The outline of a circle or sphere: its center and radius.
    Ball([f32; D], f32),
    /// The outline of a box: its least and greatest corner.
    Box([f32; D], [f32; D]),
    /// A triangle.
    Triangle([f32; D], [f32; D], [f32; D]),
}

/// What a [`DebugShape`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugRole {
    /// A behavior's force. The body's greatest force is 6 radii long.
    Force,
    /// A feeler that found nothing.
    Feeler,
    /// A feeler, as far as what it found.
    BlockedFeeler,
    /// A path to follow.
    Path,
    /// The place that a behavior makes for, or runs from.
    Aim,
    /// A region to stay in.
    Region,
    /// A side of a cell of a navigation mesh.
    Mesh,
    /// The direction in which a field leads.
    Flow,
    /// A part of what an agent in this state can see, to be filled. The parts do not overlap.
    View(Awareness),
    /// The place that an agent in this state has in mind, and the line to it.
    LastKnown(Awareness),
    /// The far part of a route, which is straightened as the agent comes nearer.
    CoarsePath,
    /// A stretch of the border between two tiles of a navigation mesh.
    MeshTile,
}
