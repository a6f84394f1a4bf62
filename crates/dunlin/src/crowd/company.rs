//! What a block of agents knows of its nearest neighbors.

use super::card::{Card, NOWHERE, UNYIELDING};
use super::words::Rest;
use super::{Avoider, Nearest};
use crate::block::Block;
use crate::body::Mover;
use crate::limits::{MAX_AVOIDED, MAX_KINDS};
use crate::math::random::parting;
use crate::math::{MAX_LANES, Mask, Point, ROW, Real, Vector, per_axis};
use crate::sense::{NOBODY, Sorted};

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
    /// As on its [`Card`].
    pub rest: R,
    /// It is bound for the same place.
    pub is_mate: R::Mask,
}

impl<R: Real, const D: usize> Other<R, D> {
    #[inline(always)]
    pub fn gap(&self) -> R {
        self.distance - self.touch
    }

    #[inline(always)]
    pub fn rests(&self) -> R::Mask {
        !self.rest.below(Rest::THERE)
    }
}

pub(crate) struct Company<R: Real, const D: usize> {
    others: [Other<R, D>; MAX_AVOIDED],
    len: usize,
}

impl<R: Real, const D: usize> Company<R, D> {
    #[inline(always)]
    pub fn new(lanes: R) -> Self {
        let (zero, no) = (Vector::zero(lanes), lanes.mask(false));
        let nobody = Other {
            exists: no,
            way: zero,
            distance: lanes,
            touch: lanes,
            velocity: zero,
            intent: zero,
            rank: lanes,
            share: lanes,
            rest: lanes,
            is_mate: no,
        };
        Self { others: [nobody; MAX_AVOIDED], len: 0 }
    }

    /// Nearest first.
    #[inline(always)]
    pub(super) fn others(&self) -> &[Other<R, D>] {
        &self.others[..self.len]
    }

    /// `local` is the block of `agent`, counted from the start of its task. `goal` is where those
    /// who have one are bound. The last of the `cards` is blank.
    #[inline(always)]
    pub fn gather(
        &mut self,
        (sorted, cards): (&Sorted<D>, &[Card<D>]),
        (avoider, nearest): (&Avoider, &Nearest<D>),
        (agent, local): (&Mover<R, D>, &Block),
        (has_goal, goal): (R::Mask, Vector<R, D>),
    ) {
        let (lanes, radius) = (agent.max_speed, agent.physique.radius);
        self.len = 0;
        let mut lists = [&[NOBODY; MAX_AVOIDED]; MAX_LANES];
        for (lane, list) in lists.iter_mut().enumerate().take(R::LANES) {
            *list = &nearest.places[local.place(lane)];
        }
        let Some(last) = cards.len().checked_sub(1) else { return };
        for (rank, other) in self.others.iter_mut().enumerate().take(avoider.neighbors) {
            let card = lanes.transpose(
                Card::<D>::USED,
                #[inline(always)]
                |lane| &cards[last.min(lists[lane][rank] as usize)].0,
            );
            let mut exists = card[Card::<D>::RADIUS].above(0.0);
            if !exists.any() {
                break;
            }
            let mut offset =
                sorted.bounds.offset(agent.position, vector(&card, Card::<D>::POSITION));
            if let Some(ground) = sorted.ground.filter(|_| D == 3) {
                exists = exists & offset[1].abs().below(ground.eye_height());
                offset[1] = lanes.zero();
            }
            let (distance, apart) = (offset.length(), offset.has_direction());
            let mut way = offset * (lanes.splat(1.0) / distance).only(apart);
            if (exists & !apart).any() {
                let mut ways = [Point::ZERO; MAX_LANES];
                for lane in (exists & !apart).each(R::LANES) {
                    let theirs = sorted.table.labels[lists[lane][rank] as usize].slot;
                    ways[lane] = parting(theirs, agent.lane(lane).identity);
                    ways[lane][1] *= f32::from(sorted.ground.is_none());
                }
                way = Vector::select(apart, way, Vector::from_lanes(lanes, &ways).unit());
            }
            let (caste, tier) = (card[Card::<D>::CASTE], card[Card::<D>::CASTE].floor());
            let mut unyielding = !tier.below(UNYIELDING);
            for kind in &avoider.ignored_by {
                let apart = caste - tier - f32::from(kind.0) / MAX_KINDS as f32;
                unyielding = unyielding | !apart.abs().above(0.0);
            }
            let (senior, junior) =
                (unyielding | tier.above(avoider.tier), tier.below(avoider.tier));

            let share = R::select(junior, lanes.splat(1.0 - DEFERENCE), lanes.splat(0.5));
            let share = R::select(senior, lanes.splat(DEFERENCE), share);
            let rank = R::select(junior, lanes.splat(NOWHERE), card[Card::<D>::RANK]);
            let (velocity, their_goal) =
                (vector(&card, Card::<D>::VELOCITY), vector(&card, Card::<D>::GOAL));
            let same_goal =
                sorted.bounds.offset(goal, their_goal).length_squared().below(radius * radius);
            *other = Other {
                exists,
                way,
                distance,
                touch: card[Card::<D>::RADIUS] + radius,
                velocity,
                intent: Vector::select(unyielding, velocity, vector(&card, Card::<D>::INTENT)),
                rank: R::select(senior, lanes.splat(-1.0), rank),
                share: R::select(unyielding, lanes.splat(1.0), share),
                rest: card[Card::<D>::REST].only(!unyielding),
                is_mate: exists & has_goal & same_goal & !unyielding,
            };
            self.len += 1;
        }
    }
}

#[inline(always)]
fn vector<R: Real, const D: usize>(card: &[R; ROW], first: usize) -> Vector<R, D> {
    per_axis!(axis => card[first + axis])
}
