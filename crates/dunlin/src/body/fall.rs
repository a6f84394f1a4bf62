//! A body that has left the ground.

use crate::agents::whom::Pass;
use crate::base::codec::saved;
use crate::base::limits::MAX_LENGTH;
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::level::ground::Underfoot;
use crate::level::obstacle::{Hull, Nearby, Obstacles, Sweep};
use crate::level::triangle::{Triangle, flat};

/// It falls no faster than gravity makes it in so many seconds.
const TERMINAL: f32 = 6.0;
/// The seconds that it slides down a slope before it scrambles off.
const PATIENCE: f32 = 3.0;
/// How many berths it skids over a floor where it cannot stand, which takes it across the strip beside a ledge.
const SKID: f32 = 2.5;
/// The least pace of a scramble, in berths a second.
const SCRAMBLE: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fall<const D: usize> {
    /// The ground does not hold it, so this is where it really is.
    pub position: Point<D>,
    pub velocity: Point<D>,
    phase: Phase,
    /// How much of its patience it has spent on floors where it cannot stand, up to 1.
    spent: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The game has not been told yet.
    Begins,
    Falls,
    /// There is nothing under it, so it stays until there is.
    Hangs,
}

/// What a tick of a fall has to tell.
#[derive(Default)]
pub(crate) struct Outcome {
    pub has_begun: bool,
    pub is_adrift: bool,
    /// With how fast it was falling.
    pub landing: Option<f32>,
}

impl<const D: usize> Fall<D> {
    pub fn new(position: Point<D>, velocity: Point<D>) -> Self {
        Self { position, velocity, phase: Phase::Begins, spent: 0.0 }
    }

    /// Goes on for `dt` seconds. `pace` is its top speed.
    pub fn advance(
        &mut self,
        obstacles: &Obstacles<D>,
        nearby: &mut Nearby<D>,
        (underfoot, pass): (Underfoot, Pass),
        pace: f32,
        dt: f32,
    ) -> Outcome {
        let (mesh, berth, was) = (underfoot.mesh, underfoot.berth(), self.phase);
        let mut outcome = Outcome { has_begun: was == Phase::Begins, ..Outcome::default() };
        let is_void = mesh
            .geometry
            .floor_below(DVec2::of(self.position), height(self.position) + mesh.leeway)
            .is_none();
        let is_lost = height(self.position)
            < mesh.geometry.heights[0] - f64::from(underfoot.gait.stature.height) * 2.0;
        if is_void && (self.velocity == Point::ZERO || is_lost) && self.spent < 1.0 {
            // The ground may have risen over it.
            let reach = f64::from(underfoot.gait.stature.height) + berth * 2.0;
            let over = underfoot
                .snap(self.position, reach)
                .filter(|place| DVec2::of(*place - self.position).length() < berth);
            if over.is_none() || is_lost {
                (self.phase, self.velocity) = (Phase::Hangs, Point::ZERO);
                return Outcome { is_adrift: was != Phase::Hangs, ..outcome };
            }
            self.spent = 1.0;
        }
        self.phase = Phase::Falls;
        outcome.landing = match self.spent < 1.0 {
            true => self.fly(obstacles, nearby, (underfoot, pass), dt),
            false => {
                self.scramble(underfoot, pace.greater(berth as f32 * SCRAMBLE), dt).then_some(0.0)
            }
        };
        outcome
    }

    /// Returns its downward speed if it lands.
    fn fly(
        &mut self,
        obstacles: &Obstacles<D>,
        nearby: &mut Nearby<D>,
        (underfoot, pass): (Underfoot, Pass),
        dt: f32,
    ) -> Option<f32> {
        let (mesh, gravity, from) = (underfoot.mesh, underfoot.options.gravity(), self.position);
        let mut rise =
            (self.velocity[1] - gravity * dt).greater(-(gravity * TERMINAL).lesser(MAX_LENGTH));
        let mut climbed = (self.velocity[1] + rise) * 0.5 * dt;
        self.drift(obstacles, nearby, (underfoot, pass), dt);
        let (at, [_, tall]) = (DVec2::of(self.position), underfoot.band());
        let above = |lift: f32| [at.0, f64::from(from[1] + lift), at.1];
        if climbed > 0.0 && mesh.geometry.blocks(above(tall * 0.5), above(tall + climbed)) {
            (rise, climbed) = (0.0, 0.0);
        }
        let knee = height(from)
            + f64::from(underfoot.gait.stature.climb)
            + (at - DVec2::of(from)).length() * mesh.grade.lesser(2.0);
        let floor = mesh
            .geometry
            .floor_below(at, knee)
            .filter(|floor| floor.height >= f64::from(from[1] + climbed));
        (self.position[1], self.velocity[1]) =
            floor.map_or((from[1] + climbed, rise), |floor| (floor.height as f32, 0.0));
        self.position.0 = self.position.0.map(|part| part.clamp(-MAX_LENGTH, MAX_LENGTH));
        let (floor, level) = (mesh.geometry.triangle_of(floor?)?, DVec2::of(self.velocity));
        let is_leaving = underfoot.is_at_brink(self.position, self.velocity, &mut nearby.polygons)
            && underfoot.falls;
        if mesh.locate(at, height(self.position)).is_some() && !is_leaving {
            return Some((-rise).greater(0.0));
        }
        if floor.is_gentle(mesh.grade) {
            self.spent +=
                (level.length() as f32 / (underfoot.berth() as f32 * SKID)).greater(2.0) * dt;
        } else {
            let downhill = flat(floor.normal()).unit();
            self.velocity = (level
                + downhill * (f64::from(gravity * dt) * 0.5 - level.dot(downhill).lesser(0.0)))
            .at_height(0.0);
            self.spent += dt / PATIENCE;
        }
        None
    }

    /// The level part of a tick's move, which slides along obstacles and walls.
    fn drift(
        &mut self,
        obstacles: &Obstacles<D>,
        nearby: &mut Nearby<D>,
        (underfoot, pass): (Underfoot, Pass),
        dt: f32,
    ) {
        let (hull, mesh) = (
            Hull { radius: underfoot.radius, underfoot: Some(underfoot), pass: Some(pass) },
            underfoot.mesh,
        );
        let level = |way: Point<D>| way.without(Point::axis(1));
        nearby.forget();
        let (end, mut velocity) = obstacles.slide(
            nearby,
            self.position,
            &hull,
            level(self.velocity) * dt,
            level(self.velocity),
        );
        let (mut offset, stature) = (end - self.position, underfoot.gait.stature);
        let knee = stature.climb.lesser(stature.height * 0.5);
        let radius = (underfoot.radius * 0.9).lesser((stature.height - knee) * 0.5);
        for _ in 0..3 {
            let touches = [knee + radius, stature.height - radius].into_iter().filter_map(|lift| {
                let sweep = Sweep::along(self.position + Point::axis(1) * lift, offset, radius);
                mesh.geometry.first_touch(sweep, |wall: &Triangle| !wall.is_gentle(mesh.grade))
            });
            let Some(touch) = touches.min_by(|one, other| one.distance.total_cmp(&other.distance))
            else {
                self.position = self.position + offset;
                break;
            };
            let (gone, normal) = (offset.with_length(touch.distance), level(touch.normal).unit());
            (self.position, offset) = (self.position + gone, (offset - gone).without(normal));
            velocity = velocity - normal * velocity.dot(normal).lesser(0.0);
        }
        self.velocity = velocity + Point::axis(1) * self.velocity[1];
    }

    /// It has come to rest where it cannot stand, and makes straight for where it can. Returns whether it is there.
    fn scramble(&mut self, underfoot: Underfoot, pace: f32, dt: f32) -> bool {
        let Some(place) = underfoot.snap(self.position, f64::INFINITY) else {
            (self.spent, self.velocity) = (0.0, Point::ZERO);
            return false;
        };
        let (way, is_there) =
            (place - self.position, (place - self.position).length() <= pace * dt);
        (self.position, self.velocity) = if is_there {
            (place, Point::ZERO)
        } else {
            (self.position + way.with_length(pace * dt), way.with_length(pace))
        };
        is_there
    }
}

saved!(enum Phase { 0 => Begins, 1 => Falls, 2 => Hangs });
saved!(Fall<D> { 1 => position, 2 => velocity, 3 => phase, 4 => spent });
