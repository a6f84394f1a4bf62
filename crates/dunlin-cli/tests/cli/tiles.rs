//! Chasing, evading, patrolling and flocking on tiles, from the scene file to the trace.

use std::collections::BTreeSet;

use crate::Folder;
use crate::reports::rows;

type Tile = [i32; 2];

const FIELD: &[&str] = &["................."; 17];

/// Everybody's tile in each turn. No agent may jump, touch a wall or share a tile.
fn play(layout: &[&str], cast: &str, turns: usize) -> Vec<Vec<Tile>> {
    let world = format!("world = {{ space = 'tiles', layout = {layout:?} }}\nduration = {turns}");
    let trace = Folder::with_scene(&format!("{world}\n{cast}")).succeed("run scene.toml --trace -");
    let mut states = vec![Vec::<Tile>::new(); turns + 1];
    for row in rows(trace.as_bytes()) {
        states[row[0].parse::<usize>().unwrap()]
            .push([3, 4].map(|cell| row[cell].parse().unwrap()));
    }
    for pair in states.windows(2) {
        assert_eq!(BTreeSet::from_iter(&pair[1]).len(), pair[0].len(), "{pair:?}");
        for (&from, &to) in pair[0].iter().zip(&pair[1]) {
            let is_floor = |[x, y]: Tile| layout[y as usize].as_bytes()[x as usize] != b'#';
            let swept = [to, [from[0], to[1]], [to[0], from[1]]];
            assert!(apart(from, to) <= 1 && swept.into_iter().all(is_floor), "{from:?} {to:?}");
        }
    }
    states
}

/// The tiles of a lone agent with one behavior.
fn walk(layout: &[&str], start: Tile, behavior: &str, turns: usize) -> Vec<Tile> {
    let agents = format!("agents = [{{ kind = 'a', position = {start:?} }}]");
    play(layout, &format!("kinds.a.behaviors = [{{ {behavior} }}]\n{agents}"), turns).concat()
}

fn apart(one: Tile, other: Tile) -> i32 {
    (one[0] - other[0]).abs().max((one[1] - other[1]).abs())
}

#[test]
fn the_basic_chase_goes_diagonally_then_straight_and_stays() {
    let track = walk(FIELD, [7, 1], "type = 'chase', style = 'basic', target = [5, 5]", 5);
    assert_eq!(track, [[7, 1], [6, 2], [5, 3], [5, 4], [5, 5], [5, 5]]);
}

#[test]
fn the_line_chase_stays_within_half_a_tile_of_the_line_in_every_octant() {
    for mut offset in [[7, 0], [7, 2], [7, 7], [3, 7]] {
        for _ in 0..4 {
            offset = [-offset[1], offset[0]];
            let target = offset.map(|part| 8 + part);
            let chase = format!("type = 'chase', style = 'line', target = {target:?}");
            for (turn, tile) in (0..).zip(walk(FIELD, [8, 8], &chase, 7)) {
                let sevenths = |axis: usize| ((tile[axis] - 8) * 7 - offset[axis] * turn).abs();
                assert!(sevenths(0).max(sevenths(1)) <= 3, "{tile:?} toward {target:?}");
            }
        }
    }
}

#[test]
fn the_line_chase_follows_a_moving_target_to_its_side() {
    let cast = "kinds.cat.behaviors = [{ type = 'chase', style = 'line', target = 'rat' }]
        kinds.rat.behaviors = [{ type = 'follow_path', points = [[16, 2], [3, 2]] }]
        agents = [{ kind = 'cat', position = [0, 16] }, { kind = 'rat', position = [16, 16] }]";
    let end = play(FIELD, cast, 50).pop().unwrap();
    assert_eq!((apart(end[0], end[1]), end[1]), (1, [3, 2]));
}

#[test]
fn the_path_chase_does_not_squeeze_between_diagonal_walls() {
    let track =
        walk(&["....", ".#..", "..#.", "...."], [1, 2], "type = 'chase', target = [2, 1]", 9);
    assert_eq!(track.iter().position(|&tile| tile == [2, 1]), Some(6));
}

#[test]
fn a_patrol_repeats_on_time() {
    let patrol = "type = 'follow_path', points = [[1, 1], [6, 1], [6, 6]], mode = 'loop'";
    let corners: Vec<_> = walk(FIELD, [1, 1], patrol, 40).into_iter().step_by(5).collect();
    assert_eq!(corners, [[1, 1], [6, 1], [6, 6]].repeat(3));
}

#[test]
fn a_patrol_takes_every_branch_of_a_fork() {
    let patrol =
        "type = 'follow_path', points = ['F', 'A', 'B', 'C'], roads = [[0, 1], [0, 2], [0, 3]]";
    let track = walk(&["A..F..B", "###.###", "###C###"], [3, 0], patrol, 100);
    assert!([[0, 0], [6, 0], [3, 2]].iter().all(|end| track.contains(end)), "{track:?}");
}

#[test]
fn a_pack_in_single_file_surrounds_its_prey() {
    let cast = "kinds = { elk = {}, wolf.behaviors = [{ type = 'chase', target = 'elk' }] }
        agents = [
          { kind = 'elk', position = [8, 13] },
          { kind = 'wolf', count = 8, area = { min = [8, 0], max = [8, 7] } },
        ]";
    let end = play(FIELD, cast, 40).pop().unwrap();
    assert_eq!(end.iter().filter(|&&wolf| apart(wolf, [8, 13]) == 1).count(), 8, "{end:?}");
}

#[test]
fn the_path_evade_runs_round_a_loop_and_not_into_the_dead_end() {
    let layout =
        ["........######", ".######.######", "F######H......", ".######.######", "........######"];
    let cast = "kinds.fox.behaviors = [{ type = 'chase', target = 'hen' }]
        kinds.hen.behaviors = [{ type = 'evade', style = 'path', target = 'fox' }]
        agents = [{ kind = 'fox', position = 'F' }, { kind = 'hen', position = 'H' }]";
    let states = play(&layout, cast, 80);
    assert!(states.iter().all(|state| apart(state[0], state[1]) > 1), "{states:?}");
    assert!(states.windows(2).filter(|pair| pair[0][0] != pair[1][0]).count() > 70);
}

#[test]
fn a_scattered_flock_gathers() {
    let cast = "seed = 1
        agents = [{ kind = 'a', count = 10 }]
        kinds.a.view.range = 25
        kinds.a.behaviors = [{ type = 'cohesion' }, { type = 'separation', radius = 1.5 }]";
    let widest = |tiles: &[Tile]| {
        tiles
            .iter()
            .flat_map(|&one| tiles.iter().map(move |&other| apart(one, other)))
            .max()
            .unwrap()
    };
    let states = play(FIELD, cast, 30);
    assert!(widest(&states[0]) > 10 && widest(&states[30]) <= 6, "{:?}", states[30]);
}
