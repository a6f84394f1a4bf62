//! The stage that finds who has come to touch whom.

use super::scratch::SerialScratch;
use crate::agents::event::Event;
use crate::base::math::{DVec2, Extremes, Point};
use crate::body::touch_time;
use crate::state::State;

/// Solid bodies stop short of each other, so they touch within this share of the distance at which others do.
const SOLID: f32 = 0.1;
/// Two have parted once they are this share of the smaller radius further apart.
const PARTED: f32 = 0.5;

pub(super) fn find<const D: usize>(
    state: &mut State<D>,
    SerialScratch { agents, beside, touching, .. }: &mut SerialScratch<D>,
    dt: f32,
) {
    if state.kinds.iter().all(|kind| kind.touch().is_none()) {
        return state.sparse.touching.clear();
    }
    state.list_members(|kind| state.kinds[kind.index()].touch().is_some(), agents);
    touching.clear();
    let widest = state.largest_radius();
    for &agent in agents.iter() {
        let Ok(dense) = state.registry.dense(agent) else { continue };
        let (table, own) = (&state.table, *state.params_at(dense));
        let Some(whom) = state.kinds[table.headers[dense].kind.index()].touch() else { continue };
        let gap = (own.radius + widest) * SOLID
            + own.radius * PARTED
            + table.velocity(dense).length() * dt;
        state.list_nearby(dense, gap, |kind| whom.admits_kind(kind), beside);
        for other in beside.iter() {
            let Ok(theirs) = state.registry.dense(other.id) else { continue };
            let (params, pair) = (state.params_at(theirs), (agent, other.id));
            let reach = other.touch * if own.avoids || params.avoids { 1.0 + SOLID } else { 1.0 };
            let was_touching = state.sparse.touching.binary_search(&pair).is_ok();
            // Back along the last move, so that a fast pass counts.
            let mut back = (table.velocity(dense) - table.velocity(theirs)) * dt;
            if [&own, params]
                .iter()
                .all(|one| state.level.obstacles.ground_under(&one.abilities).is_some())
            {
                back = DVec2::of(back).at_height(0.0);
            }
            let slack = if was_touching { own.radius.lesser(params.radius) * PARTED } else { 0.0 };
            let is_walled_off = || {
                let [from, to] = [dense, theirs].map(|one| {
                    table.position(one) + Point::axis(1) * state.capsule_at(one).middle()
                });
                state.level.obstacles.separates(from, state.bounds().offset(from, to))
            };
            if whom.side.admits(table.team(dense), table.team(theirs))
                && touch_time(other.offset, back, reach + slack).is_some()
                && (was_touching || !is_walled_off())
            {
                touching.push(pair);
                state
                    .journal
                    .events
                    .extend((!was_touching).then_some(Event::Touched { agent, other: other.id }));
            }
        }
    }
    std::mem::swap(&mut state.sparse.touching, touching);
}
