//! What a block of agents knows of its nearest neighbors.

use super::half_plane::HalfPlane;
use super::k_nearest::KNearest;
use super::params::AvoidParams;
use super::record::{Flags, NeighborRecord, RecordLanes, UNYIELDING};
use crate::agents::block::Block;
use crate::agents::table::Table;
use crate::agents::whom::are_enemies;
use crate::base::limits::MAX_AVOIDED;
use crate::base::math::random::parting;
use crate::base::math::{MAX_LANES, Mask, Point, Real, Vector, each_bit};
use crate::body::Mover;
use crate::sense::{NOBODY, SortedAgents};
use crate::steer::goals::Goals;

/// Each lane's neighbor of one rank.
#[derive(Clone, Copy)]
pub(super) struct NeighborLanes<R: Real, const D: usize> {
    pub exists: R::Mask,
    /// The unit vector toward it, and the distance to its center.
    pub way: Vector<R, D>,
    pub distance: R,
    /// The distance at which the two touch.
    pub touch: R,
    pub velocity: Vector<R, D>,
    pub intent: Vector<R, D>,
    pub rank: R,
    /// It does not make way for us.
    pub is_unyielding: R::Mask,
    /// It does not even keep out of our body.
    pub is_passive: R::Mask,
    /// We do not make way for it either.
    pub is_enemy: R::Mask,
    /// Its kind has a higher priority, or a lower.
    pub is_above: R::Mask,
    pub is_below: R::Mask,
    /// The unit vector along its intent.
    pub course: Vector<R, D>,
    pub flags: Flags<R>,
    /// It is bound for the same place.
    pub is_mate: R::Mask,
}

impl<R: Real, const D: usize> NeighborLanes<R, D> {
    #[inline(always)]
    pub fn gap(&self) -> R {
        self.distance - self.touch
    }

    #[inline(always)]
    pub fn rests(&self) -> R::Mask {
        self.flags.rests()
    }
}

/// Where the agents of one task find their neighbors.
#[derive(Clone, Copy)]
pub(crate) struct NeighborSource<'a, const D: usize> {
    pub sorted: &'a SortedAgents<'a, D>,
    /// By dense index, and then a blank one.
    pub records: &'a [NeighborRecord<D>],
    pub nearest: &'a KNearest<D>,
}

/// What a block of agents has in mind when it looks at its neighbors.
pub(super) struct Outlook<'a, R, const D: usize> {
    pub goals: &'a Goals<D>,
    /// With minus the gap to each as `least`.
    pub walls: &'a [HalfPlane<R, D>; 2],
    pub squeezed: R,
}

pub(crate) struct NeighborSet<R: Real, const D: usize> {
    others: [NeighborLanes<R, D>; MAX_AVOIDED],
    len: usize,
    /// For each lane, whether any of its neighbors is.
    pub(super) any_is_tense: R::Mask,
}

impl<R: Real, const D: usize> NeighborSet<R, D> {
    #[inline(always)]
    pub fn new(lanes: R) -> Self {
        let (zero, no) = (Vector::zero(lanes), lanes.mask(false));
        let nobody = NeighborLanes {
            exists: no,
            way: zero,
            distance: lanes,
            touch: lanes,
            velocity: zero,
            intent: zero,
            rank: lanes,
            is_unyielding: no,
            is_passive: no,
            is_enemy: no,
            is_above: no,
            is_below: no,
            course: zero,
            flags: Flags::none(lanes),
            is_mate: no,
        };
        Self { others: [nobody; MAX_AVOIDED], len: 0, any_is_tense: no }
    }

    /// Nearest first.
    #[inline(always)]
    pub(super) fn others(&self) -> &[NeighborLanes<R, D>] {
        &self.others[..self.len]
    }

    /// `local` is the block of `agent`, counted from the start of its task.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        source: &NeighborSource<D>,
        avoid: &AvoidParams,
        agent: &Mover<R, D>,
        local: &Block,
        Outlook { goals, walls, squeezed }: Outlook<R, D>,
    ) {
        let NeighborSource { sorted, records, nearest } = *source;
        let (lanes, radius) = (agent.max_speed, agent.params.radius);
        let (has_goal, goal) = (lanes.mask_of(goals.lanes), goals.points(lanes));
        let is_walled = walls[0].normal.has_direction().any();
        (self.len, self.any_is_tense) = (0, lanes.mask(false));
        let mut lists = [&[NOBODY; MAX_AVOIDED]; MAX_LANES];
        for (lane, list) in lists.iter_mut().enumerate().take(R::LANES) {
            *list = &nearest.indices[local.dense(lane)];
        }
        let Some(last) = records.len().checked_sub(1) else { return };
        let is_taken = |rank: &usize| lists[..R::LANES].iter().any(|list| list[*rank] != NOBODY);
        let ranks = (0..avoid.neighbors).rfind(is_taken).map_or(0, |rank| rank + 1);
        for (rank, other) in self.others.iter_mut().enumerate().take(ranks) {
            let record = RecordLanes::<R, D>::of(&lanes.transpose(
                NeighborRecord::<D>::USED,
                #[inline(always)]
                |lane| &records[last.min(lists[lane][rank] as usize)].0,
            ));
            let mut exists = record.radius.above(0.0);
            let mut offset = sorted.bounds.offset(agent.position, record.position);
            if let Some(ground) = sorted.ground.filter(|_| D == 3) {
                if avoid.any_flies {
                    let mut rises = [0.0; MAX_LANES];
                    offset[1].store(&mut rises);
                    exists = lanes.mask_of(avoid.measure_rises(
                        sorted.table,
                        ground,
                        |lane| lists[lane][rank] as usize,
                        exists.lanes(),
                        &mut rises,
                    ));
                    offset[1] = lanes.load(&rises);
                } else {
                    exists = exists & offset[1].abs().below(ground.eye_height());
                    offset[1] = lanes.zero();
                }
            }
            let (distance, apart) = (offset.length(), offset.has_direction());
            let mut way = offset * (lanes.splat(1.0) / distance).only(apart);
            if (exists & !apart).any() {
                let mut ways = [Point::ZERO; MAX_LANES];
                for lane in (exists & !apart).each(R::LANES) {
                    let theirs = sorted.table.headers[lists[lane][rank] as usize].slot;
                    ways[lane] = parting(theirs, agent.lane(lane).identity);
                    ways[lane][1] *=
                        f32::from(sorted.ground.is_none() || agent.params.abilities.flies);
                }
                way = Vector::select(apart, way, Vector::from_lanes(lanes, &ways).unit());
            }
            let tier = record.tier;
            let mut unyielding = !tier.below(UNYIELDING);
            if let Some(kinds) = &avoid.ignored_by {
                for &kind in kinds {
                    unyielding = unyielding | record.flags.is_of(kind);
                }
            } else {
                let mut ignoring = 0;
                for lane in exists.each(R::LANES) {
                    let kind = sorted.table.headers[lists[lane][rank] as usize].kind;
                    ignoring |= u32::from(avoid.is_ignored_by(kind)) << lane;
                }
                unyielding = unyielding | lanes.mask_of(ignoring);
            }
            let (is_passive, mut is_enemy) = (unyielding, lanes.mask(false));
            if avoid.pushes || sorted.table.duties.is_used() {
                let [enemies, shoved] =
                    relations(sorted.table, avoid, &agent.teams, &lists, rank, exists.lanes());
                (is_enemy, exists) = (lanes.mask_of(enemies), exists & !lanes.mask_of(shoved));
                unyielding = unyielding | is_enemy;
            }
            let touch = record.radius + (-squeezed.only(!unyielding) + 1.0) * radius;
            if is_walled {
                // One whose whole body is beyond a wall is nothing to it.
                for wall in walls {
                    exists = exists & !offset.dot(wall.normal).below(wall.least - touch * 0.99);
                }
            }
            let velocity = record.velocity;
            // The record of one that is unyielding to all has its velocity for an intent, unless that is a car.
            let is_aloof = is_enemy | (unyielding & tier.below(UNYIELDING));
            let intent = Vector::select(is_aloof, velocity, record.intent);
            let same_goal =
                sorted.bounds.offset(goal, record.goal).length_squared().below(radius * radius);
            *other = NeighborLanes {
                exists,
                way,
                distance,
                touch,
                velocity,
                intent,
                course: intent.unit(),
                rank: record.rank,
                is_unyielding: unyielding,
                is_passive,
                is_enemy,
                is_above: tier.above(avoid.tier),
                is_below: tier.below(avoid.tier),
                flags: record.flags.only(!unyielding),
                is_mate: exists & has_goal & same_goal & !unyielding,
            };
            self.any_is_tense = self.any_is_tense | (exists & !record.flags.is_calm());
            self.len += 1;
        }
    }
}

/// As bits, those of `lanes` whose neighbor of this `rank` is an enemy, and those that shove it.
#[inline(never)]
fn relations<const D: usize>(
    table: &Table<D>,
    avoid: &AvoidParams,
    teams: &[u8; MAX_LANES],
    lists: &[&[u32; MAX_AVOIDED]; MAX_LANES],
    rank: usize,
    lanes: u32,
) -> [u32; 2] {
    each_bit(lanes).fold([0; 2], |[enemies, shoved], lane| {
        let dense = lists[lane][rank] as usize;
        [
            enemies | u32::from(are_enemies(teams[lane], table.team(dense))) << lane,
            shoved | u32::from(avoid.pushes && avoid.shoves(table, dense)) << lane,
        ]
    })
}
