//! A 2D or 3D world in the playground.

use std::array::from_fn;
use std::time::Duration;

use dunlin::{AgentId, Error, KindId, Obstacle, Shape, Snapshot, Spawn, Target, World};
use dunlin_scene::schema::Measures;
use dunlin_scene::{Loader, Scene, SceneError};
use glam::Vec3;

use super::{Insight, Intent, Playable, clock};
use crate::draw::{DebugShape, sides, to_vec3};
use crate::simulation::{Vector, widen};

/// Seconds in which the played agent answers.
const PLAYER_RESPONSE: f32 = 0.1;
/// In 3D, in sides of a square.
const WALL_HEIGHT: f32 = 2.0;

fn narrow<const D: usize>(vector: impl Into<Vector>) -> [f32; D] {
    let vector = vector.into();
    from_fn(|axis| vector[axis])
}

impl<const D: usize> Playable for World<D> {
    type Snapshot = Snapshot<D>;

    fn capture(&self) -> Snapshot<D> {
        self.snapshot()
    }

    fn go_back(&mut self, snapshot: &Snapshot<D>) {
        self.restore(snapshot);
    }

    fn retune(scene: &mut Scene<Self>, name: &str, text: &str) -> Result<(), SceneError> {
        scene.retune(&Loader::new(), name, text)
    }

    fn start_timing(&mut self) {
        self.set_clock(Some(clock));
    }

    fn costs(&self) -> Vec<(&'static str, Duration)> {
        self.stage_times().collect()
    }

    fn planner_queue(&self) -> Option<usize> {
        Some(self.waiting_routes())
    }

    fn measures(&self, kind: KindId) -> Result<Measures, Error> {
        self.kind(kind).map(|kind| Measures {
            axes: D,
            radius: kind.radius(),
            mass: kind.mass(),
            speed: kind.max_speed(),
            force: kind.max_force(),
            sight: kind.view_range(),
            opening: kind.view_angle(),
        })
    }

    fn insight(&self, agent: AgentId) -> Result<Insight, Error> {
        let (most, perception) = (self.agent(agent)?.max_force(), self.perception(agent)?);
        let forces = self.explain(agent)?.contributions.into_iter().map(|part| {
            (
                part.behavior,
                part.change.map(|_| to_vec3(part.force).length() / most.max(f32::MIN_POSITIVE)),
            )
        });
        Ok(Insight {
            seen: self.seen_by(agent)?,
            noticed: perception.target().map(|target| (target, perception.age())),
            forces: forces.collect(),
        })
    }

    fn way(&self, agent: AgentId) -> Result<Vec<Vector>, Error> {
        Ok(self.route(agent)?.iter().flat_map(|route| route.points()).map(widen).collect())
    }

    fn mesh(&self, kind: KindId) -> Result<Vec<DebugShape>, Error> {
        Ok(DebugShape::of_world(&[self.mesh_shapes(kind)?, self.mesh_tile_shapes(kind)?].concat()))
    }

    fn flows(&self, points: &[Vector], length: f32) -> Result<Vec<DebugShape>, Error> {
        Ok(DebugShape::of_world(
            &self.flow_shapes(points.iter().map(|&point| narrow::<D>(point)), length)?,
        ))
    }

    fn drive_of(&self, agent: AgentId) -> Result<Option<Vector>, Error> {
        self.agent(agent).map(|agent| agent.is_driven().then(|| widen(agent.velocity())))
    }

    fn set_drive(&mut self, agent: AgentId, velocity: Option<Vector>) -> Result<(), Error> {
        match velocity {
            Some(velocity) => self.drive(agent, narrow::<D>(velocity)),
            None => self.release(agent),
        }
    }

    fn play(&mut self, agent: AgentId, intent: Intent, speed: f32, dt: f32) -> Result<(), Error> {
        let now = self.agent(agent)?;
        let speed = if now.max_speed() > 0.0 { now.max_speed() } else { speed };
        let wish = match intent {
            Intent::Along(direction) => Vec3::from(direction).normalize_or_zero() * speed,
            Intent::Toward(point) => {
                let offset = Vec3::from(point) - to_vec3(now.position());
                (offset / (PLAYER_RESPONSE * 4.0).max(dt)).clamp_length_max(speed)
            }
        };
        let eased = to_vec3(now.velocity()).lerp(wish, (dt / PLAYER_RESPONSE).min(1.0));
        self.drive(agent, narrow::<D>(eased))
    }

    fn send(&mut self, agent: AgentId, goal: Vector) -> Result<(), Error> {
        self.set_goal(agent, Target::Point(narrow(goal)))
    }

    fn add(&mut self, kind: KindId, near: Vector, count: usize) -> Result<(), Error> {
        let reach = self.kind(kind)?.radius() * (count as f32).sqrt() * 1.5;
        let inside = |point: Vec3| match self.bounds().size() {
            Some(size) => narrow::<D>(point.clamp(Vec3::ZERO, to_vec3(size))),
            None => narrow(point),
        };
        let near = Vec3::from(near);
        let spawn = match count {
            1 => Spawn::at(kind, inside(near)),
            _ => Spawn::within(kind, inside(near - reach), inside(near + reach)),
        };
        // A flock at rest has no direction to agree on.
        let speed = self.kind(kind)?.max_speed() / 2.0;
        self.spawn_many(spawn.with_speed(speed), count).map(drop)
    }

    fn dismiss(&mut self, agent: AgentId) -> Result<(), Error> {
        self.remove(agent)
    }

    fn sound(&mut self, at: Vector, range: f32) -> Result<(), Error> {
        self.make_noise(narrow::<D>(at), range)
    }

    fn wall_up(&mut self, at: Vector, side: f32) -> Result<bool, Error> {
        let cell = (Vec3::from(at) / side).floor();
        let (mut min, mut max) = (cell * side, (cell + 1.0) * side);
        if D == 3 {
            // It stands on the ground, or hangs round the height at which it was drawn.
            let below = if self.ground().is_some() { 0.25 } else { WALL_HEIGHT / 2.0 };
            min.y = ((at[1] / side - below) * 4.0).round() / 4.0 * side;
            max.y = min.y + WALL_HEIGHT * side;
        }
        let block = Obstacle::box_between(narrow::<D>(min), narrow::<D>(max));
        if self.obstacles().iter().any(|(_, other)| *other == block) {
            return Ok(false);
        }
        self.add_obstacle(block).map(|_| true)
    }

    fn tear_down(&mut self, at: Vector, side: f32) -> Result<bool, Error> {
        let hit = self
            .obstacles()
            .iter()
            .filter(|(_, obstacle)| touches(obstacle.shape(), at.into(), side / 2.0));
        let hit: Vec<_> = hit.map(|(id, _)| id).collect();
        hit.iter().try_for_each(|&id| self.remove_obstacle(id))?;
        Ok(!hit.is_empty())
    }
}

/// A polygon or a prism is touched at its outline. Planes are left alone: they are floors and borders.
fn touches<const D: usize>(shape: &Shape<D>, at: Vec3, reach: f32) -> bool {
    let to_line = |from: Vec3, to: Vec3| {
        let (along, offset) = (to - from, at - from);
        let share = offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        offset.distance(along * share.clamp(0.0, 1.0))
    };
    let is_near =
        |(&from, &to): (&[f32; D], &[f32; D])| to_line(to_vec3(from), to_vec3(to)) < reach;
    match shape {
        Shape::Ball { center, radius } => at.distance(to_vec3(*center)) < radius + reach,
        Shape::Box { min, max } => {
            at.distance(at.clamp(to_vec3(*min), to_vec3(*max))) < reach / 4.0
        }
        Shape::Wall(points) => points.iter().zip(&points[1..]).any(is_near),
        Shape::Polygon(points) => points.iter().zip(points.iter().cycle().skip(1)).any(is_near),
        Shape::Capsule { from, to, radius } => {
            to_line(to_vec3(*from), to_vec3(*to)) < radius + reach
        }
        Shape::Prism { points, bottom, top } => {
            let corner = |[x, z]: [f32; 2]| Vec3::new(x, at.y.clamp(*bottom, *top), z);
            sides(points).any(|[from, to]| to_line(corner(from), corner(to)) < reach)
        }
        _ => false,
    }
}
