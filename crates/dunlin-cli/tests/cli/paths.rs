//! `dunlin path`.

use std::f64::consts::SQRT_2;
use std::fmt::Write;

use serde_json::{Value, json};

use crate::Folder;

const CAVE: [&str; 6] =
    ["....@....@.", ".@@.@.T..@.", ".@..G.T..@@", ".@.@@.TT...", "...@.......", ".W...@..@.."];

fn folder() -> Folder {
    let folder = Folder::with_scene("");
    folder.write("cave.map", &format!("type octile\nheight 6\nwidth 11\nmap\n{}", CAVE.join("\n")));
    folder.write("room.txt", ".#.\n...\n");
    folder
}

fn is_floor([x, y]: [i64; 2]) -> bool {
    let tile = CAVE.get(y as usize).and_then(|row| row.as_bytes().get(x as usize));
    tile.is_some_and(|tile| b".G".contains(tile))
}

fn can_step([x, y]: [i64; 2], [right, down]: [i64; 2]) -> bool {
    [[x + right, y + down], [x + right, y], [x, y + down]].into_iter().all(is_floor)
}

/// The lengths from `start` to every tile, by trying all moves until nothing can improve.
fn lengths_from(start: [i64; 2]) -> [[f64; 11]; 6] {
    let mut lengths = [[f64::INFINITY; 11]; 6];
    lengths[start[1] as usize][start[0] as usize] = 0.0;
    for [x, y] in (0..66 * 66).map(|nth| [nth % 11, nth / 11 % 6]).filter(|&tile| is_floor(tile)) {
        for step in
            (0..9).map(|nth| [nth % 3 - 1, nth / 3 - 1]).filter(|&step| can_step([x, y], step))
        {
            let length = lengths[y as usize][x as usize] + (step[0] as f64).hypot(step[1] as f64);
            let known = &mut lengths[(y + step[1]) as usize][(x + step[0]) as usize];
            *known = known.min(length);
        }
    }
    lengths
}

#[test]
fn every_query_of_a_scenario_gets_a_shortest_legal_way() {
    let (folder, mut scenario, mut wanted) = (folder(), String::from("version 1\n"), Vec::new());
    let floor = || (0..66).map(|nth| [nth % 11, nth / 11]).filter(|&tile| is_floor(tile));
    for from in floor() {
        let lengths = lengths_from(from);
        for to in floor().filter(|&[x, y]| lengths[y as usize][x as usize].is_finite()) {
            let ([x0, y0], [x1, y1], length) = (from, to, lengths[to[1] as usize][to[0] as usize]);
            writeln!(scenario, "0\tcave.map\t11\t6\t{x0}\t{y0}\t{x1}\t{y1}\t{length:.2}").unwrap();
            wanted.push((from, to, length));
        }
    }
    folder.write("cave.scen", &scenario);
    let answers = folder.succeed("path cave.map --scen cave.scen --json");
    assert_eq!(answers.lines().count(), wanted.len());
    for (line, (from, to, length)) in answers.lines().zip(wanted) {
        let answer: Value = serde_json::from_str(line).unwrap();
        let points: Vec<[i64; 2]> = serde_json::from_value(answer["points"].clone()).unwrap();
        let (mut at, mut walked) = (from, 0.0);
        for &corner in &points {
            while at != corner {
                let step = [0, 1].map(|axis| (corner[axis] - at[axis]).signum());
                assert!(can_step(at, step), "{line}");
                at = [at[0] + step[0], at[1] + step[1]];
                walked += if step.contains(&0) { 1.0 } else { SQRT_2 };
            }
        }
        assert_eq!((points[0], at), (from, to));
        assert!(
            (walked - length).abs() + (answer["length"].as_f64().unwrap() - length).abs() < 1e-9,
            "{line}"
        );
    }
}

#[test]
fn no_way_is_an_answer() {
    let answer: Value =
        serde_json::from_str(&folder().succeed("path cave.map --from 0,0 --to 10,0 --json"))
            .unwrap();
    assert_eq!(answer, json!({ "from": [0, 0], "to": [10, 0], "length": null, "points": [] }));
    let (stdout, stderr) = folder().call("path room.txt --from 0,0 --to 1,0", 0);
    assert_eq!((&*stdout, &*stderr), ("0,0 to 1,0: no way\n", "warning: --to 1,0 is a wall\n"));
}

#[test]
fn plain_output_gives_the_length_and_the_corners() {
    let said = folder().succeed("path room.txt --from 0,0 --to [2,0]");
    assert_eq!(said, "0,0 to 2,0: length 4.000 in 4 moves\n0,0 -> 0,1 -> 2,1 -> 2,0\n");
}

#[test]
fn moves_walls_and_costs_change_the_way() {
    let folder = folder();
    folder.write("mud.txt", ".5.");
    for (args, length) in [
        ("room.txt --to 2,0 --moves eight_cutting_corners", "2.828"),
        ("room.txt --to 2,0 --walls x", "2.000"),
        ("room.txt --to 1,1 --walls x --moves 4", "2.000"),
        ("mud.txt --to 2,0", "6.000"),
    ] {
        let (stdout, _) = folder.call(&format!("path --from 0,0 {args}"), 0);
        assert!(stdout.contains(&format!("length {length}")), "{args}: {stdout}");
    }
}

#[test]
fn a_length_that_differs_from_the_scenarios_is_pointed_out() {
    let folder = folder();
    folder.write("a.scen", "0 room 3 2 0 0 2 0 2.83\n0 room 3 2 0 0 0 1 1");
    let (stdout, stderr) = folder.call("path room.txt --scen a.scen", 0);
    assert_eq!(
        stdout,
        "0,0 to 2,0: length 4.000 in 4 moves (the file says 2.83)\n0,0 to 0,1: length 1.000 in 1 move\n"
    );
    assert!(stderr.contains("1 of 2 ways"), "{stderr}");
    assert!(!folder.succeed("path room.txt --scen a.scen --moves four").contains("says"));
}

#[test]
fn bad_queries_are_refused_before_any_answer() {
    let folder = folder();
    folder.write("far.scen", "0 room 3 2 0 0 2 0 4\n0 room 3 2 0 0 2 2 4");
    folder.write("cut.scen", "version 1\n0 room 3 2 0 0");
    for (args, words) in [
        ("room.txt", "--from"),
        ("room.txt --from 0,0", "--to"),
        ("room.txt --from 0.5,0 --to 1,1", "two whole numbers"),
        ("room.txt --from 0,0,0 --to 1,1", "two whole numbers"),
        (
            "room.txt --from -1,0 --to 1,1",
            "--from -1,0 is outside room.txt, whose tiles go from 0,0 to 2,1",
        ),
        ("room.txt --from 0,0 --to 1,1 --moves six", "four"),
        ("room.txt --from 0,0 --scen far.scen", "cannot be used with"),
        ("room.txt --scen far.scen", "far.scen: query 2: the goal 2,2 is outside"),
        ("cave.map --scen far.scen", "a map of 3 by 2 tiles, but cave.map has 11 by 6"),
        ("room.txt --scen cut.scen", "cut.scen:2:1"),
        ("room.txt --scen gone.scen", "gone.scen: cannot be read"),
    ] {
        let (stdout, stderr) = folder.call(&format!("path {args}"), 2);
        assert!(stdout.is_empty() && stderr.contains(words), "{args}: {stderr}");
    }
}
