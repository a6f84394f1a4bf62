//! Rapier owns the bodies and Dunlin supplies the forces. Robots cross a room, feeling their way
//! round a pillar, and Rapier keeps them from overlapping.

use dunlin::{AgentId, Arrive, AvoidObstacles, Bounds, Error, Kind, Obstacle, Spawn, World2};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

const RADIUS: f32 = 0.5;
const MASS: f32 = 20.0;
const PILLAR: [f32; 2] = [10.0, 0.0];
const PILLAR_RADIUS: f32 = 2.0;

struct Game {
    physics: PhysicsWorld,
    steering: World2,
    robots: Vec<(AgentId, RigidBodyHandle)>,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vector::ZERO;
        let mut steering = World2::new(Bounds::open())?;

        // Both know the pillar: Dunlin to steer round it, and Rapier to make it solid.
        physics.insert(
            RigidBodyBuilder::fixed().translation(PILLAR.into()),
            ColliderBuilder::ball(PILLAR_RADIUS),
        );
        steering.add_obstacle(Obstacle::circle(PILLAR, PILLAR_RADIUS))?;

        let robot = Kind::new()
            .with_radius(RADIUS)
            .with_mass(MASS)
            .with_max_speed(3.0)
            .with_behavior(Arrive::new())
            .with_behavior(AvoidObstacles::new());
        let robot = steering.add_kind(robot)?;
        let mut robots = Vec::new();
        for y in [-3.0, -1.5, 0.0, 1.5, 3.0] {
            let body = RigidBodyBuilder::dynamic().translation(Vector::new(0.0, y));
            let (body, _) =
                physics.insert(body, ColliderBuilder::ball(RADIUS).mass(MASS).friction(0.0));
            robots.push((steering.spawn(Spawn::at(robot, [0.0, y]).with_goal([20.0, y]))?, body));
        }
        Ok(Self { physics, steering, robots })
    }

    fn frame(&mut self) -> Result<(), Error> {
        self.steering.plan(self.physics.integration_parameters.dt)?;
        for &(agent, body) in &self.robots {
            let body = &mut self.physics.bodies[body];
            body.reset_forces(false);
            body.add_force(self.steering.force(agent)?.into(), true);
        }
        self.physics.step();
        for &(agent, body) in &self.robots {
            let body = &self.physics.bodies[body];
            self.steering.teleport(agent, body.translation())?;
            self.steering.set_velocity(agent, body.linvel())?;
        }
        Ok(())
    }

    fn positions(&self) -> impl Iterator<Item = Vector> {
        self.robots.iter().map(|&(_, body)| self.physics.bodies[body].translation())
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new()?;
    for _ in 0..900 {
        game.frame()?;
    }
    game.positions().for_each(|position| println!("a robot stands at {position:.2}"));
    Ok(())
}

#[test]
fn the_robots_arrive_without_overlapping() {
    let mut game = Game::new().unwrap();
    for _ in 0..900 {
        game.frame().unwrap();
        let positions: Vec<_> = game.positions().collect();
        for (nth, one) in positions.iter().enumerate() {
            assert!(one.distance(PILLAR.into()) > PILLAR_RADIUS + RADIUS * 0.95);
            assert!(positions[..nth].iter().all(|other| one.distance(*other) > RADIUS * 1.9));
        }
    }
    for (position, y) in game.positions().zip([-3.0, -1.5, 0.0, 1.5, 3.0]) {
        assert!(position.distance(Vector::new(20.0, y)) < 0.05, "{position}");
    }
    assert!(game.steering.agents().all(|agent| agent.status() == dunlin::Status::Arrived));
}
