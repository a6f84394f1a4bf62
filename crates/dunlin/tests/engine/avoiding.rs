//! Feelers get round obstacles without touching them, and hiding gets behind one.

use dunlin::*;

use crate::support::*;

/// Sends a body from the origin to `goal`. Checks that it never comes within a fiftieth of its
/// radius of anything, and returns its track.
fn go<const D: usize>(
    body: Kind<D>,
    obstacles: &[Obstacle<D>],
    goal: [f32; D],
    seconds: f32,
    case: &str,
) -> Vec<Agent<D>> {
    let radius = body.radius();
    let kind = body
        .with_behavior(Arrive::new().with_target(goal))
        .with_behavior(AvoidObstacles::new().with_priority(1));
    let (mut world, id) = alone(kind, [0.0; D]);
    for obstacle in obstacles {
        world.add_obstacle(obstacle.clone()).unwrap();
    }
    let track = track(&mut world, id, seconds, 60.0);
    for pair in track.windows(2) {
        let touch =
            world.obstacles().sweep(pair[0].position(), pair[1].position(), radius * 1.02).unwrap();
        assert!(touch.is_none(), "{case}: {touch:?}");
    }
    let end = track.last().unwrap();
    assert_within(
        distance(end.position(), goal),
        ..radius,
        format!("{case}: ends at {:?}", end.position()),
    );
    track
}

#[test]
fn it_clears_what_is_dead_ahead() {
    let flat = [
        Obstacle::circle([15.0, 0.0], 3.0),
        Obstacle::box_between([12.0, -3.0], [18.0, 3.0]),
        Obstacle::wall([[15.0, -6.0], [15.0, 6.0]]),
        Obstacle::polygon([[12.0, 0.0], [18.0, 4.0], [18.0, -4.0]]),
    ];
    let bodies = [walker(4.0, 12.0), walker(4.0, 4.0), walker(4.0, 30.0).with_turn_rate(120.0)];
    for (nth, obstacle) in flat.into_iter().enumerate() {
        for (which, body) in bodies.iter().enumerate() {
            let case = format!("obstacle {nth}, body {which}");
            let track = go(body.clone(), std::slice::from_ref(&obstacle), [30.0, 0.0], 13.0, &case);
            assert_within(twitches(&track) as f32, ..3.0, &case);
            let ys = || track.iter().map(|agent| agent.position()[1]);
            assert_within(most(ys()).min(-least(ys())), ..0.3, format!("{case}: the other side"));
        }
    }
    for obstacle in [
        Obstacle::sphere([15.0, 0.0, 0.0], 3.0),
        Obstacle::box_between([12.0, -3.0, -3.0], [18.0, 3.0, 3.0]),
    ] {
        go(walker(4.0, 12.0), &[obstacle], [30.0, 0.0, 0.0], 13.0, "3D");
    }
}

#[test]
fn feelers_cover_the_whole_body() {
    go(
        walker(4.0, 12.0).with_radius(1.0),
        &[Obstacle::box_between([10.0, 0.6], [14.0, 6.0])],
        [25.0, 0.0],
        10.0,
        "corner",
    );
}

#[test]
fn it_gets_out_of_wedges_and_dead_ends() {
    let traps = [
        vec![[8.0, -6.0], [16.0, 0.0], [8.0, 6.0]],
        vec![[6.0, -2.5], [18.0, 0.0], [6.0, 2.5]],
        vec![[6.0, -4.0], [16.0, -4.0], [16.0, 4.0], [6.0, 4.0]],
        vec![[4.0, -1.5], [18.0, -1.5], [18.0, 1.5], [4.0, 1.5]],
        vec![[5.0, -14.0], [14.0, -14.0], [14.0, 9.0], [5.0, 9.0]],
    ];
    for (nth, trap) in traps.into_iter().enumerate() {
        for (which, body) in
            [walker(4.0, 12.0), walker(4.0, 30.0).with_turn_rate(240.0)].into_iter().enumerate()
        {
            let case = format!("trap {nth}, body {which}");
            let track = go(body, &[Obstacle::wall(trap.clone())], [30.0, 0.5], 35.0, &case);
            assert_within(twitches(&track) as f32, ..12.0, &case);
        }
    }
}

#[test]
fn it_takes_a_door_that_it_fits_and_reaches_a_goal_beside_a_wall() {
    let door = [
        Obstacle::box_between([10.0, 0.75], [11.0, 30.0]),
        Obstacle::box_between([10.0, -30.0], [11.0, -0.75]),
    ];
    go(walker(4.0, 12.0), &door, [20.0, 0.0], 7.0, "door");
    let track = go(walker(4.0, 12.0), &door, [9.3, 5.0], 6.0, "beside");
    assert_eq!(track.last().unwrap().status(), Status::Arrived);
}

#[test]
fn wanderers_in_a_walled_forest_seldom_touch_and_never_stall() {
    let mut world = World2::new(Bounds::walls([60.0, 60.0])).unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    for nth in 0..30 {
        let [x, y] = [random.f32() * 60.0, random.f32() * 60.0];
        world
            .add_obstacle(if nth % 2 == 0 {
                Obstacle::circle([x, y], 2.0)
            } else {
                Obstacle::box_between([x, y], [x + 4.0, y + 4.0])
            })
            .unwrap();
    }
    let kind = world
        .add_kind(
            walker(4.0, 8.0).with_behavior(Wander::new()).with_behavior(AvoidObstacles::new()),
        )
        .unwrap();
    world.spawn_many(Spawn::anywhere(kind), 60).unwrap();
    let tracks = tracks(&mut world, 30.0, 60.0);
    let touches = |pair: &[Agent<2>]| {
        world.obstacles().sweep(pair[0].position(), pair[1].position(), 0.505).unwrap().is_some()
    };
    assert_within(
        mean(tracks.iter().flat_map(|track| track.windows(2).map(|pair| f32::from(touches(pair))))),
        ..0.001,
        "touching",
    );
    assert_within(mean(tracks.iter().map(|track| mean(track.iter().map(speed)))), 3.3.., "speed");
    assert_within(mean(tracks.iter().map(|track| twitches(track) as f32)), ..3.0, "twitches");
}

#[test]
fn it_hides_behind_cover_and_stays_there_as_the_threat_circles() {
    let covers = [
        Obstacle::circle([6.0, 3.0], 2.0),
        Obstacle::box_between([4.0, 1.0], [8.0, 5.0]),
        Obstacle::polygon([[4.0, 1.0], [8.0, 1.0], [8.0, 5.0], [6.0, 3.5], [4.0, 5.0]]),
    ];
    for cover in covers {
        let mut world = open();
        world.add_obstacle(cover).unwrap();
        let cat = add(&mut world, Kind::new(), [-8.0, 0.0], [0.0; 2]);
        let mouse = walker(4.0, 16.0)
            .with_behavior(Hide::new().with_target(cat))
            .with_behavior(AvoidObstacles::new());
        let mouse = add(&mut world, mouse, [0.0; 2], [0.0; 2]);
        for eye in [[-8.0, 0.0], [6.0, -10.0], [20.0, 3.0]] {
            world.teleport(cat, eye).unwrap();
            let end = *track(&mut world, mouse, 8.0, 60.0).last().unwrap();
            assert!(
                world.obstacles().ray(eye, end.position()).unwrap().is_some() && speed(&end) == 0.0,
                "{end:?}"
            );
        }
    }
    let (mut world, mouse) =
        alone(Kind::new().with_behavior(Hide::new().with_target([-1.0, 0.0, 0.0])), [0.0; 3]);
    assert!(track(&mut world, mouse, 2.0, 60.0)[119].position()[0] > 3.0, "with no cover it runs");
}
