//! The stage that finds refuges, for the prey who asked in the last tick.

use crate::agents::nav_state::{Ending, Following};
use crate::agents::registry::Registry;
use crate::base::math::Extremes;
use crate::nav::{Fugitive, Request};
use crate::state::{Frame, State};

/// A threat that is only a point is taken to have this share of the prey's speed.
const UNKNOWN_SPEED: f32 = 0.5;

pub(super) fn find<const D: usize>(state: &mut State<D>, requests: Vec<Request<D>>) {
    if requests.is_empty() {
        return;
    }
    let State { navigation, registry, frame, .. } = state;
    let fugitives = requests.into_iter().filter_map(|request| fugitive(registry, frame, request));
    let mut fugitives: Vec<_> = fugitives.collect();
    // If the budget runs out, those in most danger have been served. Chance keeps the rest from waiting for ever.
    fugitives.sort_by_cached_key(|prey| {
        let away = (prey.request.destination.point - prey.position).length();
        (prey.has_way, (away * frame.rng.fraction::<f32>(prey.request.agent.slot)).to_bits())
    });
    navigation.find_refuges(&fugitives, |request| {
        if let Ok(dense) = registry.dense(request.agent) {
            frame.before.navigation.of_mut(dense)[request.navigator].following =
                Following::Path(Ending::OnGoal);
        }
    });
}

/// There is none if the agent has left, or its kind has changed since it asked.
fn fugitive<const D: usize>(
    registry: &Registry<D>,
    frame: &Frame<D>,
    mut request: Request<D>,
) -> Option<Fugitive<D>> {
    let (table, dense) = (&frame.before, registry.dense(request.agent).ok()?);
    let program_of = |dense: usize| &frame.programs[table.headers[dense].kind.index()];
    let (program, velocity) = (program_of(dense), table.velocity(dense));
    let step = program.steps.iter().find(|step| {
        step.setup.navigator == request.navigator
            && step.behavior.shuns()
            && step.behavior.needs().navigates
    })?;
    let top = table.headers[dense].max_speed;
    let speed = step.behavior.common().speed.map_or(top, |speed| speed.lesser(top));
    let threat = request.destination.agent.and_then(|threat| registry.dense(threat).ok());
    request.destination.point = threat.map_or(request.destination.point, |own| table.position(own));
    let stopping =
        velocity.length() / (program.params.max_acceleration() * 2.0).greater(f32::MIN_POSITIVE);
    Some(Fugitive {
        request,
        pass: table.pass(dense),
        position: table.position(dense),
        skid: velocity * stopping.lesser(1.0),
        speed,
        // One that the game drives may be faster than its kind.
        threat_speed: threat.map_or(speed * UNKNOWN_SPEED, |own| {
            table.headers[own].max_speed.greater(table.velocity(own).length())
        }),
        threat_radius: threat.map_or(0.0, |own| program_of(own).params.radius),
        has_way: matches!(
            table.navigation.of(dense).get(request.navigator)?.following,
            Following::Path(_)
        ),
    })
}
