//! The manual's troubleshooting page: each symptom appears, and the setting that it names cures it.

use std::fmt::Debug;
use std::ops::RangeBounds;

use dunlin::{
    AgentId, Alignment, Arrive, Avoid, AvoidObstacles, Awareness, Blocks, Bounds, Cohesion, Flee,
    Kind, Navigate, Obstacle, Pursue, Seek, Separation, Spawn, Status, Target, Wander, Watch,
    World2,
};

use crate::support::*;

const GOAL: [f32; 2] = [10.0, 0.0];

/// Holds a measure of the symptom to one range before the cure, and to another after it.
#[track_caller]
fn assert_cure(
    [before, after]: [f32; 2],
    sick: impl RangeBounds<f32> + Debug,
    well: impl RangeBounds<f32> + Debug,
) {
    assert_within(before, sick, "before the cure");
    assert_within(after, well, "after the cure");
}

fn seeker(kind: Kind<2>) -> Kind<2> {
    kind.with_behavior(Seek::new().with_target(GOAL))
}

fn arriver(kind: Kind<2>) -> Kind<2> {
    kind.with_behavior(Arrive::new().with_target(GOAL))
}

fn navigator(kind: Kind<2>) -> Kind<2> {
    kind.with_behavior(Navigate::new().with_target(GOAL))
}

/// The track of one agent that starts at the origin.
fn solo(kind: Kind<2>, velocity: [f32; 2], seconds: f32) -> Vec<dunlin::Agent<2>> {
    let (mut world, agent) = alone(kind, velocity);
    track(&mut world, agent, seconds, 60.0)
}

fn miss(world: &World2, agent: AgentId) -> f32 {
    distance(world.agent(agent).unwrap().position(), GOAL)
}

fn with_status(world: &World2, status: Status) -> f32 {
    world.agents().filter(|agent| agent.status() == status).count() as f32
}

/// The mean distance from an agent to its nearest neighbor.
fn spacing(world: &World2) -> f32 {
    let all: Vec<_> = world.agents().collect();
    mean(all.iter().map(|one| {
        let others = all.iter().filter(|other| other.id() != one.id());
        least(others.map(|other| distance(one.position(), other.position())))
    }))
}

/// Agents that start in a square to the left of the origin.
fn gathering(kind: Kind<2>, count: usize) -> World2 {
    let mut world = open();
    let kind = world.add_kind(kind).unwrap();
    world.spawn_many(Spawn::within(kind, [-10.0, -5.0], [0.0, 5.0]), count).unwrap();
    world
}

/// A room round the origin, with a door in the middle of its wall at x = 5.
fn add_room(world: &mut World2, width: f32) {
    for side in [-1.0, 1.0] {
        world
            .add_obstacle(Obstacle::wall([[5.0, side * width / 2.0], [5.0, side * 30.0]]))
            .unwrap();
    }
    world.add_obstacle(Obstacle::wall([[5.0, 30.0], [-20.0, 0.0], [5.0, -30.0]])).unwrap();
}

#[test]
fn a_crawler_in_pixels_needs_its_radius() {
    let pace = |kind| speed(solo(seeker(kind), [0.0; 2], 0.25).last().unwrap());
    assert_cure([Kind::new(), Kind::new().with_radius(16.0)].map(pace), ..2.0, 30.0..);
}

#[test]
fn one_that_stands_needs_a_goal() {
    let (mut world, agent) = alone(Kind::new().with_behavior(Arrive::new()), [0.0; 2]);
    let misses = [None, Some(GOAL)].map(|goal| {
        goal.into_iter().for_each(|goal| world.set_goal(agent, goal).unwrap());
        run(&mut world, 8.0, 60.0);
        miss(&world, agent)
    });
    assert_cure(misses, 10.0.., ..0.01);
}

#[test]
fn an_orbit_ends_with_arrive() {
    let stray = |kind| {
        let track = solo(kind, [0.0, 6.0], 15.0);
        most(track[600..].iter().map(|agent| distance(agent.position(), GOAL)))
    };
    assert_cure([seeker(walker(6.0, 4.0)), arriver(walker(6.0, 4.0))].map(stray), 1.0.., ..0.01);
    let plane = arriver(walker(6.0, 12.0).with_turn_rate(90.0));
    assert_cure([plane.clone().with_min_speed(3.0), plane].map(stray), 1.0.., ..0.01);
}

#[test]
fn an_overshoot_ends_with_more_force() {
    let past = |force| {
        let track = solo(arriver(walker(10.0, force)), [10.0, 0.0], 10.0);
        most(track.iter().map(|agent| agent.position()[0])) - GOAL[0]
    };
    // Stopping in time takes a force of mass · speed² / (2 · distance), which is 5.
    assert_cure([3.0, 6.0].map(past), 5.0.., ..0.01);
}

#[test]
fn jitter_at_a_distance_ends_with_arrive() {
    let about_turns =
        |kind| turns(&solo(kind, [0.0; 2], 10.0)).filter(|&turn| turn > 90.0).count() as f32;
    let shy = Flee::new().with_target(GOAL).with_radius(3.0).with_priority(1);
    let polite = Kind::new().with_behavior(Arrive::new().with_target(GOAL).with_distance(3.0));
    assert_cure([seeker(Kind::new()).with_behavior(shy), polite].map(about_turns), 10.0.., ..1.0);
    assert_cure([seeker(Kind::new()), arriver(Kind::new())].map(about_turns), 5.0.., ..1.0);
}

#[test]
fn a_crowd_settles_with_avoid() {
    let settled = |kind| {
        let mut world = gathering(kind, 30);
        run(&mut world, 25.0, 30.0);
        world
    };
    let pushing = settled(arriver(Kind::new()).with_behavior(Separation::new()));
    let stacked = settled(arriver(Kind::new()));
    let avoiding = settled(arriver(Kind::new()).with_avoid(Avoid::new()));
    let arrived = |world| with_status(world, Status::Arrived);
    assert_cure([&pushing, &avoiding].map(arrived), ..5.0, 30.0..);
    assert_cure([&stacked, &avoiding].map(spacing), ..0.1, 0.99..);
}

#[test]
fn a_priority_ends_a_tug_of_war() {
    let end = |priority| {
        let kind = Kind::new()
            .with_behavior(Arrive::new().with_target(GOAL).with_priority(priority))
            .with_behavior(Flee::new().with_target([12.0, 0.0]).with_radius(5.0));
        distance(solo(kind, [0.0; 2], 20.0).last().unwrap().position(), GOAL)
    };
    assert_cure([0, 1].map(end), 1.0.., ..0.1);
}

#[test]
fn drag_stops_one_that_coasts() {
    let pace = |drag| {
        let flee = Flee::new().with_target([-1.0, 0.0]).with_radius(5.0);
        speed(solo(Kind::new().with_drag(drag).with_behavior(flee), [0.0; 2], 8.0).last().unwrap())
    };
    assert_cure([0.0, 2.0].map(pace), 1.9.., ..0.01);
}

#[test]
fn a_short_response_ends_skating() {
    let skid =
        |kind| most(solo(seeker(kind), [0.0, 2.0], 2.0).iter().map(|agent| agent.position()[1]));
    assert_cure([Kind::new(), Kind::new().with_response(0.05)].map(skid), 0.4.., ..0.12);
}

#[test]
fn a_turn_rate_ends_sudden_turns() {
    let sharpest = |kind| most(turns(&solo(seeker(kind), [-2.0, 0.0], 3.0)));
    assert_cure([Kind::new(), Kind::new().with_turn_rate(180.0)].map(sharpest), 170.0.., ..3.1);
}

#[test]
fn pursue_catches_one_that_seek_trails() {
    let nearest = |leads| {
        let mut world = open();
        let hare = add(&mut world, walker(4.0, 16.0), [-20.0, 10.0], [4.0, 0.0]);
        let hound = match leads {
            true => walker(3.0, 12.0).with_behavior(Pursue::new().with_target(hare)),
            false => walker(3.0, 12.0).with_behavior(Seek::new().with_target(hare)),
        };
        add(&mut world, hound, [0.0; 2], [0.0; 2]);
        let tracks = tracks(&mut world, 10.0, 60.0);
        closest(&tracks[0], &tracks[1])
    };
    assert_cure([false, true].map(nearest), 1.0.., ..1.0);
}

#[test]
fn feelers_or_a_route_free_one_that_sticks_at_a_wall() {
    let end = |kind| {
        let (mut world, agent) = alone(kind, [0.0; 2]);
        world.add_obstacle(Obstacle::box_between([4.0, -3.0], [6.0, 3.0])).unwrap();
        run(&mut world, 15.0, 60.0);
        miss(&world, agent)
    };
    let feeling = arriver(Kind::new()).with_behavior(AvoidObstacles::new());
    assert_cure([arriver(Kind::new()), feeling].map(end), 6.0.., ..0.01);
    assert_cure([arriver(Kind::new()), navigator(Kind::new())].map(end), 6.0.., ..0.01);
}

#[test]
fn feelers_keep_a_wanderer_off_the_walls() {
    let share_at_walls = |kind| {
        let mut world = crowd(Bounds::walls([20.0, 20.0]), kind, 20, 1);
        let tracks = tracks(&mut world, 30.0, 30.0).concat();
        let touches = |at: [f32; 2]| at.iter().any(|at| (at - 10.0).abs() > 9.45);
        mean(tracks.iter().map(|agent| f32::from(touches(agent.position()))))
    };
    let roamer = Kind::new().with_behavior(Wander::new());
    let feeling = roamer.clone().with_behavior(AvoidObstacles::new());
    assert_cure([roamer, feeling].map(share_at_walls), 0.2.., ..0.02);
}

#[test]
fn a_margin_keeps_a_route_off_corners() {
    let clearance = |kind| {
        let (mut world, agent) = alone(kind, [0.0; 2]);
        world.add_obstacle(Obstacle::circle([5.0, 0.1], 2.0)).unwrap();
        let track = track(&mut world, agent, 15.0, 60.0);
        assert!(miss(&world, agent) < 0.01);
        least(track.iter().map(|agent| distance(agent.position(), [5.0, 0.1]))) - 2.5
    };
    let wary = navigator(Kind::new()).with_behavior(AvoidObstacles::new().with_margin(0.75));
    assert_cure([navigator(Kind::new()), wary].map(clearance), ..0.2, 0.5..);
}

#[test]
fn a_smaller_body_reaches_the_unreachable() {
    let unreachable = |radius| {
        let (mut world, _) = alone(navigator(Kind::new().with_radius(radius)), [0.0; 2]);
        add_room(&mut world, 0.9);
        run(&mut world, 1.0, 60.0);
        with_status(&world, Status::Unreachable)
    };
    assert_cure([0.5, 0.4].map(unreachable), 1.0.., ..1.0);
}

#[test]
fn a_larger_budget_ends_the_wait_for_routes() {
    let waiting = |budget| {
        let mut world = open();
        world.set_planning_budget(budget).unwrap();
        add_room(&mut world, 2.0);
        let kind = world.add_kind(Kind::new().with_behavior(Navigate::new())).unwrap();
        for nth in 0..200 {
            let goal = [10.0, 5.0 + nth as f32];
            world.spawn(Spawn::at(kind, [0.0, 5.0]).with_goal(goal)).unwrap();
        }
        run(&mut world, 0.1, 60.0);
        with_status(&world, Status::Planning)
    };
    assert_cure([100, 16_000].map(waiting), 100.0.., ..1.0);
}

#[test]
fn a_goal_further_from_the_door_ends_the_jam() {
    let left_inside = |goal: f32| {
        let kind = Kind::new().with_avoid(Avoid::new());
        let mut world = gathering(kind.with_behavior(Navigate::new().with_target([goal, 0.0])), 40);
        add_room(&mut world, 2.0);
        run(&mut world, 60.0, 20.0);
        world.agents().filter(|agent| agent.position()[0] < 5.0).count() as f32
    };
    assert_cure([6.0, 15.0].map(left_inside), 5.0.., ..1.0);
}

fn flock(kind: Kind<2>, separation: Separation<2>, seconds: f32) -> World2 {
    let kind = kind
        .with_behavior(separation)
        .with_behavior(Alignment::new())
        .with_behavior(Cohesion::new());
    let mut world = crowd(Bounds::wrap([60.0, 60.0]), kind, 100, 1);
    run(&mut world, seconds, 30.0);
    world
}

#[test]
fn a_flock_that_clumps_needs_a_wider_separation() {
    let apart = |radius| spacing(&flock(Kind::new(), Separation::new().with_radius(radius), 30.0));
    assert_cure([1.0, 3.0].map(apart), ..1.2, 2.2..);
    let apart = |weight| spacing(&flock(Kind::new(), Separation::new().with_weight(weight), 30.0));
    assert_cure([0.1, 2.0].map(apart), ..1.2, 1.6..);
}

#[test]
fn a_flock_that_falls_apart_needs_a_longer_view() {
    let order = |range| {
        let world = flock(Kind::new().with_view_range(range), Separation::new(), 30.0);
        distance([0, 1].map(|axis| mean(world.agents().map(|bird| bird.heading()[axis]))), [0.0; 2])
    };
    assert_cure([2.0, 10.0].map(order), ..0.65, 0.9..);
}

#[test]
fn a_flock_that_stands_needs_alignment_or_a_least_speed() {
    let pace = |kind| {
        let mut world = gathering(kind, 30);
        run(&mut world, 20.0, 30.0);
        mean(world.agents().map(|bird| speed(&bird)))
    };
    let idle =
        Kind::new().with_drag(1.0).with_behavior(Separation::new()).with_behavior(Cohesion::new());
    assert_cure(
        [idle.clone(), idle.clone().with_behavior(Alignment::new())].map(pace),
        ..0.5,
        1.4..,
    );
    assert_cure([idle.clone(), idle.with_min_speed(1.5)].map(pace), ..0.5, 1.4..);
}

/// A guard at the origin that faces +x, and a thief at `thief`, after a second.
fn stakeout(
    guard: impl Fn(AgentId) -> Kind<2>,
    thief: [f32; 2],
    wall: Blocks,
) -> (World2, AgentId) {
    let mut world = open();
    world.add_obstacle(Obstacle::wall([[2.0, -5.0], [2.0, 5.0]]).with_blocks(wall)).unwrap();
    let thief = add(&mut world, Kind::new(), thief, [0.0; 2]);
    let guard = add(&mut world, guard(thief), [0.0; 2], [0.0; 2]);
    run(&mut world, 1.0, 60.0);
    (world, guard)
}

fn is_alert((world, guard): (World2, AgentId)) -> bool {
    world.perception(guard).unwrap().awareness() == Awareness::Alert
}

fn watcher(thief: AgentId) -> Kind<2> {
    Kind::new().with_watch(Watch::new().with_target(thief))
}

#[test]
fn a_guard_that_sees_through_walls_needs_the_noticed_target() {
    let moved = |(world, guard): (World2, AgentId)| world.agent(guard).unwrap().position()[0];
    let knowing = |thief| watcher(thief).with_behavior(Seek::new().with_target(thief));
    let honest = |thief| watcher(thief).with_behavior(Seek::new().with_target(Target::Noticed));
    let runs =
        [stakeout(knowing, [4.0, 0.0], Blocks::All), stakeout(honest, [4.0, 0.0], Blocks::All)];
    assert_cure(runs.map(moved), 1.0.., ..=0.0);
    assert!(is_alert(stakeout(watcher, [4.0, 0.0], Blocks::Movement)));
    assert!(!is_alert(stakeout(watcher, [4.0, 0.0], Blocks::All)));
}

#[test]
fn a_guard_that_never_sees_needs_a_target_a_range_or_near() {
    let sees =
        |guard: fn(AgentId) -> Kind<2>, thief| is_alert(stakeout(guard, thief, Blocks::Nothing));
    assert!(!sees(|_| Kind::new().with_watch(Watch::new()), [4.0, 0.0]));
    assert!(sees(watcher, [4.0, 0.0]));

    assert!(!sees(watcher, GOAL));
    assert!(sees(|thief| watcher(thief).with_view_range(12.0), GOAL));

    let behind = [-1.5, 0.0];
    assert!(!sees(|thief| watcher(thief).with_view_angle(90.0), behind));
    let wary = |thief| {
        Kind::new().with_view_angle(90.0).with_watch(Watch::new().with_target(thief).with_near(2.0))
    };
    assert!(sees(wary, behind));
}

#[test]
fn runs_differ_unless_the_ticks_are_the_same() {
    let checksum = |ticks: [f32; 2]| {
        let mut world = crowd(Bounds::wrap([30.0, 30.0]), boid(270.0), 50, 1);
        ticks.repeat(30).into_iter().for_each(|dt| world.step(dt).unwrap());
        world.checksum()
    };
    assert_ne!(checksum([0.016, 0.017]), checksum([0.017, 0.016]));
    assert_eq!(checksum([DT; 2]), checksum([DT; 2]));
}
