//! Movement points, tolls, costs by kind, zones of control and large bodies.

use std::cell::Cell;

use dunlin::Status;
use dunlin::tiles::*;
use fastrand::Rng;

use crate::support::*;

fn neighbors(map: &TileMap, tile: Tile) -> Vec<Tile> {
    let most =
        if matches!(map.moves(), Moves::Eight | Moves::EightCuttingCorners) { 1.5 } else { 1.1 };
    let near = (0..9).map(|nth| [tile[0] + nth % 3 - 1, tile[1] + nth / 3 - 1]);
    let is_inside = |next: &Tile| (0..2).all(|axis| (0..map.size()[axis]).contains(&next[axis]));
    near.filter(is_inside).filter(|&next| next != tile && gap(map, tile, next) < most).collect()
}

/// Maps of every topology, with costs up to 3, tolls and one-way moves.
fn trials(walls: f32) -> impl Iterator<Item = (u64, Rng, TileMap)> {
    seeds(35).map(move |seed| {
        let mut random = Rng::with_seed(seed);
        let costs: Vec<_> =
            (0..16 * 14).map(|_| if random.f32() < walls { 0 } else { random.u8(1..4) }).collect();
        let mut map =
            TileMap::new(&grid([16, 14], moves_for(seed), |[x, y]| costs[(y * 16 + x) as usize]))
                .unwrap();
        for _ in 0..(walls * 2000.0) as u32 {
            let from = random_tile(&mut random, &map);
            let to = random.choice(neighbors(&map, from)).unwrap();
            map.set_toll(from, to, random.bool().then(|| random.u8(0..6))).unwrap();
        }
        (seed, random, map)
    })
}

/// The tiles under a body, by laying them out in the plane.
fn covered(map: &TileMap, position: Tile, size: i32) -> Vec<Tile> {
    let (moves, pitch) = (map.moves(), 0.75_f64.sqrt());
    let [right, down] = match moves {
        Moves::Hex | Moves::HexEven => [[1.0, 0.0], [0.5, pitch]],
        Moves::HexFlat | Moves::HexFlatEven => [[pitch, 0.5], [0.0, 1.0]],
        _ => [[1.0, 0.0], [0.0, 1.0]],
    };
    let at = |nth: i32, axis: usize| {
        middle(moves, position)[axis]
            + f64::from(nth % size) * right[axis]
            + f64::from(nth / size) * down[axis]
    };
    (0..size * size).map(|nth| moves.tile_at([0, 1].map(|axis| at(nth, axis) as f32))).collect()
}

#[test]
fn searches_pay_tolls_and_keep_to_one_way_moves() {
    for (seed, mut random, mut map) in trials(0.15) {
        let (from, points) = (random_tile(&mut random, &map), random.u32(0..16));
        map.set_cost(from, 1).unwrap();
        let (turns, lengths) = (cheapest(&map, from, 1.0), cheapest(&map, from, 2_f64.sqrt()));
        let reach = reachable(&map, from, points).unwrap();
        let mut found = Vec::from_iter(reach.tiles().map(|(tile, cost)| (tile, f64::from(cost))));
        assert!(found.is_sorted_by_key(|found| found.1));
        found.sort_by_key(|&([x, y], _)| [y, x]);
        let expected = all_tiles(&map)
            .map(|tile| (tile, turns(tile)))
            .filter(|own| own.1 <= f64::from(points));
        assert_eq!(found, Vec::from_iter(expected), "{seed}");
        for (tile, cost) in reach.tiles() {
            let way = Vec::from_iter(reach.route(tile).unwrap().tiles());
            let price =
                |pair: &[Tile]| u32::from(map.cost(pair[1]) + map.toll(pair[0], pair[1]).unwrap());
            assert_eq!((way[0], way.windows(2).map(price).sum()), (from, cost), "{seed}");
        }
        for to in Vec::from_iter((0..8).map(|_| random_tile(&mut random, &map))) {
            let length =
                map.find_route(from, to).unwrap().map_or(f64::INFINITY, |route| route.cost());
            assert!(length == lengths(to) || (length - lengths(to)).abs() < 1e-4, "{seed}");
            assert_eq!(map.connects(from, to), Ok(length.is_finite()));
            let distances = DistanceMap::new(&map, [to]).unwrap();
            assert_eq!(distances.turns(from).map_or(f64::INFINITY, f64::from), turns(to), "{seed}");
        }
    }
}

#[test]
fn movement_points_look_only_at_the_tiles_near_by() {
    let furthest = Cell::new(0);
    let vast = grid([8000, 8000], Moves::Hex, |tile| {
        furthest.set(furthest.get().max(apart(tile, [4000, 4000])));
        1
    });
    assert_eq!(reachable(&vast, [4000, 4000], 5).unwrap().tiles().count(), 91);
    assert_eq!(furthest.get(), 6);
}

#[test]
fn agents_of_any_size_and_costs_take_the_fewest_turns() {
    let mut arrivals = [0; 3];
    for (seed, mut random, map) in trials(0.04) {
        let size = 1 + seed as i32 % 3;
        let own_cost = |tile: Tile| [0, 1, 4, 1][usize::from(map.cost(tile))];
        let body_cost = |tile: Tile| {
            let costs = Vec::from_iter(covered(&map, tile, size).into_iter().map(own_cost));
            if costs.contains(&0) { 0 } else { costs.into_iter().max().unwrap() }
        };
        let mut own = TileMap::new(&grid(map.size(), map.moves(), body_cost)).unwrap();
        for (from, to) in all_tiles(&map)
            .flat_map(|from| neighbors(&map, from).into_iter().map(move |to| (from, to)))
        {
            let mut moves = covered(&map, from, size).into_iter().zip(covered(&map, to, size));
            own.set_toll(
                from,
                to,
                moves.try_fold(0, |most, (from, to)| Some(map.toll(from, to)?.max(most))),
            )
            .unwrap();
        }
        let mut world = TileWorld::new(map.clone());
        let kind = Kind::new().with_size(size as u8).with_cost(2, 4).with_cost(3, 1);
        let kind = world.add_kind(kind.with_behavior(Behavior::chase(Style::Path))).unwrap();
        let agent = world.spawn(Spawn::anywhere(kind)).unwrap();
        let (from, to) = (world.agent(agent).unwrap().position(), random_tile(&mut random, &map));
        let turns = cheapest(&own, from, 1.0);
        let reach = world.reachable(agent, 9).unwrap();
        assert!(reach.tiles().all(|(tile, cost)| f64::from(cost) == turns(tile)), "{seed}");
        assert_eq!(
            reach.tiles().count(),
            all_tiles(&map).filter(|&tile| turns(tile) <= 9.0).count(),
            "{seed}"
        );

        // A range makes it search by a Dijkstra map, and else it has a path of its own.
        world.set_range(agent, (seed % 2 == 0 && size == 1).then_some([0.0; 2])).unwrap();
        world.set_goal(agent, to).unwrap();
        let track = play(&mut world, 150).remove(0);
        assert!(
            track.windows(2).all(|pair| pair[0] == pair[1] || is_move(&own, pair[0], pair[1])),
            "{seed}"
        );
        // It makes a move first, and then waits out its cost.
        let paid = first_on(&track, to).filter(|&turn| turn > 0).map(|turn| {
            (turn - 1) as f64 + f64::from(own.cost(to) + own.toll(track[turn - 1], to).unwrap())
        });
        assert_eq!(
            paid,
            Some(turns(to)).filter(|&turns| turns.is_finite() && turns > 0.0),
            "{seed}"
        );
        arrivals[size as usize - 1] += usize::from(paid.is_some());
    }
    assert!(arrivals.iter().all(|&count| count > 0), "{arrivals:?}");
}

#[test]
fn bodies_of_several_sizes_never_overlap_and_catch_with_any_tile() {
    let mut catches = 0;
    for (seed, _, map) in trials(0.02).take(14) {
        let mut world = TileWorld::new(map.clone());
        for (size, count) in [(3, 1), (2, 3), (1, 10)] {
            let chase = Behavior::chase(Style::Path).with_target(dunlin::Whom::enemies());
            let kind = world.add_kind(Kind::new().with_size(size).with_behavior(chase)).unwrap();
            world.spawn_many(Spawn::anywhere(kind).with_team(size), count).unwrap();
        }
        for _ in 0..20 {
            world.step();
            let under = |agent: Agent| {
                covered(&map, agent.position(), world.kind(agent.kind()).unwrap().size().into())
            };
            for agent in world.agents() {
                assert!(
                    under(agent)
                        .iter()
                        .all(|&tile| map.cost(tile) > 0 && world.agent_at(tile) == Some(agent)),
                    "{seed}"
                );
            }
            assert_eq!(
                all_tiles(&map).filter_map(|tile| world.agent_at(tile)).count(),
                9 + 12 + 10,
                "{seed}"
            );
            for event in world.events() {
                let Event::Caught { agent, target, .. } = event else { continue };
                let [own, others] = [agent, target].map(|id| under(world.agent(id).unwrap()));
                assert!(
                    own.iter()
                        .flat_map(|&tile| neighbors(&map, tile))
                        .any(|tile| others.contains(&tile)),
                    "{seed}"
                );
                catches += 1;
            }
        }
    }
    assert!(catches > 100, "{catches}");
}

#[test]
fn a_large_body_needs_room_and_is_seen_by_any_tile() {
    let mut world = TileWorld::new(drawn(&["...#...", "...#...", "......."], Moves::Eight));
    let small = world.add_kind(Kind::new()).unwrap();
    let large = world
        .add_kind(Kind::new().with_size(2).with_behavior(Behavior::chase(Style::Path)))
        .unwrap();
    let [rat, ogre] = [(small, [6, 2]), (large, [1, 1])]
        .map(|(kind, tile)| world.spawn(Spawn::at(kind, tile)).unwrap());
    assert_eq!(
        (world.seen_by(rat), world.find(Query::seen_by(rat))),
        (Ok(vec![ogre]), Ok(vec![ogre]))
    );
    assert!(world.teleport(ogre, [2, 0]).is_err() && world.set_kind(rat, large).is_err());
    assert!(world.set_cost([2, 2], 0).is_err() && world.update_kind(large, Kind::new()).is_err());
    world.set_goal(ogre, [4, 0]).unwrap();
    world.step();
    assert_eq!(world.agent(ogre).unwrap().status(), Status::Unreachable);
    [[3, 0], [3, 1]].into_iter().for_each(|tile| world.set_cost(tile, 1).unwrap());
    assert_eq!(play(&mut world, 4)[1][4], [4, 0]);
}

#[test]
fn zones_of_control_slow_enemies_and_paths_keep_out_of_them() {
    for (seed, mut random, map) in trials(0.0) {
        let mut world = TileWorld::new(map.clone());
        let pikeman = world.add_kind(Kind::new().with_zone_of_control(5)).unwrap();
        let rider =
            world.add_kind(Kind::new().with_behavior(Behavior::chase(Style::Path))).unwrap();
        world.spawn_many(Spawn::anywhere(pikeman).with_team(2), 6).unwrap();
        let me = world.spawn(Spawn::anywhere(rider).with_team(1)).unwrap();
        let (from, to) = (world.agent(me).unwrap().position(), random_tile(&mut random, &map));
        let mut own = map.clone();
        for enemy in world.agents_of(pikeman).map(|agent| agent.position()) {
            for zone in neighbors(&map, enemy) {
                neighbors(&map, zone)
                    .into_iter()
                    .for_each(|next| own.set_toll(zone, next, Some(5)).unwrap());
            }
        }
        for enemy in world.agents_of(pikeman).map(|agent| agent.position()) {
            neighbors(&map, enemy)
                .into_iter()
                .for_each(|zone| own.set_toll(zone, enemy, None).unwrap());
        }
        let turns = cheapest(&own, from, 1.0);
        let reach = world.reachable(me, 12).unwrap();
        assert!(reach.tiles().all(|(tile, cost)| f64::from(cost) == turns(tile)), "{seed}");
        assert_eq!(
            reach.tiles().count(),
            all_tiles(&map).filter(|&tile| turns(tile) <= 12.0).count(),
            "{seed}"
        );
        world.set_goal(me, to).unwrap();
        let track = play(&mut world, 90).remove(6);
        if turns(to).is_finite() && from != to {
            let turn = first_on(&track, to).unwrap();
            let last = own.cost(to) + own.toll(track[turn - 1], to).unwrap();
            assert_eq!((turn - 1) as f64 + f64::from(last), turns(to), "{seed}");
        }
    }
}

#[test]
fn a_chaser_catches_the_large_enemy_that_it_touches_before_a_small_one_whose_position_is_nearer() {
    let mut world = field(Moves::Eight);
    let [ogres, imps] = [3, 1].map(|size| world.add_kind(Kind::new().with_size(size)).unwrap());
    let ogre = world.spawn(Spawn::at(ogres, [3, 3]).with_team(2)).unwrap();
    world.spawn(Spawn::at(imps, [9, 5]).with_team(2)).unwrap();
    let soldier = add(&mut world, chase(Style::Path, dunlin::Whom::enemies()), [6, 5]);
    world.set_team(soldier, 1).unwrap();
    world.step();
    assert!(
        world.events().any(|event| matches!(event, Event::Caught { target, .. } if target == ogre))
    );
}

#[test]
fn a_large_body_passes_a_waypoint_that_it_can_only_cover() {
    let mut world = TileWorld::new(drawn(&["........"; 6], Moves::Eight));
    let ogres = world
        .add_kind(Kind::new().with_size(2).with_behavior(Behavior::chase(Style::Path)))
        .unwrap();
    let ogre = world.spawn(Spawn::at(ogres, [0, 0])).unwrap();
    world.set_waypoints(ogre, [[7, 2], [0, 4]], false).unwrap();
    for _ in 0..20 {
        world.step();
    }
    assert_eq!(world.agent(ogre).unwrap().position(), [0, 4]);
}
