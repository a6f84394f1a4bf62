//! A game's own state machine, with Dunlin as its eyes and legs. No behavior reads the built-in
//! awareness: the game reads what the sentry sees and remembers, and sets its goal.
//!
//! The sentry raises the alarm at the bell before it gives chase, unless the thief is close.

use dunlin::{
    AgentId, Arrive, Bounds, Error, Event, FollowPath, Kind, Path, Spawn, Target, Watch, World2,
};

const POST: [f32; 2] = [0.0, 0.0];
const BELL: [f32; 2] = [0.0, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Duty {
    Stand,
    RingBell,
    Hunt,
    Done,
}

fn think(world: &World2, sentry: AgentId, duty: Duty) -> Result<(Duty, Target<2>), Error> {
    let (mind, [x, y]) = (world.perception(sentry)?, world.agent(sentry)?.position());
    let within =
        |[other_x, other_y]: [f32; 2], reach: f32| (other_x - x).hypot(other_y - y) < reach;
    let caught = world.events().any(|event| matches!(event, Event::Caught { .. }));
    Ok(match (duty, mind.last_position()) {
        (Duty::Done, _) => (Duty::Done, POST.into()),
        _ if caught => (Duty::Done, POST.into()),
        (_, None) => (Duty::Stand, POST.into()),
        (Duty::Hunt, Some(place)) => (Duty::Hunt, place.into()),
        (_, Some(place)) if within(BELL, 0.5) || within(place, 3.0) => (Duty::Hunt, place.into()),
        _ => (Duty::RingBell, BELL.into()),
    })
}

/// The sentry's duties through half a minute.
fn night_watch() -> Result<Vec<Duty>, Error> {
    let mut world = World2::new(Bounds::open())?;
    let sneak = FollowPath::new(Path::once([[20.0, -6.0], [9.0, -2.0]])?);
    let thief = world.add_kind(Kind::new().with_max_speed(1.0).with_behavior(sneak))?;
    let thief = world.spawn(Spawn::at(thief, [20.0, -6.0]))?;
    let sentry = Kind::new()
        .with_max_speed(3.0)
        .with_view_range(12.0)
        .with_view_angle(100.0)
        .with_watch(Watch::new().with_target(thief).with_memory(10.0))
        .with_behavior(Arrive::new());
    let sentry = world.add_kind(sentry)?;
    let sentry = world.spawn(Spawn::at(sentry, POST))?;

    let mut duties = vec![Duty::Stand];
    for _ in 0..1800 {
        let (duty, goal) = think(&world, sentry, duties[duties.len() - 1])?;
        world.set_goal(sentry, goal)?;
        world.step(1.0 / 60.0)?;
        duties.push(duty);
    }
    duties.dedup();
    Ok(duties)
}

fn main() -> Result<(), Error> {
    println!("{:?}", night_watch()?);
    Ok(())
}

#[test]
fn the_sentry_rings_the_bell_and_then_catches_the_thief() {
    assert_eq!(night_watch().unwrap(), [Duty::Stand, Duty::RingBell, Duty::Hunt, Duty::Done]);
}
