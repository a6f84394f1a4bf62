//! The three ways of running.

use dunlin::tiles::*;

use crate::support::*;

/// The least distance between a hare and a fox that chases it for 100 turns.
fn hunt(rows: &[&str], hare: Tile, fox: Tile) -> i32 {
    let mut world = TileWorld::new(drawn(rows, Moves::Eight));
    let hare = add(&mut world, [Behavior::evade(Style::Path)], hare);
    let fox = add(&mut world, chase(Style::Path, hare), fox);
    world.set_goal(hare, fox).unwrap();
    let tracks = play(&mut world, 100);
    tracks[0].iter().zip(&tracks[1]).map(|(&one, &other)| apart(one, other)).min().unwrap()
}

#[test]
fn smart_prey_keeps_out_of_dead_ends_of_any_length_and_width() {
    for (length, width) in [(7, 1), (60, 1), (40, 3)] {
        let rows: Vec<String> = (0..5)
            .map(|y: i32| {
                format!(
                    "{}{}",
                    if y % 4 == 0 { "........." } else { ".#######." },
                    if (y - 2).abs() * 2 < width { "." } else { "#" }.repeat(length)
                )
            })
            .collect();
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        for (hare, fox) in [([8, 2], [0, 2]), ([8, 0], [4, 0]), ([10, 2], [0, 2])] {
            assert!(hunt(&rows, hare, fox) >= 2, "{length} by {width}, from {hare:?}");
        }
    }
}

#[test]
fn smart_prey_runs_past_a_threat_to_open_ground_and_simple_prey_ends_in_the_corner() {
    let rows = [
        ".......#######################",
        ".......#######################",
        "..............................",
        ".......#######################",
        ".......#######################",
    ];
    for (style, ends) in [(Style::Basic, [0, 0]), (Style::Line, [0, 0]), (Style::Path, [29, 2])] {
        let mut world = TileWorld::new(drawn(&rows, Moves::Eight));
        add(&mut world, [Behavior::evade(style).with_target([3, 2])], [2, 1]);
        let track = play(&mut world, 40).remove(0);
        assert_eq!(track[40], ends, "{style:?}");
        assert!(!track.contains(&[3, 2]));
    }
    let step = path_evade(&drawn(&rows, Moves::Eight), [1, 0], [[3, 2]]);
    assert_eq!(step, Ok(Some([2, 0])));
}

#[test]
fn simple_prey_runs_by_axis_or_by_line_until_it_is_safe() {
    for (style, wanted) in
        [(Style::Basic, [[7, 7], [8, 8], [9, 9]]), (Style::Line, [[7, 6], [8, 7], [9, 7]])]
    {
        let mut world = field(Moves::Eight);
        add(&mut world, [Behavior::evade(style).with_target([3, 5]).with_radius(6.0)], [6, 6]);
        let track = play(&mut world, 6).remove(0);
        assert_eq!((&track[1..4], track[6]), (&wanted[..], wanted[2]));
    }
}

#[test]
fn a_course_evades_without_a_world() {
    let field = grid([21, 21], Moves::Eight, |_| 1);
    let [mut by_axis, mut by_line] = [Course::new(); 2];
    let mut prey = [[6, 6]; 2];
    for _ in 0..3 {
        prey[0] = by_axis.basic_evade(&field, prey[0], [3, 5]).unwrap().unwrap();
        prey[1] = by_line.line_evade(&field, prey[1], [3, 5]).unwrap().unwrap();
    }
    assert_eq!(prey, [[9, 9], [9, 7]]);
    assert_eq!(Course::new().basic_evade(&field, [20, 20], [18, 18]), Ok(None));
}
