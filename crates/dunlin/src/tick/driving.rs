//! The stage that plans for cars, and what keeps them on their wheels while they steer.

use super::frame_view::FrameView;
use super::runtime::Pool;
use crate::agents::registry::Registry;
use crate::agents::table::{Motion, Table};
use crate::agents::whom::are_enemies;
use crate::base::id::AgentId;
use crate::base::math::{DVec2, Extremes, MAX_LANES, Point, Real, Vector, height};
use crate::body::{Car, Demand, Mover, Solids};
use crate::kind::Kind;
use crate::level::Level;
use crate::level::obstacle::Nearby;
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
    let storey =
        level.obstacles.ground.as_ref().map_or(f64::MAX, |ground| ground.eye_height().into());
    let center = table.position(own);
    for (number, layer) in frame.plan.layers.iter().enumerate() {
        let radii = layer.kinds.iter().map(|own| frame.programs[own.index()].params.radius);
        let (widest, mut left) = (radii.fold(0.0, f32::greater), MOST_SCANNED);
        let mut radius = reach + widest;
        frame.sorted_layer(bounds, number).scan_ball(bounds.wrapped(center), radius, |dense| {
            let (header, offset) =
                (table.headers[dense], bounds.offset(center, table.position(dense)));
            let (params, away) =
                (&frame.programs[header.kind.index()].params, DVec2::of(offset).length());
            // A floor may slope, so further off it may be further up.
            let is_near = away < f64::from(reach + params.radius)
                && height(offset).abs() < storey.greater(away * 0.25);
            if is_near
                && dense != own
                && avoid.avoided.contains(header.kind)
                && !avoid.shoves(table, dense)
            {
                found.push(RoadUser {
                    id: registry.id(header.slot),
                    position: DVec2::of(center) + DVec2::of(offset),
                    velocity: DVec2::of(table.velocity(dense)),
                    radius: params.radius.into(),
                    gives_way: params.avoids
                        && params.car.is_none()
                        && !header.driven
                        && !are_enemies(table.team(own), table.team(dense))
                        && !avoid.is_ignored_by(header.kind),
                });
            }
            // In a throng it looks less far.
            left -= 1;
            if left == 0 {
                (left, radius) = (MOST_SCANNED, radius * 0.5);
            }
            radius
        });
    }
    let away = |other: &RoadUser| (other.position - DVec2::of(center)).length() - other.radius;
    found.sort_by(|one, other| away(one).total_cmp(&away(other)).then(one.id.cmp(&other.id)));
    found.dedup_by_key(|other| other.id);
    found
}

impl<const D: usize> FrameView<'_, D> {
    /// What walls and bodies leave of the `steered` motion of the first `live` cars, and of their `nudge`.
    #[inline(always)]
    pub fn keep_on_wheels<R: Real>(
        &self,
        (car, agent, live): (&Car, &Mover<R, D>, usize),
        demand: &Demand<R, D>,
        (steered, nudge): (Motion<R, D>, Option<Vector<R, D>>),
        nearby: &mut Nearby<D>,
    ) -> Motion<R, D> {
        let (lanes, solids) = (agent.max_speed, Solids::new(self.obstacles, false));
        let is_free = demand.gear.unwrap_or(lanes.zero()).abs().below(0.5);
        let pushes =
            [nudge.unwrap_or(Vector::zero(lanes)), demand.wanted(agent.velocity).only(is_free)];
        let [mut velocities, mut headings] = [[Point::ZERO; MAX_LANES]; 2];
        for lane in 0..live {
            let (own, pushes) = (agent.lane(lane), pushes.map(|own| own.lane(lane)));
            let motion = car.within((&solids, nearby), &own, steered.lane(lane), pushes, self.dt);
            // Spare lanes repeat the last agent.
            velocities[lane..].fill(motion.velocity);
            headings[lane..].fill(motion.heading);
        }
        Motion {
            position: agent.position,
            velocity: Vector::from_lanes(lanes, &velocities),
            heading: Vector::from_lanes(lanes, &headings),
        }
    }
}
