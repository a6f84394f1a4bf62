//! The three chases, alone and in packs.

use dunlin::tiles::*;
use dunlin::{Path, Status};
use fastrand::Rng;

use crate::support::*;

#[test]
fn basic_chase_corrects_each_axis() {
    let mut world = field(Moves::Eight);
    let id = add(&mut world, chase(Style::Basic, [5, 2]), [0, 0]);
    assert_eq!(play(&mut world, 6)[0], [[0, 0], [1, 1], [2, 2], [3, 2], [4, 2], [5, 2], [5, 2]]);
    assert_eq!(world.agent(id).unwrap().status(), Status::Arrived);
}

#[test]
fn line_chase_walks_the_line_in_every_octant() {
    for to in (0..441).map(|nth| [nth % 21, nth / 21]) {
        let mut world = field(Moves::Eight);
        add(&mut world, chase(Style::Line, to), [10, 10]);
        assert!(
            line([10, 10], to).eq(play(&mut world, apart([10, 10], to) as usize).remove(0)),
            "{to:?}"
        );

        let (mut world, moves) = (field(Moves::Four), (to[0] - 10).abs() + (to[1] - 10).abs());
        add(&mut world, chase(Style::Line, to), [10, 10]);
        let track = play(&mut world, moves as usize).remove(0);
        assert!(
            track.last() == Some(&to)
                && track.iter().all(|&at| line([10, 10], to).any(|on| apart(at, on) <= 1)),
            "{track:?}"
        );
    }
}

#[test]
fn every_style_follows_a_moving_target_and_reports_each_catch_once() {
    for style in [Style::Basic, Style::Line, Style::Path] {
        let mut world = field(Moves::Eight);
        let mouse = add(
            &mut world,
            [Behavior::follow_path(Path::once([[20.0, 0.0], [20.0, 20.0], [10.0, 20.0]]).unwrap())],
            [20, 0],
        );
        let cat = add(&mut world, chase(style, mouse), [0, 0]);
        let (mut catches, mut meetings, mut beside) = (0, 0, false);
        for _ in 0..45 {
            play(&mut world, 1);
            catches += world.events().filter(|event| matches!(*event, Event::Caught { agent, target, .. } if (agent, target) == (cat, mouse))).count();
            let [cat, mouse] = [cat, mouse].map(|id| world.agent(id).unwrap().position());
            meetings += usize::from(!beside && apart(cat, mouse) == 1);
            beside = apart(cat, mouse) == 1;
        }
        let [cat, mouse] = [cat, mouse].map(|id| world.agent(id).unwrap().position());
        assert!(
            apart(cat, mouse) == 1 && mouse == [10, 20] && catches == meetings,
            "{style:?}: {catches}"
        );
    }
}

#[test]
fn simple_chases_slide_along_a_wall_and_rest_when_trapped() {
    for (style, moves) in [Style::Basic, Style::Line]
        .into_iter()
        .flat_map(|style| ALL_MOVES.map(|moves| (style, moves)))
    {
        let mut world = TileWorld::new(drawn(
            &["...........", ".....##....", ".....##....", ".....##....", ".....##...."],
            moves,
        ));
        add(&mut world, chase(style, [10, 3]), [0, 3]);
        assert!(first_on(&play(&mut world, 22)[0], [10, 3]).is_some(), "{style:?} with {moves:?}");

        let mut world = TileWorld::new(drawn(&["...#."; 5], moves));
        add(&mut world, chase(style, [4, 2]), [0, 0]);
        assert_eq!(play(&mut world, 30)[0][20..], [[2, 2]; 11]);
    }
}

#[test]
fn no_squeezing_between_diagonal_walls_unless_corners_may_be_cut() {
    for (moves, wanted) in [(Moves::Eight, 6), (Moves::EightCuttingCorners, 1), (Moves::Four, 6)] {
        let mut world = TileWorld::new(drawn(&[".....", "..#..", ".#..."], moves));
        add(&mut world, chase(Style::Path, [1, 1]), [2, 2]);
        assert_eq!(first_on(&play(&mut world, 8)[0], [1, 1]), Some(wanted));
    }
}

#[test]
fn path_chase_takes_the_fewest_turns_or_says_that_there_is_no_way() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let map = random_map(random, ALL_MOVES[seed as usize % 3], 1 + (seed % 2) as u8 * 3);
        let (from, to) = (random_tile(random, &map), random_tile(random, &map));
        if map.cost(from) == 0 || from == to {
            continue;
        }
        // It steps onto a costly tile at once, and then waits.
        let wanted = cheapest(&map, from, 1.0)(to) - f64::from(map.cost(to)) + 1.0;
        let mut world = TileWorld::new(map);
        let id = add(&mut world, chase(Style::Path, to), from);
        let took = first_on(&play(&mut world, 500)[0], to);
        assert_eq!(took.map_or(f64::INFINITY, |turns| turns as f64), wanted, "seed {seed}");
        assert_eq!(
            world.agent(id).unwrap().status(),
            if took.is_some() { Status::Arrived } else { Status::Unreachable }
        );
    }
}

#[test]
fn a_pack_surrounds_its_prey_and_comes_to_rest() {
    for (moves, count, ring) in [
        (Moves::Eight, 8, 8),
        (Moves::Eight, 5, 5),
        (Moves::Four, 4, 4),
        (Moves::Eight, 60, 8),
        (Moves::Four, 30, 4),
    ] {
        let mut world = field(moves);
        let deer = add(&mut world, [], [15, 10]);
        let wolf = world.add_kind(Kind::new().with_behavior(Behavior::chase(Style::Path))).unwrap();
        for nth in 0..count {
            world.spawn(Spawn::at(wolf, [nth % 8, 10 + nth / 8]).with_goal(deer)).unwrap();
        }
        let tracks = play(&mut world, 90);
        assert_eq!(
            tracks.iter().filter(|track| is_move(world.map(), track[40], [15, 10])).count(),
            ring,
            "{count} with {moves:?}"
        );
        assert!(
            tracks.iter().all(|track| track[70..].iter().all(|&at| at == track[90])),
            "{count} with {moves:?} fidget"
        );
    }
}

#[test]
fn a_horde_takes_a_door_that_opens_and_goes_for_the_nearest_prey() {
    let mut world = TileWorld::new(drawn(&["......#......"; 9], Moves::Eight));
    let sheep = world.add_kind(Kind::new()).unwrap();
    let [near, _] = [[9, 0], [12, 8]].map(|tile| world.spawn(Spawn::at(sheep, tile)).unwrap());
    let wolf = add(&mut world, chase(Style::Path, sheep), [0, 8]);
    play(&mut world, 12);
    assert_eq!(world.agent(wolf).unwrap().status(), Status::Unreachable);
    world.set_cost([6, 1], 1).unwrap();
    assert_eq!(apart(play(&mut world, 14)[2][14], [9, 0]), 1);
    world.remove(near).unwrap();
    assert_eq!(apart(play(&mut world, 9)[1][9], [12, 8]), 1);
}

#[test]
fn having_no_way_is_reported_each_time_that_it_begins() {
    let mut world = TileWorld::new(drawn(&["........#."], Moves::Eight));
    let wolf = add(&mut world, chase(Style::Path, [9, 0]), [0, 0]);
    for (door, reports) in [(0, 1), (1, 0), (0, 1)] {
        world.set_cost([8, 0], door).unwrap();
        let mut events = Vec::new();
        for _ in 0..2 {
            world.step();
            events.extend(world.events());
        }
        assert_eq!(events.len(), reports);
        let is_due = |event: &Event| matches!(event, Event::Unreachable { .. });
        assert!(events.iter().all(|event| is_due(event) && event.agent() == wolf));
    }
}

#[test]
fn a_route_has_a_cost_even_through_walls() {
    for (style, tiles) in [(Style::Line, 5), (Style::Path, 7)] {
        let mut world = TileWorld::new(drawn(&[".#3..", "....."], Moves::Four));
        let wolf = add(&mut world, chase(style, [4, 0]), [0, 0]);
        let route = world.route(wolf).unwrap().unwrap();
        assert_eq!((route.cost(), route.tiles().count()), (6.0, tiles), "{route:?}");
    }
}
