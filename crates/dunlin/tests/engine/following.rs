//! Keeping station on others.

use dunlin::{FollowLeader, Interpose, Kind, OffsetPursuit, Separation, Spawn};

use crate::support::*;

#[test]
fn followers_let_the_leader_through_and_trail_it_without_crowding() {
    for (separates, pace, count) in
        [(true, 2.0, 5), (false, 2.0, 5), (false, 0.0, 5), (false, 1.0, 14)]
    {
        let case = format!("{count} at pace {pace}");
        let (mut world, leader) = alone(Kind::new(), [pace, 0.0]);
        let kind = walker(4.0, 16.0).with_behavior(FollowLeader::new().with_target(leader));
        let kind = world
            .add_kind(if separates {
                kind.with_behavior(Separation::new().with_radius(1.5))
            } else {
                kind
            })
            .unwrap();
        for nth in 0..count {
            world.spawn(Spawn::at(kind, [6.0 + 2.0 * nth as f32, 0.0])).unwrap();
        }
        let tracks = tracks(&mut world, 25.0, 60.0);
        let (leader, end) = (&tracks[0], 1499);
        for (nth, track) in tracks.iter().enumerate().skip(1) {
            assert_within(closest(leader, track), 1.2.., &case);
            assert_within(leader[end].position()[0] - track[end].position()[0], 1.0..8.0, &case);
            assert_near(track[end].velocity(), [pace, 0.0], 0.1);
            assert_within(twitches(&track[..600]) as f32, ..3.0, &case);
            assert_within(
                least(tracks[1..nth].iter().map(|other| closest(&other[end..], &track[end..]))),
                1.0..,
                &case,
            );
        }
    }
}

#[test]
fn a_wingman_sits_on_its_station_and_stops_with_the_leader() {
    let (mut world, leader) = alone(Kind::new(), [0.0, 0.0, 2.0]);
    let wing = walker(5.0, 20.0)
        .with_behavior(OffsetPursuit::new().with_target(leader).with_offset([-2.0, 1.0, 3.0]));
    let wing = add(&mut world, wing, [9.0, 0.0, 0.0], [0.0; 3]);
    for pace in [2.0, 0.0] {
        world.drive(leader, [0.0, 0.0, pace]).unwrap();
        run(&mut world, 8.0, 60.0);
        let (z, wing) = (world.agent(leader).unwrap().position()[2], world.agent(wing).unwrap());
        assert_near(wing.position(), [-3.0, 1.0, z - 2.0], 0.02);
        assert_near(wing.velocity(), [0.0, 0.0, pace], 1e-4);
    }
}

#[test]
fn a_guard_stays_on_the_line_while_both_move() {
    let (mut world, ward) = alone(Kind::new(), [0.0, 1.0]);
    let threat = add(&mut world, Kind::new(), [20.0, 0.0], [0.0, -1.0]);
    let guard = walker(5.0, 20.0)
        .with_behavior(Interpose::against(threat).with_target(ward).with_share(0.25));
    let guard = add(&mut world, guard, [-5.0, -5.0], [0.0; 2]);
    assert_near(track(&mut world, guard, 8.0, 60.0)[479].position(), [5.0, 4.0], 0.02);
    world.remove(threat).unwrap();
    world.step(DT).unwrap();
    assert_eq!(world.explain(guard).unwrap().contributions[0].change, None);
}
