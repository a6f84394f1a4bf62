//! The stage in which heavy bodies shove light ones out of themselves.
//!
//! Overlaps are projected away by inverse mass, as in position-based dynamics (Müller and others, 2007).

use super::scratch::SerialScratch;
use crate::base::id::KindId;
use crate::base::math::random::parting;
use crate::base::math::{Extremes, Point};
use crate::state::State;

/// How far a body is shoved to the side for each length that it is shoved ahead, so that none is carried along for ever.
const ASIDE: f32 = 0.5;

pub(super) fn resolve<const D: usize>(
    state: &mut State<D>,
    SerialScratch { agents, beside, .. }: &mut SerialScratch<D>,
) {
    let all = state.frame.avoid_params.clone();
    if !all.iter().flatten().any(|avoid| avoid.pushes) {
        return;
    }
    let pusher = |kind: KindId| all.get(kind.index())?.as_ref().filter(|avoid| avoid.pushes);
    state.list_members(|kind| pusher(kind).is_some(), agents);
    for &agent in agents.iter() {
        let Ok(dense) = state.registry.dense(agent) else { continue };
        let (header, mass, forward) = (
            state.table.headers[dense],
            state.params_at(dense).mass,
            state.table.velocity(dense).unit(),
        );
        let Some(avoid) = pusher(header.kind).filter(|_| !state.navigation.carries(agent.slot))
        else {
            continue;
        };
        let can_recoil = if header.driven {
            avoid.is_solid_when_driven
        } else {
            state.table.free_speed(dense) > 0.0
        };
        state.list_nearby(
            dense,
            0.0,
            |kind| kind.index() < all.len() && avoid.avoided.contains(kind),
            beside,
        );
        let mut recoil = Point::ZERO;
        for other in beside.iter().filter(|other| other.offset.length() < other.touch) {
            let Ok(theirs) = state.registry.dense(other.id) else { continue };
            let way = other
                .offset
                .unit_or(parting::<D>(other.id.slot, agent.slot).without(Point::axis(1)).unit());
            let overlap = other.touch - (other.offset - recoil).length();
            let mut gained = 0.0;
            if overlap <= 0.0 || state.navigation.carries(other.id.slot) {
                continue;
            } else if avoid.shoves(&state.table, theirs) {
                let share =
                    if can_recoil { mass / (mass + state.params_at(theirs).mass) } else { 1.0 };
                let aside = way.aside_from(forward, forward.side()).without(way)
                    * (way.dot(forward).greater(0.0) * ASIDE);
                gained = state.displace(theirs, (way + aside) * (overlap * share))[0].dot(way);
            } else if !state.table.duty(theirs).holds {
                // Avoidance parts these. It may miss one who holds, among the many that are nearer.
                continue;
            }
            recoil = recoil - way * (overlap - gained).greater(0.0);
        }
        if let Ok(dense) = state.registry.dense(agent)
            && can_recoil
            && recoil.has_direction()
        {
            state.displace(dense, recoil);
        }
    }
}
