//! The body, whatever steers it.

use dunlin::*;

use crate::support::*;

#[test]
fn no_behavior_wall_or_crowd_makes_a_car_spin_or_slide() {
    let lap = Path::looped([[10.0, 10.0], [50.0, 10.0], [50.0, 50.0], [10.0, 50.0]]).unwrap();
    let behaviors: [Vec<Behavior<2>>; 7] = [
        vec![Seek::new().into()],
        vec![Flee::new().into()],
        vec![Arrive::new().into()],
        vec![
            Wander::new().into(),
            AvoidObstacles::new().with_priority(1).into(),
            Contain::new().into(),
        ],
        vec![FollowPath::new(lap).into()],
        vec![Separation::new().into(), Alignment::new().into(), Cohesion::new().into()],
        vec![Escape::new().into()],
    ];
    for (seed, behaviors) in (0..).zip(behaviors) {
        for (reverse_speed, avoids) in [(0.0, false), (2.0, true)] {
            let mut world = room([60.0; 2]);
            world.set_seed(seed);
            block(&mut world, [20.0, 20.0], [26.0, 40.0]);
            let kind = if avoids {
                body(reverse_speed).with_avoid(Avoid::new())
            } else {
                body(reverse_speed)
            };
            let kind =
                world.add_kind(behaviors.iter().cloned().fold(kind, Kind::with_behavior)).unwrap();
            for nth in 0..6 {
                let spawn =
                    Spawn::at(kind, [35.0 + (nth % 2) as f32 * 6.0, 14.0 + nth as f32 * 6.0]);
                world.spawn(spawn.with_speed(4.0).with_goal([36.0, 30.0])).unwrap();
            }
            let log = watch(&mut world, 15.0, 20.0, |_| false);
            assert!(log.driven > 30.0 && (!avoids || log.overlap < 0.1), "{behaviors:?}: {log:?}");
        }
    }
}

#[test]
fn a_car_that_only_steers_gets_to_points_inside_its_turning_circle_and_behind_it() {
    for reverse_speed in [0.0, 2.0] {
        for goal in [[20.0, 3.0], [0.0, 3.0], [2.0, -2.0], [-3.0, 0.0], [-20.0, 1.0], [4.0, 5.0]] {
            let mut world = open();
            let kind = body(reverse_speed).with_behavior(Arrive::new());
            let agent = send(&mut world, kind, [[0.0; 2], [1.0, 0.0], goal]);
            arrive(&mut world, agent, goal, 40.0, 60.0);
        }
    }
}

#[test]
fn a_car_that_roams_among_walls_keeps_going() {
    for seed in seeds(3) {
        let mut world = room([80.0; 2]);
        world.set_seed(seed);
        world.add_obstacle(Obstacle::circle([40.0, 40.0], 6.0)).unwrap();
        let kind =
            body(2.0).with_behavior(Wander::new()).with_behavior(Contain::new().with_priority(1));
        let kind = kind.with_behavior(AvoidObstacles::new().with_priority(2));
        send(&mut world, kind, [[20.0, 20.0], [1.0, 0.0], [0.0; 2]]);
        watch(&mut world, 60.0, 20.0, |_| false);
        let log = watch(&mut world, 30.0, 20.0, |_| false);
        assert!(log.driven > 90.0, "seed {seed}: {log:?}");
    }
}

#[test]
fn a_body_outside_a_world_is_a_car_too() {
    let mut body = body::<2>(0.0).body(0, [0.0, 0.0]).unwrap();
    let mut widest = 0.0_f32;
    for _ in 0..300 {
        let steering = steer::seek(&body, [-50.0, 0.1]).unwrap();
        steer::advance(&mut body, &[steering], 1.0 / 60.0).unwrap();
        widest = body.position()[1].clamp(widest, f32::MAX);
    }
    assert!(body.heading()[0] < -0.9 && widest > TURN_RADIUS * 1.95, "{body:?} after {widest}");
}

#[test]
fn settings_that_make_no_sense_together_are_refused() {
    let refused = |outcome: Result<(), Error>| match outcome {
        Err(Error::Invalid { setting, .. }) => setting,
        other => panic!("{other:?}"),
    };
    for (kind, setting) in [
        (Kind::<3>::new().with_reverse_speed(1.0), "reverse_speed"),
        (body(0.0).with_flies(true), "turn_radius"),
        (body(0.0).with_turn_rate(90.0), "turn_rate"),
        (body(0.0).with_min_speed(1.0), "min_speed"),
        (body(0.0).with_pitch_limit(10.0), "pitch_limit"),
        (body(0.0).with_behavior(Face::new()), "turn_radius"),
    ] {
        assert_eq!(refused(kind.validate()), setting);
    }
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(Kind::<2>::new().with_turn_radius(radius).validate().is_err());
    }
    assert!(body::<2>(-1.0).validate().is_err());
    let mut world = World3::new(Bounds::open()).unwrap();
    let [car, other] = [body(0.0), Kind::new()].map(|kind| world.add_kind(kind).unwrap());
    let agent = world.spawn(Spawn::at(other, [0.0; 3])).unwrap();
    for outcome in [
        world.spawn(Spawn::at(car, [0.0; 3])).map(drop),
        world.set_kind(agent, car),
        world.update_kind(other, body(0.0)),
    ] {
        assert_eq!(refused(outcome), "turn_radius");
    }
    let mut world = crate::levels::garage();
    let car = world.add_kind(body(0.0)).unwrap();
    world.spawn(Spawn::anywhere(car)).unwrap();
    assert_eq!(refused(world.set_ground(None)), "ground");
}
