//! Arrive never overshoots and comes to exact rest, on any body at any tick rate.

use dunlin::*;

use crate::support::*;

#[test]
fn it_stops_on_the_spot() {
    for rate in [2.0, 10.0, 60.0, 144.0, 1000.0] {
        for (force, weight, drag) in
            [(10.0, 1.0, 0.0), (2.0, 0.3, 0.0), (1e5, 5.0, 0.0), (10.0, 1.0, 0.7)]
        {
            let arrive = Arrive::new().with_target([10.0, 0.0]).with_weight(weight);
            let (mut world, id) =
                alone(walker(5.0, force).with_drag(drag).with_behavior(arrive), [5.0, 0.0]);
            let track = track(&mut world, id, 5.0, rate);
            let (end, case) = (track.last().unwrap(), format!("{rate} Hz, force {force}"));
            assert_within(
                most(track.iter().map(|agent| agent.position()[0])),
                9.99..=10.001,
                &case,
            );
            assert_eq!((end.velocity(), end.status()), ([0.0; 2], Status::Arrived), "{case}");
            assert_near(end.heading(), [1.0, 0.0], 1e-6);
        }
    }
}

#[test]
fn it_does_not_orbit_when_it_starts_sideways_or_must_turn() {
    let bodies = [
        walker(5.0, 10.0),
        walker(5.0, 10.0).with_turn_rate(90.0),
        walker(5.0, 40.0).with_turn_rate(400.0),
    ];
    for (nth, body) in bodies.into_iter().enumerate() {
        for rate in [10.0, 60.0] {
            for target in [[0.0, 3.0, 0.0], [-1.0, 0.5, 0.3], [6.0, 2.0, -4.0], [-20.0, 0.0, 0.0]] {
                let (mut world, id) = alone(
                    body.clone().with_behavior(Arrive::new().with_target(target)),
                    [5.0, 0.0, 0.0],
                );
                let track = track(&mut world, id, 10.0, rate);
                let (end, case) =
                    (track.last().unwrap(), format!("body {nth}, {rate} Hz, {target:?}"));
                assert_within(distance(end.position(), target), ..0.01, &case);
                assert_eq!(speed(end), 0.0, "{case}");
                assert_within(turns(&track).sum(), ..330.0, &case);
            }
        }
    }
}

#[test]
fn each_goal_fires_one_event_and_a_distance_stops_it_short() {
    let (mut world, id) =
        alone(Kind::new().with_behavior(Arrive::new().with_distance(2.0)), [0.0; 2]);
    for (goal, stop) in [([5.0, 0.0], [3.0, 0.0]), ([3.0, 6.0], [3.0, 4.0])] {
        world.set_goal(id, goal).unwrap();
        assert_eq!(world.agent(id).unwrap().status(), Status::Moving);
        let events = events(&mut world, 5.0, 60.0);
        assert!(
            matches!(events[..], [(_, Event::Arrived { agent, .. })] if agent == id),
            "{events:?}"
        );
        assert_near(world.agent(id).unwrap().position(), stop, 0.01);
    }
}

#[test]
fn a_group_with_separation_spreads_round_the_goal_alike_at_any_tick_rate() {
    let spreads = [30.0, 240.0].map(|rate| {
        let mut world = open::<2>();
        let kind = Kind::new()
            .with_behavior(Arrive::new())
            .with_behavior(Separation::new().with_weight(2.0));
        let kind = world.add_kind(kind).unwrap();
        world.spawn_many(Spawn::within(kind, [-9.0; 2], [9.0; 2]).with_goal([0.0; 2]), 12).unwrap();
        run(&mut world, 20.0, rate);
        mean(world.agents().map(|agent| distance(agent.position(), [0.0; 2])))
    });
    assert!(spreads[0] > 1.5 && (spreads[0] / spreads[1] - 1.0).abs() < 0.1, "{spreads:?}");
}

#[test]
fn one_whose_target_is_removed_stops_unless_something_else_moves_it() {
    for behavior in [Behavior::from(Navigate::new()), Arrive::new().into()] {
        for (avoids, wanders) in [(false, false), (true, false), (false, true)] {
            let mut world = open();
            let target = add(&mut world, Kind::new(), [50.0, 0.0], [0.0; 2]);
            let mut kind = walker(4.0, 16.0).with_behavior(behavior.clone());
            kind = if avoids { kind.with_avoid(Avoid::new()) } else { kind };
            kind = if wanders { kind.with_behavior(Wander::new()) } else { kind };
            let kind = world.add_kind(kind).unwrap();
            let agent = world.spawn(Spawn::at(kind, [0.0; 2]).with_goal(target)).unwrap();
            run(&mut world, 2.0, 60.0);
            assert_within(speed(&world.agent(agent).unwrap()), 0.5.., "on its way");
            world.remove(target).unwrap();
            run(&mut world, 1.0, 60.0);
            assert_eq!(speed(&world.agent(agent).unwrap()) > 0.0, wanders);
        }
    }
}
