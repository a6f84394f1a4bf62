//! What one flying body has to go round.

use crate::agents::whom::Pass;
use crate::base::id::KindId;
use crate::base::math::{Extent, Extremes, Point, Vector};
use crate::level::Level;
use crate::level::ground::Abilities;
use crate::level::obstacle::{Nearby, Obstacles, Piece, Sweep};
use crate::nav::navmesh::key::Traveler;

/// The side of a cell, in radii. A gap of 3 radii always holds one.
const CELL: f32 = 0.7;
/// In radii, how far a free cell's center is from any solid. The line between two such centers is then clear.
const CLEARANCE: f32 = 1.07;

/// All that an airspace follows from, beside the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AirKey {
    pub radius: f32,
    /// Whose gates are open.
    kind: Option<KindId>,
    team: u8,
    pub altitude: Option<[f32; 2]>,
    /// An edit at one seam shows at the other too.
    pub wraps: bool,
}

impl AirKey {
    /// There is none for one that walks, or has nothing in its way.
    pub fn of<const D: usize>(traveler: &Traveler, level: &Level<D>) -> Option<Self> {
        let (obstacles, Traveler { radius, abilities, .. }) = (&level.obstacles, *traveler);
        let is_empty = obstacles.ground.is_none()
            && abilities.altitude.is_none()
            && !obstacles.iter().any(|(_, own)| own.is_fixed());
        (D == 3 && obstacles.ground_under(&abilities).is_none() && !is_empty).then(|| {
            let key = traveler.key(level, 0);
            Self {
                radius,
                kind: key.kind,
                team: key.team,
                altitude: abilities.altitude,
                wraps: level.bounds().wraps(),
            }
        })
    }

    pub fn cell(&self) -> f32 {
        self.radius * CELL
    }

    pub fn clearance(&self) -> f32 {
        self.radius * CLEARANCE
    }

    /// The nearest point in its band of heights.
    pub fn in_band<const D: usize>(&self, mut point: Point<D>) -> Point<D> {
        self.altitude
            .into_iter()
            .for_each(|[lowest, highest]| point[1] = point[1].clamp(lowest, highest));
        point
    }
}

#[derive(Clone, Copy)]
pub(crate) struct AirSolids<'a, const D: usize> {
    pub obstacles: &'a Obstacles<D>,
    pub key: AirKey,
}

impl<const D: usize> AirSolids<'_, D> {
    fn counts(&self, slot: u32) -> bool {
        !self.obstacles.is_moving(slot)
            && !self.obstacles.is_open(slot, self.key.kind, self.key.team)
    }

    /// Planes that keep free cells in the band, which is at least a cell high.
    fn limits(&self) -> impl Iterator<Item = Piece<D>> {
        let (up, key) = (Point::axis(1), self.key);
        key.altitude.into_iter().flat_map(move |[lowest, highest]| {
            let margin =
                key.clearance() + ((key.cell() * 1.01 - (highest - lowest)) * 0.5).greater(0.0);
            [Piece::Plane(up * (lowest - margin), up), Piece::Plane(up * (highest + margin), -up)]
        })
    }

    /// Those that may reach into `extent`.
    pub(super) fn pieces(&self, extent: Extent<f32, D>) -> Vec<Piece<D>> {
        let mut nearby = Nearby::default();
        nearby.gather(self.obstacles, extent);
        let mut pieces: Vec<_> = nearby
            .parts
            .iter()
            .filter(|part| self.counts(part.slot))
            .map(|part| part.piece)
            .chain(self.limits())
            .collect();
        if let Some(ground) = self.obstacles.ground.as_ref() {
            ground.geometry().gather(extent, &mut Vec::new(), |piece| pieces.push(piece));
        }
        pieces
    }

    /// False if nothing reaches into the cube `extent`. Unless it looks `closely`, it takes each piece of ground for its box.
    pub(super) fn may_meet(&self, mut extent: Extent<f32, D>, closely: bool) -> bool {
        let (center, half) = (extent.center(), (extent.max - extent.min) * 0.5);
        // The plane through a convex piece's nearest point has all of that behind it.
        let reaches = |piece: &Piece<D>| {
            let (gap, out) = piece.gap(center);
            gap < (0..D).map(|axis| out[axis].abs() * half[axis]).sum()
        };
        if let Some(size) = self.obstacles.bounds().size().filter(|_| self.key.wraps) {
            let world = Extent::between(Point::ZERO, Vector(size)).grown(self.key.cell() * 16.0);
            extent = Extent { min: world.clamp(extent.min), max: world.clamp(extent.max) };
        }
        if self.limits().any(|plane| reaches(&plane))
            || self.obstacles.any_piece(extent, |slot, piece| self.counts(slot) && reaches(piece))
        {
            return true;
        }
        let Some(geometry) = self
            .obstacles
            .ground
            .as_ref()
            .map(|own| own.geometry())
            .filter(|own| own.may_meet(extent))
        else {
            return false;
        };
        let mut meets = !closely;
        if closely {
            geometry.gather(extent, &mut Vec::new(), |piece| meets = meets || reaches(&piece));
        }
        meets
    }

    /// Whether the body can fly straight from one point to the other.
    pub fn is_clear(&self, from: Point<D>, to: Point<D>) -> bool {
        // It may have come to rest against a wall at either end.
        let sweep = Sweep::along(from, to - from, self.key.radius * 0.99);
        self.obstacles.first_touch_where(sweep, |slot| self.counts(slot)).is_none()
            && !self.obstacles.ground.as_ref().is_some_and(|ground| ground.geometry().stops(sweep))
    }

    /// The place nearest to `point` where the body can be.
    pub(super) fn place(&self, point: Point<D>) -> Point<D> {
        let flying = Abilities { flies: true, ..Default::default() };
        // There is no such kind, so no gate names it.
        let pass = Pass { kind: self.key.kind.unwrap_or(KindId(u16::MAX)), team: self.key.team };
        self.obstacles.place_in_air(
            &mut Nearby::default(),
            self.key.in_band(point),
            &self.obstacles.hull(self.key.radius, &flying).with_pass(pass),
        )
    }
}
