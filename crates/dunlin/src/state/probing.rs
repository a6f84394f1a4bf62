//! Trying probes against bodies and walls.

use std::array;

use super::State;
use crate::base::check;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::math::{DVec2, Extremes, Point, Vector, height};
use crate::body::Capsule;
use crate::level::obstacle::{Sweep, tolerance};
use crate::sense::{Form, Hit, NearestHits, Probe, VisionCone};

/// In a wrapping world a sweep goes by legs of this share of the shortest side, each of which sees one copy of a body.
const LEG: f32 = 0.25;
/// They add up to as far as a cast among obstacles goes.
const MOST_LEGS: usize = 16;

/// A [`Probe`] that was checked against a world.
struct Probing<'a, const D: usize> {
    state: &'a State<D>,
    probe: &'a Probe<D>,
    number: usize,
    origin: Point<D>,
    team: u8,
}

impl<const D: usize> State<D> {
    pub fn probe(&self, probes: &[Probe<D>], hits: &mut Vec<Hit<D>>) -> Result<()> {
        probes.iter().try_for_each(|probe| probe.validate(self))?;
        hits.clear();
        for (number, probe) in probes.iter().enumerate() {
            let by = probe.by.map(|agent| self.registry.dense(agent)).transpose()?;
            let team = by.map_or(0, |dense| self.table.duty(dense).team);
            let origin = self.bounds().wrapped(Vector(probe.origin));
            Probing { state: self, probe, number, origin, team }
                .run(NearestHits::new(hits, probe.max_hits))?;
        }
        Ok(())
    }
}

impl<const D: usize> Probing<'_, D> {
    fn run(&self, hits: NearestHits<D>) -> Result<()> {
        match self.probe.form {
            Form::Sweep { to, radius } => self.sweep(Vector(to), radius, hits),
            Form::Ball { radius } => self.overlap(radius, hits, |_, _| true),
            Form::Box { size, angle } => {
                let turn = f64::from(if D == 2 { angle } else { -angle }).to_radians();
                let ((sine, cosine), half) = (libm::sincos(turn), Vector(size) * 0.5);
                let along = DVec2(cosine, sine).at_height(0.0);
                let meets = |body: &Capsule, offset| body.meets_box(offset, along, half);
                self.overlap(half.length() * 1.001, hits, meets)
            }
            Form::Cone { heading, range, angle } => {
                let heading = check::direction("heading", heading)?;
                let cone = VisionCone::new(range, angle, None);
                self.overlap(range, hits, |body, offset| body.meets_cone(offset, heading, &cone))
            }
        }
    }

    /// The agent at `dense`, if it can be hit.
    fn admitted(&self, dense: usize) -> Option<AgentId> {
        let State { table, registry, .. } = self.state;
        let header = table.headers[dense];
        let agent = registry.id(header.slot);
        let counts = self.probe.whom.admits(self.team, header.kind, table.duty(dense).team);
        (counts && self.probe.by != Some(agent)).then_some(agent)
    }

    fn hit(
        &self,
        agent: Option<AgentId>,
        distance: f32,
        way: Point<D>,
        normal: Point<D>,
    ) -> Hit<D> {
        let position = self.state.bounds().wrapped(self.origin + way * distance);
        let probe = self.number;
        Hit { probe, agent, obstacle: None, distance, position, normal, is_behind_wall: false }
    }

    fn sweep(&self, to: Point<D>, radius: f32, mut hits: NearestHits<D>) -> Result<()> {
        let (state, bounds) = (self.state, self.state.bounds());
        let wall = state.level.obstacles.sweep(self.probe.origin, to.0, radius)?;
        if let Some(wall) = wall {
            let hit = self.hit(None, wall.distance(), Point::ZERO, Vector(wall.normal()));
            hits.add(Hit { obstacle: wall.obstacle(), position: Vector(wall.position()), ..hit });
        }
        let sweep = Sweep::along(self.origin, to - Vector(self.probe.origin), radius);
        let leg = match bounds.wraps() {
            true => f64::from(bounds.size.0.into_iter().fold(f32::MAX, f32::lesser) * LEG),
            false => f64::from(f32::MAX),
        };
        for nth in 0..MOST_LEGS {
            let start = nth as f64 * leg;
            if start > self.reach(&sweep, &hits) {
                break;
            }
            self.sweep_leg(&sweep, [start, start + leg], &mut hits);
        }
        for hit in hits.finish() {
            hit.is_behind_wall = wall.is_some_and(|wall| wall.distance() < hit.distance);
        }
        Ok(())
    }

    /// How far along a sweep a hit can still count. A distance may round down to that of the last hit, and tie with it.
    fn reach(&self, sweep: &Sweep<D>, hits: &NearestHits<D>) -> f64 {
        sweep.length.lesser(hits.limit().next_up()).into()
    }

    /// Adds the bodies that it first touches from the distance `first` on, and before `last`.
    fn sweep_leg(&self, sweep: &Sweep<D>, [first, last]: [f64; 2], hits: &mut NearestHits<D>) {
        let (state, bounds) = (self.state, self.state.bounds());
        let at = |distance: f64| -> [f64; D] {
            array::from_fn(|axis| {
                f64::from(sweep.from[axis]) + f64::from(sweep.direction[axis]) * distance
            })
        };
        let middle = at((first + last.lesser(sweep.length.into())) * 0.5);
        let try_body = |dense: usize, [start, end]: [f64; 2], hits: &mut NearestHits<D>| {
            if state.table.headers[dense].is_vacant() {
                return;
            }
            let offset: [f64; D] = array::from_fn(|axis| {
                let (own, size) = (state.table.position[axis][dense], bounds.size[axis]);
                let (own, size) = (f64::from(own), f64::from(size));
                let is_far = bounds.wraps() && (middle[axis] - own).abs() > size * 0.5;
                let lap = if is_far { ((middle[axis] - own) / size).round() * size } else { 0.0 };
                own + lap - f64::from(sweep.from[axis])
            });
            let touch = state.capsule_at(dense).touch(offset, sweep.direction, sweep.radius);
            if let Some((distance, normal)) = touch
                && (start..end).contains(&distance)
                && distance <= self.reach(sweep, hits)
                && let Some(agent) = self.admitted(dense)
                && (first == 0.0 || !hits.has(agent))
            {
                hits.add(self.hit(Some(agent), distance as f32, sweep.direction, normal));
            }
        };
        state.unsorted().for_each(|dense| try_body(dense, [first, last], hits));
        for layer in state.body_layers(&self.probe.whom) {
            // Stretches that double let an early hit end the search, and cross any void in a few dozen.
            let (mut start, mut stretch) = (first, f64::from(layer.row_height()) * 2.0);
            while start < last && start <= self.reach(sweep, hits) {
                let end = (start + stretch).lesser(last);
                let ends = [at(start), at(end.lesser(self.reach(sweep, hits)))];
                layer.scan(ends, sweep.radius, |dense| try_body(dense, [start, end], hits));
                (start, stretch) = (end, stretch * 2.0);
            }
        }
    }

    /// Adds the bodies within `reach` of the origin of which `meets` holds, given the offset to their position.
    fn overlap(
        &self,
        reach: f32,
        mut hits: NearestHits<D>,
        meets: impl Fn(&Capsule, Point<D>) -> bool,
    ) -> Result<()> {
        let state = self.state;
        state.bodies_near([self.origin; 2], reach, &self.probe.whom, |dense| {
            let body = state.capsule_at(dense);
            let offset = state.bounds().offset(self.origin, state.table.position(dense));
            let nearest = body.nearest(offset);
            let distance = (nearest.length() - body.radius).greater(0.0);
            if distance <= reach.lesser(hits.limit())
                && let Some(agent) = self.admitted(dense)
                && meets(&body, offset)
            {
                let way = nearest.unit_or(-Point::axis(0));
                hits.add(self.hit(Some(agent), distance, way, -way));
            }
        });
        for hit in hits.finish() {
            if let Some(agent) = hit.agent {
                hit.is_behind_wall = self.is_walled_off(state.registry.dense(agent)?);
            }
        }
        Ok(())
    }

    /// Whether something solid lies between the origin and the middle of the body at `dense`.
    ///
    /// A blast is often just on a wall or a floor, where rounding decides the side. So the line starts at the body, stops
    /// a hair short, and keeps off the floor.
    fn is_walled_off(&self, dense: usize) -> bool {
        let (obstacles, body) = (&self.state.level.obstacles, self.state.capsule_at(dense));
        let (mut origin, lift) = (self.origin, f64::from(body.radius) * 0.25);
        if let Some(ground) = obstacles.ground.as_ref() {
            let floor = ground.geometry().floor_below(DVec2::of(origin), height(origin) + lift);
            origin[1] =
                floor.map_or(origin[1], |own| origin[1].greater((own.height + lift) as f32));
        }
        let middle = self.state.table.position(dense) + Point::axis(1) * body.middle();
        let line = self.state.bounds().offset(middle, origin);
        let length = line.length() - tolerance(origin, line.length()) * 8.0;
        let wall = obstacles.ray(middle.0, (middle + line).0);
        wall.is_ok_and(|wall| wall.is_some_and(|wall| wall.distance() < length))
    }
}
