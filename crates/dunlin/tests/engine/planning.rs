//! Routes on levels of many tiles: who arrives, by how long a way, and what edits leave behind.

use dunlin::{
    AgentId, Bounds, Ground, GroundOptions, KindId, Obstacle, Shape, Spawn, Status, World, World2,
    World3,
};

use crate::support::*;
use crate::towns::{SIDE, Town, runner, seeds};

/// Steps until all have come to rest, for at most so many seconds. Gives how far each has walked.
fn walk<const D: usize>(world: &mut World<D>, seconds: f32) -> Vec<f32> {
    let mut walked = vec![0.0; world.len()];
    for _ in 0..(seconds * 30.0) as usize {
        let before: Vec<_> = world.agents().collect();
        world.step(1.0 / 30.0).unwrap();
        let mut all_rest = true;
        for ((walked, before), agent) in walked.iter_mut().zip(before).zip(world.agents()) {
            let step = distance(before.position(), agent.position());
            *walked += step;
            all_rest &= step < agent.radius() * 1e-3
                && matches!(agent.status(), Status::Arrived | Status::Unreachable);
        }
        if all_rest {
            break;
        }
    }
    walked
}

/// An agent with a goal, unless it was put in a cranny that is narrower than routes need.
fn send(town: &mut Town, kind: KindId, goal: [f32; 2]) -> Option<AgentId> {
    let spawn = Spawn::at(kind, town.point()).with_goal(goal);
    let agent = town.world.spawn(spawn).unwrap();
    let (start, radius) =
        town.world.agent(agent).map(|own| (own.position(), own.radius())).unwrap();
    let first = town.world.find_route_for(kind, start, start).unwrap().points().next().unwrap();
    (distance(first, start) < radius * 0.01)
        .then_some(agent)
        .or_else(|| town.world.remove(agent).ok().and(None))
}

#[test]
fn ways_walked_are_near_the_shortest() {
    let mut ratios = Vec::new();
    // In these two, the coarse graph alone takes the wrong side of a wall.
    for seed in seeds(100).chain([240, 251]) {
        let mut town = Town::new(seed);
        let kind = town.world.add_kind(runner(0.2 + town.random.f32() * 0.3, town.unit)).unwrap();
        let mut shortest = Vec::new();
        while shortest.len() < 10 {
            let goal = town.point();
            if let Some(agent) = send(&mut town, kind, goal) {
                let start = town.world.agent(agent).unwrap().position();
                shortest.push(town.world.find_route_for(kind, start, goal).unwrap().length());
            }
        }
        let trips = walk(&mut town.world, 90.0).into_iter().zip(shortest);
        ratios.extend(
            trips
                .filter(|trip| trip.1 > 10.0 * town.unit)
                .map(|(walked, best)| (walked / best, seed)),
        );
    }
    ratios.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!(
        "the mean is {}, and the worst {:?}",
        mean(ratios.iter().map(|ratio| ratio.0)),
        ratios[0]
    );
    assert_within(mean(ratios.iter().map(|ratio| ratio.0)), 0.99..1.03, "the mean");
    assert!(ratios[0].0 < 1.1, "with their seeds: {:?}", &ratios[..5]);
}

/// For each point of a lattice, whether a body can get from it to the one nearest to `goal`, by sweeps alone.
fn swept_lattice(town: &Town, radius: f32, goal: [usize; 2]) -> Vec<[usize; 2]> {
    let side = SIDE as usize;
    let point = |at: [usize; 2]| at.map(|part| (part as f32 + 0.5) * town.unit);
    let (mut reached, mut seen, mut done) = (vec![goal], vec![false; side * side], 0);
    seen[goal[1] * side + goal[0]] = true;
    while let Some(&[x, y]) = reached.get(done) {
        done += 1;
        for next in [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]] {
            let is_new = next[0] < side && next[1] < side && !seen[next[1] * side + next[0]];
            let is_clear = |from, to| {
                town.world.obstacles().sweep(point(from), point(to), radius).unwrap().is_none()
            };
            if is_new && is_clear([x, y], next) && is_clear(next, [x, y]) {
                seen[next[1] * side + next[0]] = true;
                reached.push(next);
            }
        }
    }
    reached.into_iter().skip(1).collect()
}

#[test]
fn everybody_arrives_for_whom_a_lattice_of_sweeps_has_a_way() {
    let mut arrivals = 0;
    for seed in seeds(100) {
        let mut town = Town::new(seed + 1000);
        let (radius, unit) = (0.15 + town.random.f32() * 0.25, town.unit);
        let kind = town.world.add_kind(runner(radius, unit)).unwrap();
        let goal = [(); 2].map(|()| town.random.usize(..SIDE as usize));
        let starts = swept_lattice(&town, radius * unit * 1.1, goal);
        let point = |at: [usize; 2]| at.map(|part| (part as f32 + 0.5) * unit);
        // Half of the towns have enough for a field.
        for _ in 0..[8, 24][seed as usize % 2] * usize::from(starts.len() > 100) {
            let start = starts[town.random.usize(..starts.len())];
            town.world.spawn(Spawn::at(kind, point(start)).with_goal(point(goal))).unwrap();
        }
        walk(&mut town.world, 90.0);
        for agent in town.world.agents() {
            assert!(
                agent.status() == Status::Arrived
                    && distance(agent.position(), point(goal)) < radius * unit,
                "seed {seed}: {agent:?}"
            );
            arrivals += 1;
        }
    }
    assert!(arrivals > 800, "{arrivals}");
}

#[test]
fn among_areas_links_and_doors_everybody_arrives_who_can() {
    let (mut failures, mut arrivals) = (Vec::new(), 0);
    for seed in seeds(50) {
        let mut town = Town::new(seed + 2000);
        let kinds =
            [0.2, 0.35, 0.6].map(|radius| town.world.add_kind(runner(radius, town.unit)).unwrap());
        (0..town.random.u8(..6)).for_each(|_| town.add_area(kinds[0]));
        (0..town.random.u8(..4)).for_each(|_| town.add_link());
        let (common, horde) = (town.point(), kinds[town.random.usize(..3)]);
        for nth in 0..[9, 30][seed as usize % 2] {
            let (kind, goal) =
                if nth < 9 { (kinds[nth % 3], town.point()) } else { (horde, common) };
            send(&mut town, kind, goal);
        }
        for _ in 0..8 {
            run(&mut town.world, 0.4, 30.0);
            town.edit(kinds[0]);
        }
        walk(&mut town.world, 120.0);
        for agent in town.world.agents().collect::<Vec<_>>() {
            let Some(dunlin::Target::Point(goal)) = agent.goal() else { unreachable!() };
            let route = town.world.find_route_for(agent.kind(), agent.position(), goal).unwrap();
            let expected = if route.reaches_goal() { Status::Arrived } else { Status::Unreachable };
            // An edit may have walled it into a cranny.
            let is_free =
                distance(route.points().next().unwrap(), agent.position()) < agent.radius() * 0.1;
            if is_free && (agent.status() != expected || route.length() > agent.radius()) {
                failures.push((
                    seed,
                    agent.id().index(),
                    agent.status(),
                    route.length() / town.unit,
                ));
            }
            arrivals += usize::from(agent.status() == Status::Arrived);
        }
    }
    assert!(failures.is_empty() && arrivals > 600, "{arrivals} arrived, but not {failures:?}");
}

#[test]
fn a_level_after_any_edits_gives_the_routes_of_one_built_afresh() {
    for seed in seeds(50) {
        let mut town = Town::new(seed + 3000);
        let kind = town.world.add_kind(runner(0.3, town.unit)).unwrap();
        let common = town.point();
        for nth in 0..26 {
            let goal = if nth < 8 { town.point() } else { common };
            send(&mut town, kind, goal);
        }
        town.world.set_planning_budget(town.random.usize(500..8000)).unwrap();
        for _ in 0..12 {
            (0..town.random.u8(1..5)).for_each(|_| town.edit(kind));
            town.world.step(DT).unwrap();
        }
        let (mut fresh, mut mended) = (open::<2>(), town.world);
        fresh.load(&mended.save()).unwrap();
        assert!(fresh.mesh_shapes(kind) == mended.mesh_shapes(kind), "seed {seed}");
        assert!(
            fresh.mesh_tile_shapes(kind).unwrap().len() > 4
                && fresh.mesh_tile_shapes(kind) == mended.mesh_tile_shapes(kind),
            "seed {seed}"
        );
        let agents: Vec<_> = mended.agents().collect();
        let routes = [&mut fresh, &mut mended].map(|world| {
            run(world, 0.1, 60.0);
            for pair in agents.windows(2).take(8) {
                world.set_goal(pair[0].id(), pair[1].position()).unwrap();
            }
            run(world, 0.5, 60.0);
            let exact = world.find_route_for(kind, agents[0].position(), common);
            (
                exact,
                agents.iter().map(|agent| world.route(agent.id())).collect::<Vec<_>>(),
                world.save(),
            )
        });
        assert!(routes[0] == routes[1], "seed {seed}");
    }
}

#[test]
fn level_ground_gives_the_routes_of_the_same_town_in_2d() {
    for seed in seeds(40) {
        let mut random = fastrand::Rng::with_seed(seed);
        // Squares and triangles, some with edges just where tiles are cut.
        let (count, mut polygons) = (random.u32(1..14), Vec::new());
        let vertex = |nth: u32| {
            [nth % (count + 1), 0, nth / (count + 1)].map(|part| part as f32 * 64.0 / count as f32)
        };
        for first in (0..count * (count + 1)).filter(|nth| nth % (count + 1) < count) {
            let [a, b, c, d] = [first, first + 1, first + count + 2, first + count + 1];
            polygons.extend(if random.bool() {
                vec![vec![a, b, c, d]]
            } else {
                vec![vec![a, b, c], vec![a, c, d]]
            });
        }
        let (mut flat, mut space) =
            (World2::new(Bounds::open()).unwrap(), World3::new(Bounds::open()).unwrap());
        let ground = Ground::from_polygons(
            (0..(count + 1).pow(2)).map(vertex),
            polygons,
            &GroundOptions::new(0.3),
        );
        space.set_ground(Some(ground.unwrap())).unwrap();
        for _ in 0..120 {
            let ([x, z], [width, depth]) = (
                [(); 2].map(|()| 2.0 + random.f32() * 55.0),
                [(); 2].map(|()| 0.3 + random.f32() * 4.0),
            );
            flat.add_obstacle(Obstacle::box_between([x, z], [x + width, z + depth])).unwrap();
            space
                .add_obstacle(Shape::Box { min: [x, -1.0, z], max: [x + width, 3.0, z + depth] })
                .unwrap();
        }
        let (kind, mut lengths) = (space.add_kind(runner(0.3, 1.0)).unwrap(), Vec::new());
        for _ in 0..6 {
            let [from, to] = [1.0, 63.0].map(|x| [x, 1.0 + random.f32() * 62.0]);
            let [start, goal] = [from, to].map(|[x, z]| [x, 0.0, z]);
            lengths.push(flat.find_route(from, to, 0.3).unwrap().length());
            assert_within(
                space.find_route(start, goal, 0.3).unwrap().length() / lengths[lengths.len() - 1],
                0.9999..1.0001,
                seed,
            );
            space.spawn(Spawn::at(kind, start).with_goal(goal)).unwrap();
        }
        for (walked, length) in walk(&mut space, 40.0).into_iter().zip(lengths) {
            assert_within(walked / length, 0.99..1.1, seed);
        }
        assert!(space.agents().all(|agent| agent.status() == Status::Arrived), "seed {seed}");
    }
}

#[test]
fn the_length_of_a_new_route_is_near_that_of_the_shortest() {
    let mut ratios = Vec::new();
    for seed in seeds(20) {
        let mut town = Town::new(seed);
        let kind = town.world.add_kind(runner(0.3, town.unit)).unwrap();
        let trips: Vec<_> = (0..10)
            .filter_map(|_| {
                let goal = town.point();
                Some((send(&mut town, kind, goal)?, goal))
            })
            .collect();
        run(&mut town.world, 0.1, 30.0);
        for (agent, goal) in trips {
            let start = town.world.agent(agent).unwrap().position();
            let best = town.world.find_route_for(kind, start, goal).unwrap();
            if best.reaches_goal() && best.length() > 10.0 * town.unit {
                ratios.push(town.world.route(agent).unwrap().unwrap().length() / best.length());
            }
        }
    }
    assert_within(mean(ratios.iter().copied()), 0.999..1.03, "the mean");
    assert_within(most(ratios), ..1.15, "the worst");
}
