//! The stage that plans for cars.

use super::census::{is_in_the_way, makes_way, shares_floor};
use super::runtime::Pool;
use crate::agents::registry::Registry;
use crate::agents::table::{Motion, Table};
use crate::base::id::AgentId;
use crate::base::math::DVec2;
use crate::kind::Kind;
use crate::level::Level;
use crate::nav::{RoadUser, Streets, Vehicle};
use crate::state::{Frame, State};
use crate::steer::program::Program;

/// The most agents that one look goes through.
const MOST_SCANNED: usize = 1024;

/// Before this tick's changes of the level are forgotten.
pub(super) fn warn<const D: usize>(state: &mut State<D>) {
    let State { navigation, registry, table, programs, kinds, .. } = state;
    if !navigation.changes.is_empty() {
        navigation.dispatcher().warn(&|agent| vehicle(registry, table, (kinds, programs), agent));
    }
}

pub(super) fn plan<const D: usize>(state: &mut State<D>) {
    let State { navigation, registry, frame, level, kinds, .. } = state;
    if navigation.fleet.is_idle() {
        return;
    }
    navigation.dispatcher().serve(&Streets {
        vehicle: &|agent| vehicle(registry, &frame.before, (kinds, &frame.programs), agent),
        others: &|agent, reach| others(registry, frame, level, agent, reach),
        bounds: level.bounds(),
        rng: frame.rng,
        dt: frame.dt,
    });
}

/// Keeps what the cars' behaviors have said until the next tick.
pub(super) fn queue_orders<const D: usize>(state: &mut State<D>, pool: &Pool<D>) {
    let orders = &mut state.navigation.fleet.orders;
    pool.scratches().for_each(|mut scratch| orders.append(&mut scratch.steer.orders));
    orders.sort_unstable_by_key(|order| (order.agent.slot, order.navigator));
}

fn vehicle<'a, const D: usize>(
    registry: &Registry<D>,
    table: &Table<D>,
    (kinds, programs): (&[Kind<D>], &'a [Program<D>]),
    agent: AgentId,
) -> Option<Vehicle<'a, D>> {
    let dense = registry.dense(agent).ok()?;
    let (header, Motion { position, velocity, heading }) =
        (table.headers[dense], table.motion(dense));
    let params = &programs[header.kind.index()].params;
    Some(Vehicle {
        pass: table.pass(dense),
        params,
        car: params.car?,
        position,
        velocity,
        heading,
        facing: table.duty(dense).facing,
        top: if header.driven { 0.0 } else { table.free_speed(dense) },
        priority: kinds[header.kind.index()].avoid().map(|avoid| avoid.priority),
        is_urgent: registry.records[agent.index()].is_urgent,
    })
}

/// Those whom `agent` avoids, and whose bodies are within `reach` of it. The nearest comes first.
fn others<const D: usize>(
    registry: &Registry<D>,
    frame: &Frame<D>,
    level: &Level<D>,
    agent: AgentId,
    reach: f32,
) -> Vec<RoadUser> {
    let (table, bounds, mut found) = (&frame.before, level.bounds(), Vec::new());
    let Ok(own) = registry.dense(agent) else { return found };
    let Some(avoid) = &frame.avoid_params[table.headers[own].kind.index()] else { return found };
    let (center, ground) = (table.position(own), level.obstacles.ground.as_ref());
    let car = &frame.programs[table.headers[own].kind.index()].params;
    for layer in 0..frame.plan.layers.len() {
        let (mut radius, mut left) = (reach + frame.widest(layer), MOST_SCANNED);
        frame.sorted_layer(bounds, layer).scan_ball(bounds.wrapped(center), radius, |dense| {
            let header = table.headers[dense];
            let params = &frame.programs[header.kind.index()].params;
            let footprint = car.footprint_of(params, ground, table.position(dense));
            let Some(offset) = footprint.map(|at| bounds.offset(center, at)) else {
                return Some(radius);
            };
            let is_near = DVec2::of(offset).length() < f64::from(reach + params.radius)
                && shares_floor(level, offset, 0.25);
            if is_near && dense != own && is_in_the_way(avoid, table, dense) {
                found.push(RoadUser {
                    id: registry.id(header.slot),
                    position: DVec2::of(center) + DVec2::of(offset),
                    velocity: DVec2::of(table.velocity(dense)),
                    radius: params.radius.into(),
                    gives_way: makes_way(frame, dense, avoid, table.team(own)),
                });
            }
            // In a throng it looks less far.
            left -= 1;
            if left == 0 {
                (left, radius) = (MOST_SCANNED, radius * 0.5);
            }
            Some(radius)
        });
    }
    let away = |other: &RoadUser| (other.position - DVec2::of(center)).length() - other.radius;
    found.sort_by(|one, other| away(one).total_cmp(&away(other)).then(one.id.cmp(&other.id)));
    found.dedup_by_key(|other| other.id);
    found
}
