//! Agents that navigate, in traces, events and pictures.

use std::collections::BTreeSet;

use crate::Folder;
use crate::any_angle::slab;
use crate::pictures::animation;
use crate::scenery::{GROUND, Picture};

const WALKER: &str = "kinds.a = { max_speed = 3, behaviors = [{ type = 'navigate' }] }";

struct Row {
    at: [f32; 2],
    speed: f32,
    status: String,
}

/// The trace of a 2D scene.
fn trace(scene: &str, options: &str) -> Vec<Row> {
    let text = Folder::with_scene(scene).succeed(&format!("run scene.toml --trace - {options}"));
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let [x, y, vx, vy] = [3, 4, 5, 6].map(|column| cells[column].parse::<f32>().unwrap());
        Row { at: [x, y], speed: vx.hypot(vy), status: cells[10].into() }
    };
    text.lines().skip(1).map(row).collect()
}

fn distance([x, y]: [f32; 2], to: [f32; 2]) -> f32 {
    (x - to[0]).hypot(y - to[1])
}

/// The trace of one walker beside a block from 0,0 to 6,3.
fn round_the_block(goal: [f32; 2]) -> Vec<Row> {
    let scene = format!(
        "{WALKER}
        obstacles = [{{ shape = 'box', min = [0, 0], max = [6, 3] }}]
        agents = [{{ kind = 'a', position = [2, -1], goal = {goal:?} }}]"
    );
    trace(&scene, "--ticks 330")
}

#[test]
fn a_walker_rounds_corners_clear_of_them_and_comes_to_rest() {
    let rows = round_the_block([1.0, 4.0]);
    let gap = |at: [f32; 2]| distance(at, [at[0].clamp(0.0, 6.0), at[1].clamp(0.0, 3.0)]);
    assert!(rows.iter().all(|row| gap(row.at) > 0.49));
    let last = rows.last().unwrap();
    assert_eq!((&*last.status, last.speed), ("arrived", 0.0));
    assert!(distance(last.at, [1.0, 4.0]) < 0.1);
    let statuses: BTreeSet<_> = rows.iter().map(|row| &*row.status).collect();
    assert_eq!(Vec::from_iter(statuses), ["arrived", "moving", "planning"]);
}

#[test]
fn a_goal_in_a_wall_moves_to_the_nearest_place_to_stand() {
    let last = round_the_block([5.9, 1.5]).pop().unwrap();
    assert!(last.status == "arrived" && distance(last.at, [6.5, 1.5]) < 0.1, "{:?}", last.at);
}

#[test]
fn each_size_takes_the_door_that_it_fits() {
    for (radius, door) in [(0.6, 0.0..2.0), (1.5, 6.0..10.0)] {
        let scene = format!(
            "world = {{ layout = ['.....', '..#..', '..#..', '.....', '.....'], tile_size = 2 }}
            kinds.a = {{ radius = {radius}, behaviors = [{{ type = 'navigate' }}] }}
            agents = [{{ kind = 'a', position = [2, 2], goal = [8, 2] }}]"
        );
        let rows = trace(&scene, "--ticks 480");
        assert!(door.contains(&rows.iter().find(|row| row.at[0] > 5.0).unwrap().at[1]));
        assert_eq!(rows.last().unwrap().status, "arrived");
    }
}

#[test]
fn a_crowd_finds_its_moving_target_behind_a_wall() {
    let scene = "tick_rate = 20
        world = { layout = ['..#A.B', '..#...', '..#...', '......'], tile_size = 4 }
        kinds.prey = { max_speed = 1, behaviors = [{ type = 'follow_path', points = ['A', 'B'], mode = 'ping_pong' }] }
        kinds.a = { max_speed = 3, behaviors = [{ type = 'navigate', target = 'prey' }] }
        agents = [{ kind = 'prey', position = 'A' }, { kind = 'a', count = 300, area = { min = [0, 0], max = [8, 12] } }]";
    let last = trace(scene, "--ticks 400 --every 400").split_off(301);
    assert!(last.iter().all(|row| distance(row.at, last[0].at) < 2.0));
}

#[test]
fn the_log_tells_of_departures_links_dead_ends_and_snags() {
    let scene = format!(
        "{WALKER}
        world = {{ layout = ['A..#..B#C'], tile_size = 2 }}
        links = [{{ from = [1, 1], to = [1, 1], closed_to = 'a' }}, {{ from = [5, 1], to = [9, 1] }}]
        kinds.torn.behaviors = [{{ type = 'navigate' }}, {{ type = 'arrive', target = 'A', priority = 1, weight = 50 }}]
        agents = [
          {{ kind = 'a', position = 'A', goal = 'B' }},
          {{ kind = 'a', position = [9, 1], goal = 'C' }},
          {{ kind = 'torn', position = 'A', goal = [5, 1] }},
        ]"
    );
    let log = Folder::with_scene(&scene).succeed("run scene.toml --events -");
    for row in ["departed,0,", "link,0,1,,,9.0,1.0", "arrived,0,", "unreachable,1,", "stuck,2,"] {
        assert!(log.contains(row), "{row}: {log}");
    }
    let statuses: BTreeSet<_> =
        trace(&scene, "--every 5").into_iter().map(|row| row.status).collect();
    assert!(["crossing", "unreachable", "stuck"].iter().all(|&status| statuses.contains(status)));
}

#[test]
fn the_built_in_scenes_tell_their_stories() {
    let folder = Folder::with_scene("");
    let count = |log: &str, event: &str| log.matches(&format!(",{event},")).count();
    let maze = folder.succeed("run maze --ticks 1800 --events -");
    assert_eq!(["link", "arrived", "stuck"].map(|event| count(&maze, event)), [1, 3, 0], "{maze}");

    assert_eq!(count(&folder.succeed("run building --events -"), "link"), 3);
    let trace = folder.succeed("run building --ticks 900 --every 900 --trace -");
    for row in trace.lines().filter(|row| row.starts_with("900,")) {
        let height = if row.contains("porter") { "5.0" } else { "0.0" };
        assert_eq!(row.split(',').nth(4), Some(height), "{row}");
    }
}

#[test]
fn areas_and_links_are_drawn() {
    let picture = Picture::of(
        "world.size = [100, 100]
        kinds.a = {}
        areas = [
          { shape = 'circle', center = [20, 20], radius = 8, cost = 9 },
          { shape = 'box', min = [40, 10], max = [60, 30], closed_to = 'a' },
          { shape = 'polygon', points = [[70, 10], [95, 10], [80, 40]], cost = 0.3 },
        ]
        links = [{ from = [20, 80], to = [80, 80] }]",
    );
    let [costly, closed, cheap] = [0.2, 0.5, 0.8].map(|x| picture.at([x, 0.2]));
    assert!(costly[1] > costly[2] && closed[0] > closed[1] && cheap[2] > GROUND[2]);
    assert!(picture.count(|[red, green, blue]| red > 150 && green < 140 && blue > 200) > 500);
}

#[test]
fn a_door_is_drawn_as_it_is_in_each_frame() {
    let scene = "duration = 1
        world.size = [10, 10]
        obstacles = [{ shape = 'box', min = [4, 4], max = [6, 6], shut = [0.4, 0.7] }]";
    let middle = |ticks| Picture::with(&format!("--ticks {ticks}"), scene).at([0.5, 0.5]);
    assert!(middle(10) == GROUND && middle(30)[0] > 100);

    let folder = Folder::with_scene(scene);
    folder.succeed("run scene.toml --gif out.gif");
    let (frames, _) = animation(&folder);
    let mut shades: Vec<_> = frames.iter().map(|frame| frame.buffer[800 * 400 + 400]).collect();
    shades.dedup();
    assert!(shades.len() == 3 && shades[0] == shades[2], "{shades:?}");
}

#[test]
fn a_route_is_drawn_only_with_debug() {
    let scene = format!(
        "{WALKER}
        world = {{ layout = ['A#B', '...'], tile_size = 20 }}
        agents = [{{ kind = 'a', position = 'A', goal = 'B' }}]"
    );
    let yellow = |options| {
        Picture::with(options, &scene)
            .count(|[red, green, blue]| red > 120 && green > 120 && blue < 60)
    };
    assert!(yellow("--ticks 9") == 0 && yellow("--ticks 9 --debug") > 1000);
}

#[test]
fn an_agent_under_a_floor_shows_through_it_faintly() {
    let floor = |y| slab([[0.0, y, 0.0], [0.0, y, 20.0], [20.0, y, 20.0], [20.0, y, 0.0]]);
    let reddest = |height: f32| {
        let picture = Picture::of(&format!(
            "world = {{ space = '3d', layout = '''{}''' }}
            kinds.a.color = 'red'
            agents = [{{ kind = 'a', position = [8, {height}, 6] }}]",
            floor(0.0) + &floor(4.0)
        ));
        [100, 250].map(|least| picture.count(|[red, green, _]| red > least && green < 30) > 50)
    };
    assert_eq!([reddest(0.0), reddest(4.0)], [[true, false], [true, true]]);
}
