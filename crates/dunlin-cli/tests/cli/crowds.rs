//! Avoidance and orders, and the built-in scenes that show them.

use crate::Folder;

struct Row {
    kind: String,
    at: [f32; 2],
    status: String,
}

/// The agents of a 2D scene after this many seconds at 60 ticks a second.
fn after(scene: &str, seconds: u32) -> Vec<Row> {
    let ticks = seconds * 60;
    let trace = Folder::with_scene("")
        .succeed(&format!("run {scene} --ticks {ticks} --every {ticks} --trace -"));
    let read = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let at = [3, 4].map(|column| cells[column].parse().unwrap());
        Row { kind: cells[2].into(), at, status: cells[10].into() }
    };
    let rows: Vec<_> =
        trace.lines().filter(|line| line.starts_with(&format!("{ticks},"))).map(read).collect();
    assert!(!rows.is_empty());
    rows
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn closest(rows: &[Row]) -> f32 {
    let pairs = (0..rows.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| distance(rows[a].at, rows[b].at)).fold(f32::MAX, f32::min)
}

#[test]
fn the_circle_is_crossed_without_overlap() {
    assert!(closest(&after("circle", 12)) > 0.95);
    assert!(after("circle", 50).iter().all(|row| row.status == "arrived"));
}

#[test]
fn both_streams_get_through_the_corridor() {
    for Row { kind, at: [x, _], .. } in after("corridor", 60) {
        assert!(if kind == "eastbound" { x > 34.0 } else { x < 14.0 }, "{kind} at {x}");
    }
}

#[test]
fn everybody_leaves_the_building() {
    assert!(closest(&after("evacuation", 10)) > 0.36);
    assert_eq!(after("evacuation", 100).iter().filter(|row| row.at[0] < 15.5).count(), 0);
}

#[test]
fn the_armies_end_in_their_last_formations() {
    let rows = after("armies", 50);
    for Row { kind, at, status } in &rows {
        let in_place = match kind.as_str() {
            "pikeman" => (at[0] - 76.0).abs() < 0.5,
            "archer" => (distance(*at, [62.0, 38.5]) - 2.9).abs() < 0.5,
            _ => distance(*at, [60.0, 18.0]) < 5.0,
        };
        assert!(in_place && status == "arrived", "{kind} is {status} at {at:?}");
    }
}

#[test]
fn the_horde_keeps_its_bodies_apart() {
    assert!(closest(&after("horde", 10)) > 0.35);
}

#[test]
fn check_finds_a_mistake_in_an_order() {
    let scene = "kinds.a = {}
agents = [{ kind = 'a', position = [0, 0] }]
orders = [{ members = 'a', goal = [5, 0], time = 60 }]";
    let (_, stderr) = Folder::with_scene(scene).call("check scene.toml", 2);
    assert!(stderr.contains("scene.toml:3:23") && stderr.contains("navigate"), "{stderr}");
}
