//! Choosing a velocity that meets nobody.
//!
//! Each neighbor rules out half of all velocities, as in ORCA (van den Berg and others, 2011). The
//! wish is projected onto those limits a few times over, nearest neighbor last. That needs no
//! branches, works in 3D too, and degrades gently where no velocity satisfies all.
//!
//! ORCA alone locks in doors and head-on. So before it, an agent veers from those who block it and
//! do not go its way, and backs off from what its seniors want. It then counts as that senior itself,
//! so a whole line backs out of a passage.

use super::company::{NOWHERE, Other};
use super::settle::{Comer, Rest, patience, settle};
use super::{Avoider, Company, Nearest, Words, tune};
use crate::block::Block;
use crate::body::{Demand, Mover};
use crate::limits::MAX_AVOIDED;
use crate::math::random::Dice;
use crate::math::{MAX_LANES, Mask, Point, Real, Vector, per_axis};
use crate::sense::Field;
use crate::steer::mind::Mind;

/// Ranks are the seconds that an agent still has to go, up to this. Those who rest come after all.
const LAST: f32 = 1000.0;
const RESTING: f32 = 4000.0;

/// Where the behaviors of a block of agents end.
#[derive(Clone, Copy)]
pub(crate) struct Ends<const D: usize> {
    /// As bits, the lanes that have an end.
    pub lanes: u32,
    /// And those that keep station in a group that is on its way. They have a length but no end.
    pub marching: u32,
    pub points: [Point<D>; MAX_LANES],
    /// The length of the way there.
    pub left: [f32; MAX_LANES],
}

impl<const D: usize> Default for Ends<D> {
    fn default() -> Self {
        Self { lanes: 0, marching: 0, points: [Point::ZERO; MAX_LANES], left: [0.0; MAX_LANES] }
    }
}

/// The velocities whose part along `normal` is at least `least`.
#[derive(Clone, Copy)]
pub(crate) struct Limit<R, const D: usize> {
    pub normal: Vector<R, D>,
    pub least: R,
}

impl<R: Real, const D: usize> Limit<R, D> {
    #[inline(always)]
    fn lack(&self, velocity: Vector<R, D>) -> R {
        self.least - velocity.dot(self.normal)
    }

    #[inline(always)]
    fn apply(&self, velocity: Vector<R, D>) -> Vector<R, D> {
        let lack = self.lack(velocity);
        Vector::select(lack.above(0.0), velocity + self.normal * lack, velocity)
    }
}

/// A block of agents among their neighbors.
pub(crate) struct Jostle<'a, R: Real, const D: usize> {
    pub agent: &'a Mover<'a, R, D>,
    pub avoider: &'a Avoider,
    pub company: &'a Company<R, D>,
    /// The two nearest walls. Here `least` is minus the gap to each.
    pub walls: [Limit<R, D>; 2],
    pub dt: f32,
}

impl<R: Real, const D: usize> Jostle<'_, R, D> {
    /// Lets agents settle, and notes those who have as arrived.
    #[inline(always)]
    pub fn settle(
        &self,
        field: &Field<D>,
        nearest: &Nearest<D>,
        local: &Block,
        mind: &mut Mind<D>,
    ) {
        let Ends { lanes, points, .. } = mind.desk.ends;
        for lane in crate::math::each_bit(lanes) {
            let me = Comer {
                agent: self.agent.lane(lane),
                local: local.place(lane),
                goal: points[lane],
                arrived: mind.arrived >> lane & 1 == 1,
            };
            mind.lane = lane;
            settle(field, (self.avoider, nearest), &me, mind.own(), self.dt);
            if mind.own()[Words::<D>::REST] == Rest::SETTLED {
                mind.settle();
            }
        }
        mind.lane = 0;
    }

    /// What the body is to do in place of `demand`.
    #[inline(always)]
    pub fn revise(&self, demand: &Demand<R, D>, mind: &mut Mind<D>) -> Demand<R, D> {
        let (agent, lanes) = (self.agent, self.agent.max_speed);
        let (physique, has_end) = (agent.physique, lanes.mask_of(mind.desk.ends.lanes));
        // One that stands with nothing to do stops again after it has stepped aside.
        let was = mind.recall(lanes, Words::<D>::REST);
        let idles = !has_end
            & !demand.propelled
            & !demand.change.has_direction()
            & (was.above(0.0) | !agent.velocity.has_direction());
        let rest = R::select(has_end, was, lanes.splat(Rest::THERE).only(idles));
        let stops = idles | rest.above(Rest::THERE);
        let wish = (agent.velocity + demand.change.with_length(demand.full_size))
            .clamped(agent.max_speed)
            .only(!stops);

        let seconds = R::select(
            has_end,
            lanes.load(&mind.desk.ends.left).over(agent.max_speed),
            lanes.splat(LAST),
        )
        .at_most(LAST);
        // In a group, the one who lags most goes first.
        let (marches, lag) = (
            lanes.mask_of(mind.desk.ends.marching),
            lanes.load(&mind.desk.ends.left).over(agent.max_speed),
        );
        let seconds = R::select(marches, (-lag + 30.0).at_least(10.0), seconds);
        let by_lot = Dice::new(2).fraction::<R>(agent.identity)
            * R::select(has_end | marches, lanes.splat(0.01), lanes.splat(LAST));
        let own_rank = seconds + by_lot + rest.at_most(Rest::THERE) * RESTING;

        let mut limits = [Limit { normal: Vector::zero(lanes), least: lanes }; MAX_AVOIDED];
        let limits = &mut limits[..self.company.others().len()];
        let horizon = (seconds + physique.response).at_most(self.avoider.horizon);
        let goal = per_axis!(lanes, axis => mind.recall(lanes, Words::<D>::GOAL + axis));
        let (rests, mut mates) = (rest.above(Rest::DISPLACED), [has_end; MAX_AVOIDED]);
        for ((limit, mate), other) in limits.iter_mut().zip(&mut mates).zip(self.company.others()) {
            // Those who rest at a goal hold their ground against those who come after.
            *mate = has_end
                & (other.goal - goal).length_squared().below(physique.radius * physique.radius);
            let share = R::select(*mate & other.rests, lanes.splat(1.0), other.share);
            *limit = self.limit(
                &Other { share, exists: other.exists & !(*mate & rests), ..*other },
                horizon,
            );
        }
        let waited = mind.recall(lanes, Words::<D>::WAITED).only(has_end);
        let is_tired = waited.above(patience(
            lanes.load(&mind.desk.ends.left),
            agent.max_speed,
            physique.radius,
        ));
        let (veered, veer) = self.veer(
            wish,
            limits,
            (&mates, waited.above(tune("QUEUED", 0.0)), is_tired),
            mind.recall(lanes, Words::<D>::VEER),
        );
        let mut walls = self.walls;
        for wall in &mut walls {
            // What the behaviors want of a wall is their own affair.
            wall.least = (wall.least * (1.0 / physique.response.max(self.dt)))
                .at_most(wish.dot(wall.normal));
        }
        let (yielded, rank) = self.make_way(
            self.keep_headway(veered),
            own_rank,
            &walls,
            (
                &mates,
                rest.above(Rest::DISPLACED)
                    | (waited.above(tune("CALM", 0.0))
                        & !(is_tired & lanes.mask(tune("SHOVE", 1.0) > 0.0))),
            ),
        );
        let safe = project(yielded, limits, &walls, 2).clamped(agent.max_speed);

        let (budget, gain) = (
            lanes.splat(physique.max_acceleration() * self.dt),
            (self.dt / physique.response).min(1.0),
        );
        let pace = R::select(stops, lanes.splat(1.0), demand.pace.at_least(gain));
        let differs =
            stops | (safe - wish).length_squared().above(agent.max_speed * agent.max_speed * 1e-10);
        let change = Vector::select(
            differs,
            ((safe - agent.velocity) * pace).clamped(budget),
            demand.change,
        );
        // The lag of its response must not keep it on a collision course.
        let next = agent.velocity + change;
        let correction = project(next, limits, &walls, 1) - next;
        let (corrected, full) = (correction.has_direction(), (safe - agent.velocity).length());
        let change = Vector::select(
            corrected,
            (change + correction.scaled((gain * tune("HURRY", 4.0)).min(1.0))).clamped(budget),
            change,
        );

        let intent = Vector::select(rank.below(own_rank), yielded, wish);
        for axis in 0..D {
            mind.remember(Words::<D>::INTENT + axis, intent[axis]);
        }
        mind.remember(Words::<D>::RANK, rank);
        mind.remember(Words::<D>::REST, rest);
        mind.remember(Words::<D>::VEER, veer);
        mind.remember(Words::<D>::GOAL, R::select(has_end, goal[0], lanes.splat(NOWHERE)));
        let revised = differs | corrected;
        Demand {
            change,
            full_size: R::select(revised, full.at_least(change.length()), demand.full_size),
            pace: R::select(revised, pace, demand.pace),
            ..*demand
        }
    }

    /// ORCA's limit for one neighbor.
    #[inline(always)]
    fn limit(&self, other: &Other<R, D>, horizon: R) -> Limit<R, D> {
        let (agent, Other { way, distance, .. }) = (self.agent, *other);
        let relative = agent.velocity - other.velocity;
        let reach = (other.touch * tune("MARGIN", 1.04)).at_most(distance);
        // A long horizon for one who is near would have them creep up to each other.
        let stopping = (agent.max_speed * (0.5 / agent.physique.max_acceleration().max(1e-9)))
            .at_least(agent.physique.response.max(self.dt));
        let time = (stopping + ((distance - reach) * tune("FAR", 1.5)).over(agent.max_speed))
            .at_most(horizon)
            .at_least(self.dt);
        let per_time = time.splat(1.0) / time;
        let from_cap = relative - way * (distance * per_time);
        let (along, length, sine) = (from_cap.dot(way), from_cap.length(), reach.over(distance));
        let on_cap = (-along).above(sine * length);
        let side = relative.aside_from(way, way.side());
        let flank = side * (-(sine * sine) + 1.0).at_least(0.0).sqrt() - way * sine;
        let normal = Vector::select(on_cap, from_cap * time.splat(1.0).over(length), flank);
        let lack = R::select(on_cap, reach * per_time - length, -relative.dot(flank));
        Limit {
            normal: normal.only(other.exists),
            least: (agent.velocity.dot(normal) + lack * other.share).only(other.exists),
        }
    }

    /// The wish turned aside from those who block it, and how far.
    #[inline(always)]
    fn veer(
        &self,
        wish: Vector<R, D>,
        limits: &[Limit<R, D>],
        (mates, is_there, is_tired): (&[R::Mask], R::Mask, R::Mask),
        old: R,
    ) -> (Vector<R, D>, R) {
        let (speed, forward) = (wish.length(), wish.unit());
        let (side, mut lost, mut lean) = (forward.side(), speed.zero(), speed.zero());
        for ((limit, &mate), other) in limits.iter().zip(mates).zip(self.company.others()) {
            let goes_along = (mate & !other.rests & !is_there)
                | (!mate
                    & other.intent.dot(forward).above(other.intent.length() * tune("ALONG", 0.2)));
            let lack = limit.lack(wish).at_least(0.0).only(!goes_along & other.exists & !is_tired);
            lost = lost.at_least(lack * -limit.normal.dot(forward));
            lean = lean + lack * (limit.normal.dot(side) + tune("BIAS", 0.2));
        }
        let wanted = (lost.over(speed) * tune("VEER", 1.2)).at_most(R::select(
            is_there,
            speed.splat(tune("ROUND", 0.7)),
            speed.splat(tune("MOST", 0.85)),
        ));
        // It holds its side, unless that has led it into a corner between the others and a wall.
        let (out, radius) = (side * old, self.agent.physique.radius);
        let walled = (-self.walls[0].normal.dot(out)).above(tune("WALLED", 0.65))
            & self.walls[0].least.above(radius * -0.1)
            & self.agent.velocity.length().below(speed * 0.1);
        let old = R::select(walled, -old, old);
        let other_side = R::select(old.abs().above(0.1), old, lean).below(0.0);
        let veer = old
            + (R::select(other_side, -wanted, wanted) - old)
                * (self.dt / tune("EASE", 0.3)).min(1.0);
        let veer = veer.only(veer.abs().above(1e-3) | wanted.above(0.0));
        let turned = (forward * (-veer.abs() + 1.0) + side * veer).with_length(speed);
        (Vector::select(veer.abs().above(0.0), turned, wish), veer)
    }

    /// `wish`, slowed to stay the headway behind those in front who go the same way.
    #[inline(always)]
    fn keep_headway(&self, wish: Vector<R, D>) -> Vector<R, D> {
        if self.avoider.headway == 0.0 {
            return wish;
        }
        let (forward, mut most) = (wish.unit(), wish.length());
        for other in self.company.others() {
            let in_front = other.exists
                & other.way.dot(forward).above(0.0)
                & (other.way.without(forward).length() * other.distance).below(other.touch)
                & other.intent.dot(forward).above(0.0);
            most = R::select(
                in_front,
                most.at_most(
                    ((other.distance - other.touch) / self.avoider.headway)
                        .at_least(self.agent.max_speed * 0.1),
                ),
                most,
            );
        }
        wish.clamped(most)
    }

    /// `wish`, changed to get out of the way of seniors, and the rank that it takes over from them.
    #[inline(always)]
    fn make_way(
        &self,
        mut wish: Vector<R, D>,
        own_rank: R,
        walls: &[Limit<R, D>; 2],
        (mates, is_there): (&[R::Mask], R::Mask),
    ) -> (Vector<R, D>, R) {
        let (mut rank, top) = (own_rank, self.agent.max_speed);
        for (other, &mate) in self.company.others().iter().zip(mates).rev() {
            let gap = (other.distance - other.touch).at_least(0.0);
            let urge = -other.intent.dot(other.way) * tune("PUSH", 0.7)
                - gap * top * (tune("PGAP", 0.5) / self.agent.physique.radius);
            let pushed =
                other.exists & other.rank.below(own_rank) & urge.above(0.0) & !(mate & is_there);
            if !pushed.any() {
                continue;
            }
            let course = other.intent.unit();
            let aside = (-other.way).aside_from(course, -course.side());
            let out = (aside.scaled(tune("ASIDE", 0.7)) - other.way).unit();
            let limit = Limit { normal: out, least: urge.at_most(top) };
            let backs = pushed & limit.lack(wish).above(0.0);
            // One whose way crosses that of a senior beside it drops back, or it would be dragged along.
            let crosses = wish.dot(aside).below(0.0)
                & wish.dot(course).above(0.0)
                & other.way.dot(course).above(tune("BESIDE", -0.5));
            let slowed = wish - course * (wish.dot(course) * tune("DROP", 0.5)).only(crosses);
            // Against a wall it can only go back.
            let moved = walls[1].apply(walls[0].apply(limit.apply(slowed)));
            let moved = Limit { normal: -other.way, least: limit.least * 0.7 }.apply(moved);
            wish = Vector::select(backs, moved, wish);
            rank =
                R::select(backs, rank.at_most(other.rank.at_least(0.0) + tune("HEIR", 0.05)), rank);
        }
        (wish, rank)
    }

    /// What to add to `velocity` for this move alone, so that the agent enters no body and eases
    /// out of any that it is in.
    #[inline(always)]
    pub fn nudge(&self, velocity: Vector<R, D>) -> Vector<R, D> {
        let (agent, lanes) = (self.agent, self.agent.max_speed);
        let mut limits = [Limit { normal: Vector::zero(lanes), least: lanes }; MAX_AVOIDED];
        let limits = &mut limits[..self.company.others().len()];
        let (mut out, idle) = (Vector::zero(lanes), agent.max_speed * 0.05);
        for (limit, other) in limits.iter_mut().zip(self.company.others()) {
            // Both work out the same split of the gap, by how fast each was closing it.
            let (ours, theirs) = (
                agent.velocity.dot(other.way).at_least(0.0) + idle,
                (-other.velocity.dot(other.way)).at_least(0.0) + idle,
            );
            let gap = other.distance - other.touch;
            let share = R::select(other.share.below(1.0), ours.over(ours + theirs), other.share);
            *limit = Limit {
                normal: (-other.way).only(other.exists),
                least: (gap.at_least(0.0) * share * (-1.0 / self.dt)).only(other.exists),
            };
            let depth = (-gap).only(other.exists & (-gap).above(other.touch * 1e-3));
            out = out.add_where(other.exists, -other.way * (depth * other.share));
        }
        let out =
            out.scaled((6.0 / agent.physique.response).min(0.7 / self.dt)).clamped(agent.max_speed);
        let mut walls = self.walls;
        for wall in &mut walls {
            wall.least = wall.least * (1.0 / self.dt);
        }
        let free = project(velocity, limits, &walls, 2);
        // Standing still is always allowed, so what the projections left can be scaled away.
        let mut share = lanes.splat(1.0);
        for limit in limits.iter() {
            let closing = -free.dot(limit.normal);
            share = R::select(
                limit.lack(free).above(agent.max_speed * 0.01),
                share.at_most((-limit.least).over(closing)),
                share,
            );
        }
        per_axis!(lanes, axis => (free[axis] * share - velocity[axis]) + out[axis])
    }
}

#[inline(always)]
fn project<R: Real, const D: usize>(
    mut velocity: Vector<R, D>,
    limits: &[Limit<R, D>],
    walls: &[Limit<R, D>; 2],
    rounds: usize,
) -> Vector<R, D> {
    let original = velocity;
    for _ in 0..rounds {
        for limit in limits.iter().rev() {
            velocity = limit.apply(velocity);
        }
        // Walls alone change nothing, so that an agent on its own moves as one that does not avoid.
        let moved = (velocity - original).has_direction();
        velocity = Vector::select(moved, walls[0].apply(walls[1].apply(velocity)), velocity);
    }
    velocity
}
