//! Coming to rest among others who are bound for the same place.

use super::{Avoider, Nearest, Words, tune};
use crate::body::Mover;
use crate::math::{Point, Real, per_axis};
use crate::sense::Field;

/// How an agent stands to its goal. It is remembered as a number.
pub(super) struct Rest;

impl Rest {
    pub const ON_ITS_WAY: f32 = 0.0;
    /// It has rested, and was moved aside since. It makes way for all who have not.
    pub const DISPLACED: f32 = 1.0;
    /// It has arrived, or has nowhere to go.
    pub const THERE: f32 = 2.0;
    /// It is as near as the others let it come.
    pub const SETTLED: f32 = 3.0;
}

/// One agent with a goal.
pub(super) struct Comer<'a, const D: usize> {
    pub agent: Mover<'a, f32, D>,
    /// Its index in the columns of its task.
    pub local: usize,
    pub goal: Point<D>,
    pub arrived: bool,
}

/// Brings an agent's `words` up to date. One that meets others who rest at its goal goes round them
/// for a while, longer the further out it is, so that they pack into a disc and not a queue.
#[inline(never)]
pub(super) fn settle<const D: usize>(
    field: &Field<D>,
    (avoider, nearest): (&Avoider, &Nearest<D>),
    me: &Comer<D>,
    words: &mut [f32],
    dt: f32,
) {
    let (Comer { agent, goal, .. }, table) = (me, field.table);
    let (radius, between) = (agent.physique.radius, |from: Point<D>, to: Point<D>| {
        field.bounds.offset(from, to).length()
    });
    let goal_in = |words: &[f32]| per_axis!(0.0, axis => words[Words::<D>::GOAL + axis]);
    if between(goal_in(words), *goal) > radius * 0.5 {
        (words[Words::<D>::REST], words[Words::<D>::WAITED]) = (Rest::ON_ITS_WAY, 0.0);
        words[Words::<D>::GOAL..][..D].copy_from_slice(&goal.0);
    }
    let (rest, left) = (words[Words::<D>::REST], between(agent.position, *goal));
    let room = radius * if rest == Rest::SETTLED { tune("KEEP", 1.2) } else { tune("MEET", 0.5) };
    let (waited, patience) = (words[Words::<D>::WAITED], patience(left, agent.max_speed, radius));
    // At first only those in front of it count, so that no ring closes round a hole.
    let in_front = if rest == Rest::SETTLED || waited > patience * tune("LAST", 3.0) {
        0.0
    } else {
        tune("FRONT", 0.5)
    };
    let (mut is_among, mut is_taken, mut is_queued, mut is_first, mut has_mate) =
        (false, false, false, true, false);
    for column in
        nearest.places.iter().take(avoider.neighbors).take_while(|column| column[me.local] >= 0.0)
    {
        let place = column[me.local] as usize;
        let (stance, position) =
            (&avoider.stances[table.labels[place].kind.index()], table.position(place));
        let distance = between(agent.position, position);
        let gap = distance - radius - stance.radius;
        if gap > radius * tune("WIDE", 3.0) {
            break;
        }
        let (theirs, their_left) =
            (stance.words.map(|words| &table.memory_of(place)[words..]), between(position, *goal));
        let rests = theirs.is_some_and(|theirs| theirs[Words::<D>::REST] >= Rest::THERE);
        let mate = theirs.filter(|theirs| between(goal_in(theirs), *goal) < radius);
        has_mate |= mate.is_some() && gap <= room;
        if their_left >= left {
            continue;
        }
        is_first = false;
        // One who was moved aside settles for less than its own place too.
        let blocks = rests && (mate.is_some() || rest != Rest::ON_ITS_WAY);
        let stands =
            rests || (theirs.is_none() && table.velocity(place).length() < agent.max_speed * 0.05);
        is_taken |= gap <= room && stands && mate.is_none() && their_left < radius + stance.radius;
        is_among |= gap <= room && blocks && left - their_left > distance * in_front;
        is_queued |=
            blocks || (gap <= room && mate.is_some_and(|theirs| theirs[Words::<D>::WAITED] > 0.0));
    }
    words[Words::<D>::WAITED] += if is_queued { dt } else { 0.0 };
    let stays =
        rest == Rest::SETTLED || agent.velocity.length() < agent.max_speed * tune("HELD", 0.15);
    // A few can wedge each other just short of their goal.
    let is_wedged = is_first && has_mate && left < radius * 2.0;
    words[Words::<D>::REST] = match () {
        _ if me.arrived => Rest::THERE,
        _ if is_taken
            || (stays
                && (is_wedged || (is_among && (rest == Rest::SETTLED || waited >= patience)))) =>
        {
            Rest::SETTLED
        }
        _ => rest.min(Rest::DISPLACED),
    };
}

/// The seconds for which one who is `left` from its goal looks for a better place.
#[inline(always)]
pub(super) fn patience<R: Real>(left: R, speed: R, radius: f32) -> R {
    ((left - radius * tune("NEAR", 0.0)) * tune("PATIENCE", 1.0)).over(speed)
}
