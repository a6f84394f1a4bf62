//! Who is in the way of a route, for the stages that plan round other agents.

use super::routes::nav_agent;
use crate::agents::avoid_state::Rest;
use crate::agents::nav_state::Attack;
use crate::agents::registry::Registry;
use crate::agents::status::Status;
use crate::agents::table::Table;
use crate::agents::whom::{Pass, are_enemies};
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::crowd::AvoidParams;
use crate::level::Level;
use crate::nav::{Bystander, Round};
use crate::state::{Frame, traveler};

/// The most agents that one look counts.
const MOST_COUNTED: usize = 1024;
/// Below this share of the walker's top speed, another is still.
const STILL: f32 = 0.05;

/// Lends `work` the agents of `table`, and those round them as the tick found them.
pub(super) fn with_round<const D: usize>(
    frame: &Frame<D>,
    registry: &Registry<D>,
    table: &Table<D>,
    level: &Level<D>,
    work: impl FnOnce(&Round<D>),
) {
    work(&Round {
        level,
        find: &|agent| nav_agent(registry, &frame.programs, table, agent),
        census: &|pass, center, reach, show| count(frame, level, pass, center, reach, show),
        body: &|pass| {
            let params = &frame.programs[pass.kind.index()].params;
            (traveler(pass, params), params.max_speed)
        },
    });
}

/// Shows those whom `kind` avoids, and whose bodies are within `reach` of `center`.
fn count<const D: usize>(
    frame: &Frame<D>,
    level: &Level<D>,
    Pass { kind, team }: Pass,
    center: Point<D>,
    reach: f32,
    show: &mut dyn FnMut(Bystander<D>),
) {
    let Some(avoid) = &frame.avoid_params[kind.index()] else { return };
    let (table, bounds, mut left) = (&frame.before, level.bounds(), MOST_COUNTED);
    let (ground, walker) = (level.obstacles.ground.as_ref(), &frame.programs[kind.index()].params);
    let still = walker.max_speed * STILL;
    // The center of a flyer that is in its way may be above its head.
    let stature = ground.map_or(0.0, |own| own.options.gait(&walker.abilities).stature.height);
    for layer in 0..frame.plan.layers.len() {
        let bodies =
            frame.plan.layers[layer].kinds.iter().map(|own| &frame.programs[own.index()].params);
        let radii = bodies.map(|own| own.radius + if own.abilities.flies { stature } else { 0.0 });
        let radius = reach + radii.fold(0.0, f32::greater);
        frame.sorted_layer(bounds, layer).scan_ball(bounds.wrapped(center), radius, |dense| {
            let header = table.headers[dense];
            let program = &frame.programs[header.kind.index()];
            let footprint = walker.footprint_of(&program.params, ground, table.position(dense));
            let Some(position) = footprint else { return Some(radius) };
            let offset = position - center;
            let is_near = DVec2::of(offset).length() < f64::from(reach + program.params.radius)
                && shares_floor(level, offset, 0.5);
            if left > 0 && is_near && is_in_the_way(avoid, table, dense) {
                let yields = makes_way(frame, dense, avoid, team);
                let travels = yields
                    && program.navigators > 0
                    && matches!(header.status, Status::Moving | Status::Stuck);
                let progress = travels.then(|| table.navigation.of(dense)[0].progress);
                show(Bystander {
                    position,
                    radius: program.params.radius,
                    stands: !yields && table.velocity(dense).length() < still,
                    rests: yields && table.avoidance.of(dense)[0].rest >= Rest::There,
                    attacks: table.navigation.of(dense)[..program.navigators]
                        .iter()
                        .any(|own| own.attack == Attack::InReach),
                    holds: table.duty(dense).holds,
                    hindrance: progress
                        .filter(|own| own.position.is_some())
                        .map(|own| own.hindrance),
                });
            }
            left = left.saturating_sub(1);
            (left > 0).then_some(radius)
        });
    }
}

/// Whether one that has these `avoid` params must go round the agent at `dense`.
pub(super) fn is_in_the_way<const D: usize>(
    avoid: &AvoidParams,
    table: &Table<D>,
    dense: usize,
) -> bool {
    avoid.avoided.contains(table.headers[dense].kind) && !avoid.shoves(table, dense)
}

/// Whether the agent at `dense` would step aside for such a one of this `team`.
pub(super) fn makes_way<const D: usize>(
    frame: &Frame<D>,
    dense: usize,
    avoid: &AvoidParams,
    team: u8,
) -> bool {
    let header = frame.before.headers[dense];
    let params = &frame.programs[header.kind.index()].params;
    params.avoids
        && params.car.is_none()
        && !header.driven
        && frame.before.free_speed(dense) > 0.0
        && !are_enemies(team, frame.before.team(dense))
        && !avoid.is_ignored_by(header.kind)
}

/// Whether somebody at `offset` may be on the same floor. That may slope, so further off it may be further up, by this `grade`.
pub(super) fn shares_floor<const D: usize>(level: &Level<D>, offset: Point<D>, grade: f64) -> bool {
    level.obstacles.ground.as_ref().is_none_or(|ground| {
        height(offset).abs()
            < f64::from(ground.eye_height()).greater(DVec2::of(offset).length() * grade)
    })
}
