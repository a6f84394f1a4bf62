//! What a block of agents knows of its nearest neighbors.

use std::cmp::Ordering;

use super::settle::Rest;
use super::{Avoider, Nearest};
use crate::block::Block;
use crate::body::Mover;
use crate::limits::MAX_AVOIDED;
use crate::math::random::parting;
use crate::math::{MAX_LANES, Mask, Point, Real, Vector, per_axis};
use crate::sense::Field;

/// Where the numbers that an avoiding agent remembers are, from the first of them. Its neighbors
/// read them too.
pub(crate) struct Words<const D: usize>;

impl<const D: usize> Words<D> {
    /// The velocity that it wanted.
    pub(super) const INTENT: usize = 0;
    /// Lower goes first.
    pub(super) const RANK: usize = D;
    /// A [`Rest`](super::settle::Rest).
    pub(super) const REST: usize = D + 1;
    /// Where it is bound, or [`NOWHERE`].
    pub(super) const GOAL: usize = D + 2;
    /// How far it turns aside from those who block it, from -1 to 1.
    pub(super) const VEER: usize = 2 * D + 2;
    /// The seconds that it has spent among those who rest at its goal.
    pub(super) const WAITED: usize = 2 * D + 3;
    /// What contact adds to its velocity for the coming move.
    pub const NUDGE: usize = 2 * D + 4;
    pub const COUNT: usize = 3 * D + 4;
}

/// Further than any goal.
pub(super) const NOWHERE: f32 = 1e10;

/// The share of a swerve that a kind takes for one of a higher priority.
const DEFERENCE: f32 = 0.95;

/// Each lane's neighbor of one rank.
#[derive(Clone, Copy)]
pub(super) struct Other<R: Real, const D: usize> {
    pub exists: R::Mask,
    /// The unit vector toward it, and the distance to its center.
    pub way: Vector<R, D>,
    pub distance: R,
    /// The distance at which the two touch.
    pub touch: R,
    pub velocity: Vector<R, D>,
    pub intent: Vector<R, D>,
    pub rank: R,
    /// Our part in avoiding it. At 1 it does not avoid us.
    pub share: R,
    pub goal: Vector<R, D>,
    pub rests: R::Mask,
}

pub(crate) struct Company<R: Real, const D: usize> {
    others: [Other<R, D>; MAX_AVOIDED],
    len: usize,
}

impl<R: Real, const D: usize> Company<R, D> {
    #[inline(always)]
    pub fn new(lanes: R) -> Self {
        let zero = Vector::zero(lanes);
        let nobody = Other {
            exists: lanes.mask(false),
            way: zero,
            distance: lanes,
            touch: lanes,
            velocity: zero,
            intent: zero,
            rank: lanes,
            share: lanes,
            goal: zero,
            rests: lanes.mask(false),
        };
        Self { others: [nobody; MAX_AVOIDED], len: 0 }
    }

    /// Nearest first.
    #[inline(always)]
    pub(super) fn others(&self) -> &[Other<R, D>] {
        &self.others[..self.len]
    }

    /// `local` is the block of `agent`, counted from the start of its task.
    #[inline(always)]
    pub fn gather(
        &mut self,
        field: &Field<D>,
        (avoider, nearest): (&Avoider, &Nearest<D>),
        agent: &Mover<R, D>,
        local: &Block,
    ) {
        let (lanes, table) = (agent.max_speed, field.table);
        let eye = field.ground.map_or(f32::INFINITY, |ground| ground.eye_height());
        self.len = 0;
        for (other, column) in self.others.iter_mut().zip(&nearest.places).take(avoider.neighbors) {
            let places = local.load(lanes, column);
            let exists = places.above(-1.0);
            if !exists.any() {
                break;
            }
            let (mut vectors, mut numbers, mut spilled) =
                ([[[0.0; MAX_LANES]; D]; 4], [[0.0; MAX_LANES]; 4], [0.0; MAX_LANES]);
            places.at_least(0.0).store(&mut spilled);
            for lane in 0..R::LANES {
                let place = spilled[lane] as u32 as usize;
                let (label, velocity) = (&table.labels[place], table.velocity(place));
                let stance = &avoider.stances[label.kind.index()];
                let (intent, rank, share) =
                    match stance.words.filter(|_| !label.driven && label.max_speed > 0.0) {
                        None => {
                            vectors[3][0][lane] = NOWHERE;
                            (velocity, -1.0, 1.0)
                        }
                        Some(words) => {
                            let words =
                                &table.memory[place * table.stride + words..][..Words::<D>::VEER];
                            numbers[3][lane] = words[Words::<D>::REST];
                            (0..D).for_each(|axis| {
                                vectors[3][axis][lane] = words[Words::<D>::GOAL + axis]
                            });
                            let intent: Point<D> = per_axis!(0.0, axis => words[axis]);
                            match stance.standing {
                                Ordering::Equal => (intent, words[Words::<D>::RANK], 0.5),
                                Ordering::Greater => (intent, -1.0, DEFERENCE),
                                Ordering::Less => (intent, f32::MAX, 1.0 - DEFERENCE),
                            }
                        }
                    };
                for axis in 0..D {
                    [vectors[0][axis][lane], vectors[1][axis][lane], vectors[2][axis][lane]] =
                        [table.position[axis][place], velocity[axis], intent[axis]];
                }
                [numbers[0][lane], numbers[1][lane], numbers[2][lane]] =
                    [stance.radius, rank, share];
            }
            let mut offset = field
                .bounds
                .offset(agent.position, per_axis!(lanes, axis => lanes.load(&vectors[0][axis])));
            let mut exists = exists;
            if D == 3 && field.ground.is_some() {
                exists = exists & offset[1].abs().below(eye);
                offset[1] = lanes.zero();
            }
            let (distance, apart) = (offset.length(), offset.has_direction());
            let mut way = offset * (lanes.splat(1.0) / distance).only(apart);
            if (exists & !apart).any() {
                let mut ways = [Point::ZERO; MAX_LANES];
                for lane in (exists & !apart).each(R::LANES) {
                    ways[lane] = parting(
                        table.labels[spilled[lane] as usize].slot,
                        agent.lane(lane).identity,
                    );
                    ways[lane][1] *= f32::from(field.ground.is_none());
                }
                way = Vector::select(apart, way, Vector::from_lanes(lanes, &ways).unit());
            }
            *other = Other {
                exists,
                way,
                distance,
                touch: lanes.load(&numbers[0]) + agent.physique.radius,
                velocity: per_axis!(lanes, axis => lanes.load(&vectors[1][axis])),
                intent: per_axis!(lanes, axis => lanes.load(&vectors[2][axis])),
                rank: lanes.load(&numbers[1]),
                share: lanes.load(&numbers[2]),
                goal: per_axis!(lanes, axis => lanes.load(&vectors[3][axis])),
                rests: lanes.load(&numbers[3]).above(Rest::DISPLACED),
            };
            self.len += 1;
        }
    }
}
