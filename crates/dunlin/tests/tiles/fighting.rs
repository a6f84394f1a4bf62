//! Teams, holding, gates, ranges, waypoints, blows, shots and cover.

use dunlin::tiles::*;
use dunlin::{AgentId, Awareness, KindId, Status, Watch, Whom};
use fastrand::Rng;

use crate::support::*;

fn kind(world: &mut TileWorld, behavior: Behavior) -> KindId {
    world.add_kind(Kind::new().with_behavior(behavior)).unwrap()
}

/// A world with a kind that goes to its goal.
fn walkers(map: TileMap) -> (TileWorld, KindId) {
    let mut world = TileWorld::new(map);
    let kind = kind(&mut world, Behavior::chase(Style::Path));
    (world, kind)
}

fn at(world: &TileWorld, agent: AgentId) -> Tile {
    world.agent(agent).unwrap().position()
}

/// Small random maps of plain floor, with each sort of moves in turn.
fn trials() -> impl Iterator<Item = (u64, Rng, TileMap)> {
    seeds(40).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let floor: Vec<_> = (0..20 * 16).map(|_| u8::from(random.f32() > 0.2)).collect();
        let moves = moves_for(seed);
        (
            seed,
            random,
            TileMap::new(&grid([20, 16], moves, |[x, y]| floor[(y * 20 + x) as usize])).unwrap(),
        )
    })
}

#[test]
fn friends_swap_in_a_corridor_and_enemies_never_do() {
    for (teams, pass) in [([1, 1], true), ([0, 2], true), ([1, 2], false)] {
        let (mut world, kind) = walkers(drawn(&["........."], Moves::Eight));
        let one =
            world.spawn(Spawn::at(kind, [1, 0]).with_goal([8, 0]).with_team(teams[0])).unwrap();
        world.spawn(Spawn::at(kind, [7, 0]).with_goal([0, 0]).with_team(teams[1])).unwrap();
        play(&mut world, 30);
        assert_eq!(at(&world, one) == [8, 0], pass, "{teams:?}");
    }
}

#[test]
fn paths_go_the_long_way_round_one_who_holds_and_round_an_enemy() {
    let mut rows = vec!["........."];
    rows.extend(["....#...."; 14]);
    rows.push(".........");
    for (count, is_enemy) in [(1, false), (1, true), (9, false), (9, true)] {
        let (mut world, kind) = walkers(drawn(&rows, Moves::Eight));
        let guard = Spawn::at(kind, [4, 0]);
        world
            .spawn(if is_enemy { guard.with_team(2) } else { guard.with_goal([0, 9]).holding() })
            .unwrap();
        world
            .spawn_many(Spawn::within(kind, [0, 0], [2, 2]).with_goal([8, 0]).with_team(1), count)
            .unwrap();
        let tracks = play(&mut world, 60);
        assert!(tracks[0].iter().all(|&tile| tile == [4, 0]));
        assert!(tracks[1..].iter().all(|track| track[60][0] > 4), "{count} {is_enemy}");
    }
}

#[test]
fn the_nearest_enemy_is_chased_watched_and_found_and_hears_no_call() {
    let mut world = field(Moves::Eight);
    let watch = Watch::new().with_target(Whom::enemies()).with_call(30.0);
    let soldier = Kind::new().with_watch(watch).with_behavior(Behavior::chase(Style::Path));
    let soldier = world.add_kind(soldier).unwrap();
    let [me, friend, _, enemy, far_enemy, far_friend] =
        [([5, 5], 1), ([5, 4], 1), ([4, 5], 0), ([9, 5], 2), ([20, 20], 3), ([0, 20], 1)]
            .map(|(tile, team)| world.spawn(Spawn::at(soldier, tile).with_team(team)).unwrap());
    assert_eq!(world.find(Query::near(me).among(Whom::enemies())), Ok(vec![enemy, far_enemy]));
    assert_eq!(world.nearest(Query::near(me).among(Whom::friends())), Ok(Some(friend)));
    world.set_goal(me, Whom::enemies()).unwrap();
    world.step();
    let awareness = |agent| world.perception(agent).unwrap().awareness();
    assert_eq!(world.perception(me).unwrap().target(), Some(enemy));
    assert_eq!([far_friend, far_enemy].map(awareness), [Awareness::Searching, Awareness::Idle]);
    play(&mut world, 2);
    assert_eq!(apart(at(&world, me), [9, 5]), 1);
}

#[test]
fn a_flock_heeds_only_its_own_team() {
    let mut world = field(Moves::Eight);
    let bird = kind(&mut world, Behavior::cohesion().among(Whom::friends()));
    let me = world.spawn(Spawn::at(bird, [10, 10]).with_team(1)).unwrap();
    for (tile, team) in [([6, 10], 1), ([14, 10], 2), ([13, 10], 2)] {
        world.spawn(Spawn::at(bird, tile).with_team(team).holding()).unwrap();
    }
    assert_eq!(world.next_tile(me), Ok([9, 10]));
}

#[test]
fn gates_are_floor_to_some_and_wall_to_the_rest() {
    let mut detours = 0;
    for (seed, mut random, map) in trials() {
        let (mut world, kind) = walkers(map.clone());
        let agent = world.spawn(Spawn::anywhere(kind).with_team(1)).unwrap();
        let mut own = map.clone();
        // The second round mends the map that the first made.
        for _ in 0..2 {
            let (from, to) = (at(&world, agent), random_tile(&mut random, &map));
            for tile in (0..50)
                .map(|_| random_tile(&mut random, &map))
                .filter(|&tile| tile != from)
                .collect::<Vec<_>>()
            {
                let choices = [
                    Whom::team(1),
                    kind.into(),
                    Whom::anybody(),
                    Whom::team(2),
                    Whom::enemies_of(1),
                ];
                let choice = random.usize(..choices.len());
                world.set_open_to(tile, [Whom::team(3), choices[choice]]).unwrap();
                own.set_cost(tile, if choice < 3 { map.cost(tile) } else { 0 }).unwrap();
            }
            world.set_goal(agent, to).unwrap();
            let (track, turns) = (play(&mut world, 90).remove(0), cheapest(&own, from, 1.0)(to));
            assert!(
                track.windows(2).all(|pair| pair[0] == pair[1] || is_move(&own, pair[0], pair[1])),
                "{seed}"
            );
            assert_eq!(first_on(&track, to), turns.is_finite().then_some(turns as usize), "{seed}");
            detours += usize::from(turns > cheapest(&map, from, 1.0)(to));
        }
    }
    assert!(detours > 10, "{detours}");
}

#[test]
fn one_on_whom_a_gate_closes_steps_out_and_nobody_is_swapped_into_one() {
    let (mut world, kind) = walkers(drawn(&["......."], Moves::Eight));
    let agent = world.spawn(Spawn::at(kind, [2, 0]).with_goal([3, 0])).unwrap();
    world.set_open_to([2, 0], [Whom::team(1)]).unwrap();
    world.spawn(Spawn::at(kind, [0, 0]).with_goal([6, 0]).with_team(1)).unwrap();
    assert!(play(&mut world, 12)[0][1..].iter().all(|&tile| tile == [3, 0]));
    assert!(
        world.teleport(agent, [2, 0]).is_err()
            && world.set_open_to([1, 0], [Whom::friends()]).is_err()
    );
}

#[test]
fn an_archer_takes_the_fewest_turns_to_a_tile_from_which_it_can_shoot() {
    let mut walks = 0;
    for (seed, mut random, map) in trials() {
        let (mut world, kind) = walkers(map.clone());
        let (least, most) = (random.f32() * 3.0, 3.0 + random.f32() * 3.0);
        let archer = world.spawn(Spawn::anywhere(kind)).unwrap();
        let (from, to) = (at(&world, archer), random_tile(&mut random, &map));
        if map.cost(to) == 0 {
            continue;
        }
        world
            .set_goal(archer, to)
            .and_then(|()| world.set_range(archer, Some([least, most])))
            .unwrap();
        let serves = |tile: &Tile| {
            (least..=most).contains(&gap(&map, *tile, to))
                && line_of_sight(&map, *tile, to).unwrap()
        };
        let costs = cheapest(&map, from, 1.0);
        let turns = all_tiles(&map)
            .filter(serves)
            .map(costs)
            .min_by(f64::total_cmp)
            .unwrap_or(f64::INFINITY);
        let track = play(&mut world, 80).remove(0);
        assert_eq!(
            track.iter().position(serves),
            turns.is_finite().then_some(turns as usize),
            "{seed}"
        );
        let status = if turns.is_finite() { Status::Arrived } else { Status::Unreachable };
        assert_eq!(world.agent(archer).unwrap().status(), status, "{seed}");
        walks += usize::from(turns.is_finite() && turns > 2.0);
    }
    assert!(walks > 10, "{walks}");
}

#[test]
fn those_behind_find_places_of_their_own_and_the_rest_wait() {
    for (count, range, in_range) in [(30, 4.0, 30), (12, 1.0, 8)] {
        let mut world = field(Moves::Eight);
        let archer = Behavior::chase(Style::Path).with_target(Whom::enemies()).with_range(range);
        let archer = kind(&mut world, archer);
        world.spawn(Spawn::at(archer, [14, 10]).with_team(2).holding()).unwrap();
        world.spawn_many(Spawn::within(archer, [0, 5], [3, 15]).with_team(1), count).unwrap();
        play(&mut world, 60);
        let with = |status| world.agents().skip(1).filter(move |agent| agent.status() == status);
        assert_eq!(
            [Status::Arrived, Status::Waiting].map(|status| with(status).count()),
            [in_range, count - in_range]
        );
        assert!(
            with(Status::Arrived)
                .all(|agent| gap(world.map(), agent.position(), [14, 10]) < range + 0.5)
        );
    }
}

#[test]
fn an_archer_backs_away_and_shoots_whom_it_sees() {
    for style in [Style::Basic, Style::Line, Style::Path] {
        let mut world = TileWorld::new(drawn(&[".#........"], Moves::Eight));
        let archer =
            Behavior::chase(style).with_target(Whom::enemies()).with_range(6.0).with_min_range(5.0);
        let archer = kind(&mut world, archer);
        let me = world.spawn(Spawn::at(archer, [6, 0]).with_team(1)).unwrap();
        for x in [0, 8] {
            world.spawn(Spawn::at(archer, [x, 0]).with_team(2).holding()).unwrap();
        }
        play(&mut world, 8);
        assert_eq!((at(&world, me), world.agent(me).unwrap().status()), ([3, 0], Status::Arrived));
    }
}

#[test]
fn waypoints_are_goals_in_turn_and_it_arrives_only_at_the_last() {
    let (mut world, kind) = walkers(field(Moves::Eight).map().clone());
    let agent = world.spawn(Spawn::at(kind, [0, 0]).with_goal([4, 0])).unwrap();
    for tile in [[4, 0], [4, 3], [0, 3]] {
        world.add_waypoint(agent, tile).unwrap();
    }
    assert_eq!(world.waypoints(agent).unwrap(), [[4, 0], [4, 0], [4, 3], [0, 3]]);
    let mut told = Vec::new();
    for turn in 1..20 {
        world.step();
        told.extend(world.events().map(|event| match event {
            Event::Waypoint { index, .. } => (turn, Some(index)),
            _ => (turn, None),
        }));
    }
    assert_eq!(told, [(4, Some(0)), (5, Some(1)), (8, Some(2)), (12, Some(3)), (12, None)]);
    world.set_waypoints(agent, [[0, 5], [0, 3]], true).unwrap();
    assert_eq!(
        play(&mut world, 8)[0].iter().map(|tile| tile[1]).collect::<Vec<_>>(),
        [3, 4, 5, 4, 3, 4, 5, 4, 3]
    );
    world.set_goal(agent, [9, 9]).unwrap();
    assert_eq!(world.waypoints(agent).unwrap(), [[9, 9]]);
    assert!(world.set_waypoints(agent, [[0, 0], [0, 99]], false).is_err());
}

#[test]
fn a_crowd_flows_through_its_waypoints() {
    let (mut world, kind) = walkers(field(Moves::Eight).map().clone());
    let crowd = world.spawn_many(Spawn::within(kind, [0, 0], [4, 4]), 20).unwrap();
    for (x, &agent) in (0..).zip(&crowd) {
        world.set_waypoints(agent, [[15, 3], [15, 12], [x, 20]], false).unwrap();
    }
    play(&mut world, 70);
    assert!(world.agents().all(|agent| agent.status() == Status::Arrived));
}

#[test]
fn blows_stop_at_walls_gates_and_bodies_and_do_not_turn() {
    let (mut world, kind) = walkers(drawn(&["#..........."], Moves::Four));
    let [one, other] = [4, 7].map(|x| world.spawn(Spawn::at(kind, [x, 0]).holding()).unwrap());
    world.set_open_to([10, 0], []).unwrap();
    assert_eq!(world.impulse(one, [-1, 0], 1), Ok([3, 0]));
    assert_eq!(world.impulse(one, [-1, 0], u32::MAX), Ok([1, 0]));
    assert_eq!(world.agent(one).unwrap().heading(), [1, 0]);
    assert_eq!(world.impulse(one, [1, 0], 9), Ok([6, 0]));
    assert!(world.impulse(one, [1, 1], 1).is_err());
    assert_eq!(world.blast([4, 0], 3.0, 5, Whom::team(1)), Ok(vec![]));
    assert_eq!(world.blast([4, 0], 3.0, 5, Whom::anybody()), Ok(vec![one, other]));
    assert_eq!([at(&world, one), at(&world, other)], [[8, 0], [9, 0]]);
}

#[test]
fn shots_fog_and_cover_agree_with_sight() {
    let (mut hits, mut covers) = (0, 0);
    for (seed, mut random, map) in trials() {
        let (mut world, kind) = walkers(map.clone());
        let ours = world.spawn_many(Spawn::anywhere(kind).with_team(1), 3).unwrap();
        let (me, enemy) = (ours[0], world.spawn(Spawn::anywhere(kind).with_team(2)).unwrap());
        let (from, mut seen) = (at(&world, me), vec![7; 20 * 16]);
        world.reveal(1, &mut seen).unwrap();
        assert!(world.reveal(1, &mut seen[1..]).is_err());
        for tile in all_tiles(&map).filter(|&tile| map.cost(tile) > 0) {
            let sees = |from| line_of_sight(&map, from, tile).unwrap();
            let is_seen = ours
                .iter()
                .map(|&own| at(&world, own))
                .any(|own| sees(own) && gap(&map, own, tile) <= 5.5);
            assert_eq!(
                seen[(tile[1] * 20 + tile[0]) as usize],
                u8::from(is_seen),
                "{seed} {tile:?}"
            );
            let wall = world.probe(Probe::ray(from, tile).among(Whom::team(9))).unwrap();
            assert_eq!(
                wall.map(|hit| map.cost(hit.position())),
                (!sees(from)).then_some(0),
                "{seed} {tile:?}"
            );
            if sees(from) && world.teleport(enemy, tile).is_ok() {
                let hit =
                    world.probe(Probe::ray(from, tile).by(me).among(Whom::enemies())).unwrap();
                assert_eq!(hit.map(|hit| (hit.position(), hit.agent())), Some((tile, Some(enemy))));
                hits += 1;
            }
        }
        world.remove(enemy).unwrap();
        let (threat, costs) =
            (from.map(|part| (part - random.i32(0..3)).max(0)), cheapest(&map, from, 1.0));
        let hides = |tile: &Tile| {
            !line_of_sight(&map, threat, *tile).unwrap()
                && world.agent_at(*tile).is_none_or(|other| other.id() == me)
        };
        let best = all_tiles(&map)
            .filter(hides)
            .map(&costs)
            .filter(|&turns| turns <= 3.0)
            .min_by(f64::total_cmp);
        let cover = world.find_cover(me, threat, 3).unwrap();
        assert_eq!(cover.filter(hides).map(costs), best, "{seed}");
        covers += usize::from(cover.is_some());
    }
    assert!(hits > 500 && covers > 10, "{hits} {covers}");
}
