//! The stage that carries bodies along with the blows that they were given.

use super::scratch::SerialScratch;
use crate::base::math::Point;
use crate::body::Fall;
use crate::level::obstacle::{Piece, Sweep};
use crate::state::{Beside, State};

/// A blow ends once it would carry a body no further than this share of its radius.
const SPENT: f32 = 0.01;

pub(super) fn carry<const D: usize>(
    state: &mut State<D>,
    SerialScratch { agents, beside, .. }: &mut SerialScratch<D>,
    dt: f32,
) {
    agents.clear();
    agents.extend(state.sparse.blows.keys().map(|&slot| state.registry.id(slot)));
    for &agent in agents.iter() {
        let (Some(blow), Ok(dense)) =
            (state.sparse.blows.remove(&agent.slot), state.registry.dense(agent))
        else {
            continue;
        };
        let params = *state.params_at(dense);
        if state.navigation.carries(agent.slot) {
            state.strike(dense, blow);
            continue;
        }
        // The exact integral of its decay, so that the distance does not depend on the tick rate.
        let lost = -libm::expm1f(-dt / params.response);
        let (share, blow_left) = meet_bodies(state, dense, blow, params.response * lost, beside);
        let offset = blow * (params.response * lost * share);
        let [_, allowed] = state.displace(dense, offset);
        let wall = (allowed - offset).unit();
        let into_wall = blow_left.dot(wall);
        let blow =
            (if into_wall < 0.0 { blow_left - wall * into_wall } else { blow_left }) * (1.0 - lost);
        let Ok(dense) = state.registry.dense(agent) else { continue };
        let (feet, underfoot) =
            (state.table.position(dense), params.hull(&state.level.obstacles).underfoot);
        if blow.length() * params.response <= params.radius * SPENT {
            continue;
        }
        if underfoot.is_some_and(|own| own.falls && own.is_at_brink(feet, blow, &mut Vec::new())) {
            state.navigation.falls.insert(agent.slot, Fall::new(feet, blow));
        } else {
            state.sparse.blows.insert(agent.slot, blow);
        }
    }
}

/// The share of a move at `blow` for so many `seconds` that the agent at `dense` makes before it meets a body, and its blow after
/// that. The collision is inelastic.
fn meet_bodies<const D: usize>(
    state: &mut State<D>,
    dense: usize,
    blow: Point<D>,
    seconds: f32,
    beside: &mut Vec<Beside<D>>,
) -> (f32, Point<D>) {
    let Some(Some(avoid)) = state.frame.avoid_params.get(state.table.headers[dense].kind.index())
    else {
        return (1.0, blow);
    };
    let sweep = Sweep::along(Point::ZERO, blow * seconds, 0.0);
    state.list_nearby(dense, sweep.length, |kind| avoid.avoided.contains(kind), beside);
    let touches = beside.iter().filter_map(|other| {
        Some((Piece::Ball(other.offset, other.touch).touch(&sweep)?, other.id))
    });
    let first = touches.min_by(|one, other| one.0.distance.total_cmp(&other.0.distance));
    let Some((touch, other, Ok(theirs))) =
        first.map(|(touch, id)| (touch, id, state.registry.dense(id)))
    else {
        return (1.0, blow);
    };
    let their_blow = state.sparse.blows.get(&other.slot).copied().unwrap_or(Point::ZERO);
    let (ours, params) = (state.params_at(dense).mass, state.params_at(theirs));
    let gives_way = params.avoids
        && params.max_speed > 0.0
        && !state.table.duty(theirs).holds
        && !state.table.headers[theirs].driven;
    let (closing, passed_on) = (
        (their_blow - blow).dot(touch.normal),
        if gives_way { ours / (ours + params.mass) } else { 0.0 },
    );
    let change = touch.normal * if closing > 0.0 { closing } else { 0.0 };
    if gives_way {
        state.strike(theirs, -change * passed_on);
    }
    (touch.distance / sweep.length, blow + change * (1.0 - passed_on))
}
