//! Pursue, intercept and evade against moving targets.

use dunlin::{Behavior, Bounds, Evade, Event, Intercept, Kind, Pursue, Seek, Target, World, steer};
use proptest::prelude::*;

use crate::support::*;

/// The seconds that a hunter of speed 10 takes to a target 100 away.
fn hunt(behavior: impl Into<Behavior<2>>, velocity: [f32; 2]) -> f32 {
    let hunter = walker(10.0, 1e5).with_radius(0.1).with_response(DT).with_behavior(behavior);
    // One with no weight changes nothing, but reports the hit.
    let (mut world, hunter) =
        alone(hunter.with_behavior(Intercept::new().with_weight(0.0)), [0.0; 2]);
    let prey = add(&mut world, walker(50.0, 1.0).with_radius(0.1), [100.0, 0.0], velocity);
    world.set_goal(hunter, prey).unwrap();
    first_hit(&mut world, 20.0, 60.0)
}

fn first_hit<const D: usize>(world: &mut World<D>, seconds: f32, rate: f32) -> f32 {
    least(events(world, seconds, rate).into_iter().filter_map(|(start, event)| match event {
        Event::Hit { time, .. } => Some(start + time),
        _ => None,
    }))
}

#[test]
fn capture_times_match_the_theory() {
    assert_near([hunt(Seek::new(), [0.0, 6.0])], [1000.0 / 64.0], 0.15);
    assert_within(hunt(Pursue::new(), [0.0, 6.0]), 12.4..13.0, "pursue");
    assert_near([hunt(Intercept::new(), [0.0, 6.0])], [12.5], 0.05);
    assert_near([hunt(Intercept::new(), [-20.0, 0.0])], [100.0 / 30.0], 0.05);
    assert_near([hunt(Pursue::new(), [-40.0, 0.0])], [2.0], 0.05);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_turret_aims_at_the_earliest_meeting(target in prop::array::uniform3(-50.0..50.0_f32), velocity in prop::array::uniform3(-9.0..9.0_f32), speed in 0.0..15.0_f32) {
        let aim = steer::aim([0.0; 3], speed, target, velocity).unwrap();
        let at = |time: f32| [0, 1, 2].map(|axis| target[axis] + velocity[axis] * time);
        let short_by = |time: f32| distance(at(time), [0.0; 3]) - speed * time;
        prop_assert!(aim.point.iter().all(|c| c.is_finite()));
        let end = aim.time.unwrap_or(100.0);
        prop_assert!((0..200).all(|nth| short_by(end * nth as f32 / 200.0) > -1e-2));
        if let Some(time) = aim.time {
            prop_assert!(short_by(time).abs() < 1e-3 * (1.0 + speed * time) && distance(aim.point, at(time)) < 1e-2 * (1.0 + time));
        }
    }
}

fn missile<const D: usize>(target: impl Into<Target<D>>) -> Kind<D> {
    walker(100.0, 1e4)
        .with_radius(1.0)
        .with_min_speed(100.0)
        .with_turn_rate(115.0)
        .with_behavior(Intercept::new().with_target(target))
}

#[test]
fn a_missile_flies_out_and_back_for_a_target_inside_its_turning_circle() {
    fn check<const D: usize>() {
        for [x, y] in [[0.0, 40.0], [20.0, 15.0], [-10.0, -5.0], [-30.0, 0.0], [0.0, 95.0]] {
            for rate in [20.0, 60.0] {
                let mut world = open::<D>();
                let post = add(&mut world, walker(0.0, 0.0).with_radius(1.0), flat(x, y), [0.0; D]);
                add(&mut world, missile(post), [0.0; D], flat(100.0, 0.0));
                assert_within(
                    first_hit(&mut world, 8.0, rate),
                    ..6.0,
                    format!("{x}, {y} at {rate} Hz"),
                );
            }
        }
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_missile_hits_a_weaving_target_on_the_first_pass() {
    for phase in 0..8 {
        let mut world = open::<3>();
        let jet = add(&mut world, Kind::new().with_radius(1.0), [300.0, 50.0, 100.0], [0.0; 3]);
        add(&mut world, missile(jet), [0.0; 3], [100.0, 0.0, 0.0]);
        let hit = (0..480).any(|tick| {
            let weave = (tick as f32 * DT * 2.0 + phase as f32).sin();
            world.drive(jet, [30.0, 8.0 * weave, 20.0 * weave]).unwrap();
            world.step(DT).unwrap();
            world
                .events()
                .any(|event| matches!(event, Event::Hit { target, .. } if target == Some(jet)))
        });
        assert!(hit && world.ticks() < 330, "phase {phase}: {} ticks", world.ticks());
    }
}

#[test]
fn a_hit_between_ticks_is_reported_once_with_its_time_and_place() {
    for bounds in [Bounds::open(), Bounds::wrap([200.0, 200.0])] {
        let mut world = World::new(bounds).unwrap();
        let post = add(&mut world, walker(0.0, 0.0).with_radius(2.0), [33.0, 5.0], [0.0; 2]);
        let shot = add(&mut world, missile(post), [-20.0, 5.0], [100.0, 0.0]);
        world.step(1.0).unwrap();
        let events: Vec<_> = world.events().collect();
        let [Event::Hit { agent, target, position, time, .. }] = events[..] else {
            panic!("{events:?}")
        };
        assert_eq!((agent, target), (shot, Some(post)));
        assert_near([position[0], position[1], time], [30.0, 5.0, 0.5], 1e-3);
    }
    let (mut world, _) = alone(
        Kind::new().with_behavior(Intercept::new().with_target([1.0, 0.0]).with_speed(0.5)),
        [0.0; 2],
    );
    assert_eq!(events(&mut world, 10.0, 60.0).len(), 1);
}

#[test]
fn evade_steps_aside_from_a_faster_threat_and_holds_its_side() {
    fn check<const D: usize>() {
        let mut world = open::<D>();
        let bull = add(&mut world, walker(10.0, 1.0), flat(-30.0, 0.0), flat(8.0, 0.0));
        add(
            &mut world,
            walker(3.0, 10.0).with_behavior(Evade::new().with_target(bull)),
            [0.0; D],
            [0.0; D],
        );
        let tracks = tracks(&mut world, 10.0, 60.0);
        // Running at the best angle from the start would miss by 30 · 3/8.
        assert_within(closest(&tracks[0], &tracks[1]), 9.0.., "miss");
        assert_within(turns(&tracks[1][1..]).sum(), ..180.0, "turning");
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_missile_that_can_slow_does_not_speed_up_into_a_miss() {
    for min_speed in [0.0, 20.0, 50.0, 75.0] {
        for at in [[0.0, 40.0], [20.0, 15.0], [-30.0, 0.0]] {
            let mut world = open();
            let post = add(&mut world, walker(0.0, 0.0).with_radius(1.0), at, [0.0; 2]);
            add(&mut world, missile(post).with_min_speed(min_speed), [0.0; 2], [100.0, 0.0]);
            assert_within(
                first_hit(&mut world, 8.0, 60.0),
                ..6.0,
                format!("{at:?} at {min_speed}"),
            );
        }
    }
}
