//! A shark feeds on a school of fish, until a submarine sinks it with homing torpedoes.
//! It shows flocking in 3D, bodies that turn like vehicles, and hits.

use dunlin::{Alignment, AvoidObstacles, Bounds, Cohesion, Contain, Error, Evade, Event};
use dunlin::{Intercept, Kind, KindId, Obstacle, Query, Separation, Spawn, Wander, World3};

const RATE: u64 = 30;
const DT: f32 = 1.0 / RATE as f32;
/// Y is up.
const TANK: [f32; 3] = [60.0, 30.0, 40.0];
const FISH: usize = 200;
const SUBMARINE: [f32; 3] = [3.0, 25.0, 3.0];

struct Tank {
    world: World3,
    fish: KindId,
    shark: KindId,
    torpedo: KindId,
}

/// What all that swim have in common: they turn before the glass and the rocks.
fn swimmer(radius: f32, max_speed: f32, turn_rate: f32) -> Kind<3> {
    Kind::new()
        .with_radius(radius)
        .with_max_speed(max_speed)
        .with_min_speed(0.4 * max_speed)
        .with_turn_rate(turn_rate)
        .with_pitch_limit(45.0)
        .with_behavior(AvoidObstacles::new().with_priority(2))
}

impl Tank {
    fn new(seed: u64) -> Result<Self, Error> {
        let mut world = World3::new(Bounds::walls(TANK))?;
        world.set_seed(seed);
        world.add_obstacle(Obstacle::sphere([20.0, 2.0, 25.0], 7.0))?;
        world.add_obstacle(Obstacle::sphere([44.0, 0.0, 12.0], 5.0))?;

        // Fish and shark name each other, so the shark's kind is filled in afterwards.
        let shark = world.add_kind(Kind::new())?;
        let fish = swimmer(0.25, 5.0, 240.0)
            .with_view_range(6.0)
            .with_view_angle(300.0)
            .with_behavior(Evade::new().with_target(shark).with_radius(7.0).with_priority(1))
            .with_behavior(Separation::new().with_radius(1.2).with_weight(2.0))
            .with_behavior(Alignment::new().with_speed(3.5))
            .with_behavior(Cohesion::new())
            .with_behavior(Wander::new().with_speed(3.5).with_weight(0.3))
            .with_behavior(Contain::new());
        let fish = world.add_kind(fish)?;
        let hunter = swimmer(1.0, 8.0, 180.0).with_behavior(Intercept::new().with_target(fish));
        world.update_kind(shark, hunter.with_bank(30.0))?;
        // It has no target of its own, so each torpedo homes on the goal that it is fired with.
        let torpedo = world.add_kind(swimmer(0.3, 14.0, 180.0).with_behavior(Intercept::new()))?;

        world.spawn_many(Spawn::anywhere(fish).with_speed(3.0), FISH)?;
        Ok(Self { world, fish, shark, torpedo })
    }

    /// Whether the fish swim with their neighbors: 1 if all do, and 0 if each goes its own way.
    fn schooling(&self) -> Result<f32, Error> {
        let (mut sum, mut count) = (0.0, 0.0);
        for fish in self.world.agents_of(self.fish) {
            if let Some(other) = self.world.nearest(Query::near(fish.id()).of([self.fish]))? {
                let (ours, theirs) = (fish.heading(), self.world.agent(other)?.heading());
                sum += (0..3).map(|axis| ours[axis] * theirs[axis]).sum::<f32>();
                count += 1.0;
            }
        }
        Ok(sum / count)
    }

    fn tell(&self, news: &str) {
        println!("{:3} s  {news}", self.world.ticks() / RATE);
    }

    fn rest(&mut self, seconds: u64) -> Result<f32, Error> {
        for _ in 0..seconds * RATE {
            self.world.step(DT)?;
        }
        let schooling = self.schooling()?;
        self.tell(&format!("the fish agree on their way by {schooling:.2}"));
        Ok(schooling)
    }

    /// Lets a shark in, and fires at it once it has eaten five fish. Three hits sink it.
    fn hunt(&mut self) -> Result<Hunt, Error> {
        self.tell("a shark comes");
        let shark = self.world.spawn(Spawn::at(self.shark, [50.0, 20.0, 30.0]).with_speed(4.0))?;
        let mut hunt = Hunt::default();
        for tick in 0..90 * RATE {
            if hunt.eaten >= 5 && hunt.fired < 3 && tick.is_multiple_of(2 * RATE) {
                let torpedo = Spawn::at(self.torpedo, SUBMARINE).with_velocity([8.0, 0.0, 0.0]);
                let torpedo = self.world.spawn(torpedo.with_goal(shark))?;
                let range = self.world.distance(torpedo, shark)?;
                self.tell(&format!("a torpedo is away, at a range of {range:.0}"));
                hunt.fired += 1;
            }
            self.world.step(DT)?;
            for event in self.world.events() {
                let Event::Hit { agent: hunter, target: Some(prey), .. } = event else { continue };
                if hunter == shark {
                    self.world.remove(prey)?;
                    hunt.eaten += 1;
                } else {
                    self.world.remove(hunter)?;
                    self.tell("a torpedo hits");
                    hunt.hits += 1;
                }
            }
            if hunt.hits == 3 {
                self.world.remove(shark)?;
                self.tell(&format!("the shark sinks, with {} fish in it", hunt.eaten));
                break;
            }
        }
        Ok(hunt)
    }
}

#[derive(Debug, Default)]
struct Hunt {
    eaten: usize,
    fired: usize,
    hits: usize,
}

fn main() -> Result<(), Error> {
    let mut tank = Tank::new(1)?;
    tank.rest(0)?;
    tank.rest(20)?;
    tank.hunt()?;
    tank.rest(15)?;
    Ok(())
}

#[test]
fn the_school_forms_and_outlives_the_shark() -> Result<(), Error> {
    for seed in 0..3 {
        let mut tank = Tank::new(seed)?;
        assert!(tank.rest(0)? < 0.3 && tank.rest(20)? > 0.8, "scattered fish form schools");
        let hunt = tank.hunt()?;
        assert!((5..FISH / 2).contains(&hunt.eaten) && hunt.hits == 3, "{hunt:?}");
        assert!(tank.rest(15)? > 0.8, "they school again");
        assert_eq!(tank.world.len(), FISH - hunt.eaten, "only fish are left");
    }
    Ok(())
}
