//! Wander, containment and fields.

use dunlin::{Arrive, Contain, Event, FollowField, Kind, Seek, Spawn, Wander, World, steer};

use crate::support::*;

fn wanderers<const D: usize>(kind: Kind<D>, count: usize) -> World<D> {
    let mut world = open();
    let kind = world.add_kind(kind.with_behavior(Wander::new())).unwrap();
    world.spawn_many(Spawn::at(kind, [0.0; D]).with_velocity(flat(2.0, 0.0)), count).unwrap();
    world
}

#[test]
fn wander_spreads_alike_at_any_tick_rate() {
    let spreads = [10.0, 30.0, 240.0].map(|rate| {
        let mut world = wanderers::<2>(Kind::new(), 1000);
        run(&mut world, 20.0, rate);
        let mut ends: Vec<_> =
            world.agents().map(|agent| agent.position().map(f32::to_bits)).collect();
        ends.sort();
        ends.dedup();
        assert_eq!(ends.len(), 1000);
        mean(world.agents().map(|agent| distance(agent.position(), [0.0; 2])))
    });
    assert!(most(spreads) < 30.0 && most(spreads) / least(spreads) < 1.08, "{spreads:?}");
}

#[test]
fn wander_is_smooth_and_fills_all_three_dimensions() {
    for track in tracks(&mut wanderers::<2>(Kind::new(), 20), 20.0, 60.0) {
        assert_eq!(twitches(&track), 0);
        assert_within(least(track.iter().map(speed)), 1.4.., "speed");
    }
    let mut world = wanderers::<3>(Kind::new(), 2000);
    run(&mut world, 20.0, 20.0);
    assert_near(
        [0, 1, 2].map(|axis| mean(world.agents().map(|agent| agent.heading()[axis].powi(2)))),
        [1.0 / 3.0; 3],
        0.03,
    );
}

#[test]
fn roamers_stay_inside_and_keep_moving() {
    let bodies = [Kind::new(), Kind::new().with_turn_rate(90.0).with_min_speed(1.5)];
    for (nth, body) in bodies.into_iter().enumerate() {
        for ball in [false, true] {
            let region = if ball {
                Contain::ball([0.0; 2], 10.0)
            } else {
                Contain::box_between([-10.0; 2], [10.0; 2])
            };
            for track in tracks(&mut wanderers(body.clone().with_behavior(region), 30), 60.0, 60.0)
            {
                let out = |[x, y]: [f32; 2]| if ball { x.hypot(y) } else { x.abs().max(y.abs()) };
                let case = format!("body {nth}, ball {ball}");
                assert_within(most(track.iter().map(|agent| out(agent.position()))), ..9.5, &case);
                assert_within(mean(track.iter().map(speed)), 1.8.., &case);
                assert_within(twitches(&track) as f32, ..3.0, &case);
            }
        }
    }
}

#[test]
fn containment_waits_for_what_is_outside_and_allows_what_is_inside() {
    let pen = || Contain::box_between([-10.0; 2], [10.0; 2]).with_priority(1);
    let (mut world, id) = alone(
        Kind::new().with_behavior(Seek::new().with_target([50.0, 0.0])).with_behavior(pen()),
        [0.0; 2],
    );
    let waiting = track(&mut world, id, 15.0, 60.0);
    assert_within(most(waiting.iter().map(|agent| agent.position()[0])), 7.0..9.5, "x");
    assert_within(speed(&waiting[899]), ..1e-3, "speed");

    let (mut world, id) = alone(
        Kind::new().with_behavior(Arrive::new().with_target([9.4, 9.4])).with_behavior(pen()),
        [0.0; 2],
    );
    world.teleport(id, [-30.0, 0.0]).unwrap();
    assert_near(track(&mut world, id, 30.0, 60.0)[1799].position(), [9.4, 9.4], 0.01);
}

#[test]
fn an_agent_circles_an_eddy_without_being_flung_out() {
    let eddy = |[x, y]: [f32; 2]| [-y * 0.3, x * 0.3];
    let corners = [[-9.0, -9.0], [9.0, -9.0], [-9.0, 9.0], [9.0, 9.0]].map(eddy);
    for field in
        [FollowField::new(eddy), FollowField::grid([-9.0; 2], [9.0; 2], [2, 2], corners).unwrap()]
    {
        let mut world = open();
        let id = add(&mut world, Kind::new().with_behavior(field), [5.0, 0.0], [0.0, 1.5]);
        let track = track(&mut world, id, 21.0, 60.0);
        assert_near(track.last().unwrap().position(), [5.0, 0.0], 0.2);
        assert_within(reaches(&track, [-5.0, 0.0], 0.2), 10.0..11.0, "half a turn");
    }
    assert!(FollowField::grid([0.0; 2], [1.0; 2], [2, 3], corners).is_err());
}

#[test]
fn a_field_that_is_not_finite_is_reported_and_ignored() {
    let (mut world, id) =
        alone(Kind::new().with_behavior(FollowField::new(|_| [f32::NAN; 2])), [1.0, 0.0]);
    world.step(DT).unwrap();
    assert!(matches!(world.events().next(), Some(Event::Fault { behavior: 0, .. })));
    assert_eq!(world.agent(id).unwrap().velocity(), [1.0, 0.0]);
    assert!(
        steer::follow_field(&Kind::new().body(0, [0.0; 2]).unwrap(), |_| [f32::NAN; 2]).is_err()
    );
}
