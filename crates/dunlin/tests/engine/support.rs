//! Small worlds and measurements that many tests share.

use dunlin::{Agent, AgentId, Alignment, Bounds, Cohesion, Kind, Separation, Spawn, World};
use proptest::test_runner::{Config, RngSeed};

pub const DT: f32 = 1.0 / 60.0;

/// Property tests are seeded, so a failure repeats.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn boid<const D: usize>(angle: f32) -> Kind<D> {
    Kind::new()
        .with_max_speed(4.0)
        .with_max_force(8.0)
        .with_view_angle(angle)
        .with_behavior(Separation::new().with_radius(2.0))
        .with_behavior(Alignment::new())
        .with_behavior(Cohesion::new())
}

pub fn crowd<const D: usize>(
    bounds: Bounds<D>,
    kind: Kind<D>,
    count: usize,
    seed: u64,
) -> World<D> {
    let mut world = World::new(bounds).unwrap();
    world.set_seed(seed);
    let kind = world.add_kind(kind).unwrap();
    world.spawn_many(Spawn::anywhere(kind).with_speed(2.0), count).unwrap();
    world
}

/// Adds an agent with a kind of its own.
pub fn add<const D: usize>(
    world: &mut World<D>,
    kind: Kind<D>,
    position: [f32; D],
    velocity: [f32; D],
) -> AgentId {
    let kind = world.add_kind(kind).unwrap();
    world.spawn(Spawn::at(kind, position).with_velocity(velocity)).unwrap()
}

/// One agent at the origin of an open world.
pub fn alone<const D: usize>(kind: Kind<D>, velocity: [f32; D]) -> (World<D>, AgentId) {
    let mut world = open();
    let agent = add(&mut world, kind, [0.0; D], velocity);
    (world, agent)
}

pub fn open<const D: usize>() -> World<D> {
    World::new(Bounds::open()).unwrap()
}

pub fn run<const D: usize>(world: &mut World<D>, seconds: f32, rate: f32) {
    for _ in 0..(seconds * rate).round() as usize {
        world.step(1.0 / rate).unwrap();
    }
}

/// The agent's state after each tick.
pub fn track<const D: usize>(
    world: &mut World<D>,
    agent: AgentId,
    seconds: f32,
    rate: f32,
) -> Vec<Agent<D>> {
    let step = |_| {
        world.step(1.0 / rate).unwrap();
        world.agent(agent).unwrap()
    };
    (0..(seconds * rate).round() as usize).map(step).collect()
}

pub fn dot<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

pub fn speed<const D: usize>(agent: &Agent<D>) -> f32 {
    distance(agent.velocity(), [0.0; D])
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let values: Vec<_> = values.into_iter().collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[track_caller]
pub fn assert_near<const D: usize>(got: [f32; D], wanted: [f32; D], within: f32) {
    assert!(distance(got, wanted) <= within, "{got:?} is not within {within} of {wanted:?}");
}

pub fn walker<const D: usize>(max_speed: f32, max_force: f32) -> Kind<D> {
    Kind::new().with_max_speed(max_speed).with_max_force(max_force)
}

/// A point on the plane, in 2D or 3D.
pub fn flat<const D: usize>(x: f32, y: f32) -> [f32; D] {
    std::array::from_fn(|axis| [x, y, 0.0][axis])
}

/// Every agent's state after each tick.
pub fn tracks<const D: usize>(world: &mut World<D>, seconds: f32, rate: f32) -> Vec<Vec<Agent<D>>> {
    let mut tracks = vec![Vec::new(); world.len()];
    for _ in 0..(seconds * rate).round() as usize {
        world.step(1.0 / rate).unwrap();
        tracks.iter_mut().zip(world.agents()).for_each(|(track, agent)| track.push(agent));
    }
    tracks
}

/// The events of a run, each with the time at which its tick began.
pub fn events<const D: usize>(
    world: &mut World<D>,
    seconds: f32,
    rate: f32,
) -> Vec<(f32, dunlin::Event<D>)> {
    let mut events = Vec::new();
    for tick in 0..(seconds * rate).round() as usize {
        world.step(1.0 / rate).unwrap();
        events.extend(world.events().map(|event| (tick as f32 / rate, event)));
    }
    events
}

pub fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::INFINITY, f32::min)
}

pub fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::NEG_INFINITY, f32::max)
}

/// The least distance between two agents at any tick.
pub fn closest<const D: usize>(one: &[Agent<D>], other: &[Agent<D>]) -> f32 {
    least(one.iter().zip(other).map(|(a, b)| distance(a.position(), b.position())))
}

/// The seconds until a track of 60 ticks a second first comes this near a point.
pub fn reaches<const D: usize>(track: &[Agent<D>], point: [f32; D], within: f32) -> f32 {
    let tick = track.iter().position(|agent| distance(agent.position(), point) <= within);
    tick.map_or(f32::INFINITY, |tick| tick as f32 / 60.0)
}

/// The degrees by which the heading turns in each tick.
pub fn turns<const D: usize>(track: &[Agent<D>]) -> impl Iterator<Item = f32> {
    track.windows(2).map(|pair| {
        (distance(pair[0].heading(), pair[1].heading()) / 2.0).min(1.0).asin().to_degrees() * 2.0
    })
}

/// How often a turn of more than a degree is followed at once by one the other way.
pub fn twitches(track: &[Agent<2>]) -> usize {
    let turn = |a: &Agent<2>, b: &Agent<2>| {
        a.heading()[0] * b.heading()[1] - a.heading()[1] * b.heading()[0]
    };
    let turns =
        track.windows(3).map(|three| [turn(&three[0], &three[1]), turn(&three[1], &three[2])]);
    turns.filter(|[a, b]| a * b < 0.0 && a.abs().min(b.abs()) > 0.0175).count()
}

#[track_caller]
pub fn assert_within(
    value: f32,
    range: impl std::ops::RangeBounds<f32> + std::fmt::Debug,
    what: impl std::fmt::Display,
) {
    assert!(range.contains(&value), "{what}: {value} is not in {range:?}");
}
