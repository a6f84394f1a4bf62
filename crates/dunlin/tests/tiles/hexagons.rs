//! All that tile worlds do, on the four layouts of hexagons.

use dunlin::tiles::*;
use dunlin::{Awareness, Path, Watch};
use fastrand::Rng;

use crate::support::*;

fn trials(most_cost: u8) -> impl Iterator<Item = (u64, Rng, TileMap)> {
    seeds(24).map(move |seed| {
        let mut random = Rng::with_seed(seed);
        let (size, walls) = ([random.i32(1..18), random.i32(1..14)], random.f32() * 0.5);
        let costs: Vec<_> = (0..size[0] * size[1])
            .map(|_| if random.f32() < walls { 0 } else { random.u8(1..=most_cost) })
            .collect();
        let map = TileMap::new(&grid(size, HEXES[seed as usize % 4], |[x, y]| {
            costs[(y * size[0] + x) as usize]
        }));
        (seed, random, map.unwrap())
    })
}

#[test]
fn routes_regions_and_distance_maps_agree_with_dijkstra() {
    let mut found = [0; 2];
    for (seed, mut random, mut map) in trials(1).chain(trials(4)) {
        for _ in 0..10 {
            map.set_cost(random_tile(&mut random, &map), random.u8(0..2)).unwrap();
            let [from, to] = [(); 2].map(|()| random_tile(&mut random, &map));
            let best = Some(cheapest(&map, from, 1.0)(to)).filter(|cost| cost.is_finite());
            let route = map.find_route(from, to).unwrap();
            assert_eq!(route.as_ref().map(Route::cost), best, "{seed}");
            assert_eq!(map.connects(from, to), Ok(best.is_some()), "{seed}");
            assert_eq!(
                DistanceMap::new(&map, [to]).unwrap().turns(from).map(f64::from),
                best,
                "{seed}"
            );
            let tiles = Vec::from_iter(route.iter().flat_map(Route::tiles));
            assert!(tiles.windows(2).all(|pair| is_move(&map, pair[0], pair[1])), "{seed}");
            assert_eq!(tiles.last(), best.and(Some(&to)));
            found[usize::from(best.is_some())] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 100), "{found:?}");
}

#[test]
fn lines_are_shortest_straight_and_the_same_both_ways() {
    for moves in HEXES {
        let map = field(moves).map().clone();
        for from in [[9, 9], [10, 10], [9, 10]] {
            let steps = cheapest(&map, from, 1.0);
            for to in all_tiles(&map) {
                let tiles = Vec::from_iter(moves.line(from, to));
                assert!(moves.line(to, from).rev().eq(tiles.iter().copied()));
                assert_eq!((tiles.len() - 1) as f64, steps(to));
                assert!(tiles.windows(2).all(|pair| gap(&map, pair[0], pair[1]) < 1.01));
                let [a, b] = [from, to].map(|tile| middle(moves, tile));
                for (nth, &tile) in tiles.iter().enumerate() {
                    let (share, at) = (nth as f64 / steps(to).max(1.0), middle(moves, tile));
                    let [x, y] =
                        [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share - at[axis]);
                    assert!(x.hypot(y) < 0.501, "{moves:?} {from:?} {to:?}");
                }
                let center = moves.center(to);
                let inside =
                    |corner: [f32; 2]| [0, 1].map(|axis| center[axis] * 0.02 + corner[axis] * 0.98);
                assert!(moves.corners(to).all(|corner| moves.tile_at(inside(corner)) == to));
            }
        }
    }
}

#[test]
fn sight_is_symmetric_and_follows_the_straight_line() {
    let mut counts = [0; 2];
    for (seed, mut random, map) in trials(1) {
        let moves = map.moves();
        for from in
            (0..8).map(|_| random_tile(&mut random, &map)).filter(|&tile| map.cost(tile) > 0)
        {
            let (range, steps) =
                (3.2 + f32::from(from[0] as u8), cheapest(field(moves).map(), from, 1.0));
            let seen = field_of_view(&map, from, range).unwrap();
            for to in all_tiles(&map).filter(|&tile| map.cost(tile) > 0) {
                // The hexagons under even steps along the line, moved a hair to one side or to the other.
                let [a, b] = [from, to].map(|tile| middle(moves, tile));
                let is_clear = |hair: f64| {
                    (1..steps(to) as i32).all(|nth| {
                        let (share, side) =
                            (f64::from(nth) / steps(to), [b[1] - a[1], a[0] - b[0]]);
                        let at = [0, 1].map(|axis| {
                            (a[axis] + (b[axis] - a[axis]) * share + side[axis] * hair) as f32
                        });
                        map.cost(moves.tile_at(at)) > 0
                    })
                };
                let sees = is_clear(1e-4) || is_clear(-1e-4);
                assert_eq!(
                    [line_of_sight(&map, from, to), line_of_sight(&map, to, from)],
                    [Ok(sees), Ok(sees)],
                    "{seed}"
                );
                let times = seen.iter().filter(|&&tile| tile == to).count();
                assert_eq!(
                    times,
                    usize::from(sees && gap(&map, from, to) <= range + 0.5),
                    "{seed} {from:?} {to:?}"
                );
                counts[usize::from(sees)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn every_chase_is_shortest_in_the_open_and_gets_round_a_wall() {
    let mut random = Rng::with_seed(1);
    for (moves, style) in HEXES
        .into_iter()
        .flat_map(|moves| [Style::Basic, Style::Line, Style::Path].map(|style| (moves, style)))
    {
        for _ in seeds(20) {
            let mut world = field(moves);
            let [from, to] = [(); 2].map(|()| [random.i32(1..20), random.i32(1..20)]);
            add(&mut world, chase(style, to), from);
            let best = cheapest(world.map(), from, 1.0)(to) as usize;
            assert_eq!(
                first_on(&play(&mut world, 30)[0], to),
                Some(best),
                "{moves:?} {style:?} {from:?} {to:?}"
            );
        }
        for turn in [|[x, y]: Tile| [x, y], |[x, y]: Tile| [y, x]] {
            let mut world = field(moves);
            (6..15).for_each(|y| world.set_cost(turn([10, y]), 0).unwrap());
            add(&mut world, chase(style, turn([17, 10])), turn([3, 10]));
            assert_eq!(play(&mut world, 40)[0][40], turn([17, 10]), "{moves:?} {style:?}");
        }
    }
}

#[test]
fn evaders_gain_room_and_the_path_style_circles_a_block_for_ever() {
    for moves in HEXES {
        for style in [Style::Basic, Style::Line, Style::Path] {
            let mut world = field(moves);
            let threat = add(&mut world, [], [10, 10]);
            add(&mut world, [Behavior::evade(style).with_target(threat)], [11, 11]);
            let end = play(&mut world, 7)[1][7];
            assert!(gap(world.map(), end, [10, 10]) > 6.0, "{moves:?} {style:?}");
        }
        let mut world = field(moves);
        all_tiles(world.map())
            .filter(|&tile| apart(tile, [10, 10]) < 4)
            .for_each(|tile| world.set_cost(tile, 0).unwrap());
        let prey = add(&mut world, [Behavior::evade(Style::Path)], [5, 8]);
        let hunter = add(&mut world, chase(Style::Path, prey), [0, 0]);
        world.set_goal(prey, hunter).unwrap();
        let tracks = play(&mut world, 80);
        assert!(
            tracks[0]
                .iter()
                .zip(&tracks[1])
                .all(|(&one, &other)| gap(world.map(), one, other) > 1.1),
            "{moves:?}"
        );
    }
}

#[test]
fn flocks_gather_patrols_loop_and_watchers_see_and_hear() {
    for moves in HEXES {
        let mut world = field(moves);
        let bird = Kind::new().with_view_range(30.0).with_behavior(Behavior::cohesion());
        let bird = world.add_kind(bird).unwrap();
        world.spawn_many(Spawn::anywhere(bird), 7).unwrap();
        let tracks = play(&mut world, 25);
        assert!(
            tracks.iter().all(|track| gap(world.map(), track[25], tracks[0][25]) < 4.0),
            "{moves:?}"
        );

        let mut world = field(moves);
        let beat = [[2, 2], [12, 5], [4, 13]];
        add(&mut world, [Behavior::follow_path(Path::looped(waypoints(beat)).unwrap())], beat[0]);
        let lines = (0..3).flat_map(|nth| moves.line(beat[nth], beat[(nth + 1) % 3]).skip(1));
        assert!(
            lines.zip(&play(&mut world, 40)[0][1..]).all(|(on_line, &tile)| on_line == tile),
            "{moves:?}"
        );

        let mut world = field(moves);
        let thief = add(&mut world, [], [12, 14]);
        let guard = Kind::new()
            .with_view_range(6.0)
            .with_view_angle(40.0)
            .with_watch(Watch::new().with_target(thief));
        let guard = world.add_kind(guard).unwrap();
        let guard = world.spawn(Spawn::at(guard, [10, 10]).with_heading([-1, -1])).unwrap();
        assert!(
            world.set_heading(guard, [0, 1]).is_err() != world.set_heading(guard, [1, 0]).is_err()
        );

        for heading in [[1, 1], [-1, 1], [-1, -1], [1, -1]] {
            world.teleport(guard, [0, 0]).and_then(|()| world.teleport(thief, [10, 10])).unwrap();
            let ahead = world.impulse(thief, heading, 5).unwrap();
            world
                .teleport(guard, [10, 10])
                .and_then(|()| world.set_heading(guard, heading))
                .unwrap();
            assert_eq!(
                (world.seen_by(guard), world.distance(guard, thief).map(f32::round)),
                (Ok(vec![thief]), Ok(5.0))
            );
            assert_eq!(
                world.find(Query::near(guard).facing(heading, 5.0)),
                Ok(vec![thief]),
                "{ahead:?}"
            );
            world.set_heading(guard, heading.map(|part| -part)).unwrap();
            assert_eq!(world.can_see(guard, thief), Ok(false));
        }
        for (range, awareness) in [(4.9, Awareness::Idle), (5.1, Awareness::Searching)] {
            world.make_noise(world.agent(thief).unwrap().position(), range).unwrap();
            world.step();
            assert_eq!(world.perception(guard).unwrap().awareness(), awareness, "{moves:?}");
        }
    }
}
