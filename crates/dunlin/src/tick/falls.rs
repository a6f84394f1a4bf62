//! The moves of those who have left the ground.

use crate::agents::event::Event;
use crate::agents::status::Status;
use crate::agents::table::Motion;
use crate::base::limits::MAX_LENGTH;
use crate::base::math::{DVec2, Extremes, Point};
use crate::body::Fall;
use crate::level::obstacle::Nearby;
use crate::state::State;

/// In berths a second.
const LEAST_PACE: f32 = 4.0;

/// Moves the agents that fall, in place of the move that they have just made.
pub(super) fn carry<const D: usize>(state: &mut State<D>, dt: f32) {
    if state.level.obstacles.ground.is_none() {
        return;
    }
    let (mut falls, mut nearby) = (std::mem::take(&mut state.navigation.falls), Nearby::default());
    falls.retain(|&slot, fall| {
        let (agent, obstacles) = (state.registry.id(slot), &state.level.obstacles);
        let Ok(dense) = state.registry.dense(agent) else { return false };
        let Some(underfoot) = state.params_at(dense).hull(obstacles).underfoot else {
            return false;
        };
        let outcome = fall.advance(
            obstacles,
            &mut nearby,
            (underfoot, state.table.pass(dense)),
            state.table.headers[dense].max_speed,
            dt,
        );
        let events = [
            outcome.has_begun.then_some(Event::Fell { agent }),
            outcome.is_adrift.then_some(Event::Adrift { agent }),
            outcome.landing.map(|speed| Event::Landed { agent, speed }),
        ];
        state.journal.events.extend(events.into_iter().flatten());
        let has_landed = outcome.landing.is_some();
        state.table.header_mut(dense).status =
            if has_landed { Status::Moving } else { Status::Falling };
        state.unsettled |= has_landed;
        let top = if has_landed { state.table.headers[dense].max_speed } else { MAX_LENGTH };
        state.put(
            dense,
            Motion {
                position: fall.position,
                velocity: fall.velocity.clamped(top),
                ..state.table.motion(dense)
            },
        );
        !has_landed
    });
    state.navigation.falls = falls;
    step_off_ledges(state, &mut nearby);
}

/// Those who may go over a ledge, and have come to one, fall from the next tick on.
fn step_off_ledges<const D: usize>(state: &mut State<D>, nearby: &mut Nearby<D>) {
    let State { programs, registry, table, level, navigation, .. } = state;
    if !programs.iter().any(|program| program.params.abilities.falls) {
        return;
    }
    for dense in registry.indices() {
        let (header, motion) = (table.headers[dense], table.motion(dense));
        let underfoot = programs[header.kind.index()].params.hull(&level.obstacles).underfoot;
        let velocity: Point<D> = DVec2::of(motion.velocity).at_height(0.0);
        if let Some(underfoot) =
            underfoot.filter(|own| own.falls && !navigation.carries(header.slot))
            && underfoot.is_at_brink(motion.position, velocity, &mut nearby.polygons)
        {
            // However slowly it came, it gets across the strip before the ledge.
            let pace = velocity.length().greater(underfoot.berth() as f32 * LEAST_PACE);
            navigation
                .falls
                .insert(header.slot, Fall::new(motion.position, velocity.with_length(pace)));
        }
    }
}
