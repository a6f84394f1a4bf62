//! The stage that finds ways round jams, for those who asked in the last tick.

use super::census::with_round;
use super::routes::nav_agent;
use crate::agents::progress::{DELAYED, Progress};
use crate::nav::Request;
use crate::state::State;

pub(super) fn find<const D: usize>(state: &mut State<D>, mut appeals: Vec<Request<D>>) {
    let table = &state.frame.before;
    state.navigation.any_holds =
        table.duties.is_used() && (0..table.len()).any(|dense| table.duty(dense).holds);
    if appeals.is_empty() {
        return;
    }
    let State { navigation, registry, frame, level, .. } = state;
    // Those who only look ahead come last.
    let delay = |appeal: &Request<D>| {
        Some(
            nav_agent(registry, &frame.programs, &frame.before, appeal.agent)?
                .states
                .get(appeal.navigator)?
                .progress
                .delay,
        )
    };
    appeals.sort_by_cached_key(|appeal| {
        (navigation.any_holds && delay(appeal) <= Some(DELAYED), frame.rng.bits(appeal.agent.slot))
    });
    with_round(frame, registry, &frame.before, level, |round| {
        navigation.find_detours(round, &mut appeals)
    });
    for appeal in appeals {
        if let Ok(dense) = registry.dense(appeal.agent) {
            let own = &mut frame.before.navigation.of_mut(dense)[appeal.navigator];
            (own.is_on_detour, own.progress) = (true, Progress::default());
        }
    }
}
