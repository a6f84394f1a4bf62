//! Holding, ranges, waypoints, gates, buildings, touches and blows.

use dunlin::{Agent, Avoid, Event, Kind, Navigate, Obstacle, Status, Target, Whom, World2};
use dunlin_scene::{Loader, Scene};

use crate::{floor, load_2d, load_3d, place_of_it, refused_at, run_3d};

/// `it` has these keys.
fn yard(keys: &str, more: &str) -> String {
    format!(
        "tick_rate = 20
        kinds.a.behaviors = [{{ type = 'navigate' }}]
        agents = [{{ kind = 'a', name = 'it', team = 'red', position = [1, 1], {keys} }}]
        {more}"
    )
}

fn it(scene: &Scene<World2>) -> Agent<2> {
    scene.world().agent(scene.agent_named("it").unwrap()).unwrap()
}

fn post(keys: &str) -> String {
    format!("{{ shape = 'circle', center = [9, 9], radius = 1, {keys} }}")
}

#[test]
fn an_agent_has_its_own_hold_range_and_facing() {
    let agent = it(&load_2d(yard("hold = true, range = 6, min_range = 2, facing = [0, -3]", "")));
    assert_eq!(
        (agent.holds(), agent.range(), agent.facing()),
        (true, Some([2.0, 6.0]), Some([0.0, -1.0]))
    );
    let agent = it(&load_2d(yard("hold = false, range = 6", "")));
    assert_eq!((agent.holds(), agent.range(), agent.facing()), (false, Some([0.0, 6.0]), None));
}

#[test]
fn waypoints_are_walked_once_or_round_and_round() {
    for (looped, wanted) in [(false, &[0][..]), (true, &[0, 1, 0, 1])] {
        let keys = format!("waypoints = [[6, 1], 'B'], looped = {looped}");
        let mut scene = load_2d(yard(
            &keys,
            "world.layout = ['.........', '.........', '.B.......', '.........']",
        ));
        assert_eq!(scene.world().waypoints(it(&scene).id()).unwrap(), [[6.0, 1.0], [1.5, 2.5]]);
        let mut passed = Vec::new();
        for _ in 0..300 {
            scene.step().unwrap();
            passed.extend(scene.world().events().filter_map(|event| match event {
                Event::Waypoint { index, .. } => Some(index),
                _ => None,
            }));
        }
        passed.truncate(wanted.len());
        assert_eq!((&passed[..], it(&scene).status() == Status::Arrived), (wanted, !looped));
    }
}

#[test]
fn an_obstacle_or_a_door_is_a_goal_by_its_name() {
    for keys in ["name = 'keep'", "name = 'keep', shut = [0, 5]"] {
        let scene =
            load_2d(yard("goal = 'keep'", &format!("obstacles = [{}, {}]", post(""), post(keys))));
        let (keep, _) = scene.world().obstacles().iter().nth(1).unwrap();
        assert_eq!(scene.obstacle_named("keep"), Some(keep));
        assert_eq!(it(&scene).goal(), Some(Target::Obstacle(keep)));
    }
}

#[test]
fn a_gate_is_open_to_each_name_in_its_list() {
    let gate = post("open_to = ['red', 'a', 'team 9 a']");
    let scene = load_2d(yard("", &format!("obstacles = [{gate}]")));
    let a = scene.kind_named("a").unwrap();
    let wanted = Obstacle::circle([9.0, 9.0], 1.0).open_to(Whom::team(1)).open_to(a);
    let (_, gate) = scene.world().obstacles().iter().next().unwrap();
    assert_eq!(*gate, wanted.open_to(Whom::team(9).of([a])));
}

#[test]
fn a_kind_has_its_new_keys_when_it_is_loaded_and_when_it_is_retuned() {
    let kinds = "kinds.b = { touch = 'enemy c', avoid = { push = true, solid_when_driven = true }, \
        behaviors = [{ type = 'navigate', range = 7, min_range = 3 }] }\nkinds.c = {}";
    let mut retuned = load_2d(yard("", "kinds.b = {}"));
    retuned.retune(&Loader::new(), "more", kinds).unwrap();
    for scene in [load_2d(yard("", kinds)), retuned] {
        let [b, c] = ["b", "c"].map(|name| scene.kind_named(name).unwrap());
        let wanted = Kind::<2>::new()
            .with_touch(Whom::enemies().of([c]))
            .with_avoid(Avoid::new().with_push(true).with_solid_when_driven(true))
            .with_behavior(Navigate::new().with_range(7.0).with_min_range(3.0));
        assert_eq!(format!("{:?}", scene.world().kind(b).unwrap()), format!("{wanted:?}"));
    }
}

#[test]
fn a_blow_comes_at_its_time_also_in_a_world_that_was_loaded() {
    let text = yard("", "impulses = [{ agent = 'it', velocity = [20, 0], time = 0.5 }]");
    let (mut whole, mut saves) = (load_2d(&text), Vec::new());
    for tick in 0..60 {
        assert_eq!(it(&whole).position() == [1.0, 1.0], tick <= 10, "at tick {tick}");
        saves.push(whole.world().save());
        whole.step().unwrap();
    }
    let [x, _] = it(&whole).position();
    assert!((x - 6.0).abs() < 0.75, "{x}");
    for tick in [9, 10, 11, 14] {
        let mut resumed = load_2d(&text);
        resumed.world_mut().load(&saves[tick]).unwrap();
        (tick..60).for_each(|_| resumed.step().unwrap());
        assert_eq!(resumed.world().checksum(), whole.world().checksum(), "from tick {tick}");
    }
    let mut without = load_2d(&text);
    let agent = it(&without).id();
    without.world_mut().remove(agent).unwrap();
    (0..12).for_each(|_| without.step().unwrap());
}

#[test]
fn a_blow_carries_one_over_the_ground() {
    let mut scene = load_3d(&format!(
        "world.layout = {}
        kinds.a = {{}}
        agents = [{{ kind = 'a', name = 'it', position = [1, 0, 2] }}]
        impulses = [{{ agent = 'it', velocity = [8, 0, 0] }}]",
        floor(6, 4)
    ));
    run_3d(&mut scene, 90);
    let [x, y, _] = place_of_it(&scene);
    assert!((x - 3.0).abs() < 0.3 && y == 0.0, "{x} {y}");
}

#[test]
fn mistakes_of_agents_are_shown_at_their_place() {
    for (keys, at, words) in [
        ("min_range = 2", "min_range", "needs its own `range`"),
        ("range = -2", "-2", "range"),
        ("range = 2, min_range = 3", "3 }", "min_range"),
        ("facing = [0, 0]", "[0, 0]", "facing"),
        ("hold = 'yes'", "'yes'", "true or false"),
        ("looped = true", "looped", "needs `waypoints`"),
        ("waypoints = []", "[]", "at least one"),
        ("waypoints = [3, 4]", "3,", "lists of 2 numbers"),
        ("waypoints = [[1e30, 4]]", "[[1e30", "waypoints"),
        ("goal = [1, 1], waypoints = [[3, 4]]", "waypoints", "not both"),
    ] {
        refused_at(&yard(keys, ""), at, words);
    }
    let crowd = yard(&format!("count = 1e6, waypoints = {:?}", [[1, 1]; 21]), "");
    refused_at(&crowd.replace("name = 'it',", ""), "waypoints", "the limit is 20000000");
}

#[test]
fn mistakes_of_obstacles_and_blows_are_shown_at_their_place() {
    let obstacles = |keys| format!("obstacles = [{}, {}]", post("name = 'keep'"), post(keys));
    let blow = |keys| format!("impulses = [{{ {keys} }}]");
    for (more, at, words) in [
        (obstacles("name = \"keep\""), "\"keep\"", "taken by an obstacle"),
        (obstacles("name = ''"), "''", "leave it out"),
        (obstacles("name = 'a'"), "'a'", "taken by a kind"),
        (obstacles("name = 'it'"), "'it', team", "taken by an obstacle"),
        (obstacles("open_to = 'friend'"), "'friend'", "an obstacle has no team"),
        (obstacles("open_to = ['a', 'redd']"), "'redd'", "did you mean `red`?"),
        (obstacles("open_to = []"), "[]", "at least one"),
        (blow("agent = 'itt', velocity = [0, 0]"), "'itt'", "did you mean `it`?"),
        (blow("agent = 'it', velocity = [0, 0, 0]"), "[0, 0, 0]", "2 numbers"),
        (blow("agent = 'it', velocity = [1e30, 0]"), "[1e30", "must be within"),
        (blow("agent = 'it', velocity = [0, 0], time = -1"), "-1", "must be from 0"),
    ] {
        refused_at(&yard("", &more), at, words);
    }
    refused_at(&yard("goal = 'kep'", &obstacles("")), "'kep'", "did you mean `keep`?");
    let mut scene = load_2d(yard("", &obstacles("")));
    let error = scene.retune(&Loader::new(), "more", "[kinds.keep]").unwrap_err();
    assert_eq!(error.message(), "an obstacle has this name");
}

#[test]
fn a_car_drives_on_ground_and_a_flyer_over_it() {
    for (keys, height) in [("turn_radius = 3", 0.0), ("flies = true, altitude = [2, 3]", 2.0)] {
        let mut scene = load_3d(&format!(
            "world.layout = {}
        kinds.a = {{ {keys}, max_speed = 6, behaviors = [{{ type = 'navigate' }}] }}
        agents = [{{ kind = 'a', name = 'it', position = [5, 0, 5], goal = [20, 0, 15] }}]",
            floor(30, 30)
        ));
        run_3d(&mut scene, 600);
        assert_eq!(place_of_it(&scene).map(f32::round), [20.0, height, 15.0], "{keys}");
    }
}
