//! A changing set of obstacles.

use std::collections::BTreeSet;

use super::piece::Piece;
use super::shape::{Blocks, Obstacle, Shape};
use super::tree::{Leaf, Part, Tree, laps};
use crate::check::{self, COORDINATE};
use crate::error::{Error, Result};
use crate::id::ObstacleId;
use crate::limits::MAX_OBSTACLES;
use crate::math::{Extent, Point};
use crate::space::{Bounds, Edges};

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
    /// The generation of each slot, and what is in it.
    slots: Vec<(u32, Option<Obstacle<D>>)>,
    free: Vec<u32>,
    /// In a wrapping world this holds every copy of a piece that reaches into the world's box.
    pub(super) parts: Tree<Part<D>, D>,
    /// The world's walls and the planes, which no box can hold.
    pub(super) planes: Vec<Part<D>>,
    /// The same two for what blocks only sight.
    pub(super) veils: Tree<Part<D>, D>,
    pub(super) veiling_planes: Vec<Part<D>>,
    /// Each solid polygon's slot, with the shift of this copy of it.
    pub(super) polygons: Tree<(u32, Point<D>), D>,
    moving: BTreeSet<u32>,
}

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
            slots: Vec::new(),
            free: Vec::new(),
            parts: Tree::new(),
            planes: planes.collect(),
            veils: Tree::new(),
            veiling_planes: Vec::new(),
            polygons: Tree::new(),
            moving: BTreeSet::new(),
        }
    }

    pub(crate) fn bounds(&self) -> &Bounds<D> {
        &self.bounds
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One obstacle, where it now is.
    pub fn get(&self, id: ObstacleId) -> Result<&Obstacle<D>> {
        let slot =
            self.slots.get(id.index()).filter(|(generation, _)| *generation == id.generation);
        slot.and_then(|(_, obstacle)| obstacle.as_ref()).ok_or(Error::StaleObstacle(id))
    }

    /// All of them, by [`ObstacleId::index`].
    pub fn iter(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle<D>)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    /// Adds an obstacle. Obstacles may overlap each other.
    pub fn add(&mut self, obstacle: impl Into<Obstacle<D>>) -> Result<ObstacleId> {
        let obstacle = obstacle.into();
        obstacle.validate()?;
        check::count("obstacles", self.len() + 1, MAX_OBSTACLES)?;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        self.put(slot, Some(obstacle));
        Ok(ObstacleId { slot, generation: self.slots[slot as usize].0 })
    }

    /// Puts another obstacle in this one's place, under the same handle.
    pub fn update(&mut self, id: ObstacleId, obstacle: impl Into<Obstacle<D>>) -> Result<()> {
        let obstacle = obstacle.into();
        self.get(id)?;
        obstacle.validate()?;
        self.put(id.slot, Some(obstacle));
        Ok(())
    }

    /// Moves an obstacle by `offset`.
    pub fn shift(&mut self, id: ObstacleId, offset: impl Into<[f32; D]>) -> Result<()> {
        let old = self.get(id)?;
        let mut shape = old.shape.shifted(COORDINATE.vector("offset", offset)?);
        // One that keeps moving round a wrapping world must not run out of precision.
        if let Some(center) =
            Self::extent_of(&shape).map(Extent::center).filter(|_| self.bounds.wraps())
        {
            shape = shape.shifted(self.bounds.wrapped(center) - center);
        }
        self.update(id, Obstacle { shape, ..*old })
    }

    /// Removes an obstacle.
    pub fn remove(&mut self, id: ObstacleId) -> Result<()> {
        self.get(id)?;
        self.put(id.slot, None);
        self.slots[id.index()].0 = id.generation.wrapping_add(1);
        self.free.push(id.slot);
        Ok(())
    }

    /// The first obstacle from `slot` on that has a velocity.
    pub(crate) fn next_moving(&self, slot: u32) -> Option<(ObstacleId, Point<D>)> {
        let (id, obstacle) = self.in_slot(*self.moving.range(slot..).next()?)?;
        Some((id, obstacle.velocity))
    }

    pub(super) fn in_slot(&self, slot: u32) -> Option<(ObstacleId, &Obstacle<D>)> {
        let (generation, obstacle) = self.slots.get(slot as usize)?;
        Some((ObstacleId { slot, generation: *generation }, obstacle.as_ref()?))
    }

    pub(super) fn lap_size(&self) -> Option<Point<D>> {
        self.bounds.wraps().then_some(self.bounds.size)
    }

    pub(crate) fn extent_of(shape: &Shape<D>) -> Option<Extent<f32, D>> {
        shape.pieces().filter_map(|piece| piece.extent()).reduce(Extent::union)
    }

    fn put(&mut self, slot: u32, new: Option<Obstacle<D>>) {
        if let Some(old) = self.slots[slot as usize].1.take() {
            self.index(slot, &old, false);
        }
        self.moving.remove(&slot);
        if let Some(new) = &new {
            self.index(slot, new, true);
            self.moving.extend((new.velocity != Point::ZERO).then_some(slot));
        }
        self.slots[slot as usize].1 = new;
    }

    /// Enters a shape in the index, or takes it out.
    fn index(&mut self, slot: u32, Obstacle { shape, blocks, .. }: &Obstacle<D>, present: bool) {
        let (size, solid) = (self.lap_size(), *blocks != Blocks::Sight);
        let (parts, planes) = match solid {
            true => (&mut self.parts, &mut self.planes),
            false => (&mut self.veils, &mut self.veiling_planes),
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
        if let (Shape::Polygon(_), Some(extent), true) = (shape, Self::extent_of(shape), solid) {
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
