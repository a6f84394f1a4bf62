//! Cars, and a referee who holds them to their limits in every tick.

use dunlin::*;

pub const TURN_RADIUS: f32 = 5.0;

/// It has no behaviors.
pub fn body<const D: usize>(reverse_speed: f32) -> Kind<D> {
    let body = Kind::new().with_radius(1.0).with_max_speed(6.0).with_turn_radius(TURN_RADIUS);
    body.with_reverse_speed(reverse_speed)
}

pub fn car<const D: usize>(reverse_speed: f32) -> Kind<D> {
    body(reverse_speed).with_avoid(Avoid::new()).with_behavior(Navigate::new())
}

pub fn room(size: [f32; 2]) -> World2 {
    World2::new(Bounds::walls(size)).unwrap()
}

pub fn open() -> World2 {
    World2::new(Bounds::open()).unwrap()
}

pub fn block(world: &mut World2, min: [f32; 2], max: [f32; 2]) -> ObstacleId {
    world.add_obstacle(Obstacle::box_between(min, max)).unwrap()
}

/// Adds an agent with a kind of its own.
pub fn send<const D: usize>(
    world: &mut World<D>,
    kind: Kind<D>,
    [from, heading, to]: [[f32; D]; 3],
) -> AgentId {
    let kind = world.add_kind(kind).unwrap();
    world.spawn(Spawn::at(kind, from).with_heading(heading).with_goal(to)).unwrap()
}

pub fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

/// As seen from above.
fn flat<const D: usize>(point: [f32; D]) -> [f32; 2] {
    [point[0], point[D - 1]]
}

/// Along its heading.
pub fn speed<const D: usize>(agent: &Agent<D>) -> f32 {
    agent.velocity().iter().zip(agent.heading()).map(|(a, b)| a * b).sum()
}

/// `usual`, or as many as the variable `SEEDS` says.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// Numbers from 0 to 1.
pub fn dice(seed: u64) -> impl FnMut() -> f32 {
    let mut rng = fastrand::Rng::with_seed(seed);
    move || rng.f32()
}

/// What the referee saw.
#[derive(Debug, Default)]
pub struct Log {
    pub seconds: f32,
    pub ticks_in_reverse: usize,
    pub driven: f32,
    /// The most that two bodies overlapped.
    pub overlap: f32,
}

/// Steps until `is_over`, for at most so many seconds. Every car must keep to its turning circle, and go only along its heading.
#[track_caller]
pub fn watch<const D: usize>(
    world: &mut World<D>,
    seconds: f32,
    rate: f32,
    mut is_over: impl FnMut(&World<D>) -> bool,
) -> Log {
    let mut log = Log::default();
    while log.seconds < seconds {
        let before: Vec<_> = world.agents().collect();
        world.step(1.0 / rate).unwrap();
        log.seconds += 1.0 / rate;
        let after: Vec<_> = world.agents().collect();
        for (nth, (old, new)) in before.iter().zip(&after).enumerate() {
            let kind = world.kind(new.kind()).unwrap();
            for other in &after[..nth] {
                let touch = kind.radius() + world.kind(other.kind()).unwrap().radius();
                log.overlap = (touch - distance(new.position(), other.position()))
                    .clamp(log.overlap, f32::MAX);
            }
            let Some(turn_radius) = kind.turn_radius() else { continue };
            let ([from, to], [x, y]) =
                ([old, new].map(|own| flat(own.position())), flat(new.heading()));
            let (moved, rounding) = (distance(from, to), distance(to, [0.0; 2]) * 4e-7);
            // It has gone over the edge of a world that wraps.
            if world.bounds().edges() == Edges::Wrap && moved > turn_radius {
                continue;
            }
            let turned = distance(old.heading(), new.heading());
            assert!(turned <= (moved + rounding) / turn_radius + 3e-7, "{old:?} spun to {new:?}");
            let slid = ((to[0] - from[0]) * y - (to[1] - from[1]) * x).abs();
            assert!(
                slid <= moved * 0.01 + rounding + kind.radius() * 1e-5,
                "{old:?} slid to {new:?}"
            );
            let [along, across] = flat(new.velocity());
            assert!(
                (along * y - across * x).abs() <= kind.max_speed() * 1e-5,
                "{new:?} has a sideways speed"
            );
            assert!(-speed(new) <= kind.reverse_speed() * 1.0001, "{new:?} backs up too fast");
            log.ticks_in_reverse += usize::from(speed(new) < 0.0);
            log.driven += moved;
        }
        if is_over(world) {
            break;
        }
    }
    log
}

pub fn all_arrived<const D: usize>(world: &World<D>) -> bool {
    world.agents().all(|agent| agent.status() == Status::Arrived && speed(&agent) == 0.0)
}

/// Drives until all have arrived, which `agent` must do on its `goal`.
#[track_caller]
pub fn arrive<const D: usize>(
    world: &mut World<D>,
    agent: AgentId,
    goal: [f32; D],
    seconds: f32,
    rate: f32,
) -> Log {
    let (log, agent) = (watch(world, seconds, rate, all_arrived), world.agent(agent).unwrap());
    let radius = world.kind(agent.kind()).unwrap().radius();
    assert!(
        all_arrived(world) && distance(agent.position(), goal) < radius * 0.3,
        "{agent:?} after {log:?}"
    );
    log
}
