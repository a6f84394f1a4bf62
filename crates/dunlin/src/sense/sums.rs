//! What an agent adds up over its neighbors. All flocking rules read these sums.

use std::array;

use super::cone::{Cone, Neighborhood};
use crate::agents::block::Block;
use crate::base::math::random::parting;
use crate::base::math::{Extremes, Point, Real, Vector, WHOLE};

/// Which neighbors each lane counts: its view cone and its two ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NeighborFilter<R> {
    pub cone: Cone<R>,
    /// Flockmates are nearer than the root of this.
    pub range_squared: R,
    /// The separation radius.
    pub radius: R,
    /// Its inverse.
    pub per_radius: R,
    /// Intruders are nearer than the root of this: the radius, cut to the view.
    pub personal_squared: R,
}

impl NeighborFilter<f32> {
    pub fn new(view: Neighborhood, radius: f32) -> Self {
        let personal = radius.lesser(view.range);
        Self {
            cone: view.cone,
            range_squared: view.range * view.range,
            radius,
            per_radius: 1.0 / radius,
            personal_squared: personal * personal,
        }
    }
}

impl<R: Real> NeighborFilter<R> {
    /// What an intruder's offset is multiplied by. It is infinite for one on the same point.
    #[inline(always)]
    pub fn pressure(&self, distance_squared: R) -> R {
        self.radius / distance_squared - self.per_radius
    }
}

/// Sums over flockmates, and over intruders into personal space.
#[derive(Clone, Copy)]
pub(crate) struct Sums<R, const D: usize> {
    /// How many flockmates there are.
    pub count: R,
    /// Their positions minus the agent's.
    pub offset: Vector<R, D>,
    /// Their velocities.
    pub velocity: Vector<R, D>,
    /// Intruders' offsets, each times its pressure.
    pub intrusion: Vector<R, D>,
}

impl<R: Real, const D: usize> Sums<R, D> {
    #[inline(always)]
    pub fn zero(lanes: R) -> Self {
        let zero = Vector::zero(lanes);
        Self { count: lanes.zero(), offset: zero, velocity: zero, intrusion: zero }
    }

    /// Adds `sample`, in which each neighbor stands for `weight` of them.
    #[inline(always)]
    pub fn add_sample(&mut self, lanes: R::Mask, sample: &Self, weight: R) {
        self.count = self.count.add_where(lanes, sample.count * weight);
        self.offset = self.offset.add_where(lanes, sample.offset * weight);
        self.velocity = self.velocity.add_where(lanes, sample.velocity * weight);
        self.intrusion = self.intrusion.add_where(lanes, sample.intrusion * weight);
    }
}

/// [`Sums`] while neighbors are being added. Its count begins at [`WHOLE`], where counting takes no adder.
pub(crate) struct Tally<R, const D: usize>(Sums<R, D>);

impl<R: Real, const D: usize> Tally<R, D> {
    /// An intruder on the same point presses like one that is a millionth of the radius away.
    pub const COINCIDENT_PRESSURE: f32 = 1e6;

    #[inline(always)]
    pub fn new(lanes: R) -> Self {
        Self(Sums { count: lanes.splat(WHOLE), ..Sums::zero(lanes) })
    }

    #[inline(always)]
    pub fn add_flockmate(&mut self, seen: R::Mask, offset: Vector<R, D>, velocity: Vector<R, D>) {
        self.0.count = self.0.count.next_where(seen);
        self.0.offset = self.0.offset.add_where(seen, offset);
        self.0.velocity = self.0.velocity.add_where(seen, velocity);
    }

    #[inline(always)]
    pub fn add_intruder(&mut self, seen: R::Mask, offset: Vector<R, D>, pressure: R) {
        self.0.intrusion = self.0.intrusion + offset * pressure.only(seen);
    }

    #[inline(always)]
    pub fn sums(self) -> Sums<R, D> {
        Sums { count: self.0.count - WHOLE, ..self.0 }
    }
}

impl<const D: usize> Tally<f32, D> {
    /// Adds one neighbor, if `filter` sees it. `ids` are those of the agent and the neighbor. `roles`
    /// say whether its kind counts as a flockmate, and as an intruder.
    #[inline]
    pub fn add_neighbor(
        &mut self,
        filter: &NeighborFilter<f32>,
        heading: Point<D>,
        ids: [u32; 2],
        offset: Point<D>,
        velocity: Point<D>,
        roles: [bool; 2],
    ) {
        let squared = offset.length_squared();
        let seen = filter.cone.holds(heading, offset, squared);
        self.add_flockmate(roles[0] && seen && squared < filter.range_squared, offset, velocity);
        let (toward, pressure) = match filter.pressure(squared) {
            f32::INFINITY => (parting(ids[1], ids[0]), Self::COINCIDENT_PRESSURE),
            pressure => (offset, pressure),
        };
        self.add_intruder(roles[1] && seen && squared < filter.personal_squared, toward, pressure);
    }
}

/// [`Sums`] for the agents of one task.
pub(crate) struct SumColumns<const D: usize> {
    count: Vec<f32>,
    offset: [Vec<f32>; D],
    velocity: [Vec<f32>; D],
    intrusion: [Vec<f32>; D],
}

impl<const D: usize> SumColumns<D> {
    pub fn new(len: usize) -> Self {
        let columns = || array::from_fn(|_| vec![0.0; len]);
        Self { count: vec![0.0; len], offset: columns(), velocity: columns(), intrusion: columns() }
    }

    #[inline(always)]
    pub fn load<R: Real>(&self, lanes: R, block: &Block) -> Sums<R, D> {
        Sums {
            count: block.load(lanes, &self.count),
            offset: block.load_vector(lanes, &self.offset),
            velocity: block.load_vector(lanes, &self.velocity),
            intrusion: block.load_vector(lanes, &self.intrusion),
        }
    }

    #[inline(always)]
    pub fn store<R: Real>(&mut self, block: &Block, sums: &Sums<R, D>) {
        block.store(sums.count, &mut self.count);
        block.store_vector(sums.offset, &mut self.offset);
        block.store_vector(sums.velocity, &mut self.velocity);
        block.store_vector(sums.intrusion, &mut self.intrusion);
    }
}
