//! Agents follow routes to the end, alone and in hordes, while the level changes.

use dunlin::*;
use fastrand::Rng;

use crate::routing::{clutter, layout, random_rows};
use crate::same_bits::one_checksum;
use crate::support::*;

pub fn courier<const D: usize>(radius: f32) -> Kind<D> {
    walker(3.0, 15.0).with_radius(radius).with_behavior(Navigate::new())
}

pub fn send<const D: usize>(
    world: &mut World<D>,
    kind: Kind<D>,
    from: [f32; D],
    to: [f32; D],
) -> AgentId {
    let kind = world.add_kind(kind).unwrap();
    world.spawn(Spawn::at(kind, from).with_goal(to)).unwrap()
}

pub fn statuses<const D: usize>(track: &[Agent<D>]) -> Vec<Status> {
    let mut statuses: Vec<_> = track.iter().map(Agent::status).collect();
    statuses.dedup();
    statuses
}

fn two_doors() -> World2 {
    let row = |y: usize| {
        format!(".........{}..........", if y == 2 || (12..16).contains(&y) { '.' } else { '#' })
    };
    layout(&(0..18).map(row).collect::<Vec<_>>(), 1.0)
}

#[test]
fn a_corner_is_rounded_smoothly_and_the_agent_comes_to_rest_at_any_rate() {
    for rate in [10.0, 60.0, 240.0] {
        let mut world = open();
        world.add_obstacle(Obstacle::box_between([0.0, 0.0], [4.0, 4.0])).unwrap();
        let agent = send(&mut world, courier(0.5), [-1.0, 2.0], [2.0, 5.0]);
        let track = track(&mut world, agent, 3.0, rate);
        assert_eq!(statuses(&track), [Status::Planning, Status::Moving, Status::Arrived]);
        assert_eq!((speed(&track[track.len() - 1]), twitches(&track)), (0.0, 0), "{rate}");
        let rounding = track.iter().filter(|at| distance(at.position(), [0.0, 4.0]) < 1.2);
        assert_within(least(rounding.map(speed)), 1.8.., "speed at the corner");
    }
}

#[test]
fn a_goal_in_or_against_a_wall_moves_out_and_one_behind_it_is_unreachable() {
    for (goal, end, status) in [
        ([9.2, 7.5], [8.5, 7.5], Status::Arrived),
        ([9.9, 7.5], [8.5, 7.5], Status::Unreachable),
        ([16.0, 7.0], [8.5, 7.0], Status::Unreachable),
        ([-9.0, 4.0], [0.5, 4.0], Status::Arrived),
    ] {
        for count in [1, 20] {
            let mut world = layout(&[".........#........"; 10], 1.0);
            let kind = world.add_kind(courier(0.5)).unwrap();
            world.spawn_many(Spawn::at(kind, [2.0, 2.0]).with_goal(goal), count).unwrap();
            run(&mut world, 5.0, 60.0);
            for agent in world.agents() {
                assert_near(agent.position(), end, 0.02);
                assert_eq!((agent.status(), speed(&agent)), (status, 0.0), "{goal:?}");
            }
        }
    }
}

#[test]
fn each_size_takes_the_door_that_it_fits_even_exactly() {
    for (radius, door) in [(0.4, 2.0..3.0), (0.5, 2.0..3.0), (0.51, 12.0..16.0), (1.2, 12.0..16.0)]
    {
        let mut world = two_doors();
        let agent = send(&mut world, courier(radius), [3.0, 5.5], [16.0, 4.0]);
        let track = track(&mut world, agent, 12.0, 60.0);
        assert_eq!(
            statuses(&track),
            [Status::Planning, Status::Moving, Status::Arrived],
            "{radius}"
        );
        assert_within(
            track.iter().find(|at| at.position()[0] > 9.5).unwrap().position()[1],
            door,
            radius,
        );
    }
}

/// Sends agents about a level, and checks that each gets where a route says, in good time.
fn all_arrive(
    mut world: World2,
    random: &mut Rng,
    kind: Kind<2>,
    unit: f32,
    shared: bool,
    slack: f32,
) -> usize {
    let (radius, top) = (kind.radius(), kind.max_speed());
    let kind = world.add_kind(kind).unwrap();
    let (mut point, mut trips) =
        (|| [(); 2].map(|()| (1.0 + random.f32() * 28.0) * unit), Vec::new());
    let common = point();
    for _ in 0..20 {
        let goal = if shared { common } else { point() };
        let agent = world.spawn(Spawn::at(kind, point()).with_goal(goal)).unwrap();
        trips.push(world.find_route(world.agent(agent).unwrap().position(), goal, radius).unwrap());
    }
    let starts: Vec<_> = world.agents().map(|agent| agent.position()).collect();
    let tracks =
        tracks(&mut world, most(trips.iter().map(Route::length)) * slack / top + 4.0, 30.0);
    let mut arrivals = 0;
    // One that was spawned in a cranny narrower than routes need may have no way to its route.
    for ((route, track), _) in trips.iter().zip(tracks).zip(starts).filter(|((route, _), start)| {
        distance(route.points().next().unwrap(), *start) < radius * 0.1
    }) {
        let done = &track[((route.length() * slack / top + 3.0) * 30.0) as usize];
        assert_eq!(
            done.status(),
            if route.reaches_goal() { Status::Arrived } else { Status::Unreachable },
            "{done:?} {route:?}"
        );
        assert_near(done.position(), route.points().last().unwrap(), radius * 0.1);
        for pair in track.windows(2) {
            assert_eq!(world.obstacles().ray(pair[0].position(), pair[1].position()), Ok(None));
        }
        arrivals += usize::from(route.reaches_goal());
    }
    arrivals
}

#[test]
fn on_random_levels_an_agent_arrives_whenever_a_way_exists() {
    let mut arrivals = 0;
    for round in 0..48 {
        let mut random = Rng::with_seed(round as u64);
        let unit = [1.0, 32.0][round / 4 % 2];
        let world = if round % 2 == 0 {
            clutter(&mut random, 30, unit)
        } else {
            layout(&random_rows(&mut random, 30, 0.25), unit)
        };
        let kind = courier([0.2, 0.35, 0.5][round % 3] * unit)
            .with_max_speed(3.0 * unit)
            .with_max_force(15.0 * unit);
        arrivals += all_arrive(world, &mut random, kind, unit, round % 4 > 1, 1.4);
    }
    assert!(arrivals > 700, "{arrivals}");
}

#[test]
fn heavy_and_rigid_bodies_slow_for_turns_and_arrive_too() {
    for round in 0..12 {
        let mut random = Rng::with_seed(round as u64);
        let world = if round % 2 == 0 {
            clutter(&mut random, 20, 1.0)
        } else {
            layout(&random_rows(&mut random, 30, 0.15), 1.0)
        };
        let kind = [
            courier(0.3).with_max_force(2.0),
            courier(0.3).with_turn_rate(120.0),
            courier(0.3).with_max_speed(12.0),
        ][round % 3]
            .clone();
        let slack = kind.max_speed() * 0.9;
        assert!(all_arrive(world, &mut random, kind, 1.0, round % 4 > 1, slack) > 0);
    }
}

#[test]
fn a_horde_finds_a_moving_player_and_goes_straight_at_any_angle() {
    let row = |y: usize| format!("{0}{1}{0}", ".".repeat(20), if y < 34 { '#' } else { '.' });
    let mut world = layout(&(0..40).map(row).collect::<Vec<_>>(), 1.0);
    let beat = Path::looped([[30.0, 5.0], [36.0, 5.0], [36.0, 12.0]]).unwrap();
    let player = add(
        &mut world,
        walker(1.0, 4.0).with_behavior(FollowPath::new(beat)),
        [30.0, 5.0],
        [0.0; 2],
    );
    let zombie = world.add_kind(courier(0.3)).unwrap();
    let zombies = world
        .spawn_many(Spawn::within(zombie, [1.0, 1.0], [18.0, 30.0]).with_goal(player), 1000)
        .unwrap();
    // Far too little for a route each.
    world.set_planning_budget(100).unwrap();
    run(&mut world, 2.0, 30.0);
    for &zombie in &zombies {
        let (agent, route) = (world.agent(zombie).unwrap(), world.route(zombie).unwrap().unwrap());
        let [from, to] = [0, 1].map(|nth| route.points().nth(nth).unwrap());
        assert!(route.length() > 29.0 && distance(to, [20.0, 34.0]) < 1.5, "{route:?}");
        assert!(
            distance(from, to) < 2.0
                || dot(agent.heading(), [to[0] - from[0], to[1] - from[1]])
                    > distance(from, to) * 0.9999
        );
    }
    run(&mut world, 28.0, 30.0);
    let player = world.agent(player).unwrap().position();
    assert_within(
        most(world.agents().map(|agent| distance(agent.position(), player))),
        ..1.0,
        "furthest",
    );
}

#[test]
fn doors_change_only_the_routes_that_they_touch() {
    for count in [1, 20] {
        let mut world = two_doors();
        let kind = world.add_kind(courier(0.4)).unwrap();
        let agent =
            world.spawn_many(Spawn::at(kind, [1.0, 2.5]).with_goal([18.0, 2.5]), count).unwrap()[0];
        let remaining = |world: &mut World2| {
            run(world, 0.1, 60.0);
            world
                .route(agent)
                .unwrap()
                .map(|route| (route.length() > 22.0, route.reaches_goal()))
                .unwrap()
        };
        assert_eq!(remaining(&mut world), (false, true));
        let near = world.add_obstacle(Obstacle::box_between([9.0, 2.0], [10.0, 3.0])).unwrap();
        assert_eq!(remaining(&mut world), (true, true));
        world.add_obstacle(Obstacle::wall([[9.5, 12.0], [9.5, 16.0]])).unwrap();
        assert_eq!(remaining(&mut world), (false, false));
        world.remove_obstacle(near).unwrap();
        assert_eq!(remaining(&mut world), (false, true));
    }
    // With no budget to spare, the one whose route is touched is served at once only if the others do not ask.
    let mut world = two_doors();
    let kind = world.add_kind(courier(0.4).with_max_speed(0.1)).unwrap();
    for nth in 0..500 {
        world
            .spawn(Spawn::at(kind, [1.0, 14.0]).with_goal([18.0, 13.0 + nth as f32 * 0.001]))
            .unwrap();
    }
    let touched = world.spawn(Spawn::at(kind, [1.0, 2.5]).with_goal([18.0, 2.5])).unwrap();
    run(&mut world, 0.5, 60.0);
    world.set_planning_budget(50).unwrap();
    world.add_obstacle(Obstacle::box_between([9.0, 2.0], [10.0, 3.0])).unwrap();
    run(&mut world, 0.2, 60.0);
    assert_within(world.route(touched).unwrap().unwrap().length(), 22.0.., "the way round");
}

#[test]
fn many_orders_at_once_are_served_in_turn_within_the_budget() {
    let mut random = Rng::with_seed(5);
    let mut world = layout(&random_rows(&mut random, 30, 0.15), 1.0);
    let kind = world.add_kind(courier(0.3)).unwrap();
    for _ in 0..2000 {
        world
            .spawn(Spawn::anywhere(kind).with_goal([random.f32() * 30.0, random.f32() * 30.0]))
            .unwrap();
    }
    world.set_planning_budget(2000).unwrap();
    let mut served = vec![0];
    while served[served.len() - 1] < 2000 {
        world.step(DT).unwrap();
        // The door must not keep anybody waiting.
        let door = world.add_obstacle(Obstacle::circle([15.0; 2], 0.5)).unwrap();
        world.remove_obstacle(door).unwrap();
        served.push(world.agents().take_while(|agent| agent.status() != Status::Planning).count());
        assert!(served.len() < 1000, "{served:?}");
    }
    assert!(
        served.is_sorted() && served.windows(2).all(|pair| pair[1] - pair[0] < 200),
        "{served:?}"
    );
}

#[test]
fn an_agent_that_is_thrown_off_its_route_recovers_and_one_that_is_held_says_so() {
    let mut world = two_doors();
    let agent = send(&mut world, courier(0.4), [1.0, 2.5], [18.0, 7.0]);
    run(&mut world, 4.5, 60.0);
    world.teleport(agent, [7.0, 8.0]).unwrap();
    assert_eq!(statuses(&track(&mut world, agent, 8.0, 60.0)), [Status::Moving, Status::Arrived]);

    // Routes do not go round what has a velocity, however small.
    let cart = world
        .add_obstacle(Obstacle::box_between([12.0, 0.0], [13.0, 18.0]).with_velocity([0.0, 1e-6]))
        .unwrap();
    world.set_goal(agent, [11.0, 7.0]).unwrap();
    let news = events(&mut world, 9.0, 60.0);
    assert!(
        matches!(news[..], [(_, Event::Departed { .. }), (3.5..4.2, Event::Stuck { .. })]),
        "{news:?}"
    );
    world.remove_obstacle(cart).unwrap();
    assert_eq!(
        statuses(&track(&mut world, agent, 3.0, 60.0)),
        [Status::Stuck, Status::Moving, Status::Arrived]
    );
}

#[test]
fn links_are_crossed_in_three_ways_and_one_way_links_do_not_lead_back() {
    for (crossing, count) in [Crossing::Straight, Crossing::Teleport, Crossing::Manual]
        .into_iter()
        .flat_map(|crossing| [(crossing, 1), (crossing, 20)])
    {
        let mut world = layout(&[".......###......."; 9], 1.0);
        let bridge =
            world.add_link(Link::one_way([6.8, 7.0], [10.2, 7.0]).with_crossing(crossing)).unwrap();
        let kind = world.add_kind(courier(0.5)).unwrap();
        let agents =
            world.spawn_many(Spawn::at(kind, [2.0, 2.0]).with_goal([15.0, 2.0]), count).unwrap();
        let back = world.spawn(Spawn::at(kind, [15.0, 2.0]).with_goal([2.0, 2.0])).unwrap();
        let mut links = 0;
        for tick in 0..600 {
            world.step(DT).unwrap();
            links += world
                .events()
                .filter(|event| matches!(*event, Event::Link { link, .. } if link == bridge))
                .count();
            for &agent in agents.iter().filter(|_| crossing == Crossing::Manual) {
                match tick {
                    240 => world.teleport(agent, [8.5, 7.0]).unwrap(),
                    250 => assert_eq!(
                        world.agent(agent).map(|at| (at.position(), at.status())),
                        Ok(([8.5, 7.0], Status::Crossing))
                    ),
                    260 => world.finish_link(agent).unwrap(),
                    _ => {}
                }
            }
        }
        assert_eq!(
            (links, world.agent(agents[0]).unwrap().status()),
            (count, Status::Arrived),
            "{crossing:?}"
        );
        assert_eq!(world.agent(back).unwrap().status(), Status::Unreachable);
        assert!(world.finish_link(back).is_err());
    }
}

#[test]
fn a_teleporter_behind_the_agent_is_found_and_a_seam_is_crossed_when_the_line_is_clear() {
    let mut world = open();
    let gate = world
        .add_link(Link::between([-5.0, 0.0], [100.0, 3.0]).with_crossing(Crossing::Teleport))
        .unwrap();
    let route = world.find_route([0.0, 0.0], [100.0, 0.0], 0.5).unwrap();
    assert_eq!((route.length(), route.links().collect::<Vec<_>>()), (8.0, vec![(1, gate)]));

    let mut world = World2::new(Bounds::wrap([40.0; 2])).unwrap();
    world.add_obstacle(Obstacle::circle([20.0; 2], 3.0)).unwrap();
    let agent = send(&mut world, courier(0.5), [2.0, 20.0], [38.0, 20.0]);
    assert_eq!(statuses(&track(&mut world, agent, 2.5, 60.0)).pop(), Some(Status::Arrived));
}

#[test]
fn the_same_bits_on_any_lanes_and_threads_and_whatever_is_asked() {
    let build = |asks: bool| {
        let mut random = Rng::with_seed(6);
        let mut world = layout(&random_rows(&mut random, 40, 0.15), 1.0);
        let prey =
            add(&mut world, walker(3.0, 9.0).with_behavior(Wander::new()), [20.0; 2], [1.0, 0.0]);
        let kind = world.add_kind(courier(0.3).with_behavior(Separation::new())).unwrap();
        world.spawn_many(Spawn::anywhere(kind).with_goal(prey), 2100).unwrap();
        for _ in 0..100 {
            world
                .spawn(Spawn::anywhere(kind).with_goal([random.f32() * 40.0, random.f32() * 40.0]))
                .unwrap();
        }
        world.set_planning_budget(3000).unwrap();
        for _ in 0..5 * usize::from(asks) {
            world.find_route([1.0; 2], [30.0; 2], 0.3).unwrap();
        }
        world
    };
    let mut asked = build(true);
    for _ in 0..30 {
        asked.step(DT * 2.0).unwrap();
        asked.find_route([1.0; 2], [30.0; 2], 0.2).unwrap();
        asked.agents().take(9).for_each(|agent| assert!(asked.route(agent.id()).is_ok()));
    }
    assert_eq!(one_checksum(30, || build(false)), asked.checksum());
}

#[test]
fn one_of_a_horde_that_is_teleported_takes_the_way_from_there_at_once() {
    let mut world = open();
    world.add_obstacle(Obstacle::box_between([0.0, -20.0], [1.0, 20.0])).unwrap();
    let kind = world.add_kind(walker(1.0, 100.0).with_behavior(Navigate::new())).unwrap();
    let horde = Spawn::within(kind, [-30.0, 15.0], [-20.0, 25.0]).with_goal([20.0, 0.0]);
    let horde = world.spawn_many(horde, 40).unwrap();
    run(&mut world, 1.0, 60.0);
    for agent in horde {
        world.teleport(agent, [-20.0, -18.0]).unwrap();
        world.set_velocity(agent, [0.0; 2]).unwrap();
        world.step(DT).unwrap();
        assert!(world.agent(agent).unwrap().velocity()[1] < 0.0, "it makes for the far corner");
    }
}
