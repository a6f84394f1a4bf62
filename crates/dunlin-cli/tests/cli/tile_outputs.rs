//! What `run` and `check` write for tile scenes.

use crate::Folder;
use crate::pictures::animation;
use crate::scenery::{GROUND, OBSTACLE, Picture};

const HUNT: &str = "world = { space = 'tiles', layout = ['A...', '....', '...B'] }
    duration = 3
    kinds = { cat.behaviors = [{ type = 'chase', style = 'basic', target = 'rat' }], rat = {} }
    agents = [{ kind = 'cat', name = 'tom', position = 'A' }, { kind = 'rat', position = 'B' }]";

#[test]
fn the_trace_has_whole_tiles_the_last_move_and_a_unit_heading() {
    let trace = Folder::with_scene(HUNT).succeed("run scene.toml --trace -");
    let lines: Vec<_> = trace.lines().filter(|line| !line.contains("rat")).collect();
    assert_eq!(lines[0], "tick,agent,kind,x,y,vx,vy,hx,hy,awareness,status");
    assert_eq!(lines[1], "0,tom,cat,0,0,0,0,1,0,idle,moving");
    assert_eq!(lines[2], "1,tom,cat,1,1,1,1,0.70710677,0.70710677,idle,moving");
    assert_eq!(lines[4], "3,tom,cat,2,2,0,0,0.70710677,0.70710677,idle,moving");
}

#[test]
fn catches_waypoints_and_arrivals_are_logged() {
    let log = Folder::with_scene(HUNT).succeed("run scene.toml --events -");
    assert_eq!(log, "tick,event,agent,index,other,time,x,y\n2,caught,tom,,1,,2,2\n");
    let errand = HUNT
        .replace("'chase', style = 'basic', target = 'rat'", "'follow_path', points = [[2, 0]]");
    let log = Folder::with_scene(&errand).succeed("run scene.toml --events -");
    assert!(log.ends_with("y\n2,waypoint,tom,0,,,,\n2,arrived,tom,,,,,\n"), "{log}");
}

#[test]
fn the_summary_tells_what_really_ran() {
    let folder = Folder::with_scene(HUNT);
    assert_eq!(
        folder.succeed("check scene.toml"),
        "scene.toml: ok (tiles, 2 agents of 2 kinds, 3 ticks)\n"
    );
    let summary = folder.summary("scene.toml --threads 2 --seed 9");
    assert_eq!(
        [&summary["agents"], &summary["ticks"], &summary["seed"], &summary["threads"]],
        [2, 3, 9, 1]
    );
    assert_eq!(summary["simd"], "scalar");
    assert_ne!(summary["checksum"], folder.summary("scene.toml --seed 9 --ticks 2")["checksum"]);
}

#[test]
fn walls_costs_agents_and_trails_are_drawn_on_their_tiles() {
    let picture = Picture::of(
        "world = { space = 'tiles', layout = ['#.29', 'A..B', '....', '....'] }
        duration = 3
        kinds.a = { color = 'red', behaviors = [{ type = 'chase' }] }
        agents = [{ kind = 'a', position = 'A', goal = 'B' }]",
    );
    let tile =
        |x: u8, y: u8| picture.at([x, y].map(|at| 0.015 + 0.97 * (f32::from(at) + 0.5) / 4.0));
    assert_eq!([tile(0, 0), tile(1, 0), tile(3, 1)], [OBSTACLE, GROUND, [255, 0, 0]]);
    assert!(GROUND[1] < tile(2, 0)[1] && tile(2, 0)[1] < tile(3, 0)[1]);
    assert!(tile(1, 1)[0] > 2 * GROUND[0] && tile(1, 2) == GROUND);
}

#[test]
fn maps_of_any_shape_are_drawn() {
    for size in [[1, 1], [16384, 1], [1, 16384], [2500, 2500]] {
        let picture = Picture::of(&format!(
            "world = {{ space = 'tiles', size = {size:?} }}
            kinds.a.color = 'red'
            agents = [{{ kind = 'a' }}]"
        ));
        assert!(picture.count(|pixel| pixel == [255, 0, 0]) > 0, "{size:?}");
    }
}

#[test]
fn a_gif_has_a_frame_for_every_turn_at_any_tick_rate() {
    for (rate, wanted) in [("", 0.375), ("tick_rate = 2", 1.5), ("tick_rate = 600", 0.125)] {
        let folder = Folder::with_scene(&format!("{rate}\n{HUNT}"));
        folder.succeed("run scene.toml --gif out.gif");
        let (frames, seconds) = animation(&folder);
        assert_eq!(frames.len(), 4);
        assert!((seconds - wanted).abs() < 0.01, "{seconds} s with {rate}");
    }
}

#[test]
fn debug_says_that_it_adds_nothing_without_a_watch() {
    let (_, stderr) = Folder::with_scene(HUNT).call("run scene.toml --png a.png --debug", 0);
    assert!(stderr.contains("--debug adds nothing on tiles"), "{stderr}");
}

#[test]
fn having_no_way_is_logged() {
    let scene = "world = { space = 'tiles', layout = ['..#.'] }
        kinds.cat.behaviors = [{ type = 'chase', target = [3, 0] }]
        agents = [{ kind = 'cat', name = 'tom', position = [0, 0] }]";
    let log = Folder::with_scene(scene).succeed("run scene.toml --events -");
    assert!(log.ends_with("y\n1,unreachable,tom,,,,,\n"), "{log}");
}
