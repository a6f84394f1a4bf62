//! Moving bodies through a world of solid things.

use super::Mover;
use crate::agents::table::Motion;
use crate::base::math::{Extent, Extremes, MAX_LANES, Mask, Point, Real, Vector};
use crate::level::ground::Ground;
use crate::level::obstacle::{Hull, Nearby, Obstacles};
use crate::spatial::Bounds;

/// What bodies can run into.
#[derive(Clone, Copy)]
pub(crate) struct Solids<'a, const D: usize> {
    pub bounds: &'a Bounds<D>,
    /// `None` if there are none, and no ground.
    pub obstacles: Option<&'a Obstacles<D>>,
    pub ground: Option<&'a Ground>,
    /// Obstacles have changed, so a body may be deep inside one.
    pub unsettled: bool,
}

impl<'a, const D: usize> Solids<'a, D> {
    pub fn new(obstacles: &'a Obstacles<D>, unsettled: bool) -> Self {
        Self {
            bounds: obstacles.bounds(),
            obstacles: (!obstacles.is_empty() || obstacles.ground.is_some()).then_some(obstacles),
            ground: obstacles.ground.as_ref(),
            unsettled,
        }
    }

    /// [`travel`](Self::travel) with `nudge` added to the velocity for this move alone.
    #[inline(always)]
    pub fn travel_nudged<R: Real>(
        &self,
        nearby: &mut Nearby<D>,
        agent: &Mover<R, D>,
        mut nudge: Option<Vector<R, D>>,
        live: usize,
        faces: bool,
        dt: f32,
    ) -> Motion<R, D> {
        let mut agent = *agent;
        // A walker that aimed upward would be swept over a boulder, and then set down inside it.
        if D == 3 && self.ground.is_some() && !agent.params.abilities.flies {
            let (lanes, mut level) = (agent.max_speed, agent.heading);
            (agent.velocity[1], level[1]) = (lanes.zero(), lanes.zero());
            if let Some(nudge) = &mut nudge {
                nudge[1] = lanes.zero();
            }
            let is_pitched = agent.heading[1].abs().above(0.0);
            agent.heading = Vector::select(
                is_pitched,
                level.unit_or(Point::axis(0).splat(lanes)),
                agent.heading,
            );
        }
        let mut nudged = agent;
        if let Some(nudge) = nudge {
            nudged.velocity = agent.velocity + nudge;
        }
        let mut after = self.travel(nearby, &nudged, live, faces, dt);
        if let Some(nudge) = nudge {
            // The walls take from its own velocity what it has toward them.
            let wall = (after.velocity - nudged.velocity).unit();
            let own = agent.velocity - wall * agent.velocity.dot(wall).at_most(0.0);
            let heading = if faces || agent.params.turn_rate.is_some() {
                agent.heading
            } else {
                own.unit_or(agent.heading)
            };
            let changed = nudge.has_direction();
            after.velocity = Vector::select(changed, own, after.velocity);
            // Avoidance has chosen the heading of one that does not face along its velocity.
            let is_chosen =
                agent.heading.dot(agent.velocity).below(agent.velocity.length() * 0.99999);
            after.heading = Vector::select(
                is_chosen,
                agent.heading,
                Vector::select(changed, heading, after.heading),
            );
        }
        after
    }

    /// Moves the first `live` lanes of `agent` at their velocity for `dt` seconds. One that `faces`
    /// some way of its own does not turn along a wall.
    #[inline(always)]
    pub fn travel<R: Real>(
        &self,
        nearby: &mut Nearby<D>,
        agent: &Mover<R, D>,
        live: usize,
        faces: bool,
        dt: f32,
    ) -> Motion<R, D> {
        let (lanes, radius) = (agent.max_speed, agent.params.radius);
        let (wanted, mut agent) = (agent.velocity, *agent);
        if let Some([lowest, highest]) = agent.params.abilities.altitude.filter(|_| D == 3) {
            // One that is outside its band may only come nearer to it.
            let [down, up] = [
                (-agent.position[1] + lowest).at_most(0.0),
                (-agent.position[1] + highest).at_least(0.0),
            ];
            agent.velocity[1] =
                agent.velocity[1].at_least(down * (1.0 / dt)).at_most(up * (1.0 / dt));
        }
        let mut after =
            Motion { position: agent.position + agent.velocity.scaled(dt), ..agent.motion() };
        if let Some(ground) = self.ground.filter(|_| D == 3) {
            let mut walked = [[Point::ZERO; MAX_LANES]; 2];
            for lane in 0..R::LANES {
                (walked[0][lane], walked[1][lane]) = match lane < live {
                    true if agent.params.abilities.flies => self.fly(nearby, &agent.lane(lane), dt),
                    true => self.walk(ground, nearby, &agent.lane(lane), dt),
                    false => (walked[0][live - 1], walked[1][live - 1]),
                };
            }
            after.position = Vector::from_lanes(lanes, &walked[0]);
            after.velocity = Vector::from_lanes(lanes, &walked[1]);
        } else if let Some(obstacles) = self.obstacles {
            lanes.outlined(
                #[inline(always)]
                || {
                    let swept = Extent::between(agent.position, after.position)
                        .grown(lanes.splat(radius * 1.001));
                    let mut near = nearby.may_meet(obstacles, &swept);
                    if self.unsettled {
                        near = near | obstacles.may_enclose(&swept);
                    }
                    if near.any() {
                        let mut slid = [[Point::ZERO; MAX_LANES]; 2];
                        for lane in near.each(live) {
                            nearby.lane = lane;
                            (slid[0][lane], slid[1][lane]) =
                                self.slide(obstacles, nearby, &agent.lane(lane), dt);
                        }
                        // Spare lanes repeat the last agent.
                        for column in &mut slid {
                            let last = column[live - 1];
                            column[live..].fill(last);
                        }
                        after.position = Vector::select(
                            near,
                            Vector::from_lanes(lanes, &slid[0]),
                            after.position,
                        );
                        after.velocity = Vector::select(
                            near,
                            Vector::from_lanes(lanes, &slid[1]),
                            after.velocity,
                        );
                    }
                },
            );
        }
        self.bounds.confine(radius, &mut after.position, &mut after.velocity);

        agent.velocity = wanted;
        let stopped = (after.velocity - agent.velocity).has_direction();
        if stopped.any() {
            if agent.params.turn_rate.is_some() {
                // It scrapes along, as much slower than its top speed as it points into the wall.
                let speed = agent.velocity.length();
                let allowed = speed
                    .at_most(agent.max_speed.at_least(speed) * after.velocity.length().over(speed));
                after.velocity =
                    Vector::select(stopped, agent.velocity.with_length(allowed), after.velocity);
            } else if !faces {
                after.heading =
                    Vector::select(stopped, after.velocity.unit_or(agent.heading), agent.heading);
            }
        }
        after
    }

    /// The position and velocity of one body after a move through the air of a world that has ground.
    #[inline(never)]
    fn fly(&self, nearby: &mut Nearby<D>, agent: &Mover<f32, D>, dt: f32) -> (Point<D>, Point<D>) {
        nearby.forget();
        self.obstacles.map_or((agent.position, agent.velocity), |obstacles| {
            self.slide(obstacles, nearby, agent, dt)
        })
    }

    /// The position and velocity of one body after a move over the ground.
    #[inline(never)]
    fn walk(
        &self,
        ground: &Ground,
        nearby: &mut Nearby<D>,
        agent: &Mover<f32, D>,
        dt: f32,
    ) -> (Point<D>, Point<D>) {
        let (params, feet) = (agent.params, agent.position);
        let (mut end, mut velocity) = (feet + agent.velocity * dt, agent.velocity);
        if let Some(obstacles) = self.obstacles.filter(|own| !own.is_empty()) {
            nearby.forget();
            (end, velocity) = self.slide(obstacles, nearby, agent, dt);
        }
        let underfoot = ground.underfoot(params.radius, &params.abilities);
        if underfoot.extra_radius() > 0.0 {
            let hull = Hull { radius: params.radius, pass: None, underfoot: Some(underfoot) };
            (end, velocity) = nearby.keep_off_edges(&hull, feet, end - feet, velocity);
        }
        let (end, kept) = underfoot.walk(feet, end - feet, velocity, agent.max_speed * dt * 0.5);
        // One that is about to fall keeps its pace, which takes it over the ledge.
        let goes_on =
            underfoot.falls && underfoot.is_at_brink(end, agent.velocity, &mut nearby.polygons);
        (end, if goes_on { agent.velocity } else { kept })
    }

    /// The position and velocity of one body after a move among obstacles.
    #[inline(never)]
    fn slide(
        &self,
        obstacles: &Obstacles<D>,
        nearby: &mut Nearby<D>,
        agent: &Mover<f32, D>,
        dt: f32,
    ) -> (Point<D>, Point<D>) {
        let hull = &agent.hull(obstacles, 0);
        let from = if self.unsettled {
            obstacles.depenetrate(nearby, agent.position, hull)
        } else {
            agent.position
        };
        let (end, velocity) =
            obstacles.slide(nearby, from, hull, agent.velocity * dt, agent.velocity);
        // A slope must not lead it out of its band.
        let strays = |[lowest, highest]: [f32; 2]| {
            let outside = |at: Point<D>| (lowest - at[1]).greater(at[1] - highest);
            outside(end) > outside(from).greater(hull.radius * 0.01)
        };
        if D == 3 && agent.params.abilities.altitude.is_some_and(strays) {
            (from, Point::ZERO)
        } else {
            (end, velocity)
        }
    }
}

/// The time of impact of two balls: the share of a tick after which they first come within `reach`,
/// if they do. `offset` is between them at its start, and grows by `change` during it.
pub(crate) fn touch_time<const D: usize>(
    offset: Point<D>,
    change: Point<D>,
    reach: f32,
) -> Option<f32> {
    if offset.length() <= reach {
        return Some(0.0);
    }
    let (direction, length) = (-change.unit(), change.length());
    let (ahead, miss) = (offset.dot(direction), offset.without(direction).length());
    let distance = ahead - ((reach - miss) * (reach + miss)).greater(0.0).sqrt();
    (ahead > 0.0 && miss <= reach && distance <= length).then(|| (distance / length).greater(0.0))
}
