//! The stage that gives attackers their places.

use super::census::with_round;
use super::runtime::Pool;
use crate::state::State;

pub(super) fn give_out<const D: usize>(state: &mut State<D>, pool: &Pool<D>) {
    let mut bids = Vec::new();
    pool.scratches().for_each(|mut scratch| bids.append(&mut scratch.steer.bids));
    let State { navigation, registry, frame, table, level, .. } = state;
    // Places that are given up are free for the others, and the budget favors nobody.
    bids.sort_unstable_by_key(|bid| {
        (bid.quarry.is_some(), frame.rng.bits(bid.agent.slot), bid.agent, bid.navigator)
    });
    with_round(frame, registry, table, level, |round| navigation.answer_bids(round, &bids));
}
