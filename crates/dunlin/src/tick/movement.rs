//! The moves that steering does not make: of obstacles, over links, and the second half of a split step.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::runtime::Pool;
use crate::agents::table::Motion;
use crate::base::jobs::pieces;
use crate::base::math::{DVec2, Extremes, MAX_LANES, Point};
use crate::body::{Fall, Mover, Solids};
use crate::state::State;

/// Moves the obstacles that have a velocity.
pub(super) fn move_obstacles<const D: usize>(state: &mut State<D>, dt: f32) {
    let mut slot = 0;
    while let Some((id, velocity)) = state.level.obstacles.next_moving(slot) {
        // One that would leave the range of coordinates stays at its end.
        let _ = state.move_obstacle(id, (velocity * dt).0);
        slot = id.slot + 1;
    }
}

/// Moves agents one at a time, because edits since they steered may have left them in any order.
pub(super) fn move_agents<const D: usize>(state: &mut State<D>, pool: &Pool<D>, dt: f32) {
    let State { level, unsettled, table, frame, programs, .. } = state;
    let (solids, furthest) = (Solids::new(&level.obstacles, *unsettled), AtomicU32::new(0));
    let (shares, mut rest) =
        (pieces(0..table.len(), pool.workers.grain(table.len())), table.whole());
    pool.each(shares.map(|indices| rest.take_front(indices.len())), |scratch, mut part| {
        let (nearby, mut most) = (&mut scratch.steer.nearby[0], 0.0_f32);
        nearby.forget();
        for dense in 0..part.headers.len() {
            let header = part.headers[dense];
            let Some(program) = programs.get(header.kind.index()) else { continue };
            let duty = part.duties.of_mut(dense).first().copied().unwrap_or_default();
            let top = if duty.holds { 0.0 } else { header.max_speed };
            let agent = Mover::new(&program.params, part.motion(dense), top, header.slot);
            let agent = Mover { teams: [duty.team; MAX_LANES], ..agent };
            // A car's velocity has been cut already, since it cannot be nudged aside.
            let is_nudged =
                program.params.avoids && (program.params.car.is_none() || header.driven);
            let nudge = is_nudged.then(|| part.avoidance.of_mut(dense)[0].nudge);
            let after = solids.travel_nudged(nearby, &agent, nudge, 1, program.faces, dt);
            most = most.greater(solids.bounds.offset(agent.position, after.position).length());
            part.set_motion(dense, after);
        }
        furthest.fetch_max(most.to_bits(), Relaxed);
    });
    frame.add_drift(f32::from_bits(furthest.into_inner()));
}

/// Moves the agents that are on links, in place of the move that they have just made.
pub(super) fn carry_over_links<const D: usize>(state: &mut State<D>, dt: f32) {
    let mut traversals = std::mem::take(&mut state.navigation.traversals);
    traversals.retain(|&slot, traversal| {
        let Some(dense) = state.registry.dense_at(slot) else { return false };
        let (velocity, across) = traversal.advance(state.table.headers[dense].max_speed, dt);
        let heading =
            DVec2::of(velocity).at_height::<D>(0.0).unit_or(state.table.motion(dense).heading);
        let mut position = traversal.position;
        if let Some(underfoot) =
            state.params_at(dense).hull(&state.level.obstacles).underfoot.filter(|_| across)
        {
            match underfoot.snap(position, underfoot.berth()) {
                Some(place) => position = place,
                // The ground has gone meanwhile.
                None => drop(state.navigation.falls.insert(slot, Fall::new(position, Point::ZERO))),
            }
        }
        let kept = if traversal.lands_running() {
            DVec2::of(velocity).at_height(0.0)
        } else {
            Point::ZERO
        };
        state.put(
            dense,
            Motion { position, velocity: if across { kept } else { velocity }, heading },
        );
        !across
    });
    state.navigation.traversals = traversals;
}
