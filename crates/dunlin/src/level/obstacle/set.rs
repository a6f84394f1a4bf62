//! A changing set of obstacles.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::shape::{Blocks, Obstacle, Shape};
use super::tree::{Leaf, Part, Tree, laps};
use crate::base::check::{self, COORDINATE};
use crate::base::codec::{require, saved};
use crate::base::error::{Error, Result};
use crate::base::id::{KindId, ObstacleId};
use crate::base::limits::MAX_OBSTACLES;
use crate::base::math::{DVec2, Extent, Point, Rect};
use crate::base::slots::Slots;
use crate::level::ground::OptionalGround;
use crate::level::piece::Piece;
use crate::spatial::{Bounds, Edges, UniformGrid};

/// A ball makes as many cells of a navmesh as so many other pieces, which mostly hide each other's sides.
const BALL_WEIGHT: usize = 3;

/// Obstacles, with an index that makes the cost of a query nearly independent of their number.
///
/// A [`World`](crate::World) has one. A game that keeps its own entities makes its own, for
/// [`steer::avoid_obstacles`](crate::steer::avoid_obstacles) and the like.
///
/// ```
/// use dunlin::{Obstacle, Obstacles};
///
/// let mut level = Obstacles::new();
/// let pillar = level.add(Obstacle::circle([10.0, 0.0], 2.0))?;
/// let contact = level.ray([0.0, 0.0], [20.0, 0.0])?.expect("the pillar is in the way");
/// assert_eq!((contact.obstacle(), contact.distance()), (Some(pillar), 8.0));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct Obstacles<const D: usize> {
    pub(super) bounds: Bounds<D>,
    slots: Slots<Obstacle<D>>,
    /// In a wrapping world this holds every copy of a piece that reaches into the world's box.
    pub(super) parts: Tree<Part<D>, D>,
    /// The world's walls and the planes, which no box can hold.
    pub(super) planes: Vec<Part<D>>,
    /// The tree and the planes of the obstacles that block only sight.
    pub(super) occluders: Tree<Part<D>, D>,
    pub(super) occluding_planes: Vec<Part<D>>,
    /// Each solid polygon's or prism's slot, with the shift of this copy of it.
    pub(super) polygons: Tree<(u32, Point<D>), D>,
    moving: BTreeSet<u32>,
    /// The slots of those that are open to somebody.
    gates: BTreeSet<u32>,
    /// `None` while it is out of date, and `Some(None)` where the tree is faster.
    pub(super) occluder_grid: Option<Option<Arc<OccluderGrid<D>>>>,
    /// What agents walk on, in 3D. It hides things too.
    pub(crate) ground: OptionalGround<D>,
}

/// The opaque pieces in a grid. It gives the same answers as the tree, five times as fast.
pub(super) struct OccluderGrid<const D: usize> {
    pub pieces: Vec<Piece<D>>,
    pub grid: UniformGrid,
}

/// A set of obstacles without its index, which can be rebuilt from this. It is cheap to take and to
/// keep.
#[derive(Clone)]
pub(crate) struct ObstacleData<const D: usize> {
    pub bounds: Bounds<D>,
    pub slots: Slots<Obstacle<D>>,
    pub ground: OptionalGround<D>,
}

impl<const D: usize> ObstacleData<D> {
    pub fn validate(&self) -> Result<()> {
        check::count("obstacles", self.slots.len(), MAX_OBSTACLES)?;
        let has_room = self.bounds.size().is_none();
        require(self.ground.is_none() || has_room, "it has ground in the wrong space")
    }
}

saved!(ObstacleData<D> { 1 => bounds, 2 => slots, 3 => ground } checked by Self::validate);

impl<const D: usize> Default for Obstacles<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize> Obstacles<D> {
    /// None yet, in an open space.
    pub fn new() -> Self {
        Self::within(Bounds::open())
    }

    pub(crate) fn within(bounds: Bounds<D>) -> Self {
        const { assert!(D == 2 || D == 3, "obstacles have 2 or 3 dimensions") };
        let sides = (0..D).filter(|_| bounds.edges() == Edges::Walls).flat_map(|axis| {
            [
                Piece::Plane(Point::ZERO, Point::axis(axis)),
                Piece::Plane(bounds.size, -Point::axis(axis)),
            ]
        });
        let planes = (0..).zip(sides).map(|(number, piece)| Part {
            piece,
            slot: Part::<D>::WALLS,
            number,
            opaque: false,
        });
        Self {
            bounds,
            slots: Slots::default(),
            parts: Tree::new(),
            planes: planes.collect(),
            occluders: Tree::new(),
            occluding_planes: Vec::new(),
            polygons: Tree::new(),
            moving: BTreeSet::new(),
            gates: BTreeSet::new(),
            occluder_grid: None,
            ground: OptionalGround::default(),
        }
    }

    pub(crate) fn bounds(&self) -> &Bounds<D> {
        &self.bounds
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One obstacle, where it now is.
    pub fn get(&self, id: ObstacleId) -> Result<&Obstacle<D>> {
        self.slots.get(id.slot, id.generation).ok_or(Error::StaleObstacle(id))
    }

    /// All of them, by [`ObstacleId::index`].
    pub fn iter(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle<D>)> {
        self.slots
            .iter()
            .map(|(slot, generation, obstacle)| (ObstacleId { slot, generation }, obstacle))
    }

    /// Adds an obstacle. Obstacles may overlap each other.
    pub fn add(&mut self, obstacle: impl Into<Obstacle<D>>) -> Result<ObstacleId> {
        let obstacle = obstacle.into();
        obstacle.validate()?;
        check::count("obstacles", self.len() + 1, MAX_OBSTACLES)?;
        let (slot, generation) = self.slots.insert(obstacle.clone());
        self.index(slot, &obstacle, true);
        Ok(ObstacleId { slot, generation })
    }

    /// Puts another obstacle in this one's place, under the same handle.
    pub fn update(&mut self, id: ObstacleId, obstacle: impl Into<Obstacle<D>>) -> Result<()> {
        let obstacle = obstacle.into();
        self.get(id)?;
        obstacle.validate()?;
        self.slots
            .replace(id.slot, obstacle.clone())
            .iter()
            .for_each(|old| self.index(id.slot, old, false));
        self.index(id.slot, &obstacle, true);
        Ok(())
    }

    /// Moves an obstacle by `offset`.
    pub fn move_by(&mut self, id: ObstacleId, offset: impl Into<[f32; D]>) -> Result<()> {
        let old = self.get(id)?;
        let mut shape = old.shape.shifted(COORDINATE.vector("offset", offset)?);
        // One that keeps moving round a wrapping world must not run out of precision.
        if let Some(center) =
            Self::extent_of(&shape).map(Extent::center).filter(|_| self.bounds.wraps())
        {
            shape = shape.shifted(self.bounds.wrapped(center) - center);
        }
        self.update(id, Obstacle { shape, open_to: old.open_to.clone(), ..*old })
    }

    /// Removes an obstacle.
    pub fn remove(&mut self, id: ObstacleId) -> Result<()> {
        let old = self.slots.remove(id.slot, id.generation).ok_or(Error::StaleObstacle(id))?;
        self.index(id.slot, &old, false);
        Ok(())
    }

    pub(crate) fn data(&self) -> ObstacleData<D> {
        ObstacleData { bounds: self.bounds, slots: self.slots.clone(), ground: self.ground.clone() }
    }

    /// Becomes what `data` was taken from. Only obstacles that differ cost anything.
    pub(crate) fn restore(&mut self, ObstacleData { bounds, slots, ground }: &ObstacleData<D>) {
        if self.bounds != *bounds {
            *self = Self::within(*bounds);
        }
        let old = std::mem::replace(&mut self.slots, slots.clone());
        for slot in old.differences(slots) {
            for (slots, present) in [(&old, false), (slots, true)] {
                slots
                    .at(slot)
                    .into_iter()
                    .for_each(|(_, obstacle)| self.index(slot, obstacle, present));
            }
        }
        self.ground.clone_from(ground);
    }

    /// The first obstacle from `slot` on that has a velocity.
    pub(crate) fn next_moving(&self, slot: u32) -> Option<(ObstacleId, Point<D>)> {
        let (id, obstacle) = self.in_slot(*self.moving.range(slot..).next()?)?;
        Some((id, obstacle.velocity))
    }

    /// How many pieces that routes go round have their middle where `counts`, which is within `rect`.
    /// It stops counting soon after `limit`.
    pub(crate) fn count_fixed(
        &self,
        rect: Rect,
        counts: impl Fn(DVec2) -> bool,
        limit: usize,
    ) -> usize {
        let count = Cell::new(0);
        self.parts.visit(
            |extent| count.get() <= limit && Rect::of(extent).meets(&rect),
            |part| {
                let is_in =
                    part.piece.extent().is_some_and(|extent| counts(DVec2::of(extent.center())));
                let weight = if matches!(part.piece, Piece::Ball(..)) { BALL_WEIGHT } else { 1 };
                count.set(count.get() + weight * usize::from(is_in && !self.is_moving(part.slot)));
            },
        );
        count.get()
    }

    pub(crate) fn is_moving(&self, slot: u32) -> bool {
        self.moving.contains(&slot)
    }

    #[inline(always)]
    pub(crate) fn has_gates(&self) -> bool {
        !self.gates.is_empty()
    }

    pub(crate) fn gates(&self) -> impl Iterator<Item = &Obstacle<D>> {
        self.gates.iter().filter_map(|&slot| Some(self.in_slot(slot)?.1))
    }

    /// Whether the obstacle in `slot` is a gate that [lets such a body through](Obstacle::lets_through).
    #[inline]
    pub(crate) fn is_open(&self, slot: u32, kind: Option<KindId>, team: u8) -> bool {
        self.has_gates() && self.in_slot(slot).is_some_and(|(_, own)| own.lets_through(kind, team))
    }

    pub(crate) fn in_slot(&self, slot: u32) -> Option<(ObstacleId, &Obstacle<D>)> {
        self.slots
            .at(slot)
            .map(|(generation, obstacle)| (ObstacleId { slot, generation }, obstacle))
    }

    /// The size of the world, if it wraps.
    pub(super) fn lap_size(&self) -> Option<Point<D>> {
        self.bounds.wraps().then_some(self.bounds.size)
    }

    pub(crate) fn extent_of(shape: &Shape<D>) -> Option<Extent<f32, D>> {
        shape.pieces().filter_map(|piece| piece.extent()).reduce(Extent::union)
    }

    /// Enters a shape in the index, or takes it out.
    fn index(
        &mut self,
        slot: u32,
        Obstacle { shape, blocks, velocity, open_to }: &Obstacle<D>,
        present: bool,
    ) {
        self.occluder_grid = None;
        self.moving.remove(&slot);
        self.moving.extend((present && *velocity != Point::ZERO).then_some(slot));
        self.gates.remove(&slot);
        self.gates.extend((present && !open_to.is_empty()).then_some(slot));
        if *blocks == Blocks::Nothing {
            return;
        }
        let (size, solid) = (self.lap_size(), blocks.movement());
        let (parts, planes) = match solid {
            true => (&mut self.parts, &mut self.planes),
            false => (&mut self.occluders, &mut self.occluding_planes),
        };
        for (number, piece) in (0..).zip(shape.pieces()) {
            let part = Part { piece, slot, number, opaque: *blocks != Blocks::Movement };
            match piece.extent() {
                Some(extent) => laps(extent, size).for_each(|lap| {
                    let item = Part { piece: piece.shifted(-lap), ..part };
                    parts.set(Leaf { extent: extent.shifted(-lap), item }, present);
                }),
                None if present => planes.push(part),
                None => planes.retain(|plane| plane.slot != slot),
            }
        }
        if let Some(extent) = Self::extent_of(shape).filter(|_| solid && shape.is_hollow()) {
            for lap in laps(extent, size) {
                self.polygons
                    .set(Leaf { extent: extent.shifted(-lap), item: (slot, lap) }, present);
            }
        }
    }
}

impl<const D: usize> std::fmt::Debug for Obstacles<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
