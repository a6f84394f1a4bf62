//! What agents notice and do about it, as the trace and the events tell.

use std::collections::BTreeSet;

use crate::Folder;
use crate::reports::rows;

struct Moment {
    position: [f32; 2],
    awareness: String,
}

/// The trace of the first `N` agents of a 2D or tile scene.
fn tracks<const N: usize>(scene: &str) -> [Vec<Moment>; N] {
    let trace = rows(Folder::with_scene(scene).succeed("run scene.toml --trace -").as_bytes());
    let moment = |row: &Vec<String>| Moment {
        position: [3, 4].map(|column| row[column].parse().unwrap()),
        awareness: row[9].clone(),
    };
    std::array::from_fn(|agent| {
        trace.iter().filter(|row| row[1] == agent.to_string()).map(moment).collect()
    })
}

fn states(track: &[Moment]) -> Vec<&str> {
    let mut states: Vec<_> = track.iter().map(|moment| moment.awareness.as_str()).collect();
    states.dedup();
    states
}

/// The names of the events that happened to one agent, but for those of its way.
fn story(log: &str, agent: &str) -> String {
    let events = rows(log.as_bytes()).into_iter().filter(|row| row[2] == agent);
    let names = events.map(|row| row[1].clone());
    names
        .filter(|name| !["waypoint", "arrived", "departed"].contains(&&**name))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_cone_and_what_stands_in_it_decide_who_is_seen() {
    for (place, blocks, wanted) in [
        ([0.0, 0.8], "all", "alert"),
        ([4.0, 8.0], "all", "alert"),
        ([6.0, 7.0], "all", "idle"),
        ([0.0, -2.0], "all", "idle"),
        ([0.0, 10.5], "all", "idle"),
        ([-3.0, 8.0], "all", "idle"),
        ([-3.0, 8.0], "sight", "idle"),
        ([-3.0, 8.0], "movement", "alert"),
    ] {
        let [guard] = tracks(&format!(
            "duration = 0.1
            obstacles = [{{ shape = 'box', min = [-2.5, 4], max = [-1, 5], blocks = '{blocks}' }}]
            kinds.guard = {{ view = {{ range = 10, angle = 60 }}, watch.for = 'spy' }}
            kinds.spy.radius = 0.1
            agents = [
              {{ kind = 'guard', position = [0, 0], heading = [0, 1] }},
              {{ kind = 'spy', position = {place:?} }},
            ]"
        ));
        assert_eq!(guard.last().unwrap().awareness, wanted, "{place:?} with {blocks} blocked");
    }
}

#[test]
fn a_guard_searches_where_it_last_saw_the_spy_and_then_goes_home() {
    let [guard] = tracks(
        "duration = 20
        agents = [{ kind = 'guard', position = [0, 0] }, { kind = 'spy', position = [0, 4] }]
        [kinds.spy]
        max_speed = 15
        behaviors = [{ type = 'follow_path', points = [[0, 16], [-50, 16]] }]
        [kinds.guard]
        view.range = 8
        watch = { for = 'spy', memory = 6 }
        behaviors = [
          { type = 'arrive', target = 'noticed', when = ['alert', 'searching'] },
          { type = 'arrive', target = [0, 0], when = 'idle' },
        ]",
    );
    assert_eq!(states(&guard), ["idle", "alert", "searching", "idle"]);
    assert!(guard.iter().all(|moment| moment.position[0].abs() < 0.1), "it followed unseen");
    assert!(guard.iter().any(|moment| moment.position[1] > 8.0));
    assert!(guard.last().unwrap().position[1].abs() < 0.1);
}

#[test]
fn prey_stands_until_the_hunter_comes_into_view() {
    for (key, target) in [("for", "noticed"), ("fear", "feared")] {
        let [hare] = tracks(&format!(
            "duration = 5
            kinds.fox.max_speed = 3
            agents = [
              {{ kind = 'hare', position = [0, 0] }},
              {{ kind = 'fox', position = [15.5, 0], velocity = [-3, 0] }},
            ]
            [kinds.hare]
            view.range = 6
            watch.{key} = 'fox'
            behaviors = [{{ type = 'flee', target = '{target}', when = 'alert' }}]"
        ));
        // The fox's nose is in range after 3 seconds.
        let bolts = hare.iter().position(|moment| moment.position[0] < 0.0).unwrap();
        assert!(bolts.abs_diff(180) <= 3, "at tick {bolts}");
    }
}

#[test]
fn two_on_tiles_see_each_other_or_neither_does() {
    let mut outcomes = BTreeSet::new();
    for (x, y) in (0..5).flat_map(|y| [5, 6, 7, 8].map(|x| (x, y))) {
        for start in [[0, 0], [1, 4]] {
            let [one, other] = tracks(&format!(
                "duration = 1
                world.space = 'tiles'
                world.layout = ['...#.....', '.........', '..#......', '....#....', '.........']
                kinds.a = {{ view.range = 20, watch.for = 'a' }}
                agents = [
                  {{ kind = 'a', position = {start:?} }},
                  {{ kind = 'a', position = [{x}, {y}] }},
                ]"
            ));
            assert_eq!(one[1].awareness, other[1].awareness, "{start:?} and {x}, {y}");
            outcomes.insert(one[1].awareness.clone());
        }
    }
    assert_eq!(Vec::from_iter(outcomes), ["alert", "idle"]);
}

#[test]
fn a_guard_on_tiles_finds_the_spy_again_round_a_corner() {
    let [guard] = tracks(
        "duration = 20
        world.space = 'tiles'
        world.layout = ['C.S....G', '.#######', '.#######', '.#######', 'E#######']
        agents = [{ kind = 'guard', position = 'G' }, { kind = 'spy', position = 'S' }]
        kinds.spy.behaviors = [{ type = 'follow_path', points = ['C', 'E'] }]
        [kinds.guard]
        view.range = 9
        watch = { for = 'spy', memory = 9 }
        behaviors = [{ type = 'chase', target = 'noticed' }]",
    );
    assert_eq!(states(&guard), ["idle", "alert", "searching", "alert"]);
    assert_eq!(guard.last().unwrap().position, [0.0, 3.0]);
}

#[test]
fn sightings_calls_and_noises_are_logged_in_every_space() {
    for (space, z) in [("2d", ""), ("3d", ", 0"), ("tiles", "")] {
        let size = if space == "tiles" { ", size = [30, 9]" } else { "" };
        let scene = format!(
            "tick_rate = 1
            duration = 30
            world = {{ space = '{space}'{size} }}
            noises = [{{ position = [2, 8{z}], range = 3, time = 25 }}]
            kinds.guard = {{ max_speed = 0, watch = {{ for = 'spy', memory = 2, call = 9 }} }}
            kinds.spy = {{}}
            agents = [
              {{ kind = 'guard', name = 'ann', position = [0, 0{z}] }},
              {{ kind = 'guard', name = 'bob', position = [0, 8{z}] }},
              {{ kind = 'spy', name = 'eve', position = [3, 0{z}], driven = true, velocity = [1, 0{z}] }},
            ]"
        );
        let log = Folder::with_scene(&scene).succeed("run scene.toml --events -");
        assert_eq!(story(&log, "ann"), "noticed lost gave_up", "{log}");
        assert_eq!(story(&log, "bob"), "heard gave_up heard gave_up", "{log}");
        let rows =
            ["1,noticed,ann,,eve,,,", "1,heard,bob,,ann,,3", "lost,ann,,eve", "26,heard,bob,,,,2"];
        assert!(rows.iter().all(|row| log.contains(row)), "{log}");
    }
}

#[test]
fn the_built_in_guards_give_chase_and_give_up() {
    let folder = Folder::with_scene("");
    let log = folder.succeed("run stealth --events -");
    let stories = ["0", "1", "2"].map(|agent| story(&log, agent));
    assert_eq!(stories, ["heard gave_up", "heard noticed lost gave_up", "noticed lost gave_up"]);

    let log = folder.succeed("run dungeon --events -");
    for guard in ["0", "1"].map(|agent| story(&log, agent)) {
        assert!(guard.contains("noticed") && guard.ends_with("gave_up"), "{log}");
    }
    assert!(!log.contains("caught"), "{log}");
}

#[test]
fn in_the_food_chain_each_catches_only_its_prey() {
    let log = Folder::with_scene("").succeed("run food_chain --events -");
    let kind = |agent: &str| {
        ["wolf", "fox", "hare"][[2, 7].partition_point(|&first| first <= agent.parse().unwrap())]
    };
    let catches = rows(log.as_bytes()).into_iter().filter(|row| row[1] == "caught");
    let pairs: BTreeSet<_> = catches.map(|row| (kind(&row[2]), kind(&row[4]))).collect();
    assert_eq!(Vec::from_iter(pairs), [("fox", "hare"), ("wolf", "fox")]);
}
