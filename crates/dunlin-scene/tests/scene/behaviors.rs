//! Every behavior's keys reach the engine, and a game can add its own.

use dunlin::steer::Steering;
use dunlin::*;
use dunlin_scene::{AnyScene, Loader, Scene};

use crate::{load_2d, refused_at};

fn scene_with(behavior: &str) -> String {
    format!("kinds.b = {{}}\nkinds.a.behaviors = [{{ {behavior} }}]")
}

fn kind_a(scene: &Scene<World2>) -> &Kind<2> {
    scene.world().kind(scene.kind_named("a").unwrap()).unwrap()
}

/// Behaviors cannot be compared, but their debug text holds every setting.
#[track_caller]
fn reads_as(keys: &str, wanted: impl Into<Behavior<2>>) {
    let wanted = wanted.into();
    let scene = load_2d(scene_with(&format!("type = '{}', {keys}", wanted.name())));
    assert_eq!(format!("{:?}", kind_a(&scene)), format!("{:?}", Kind::new().with_behavior(wanted)));
}

#[test]
fn every_key_sets_what_its_builder_method_does() {
    let b = load_2d(scene_with("type = 'seek'")).kind_named("b").unwrap();
    let spot = [1.0, 2.0];
    reads_as("target = [1, 2], distance = 3", Arrive::new().with_target(spot).with_distance(3.0));
    reads_as("target = 'b', max_lead = 3", Pursue::new().with_target(b).with_max_lead(3.0));
    reads_as("target = 'b', radius = 3", Evade::new().with_target(b).with_radius(3.0));
    reads_as("target = 'b'", Intercept::new().with_target(b));
    reads_as("turn_rate = 3, period = 4", Wander::new().with_turn_rate(3.0).with_period(4.0));
    reads_as("margin = 3, range = 4", AvoidObstacles::new().with_margin(3.0).with_range(4.0));
    reads_as("min = [1, 2], max = [3, 4]", Contain::box_between(spot, [3.0, 4.0]));
    reads_as("center = [1, 2], radius = 3", Contain::ball(spot, 3.0));
    let hide = Hide::new().with_target(b).with_radius(3.0).with_range(4.0);
    reads_as("target = 'b', radius = 3, range = 4", hide);
    let follow = FollowLeader::new().with_target(b).of([b]).with_distance(3.0);
    reads_as("target = 'b', of = 'b', distance = 3", follow);
    reads_as(
        "target = 'b', offset = [1, 2]",
        OffsetPursuit::new().with_target(b).with_offset(spot),
    );
    let guard = Interpose::against(b).with_target(spot).with_share(0.25);
    reads_as("target = [1, 2], threat = 'b', share = 0.25", guard);
    reads_as("of = 'b', gap = 3", Queue::new().of([b]).with_gap(3.0));
    reads_as("target = 'b'", Face::new().with_target(b));
    reads_as("target = 'b'", MatchVelocity::new().with_target(b));
    reads_as("velocity = [1, 2]", MatchVelocity::new().with_velocity(spot));
}

#[test]
fn every_mode_of_path() {
    let points = [[0.0, 0.0], [1.0, 2.0]];
    for (keys, path) in [
        ("", Path::once(points)),
        ("mode = 'once',", Path::once(points)),
        ("mode = 'Loop',", Path::looped(points)),
        ("mode = 'ping_pong',", Path::ping_pong(points)),
        ("roads = [[0, 1]],", Path::network(points, [[0, 1]])),
        ("roads = [[0, 1]], mode = 'network',", Path::network(points, [[0, 1]])),
    ] {
        let wanted = FollowPath::new(path.unwrap()).with_width(3.0);
        reads_as(&format!("{keys} points = [[0, 0], [1, 2]], width = 3"), wanted);
    }
}

/// An agent of kind `a` that started at [5, 5], after ten seconds.
fn after_a_run(loader: &Loader, text: &str) -> Agent<2> {
    let text = format!("{text}\nagents = [{{ kind = 'a', position = [5, 5], velocity = [2, 0] }}]");
    let AnyScene::TwoD(mut scene) = loader.load("", text).unwrap() else { panic!("not 2D") };
    (0..600).for_each(|_| scene.world_mut().step(1.0 / 60.0).unwrap());
    scene.world().agents().next().unwrap()
}

#[test]
fn contain_with_no_region_uses_the_size_of_an_open_world() {
    let text = format!("world.size = [12, 10]\n{}", scene_with("type = 'contain'"));
    let [x, y] = after_a_run(&Loader::new(), &text).position();
    assert!((0.0..12.0).contains(&x) && (0.0..10.0).contains(&y), "{x}, {y}");
}

#[test]
fn a_field_is_a_grid_with_x_counting_fastest() {
    let field = "type = 'follow_field', min = [0, 0], max = [99, 10], counts = [2, 2], \
        vectors = [[1, 0], [1, 0], [2, 0], [2, 0]]";
    let [vx, vy] = after_a_run(&Loader::new(), &scene_with(field)).velocity();
    assert!((vx - 1.5).abs() < 1e-3 && vy == 0.0, "{vx}, {vy}");
}

#[test]
fn a_game_names_its_own_behaviors_for_each_space() {
    let rise = Custom::<2>::from_fn(0, |member| steer::match_velocity(member.body(), [0.0, 2.0]));
    let idle = Custom::<3>::from_fn(0, |_| Ok(Steering::none()));
    let loader = Loader::new().with_behavior("rise", rise.clone()).with_behavior("seek", rise);
    let loader = loader.with_behavior("rise", idle.clone()).with_behavior("hover", idle);
    for name in ["Rise", "seek"] {
        let text = scene_with(&format!("type = '{name}', of = 'b', speed = 1"));
        assert!((after_a_run(&loader, &text).velocity()[1] - 1.0).abs() < 1e-3);
    }
    let refusal = |keys| loader.load("", scene_with(keys)).err().unwrap().to_string();
    assert!(refusal("type = 'rize'").contains("mean `rise`"));
    assert!(refusal("type = 'hover'").contains("not for 2D"));
    assert!(refusal("type = 'rise', radius = 1").contains("unknown key `radius`"));
}

#[test]
fn mistakes_in_behaviors() {
    let path = "type = 'follow_path', points = [[0, 0], [1, 1], [2, 2]]";
    let field = "type = 'follow_field', min = [0, 0], max = [1, 1]";
    for (start, keys, at, words) in [
        ("type = 'follow_path'", "width = 1", "{ type", "`points` is missing"),
        ("type = 'follow_path'", "points = []", "[]", "at least one"),
        (path, "mode = 'pingpong'", "'pingpong'", "mean `ping_pong`"),
        (path, "mode = 'network'", "{ type", "`roads` is missing"),
        (path, "mode = 'loop', roads = [[0, 1]]", "roads", "only for a network"),
        (path, "roads = [[0, 1], [1, 3]]", "[1, 3]", "counted from 0"),
        (path, "roads = [[0, 1], [2]]", "[2]", "pairs"),
        (path, "roads = [[0, 1]]", "[[0, 1]]", "reach every point"),
        (path, "width = -1", "-1", "width"),
        ("type = 'face'", "speed = 7", "7", "not for face"),
        ("type = 'avoid_obstacles'", "speed = 7", "7", "not for avoid_obstacles"),
        ("type = 'contain'", "weight = 1", "{ type", "`size` in [world]"),
        ("type = 'contain'", "min = [0, 0]", "{ type", "`max` is missing"),
        ("type = 'contain'", "radius = 1", "{ type", "`center` is missing"),
        ("type = 'contain'", "max = [1, 1], radius = 1", "radius", "not both"),
        ("type = 'interpose'", "share = 1", "{ type", "`threat` is missing"),
        ("type = 'interpose'", "threat = 'zz'", "'zz'", "unknown agent or kind"),
        ("type = 'interpose'", "threat = 'b', share = 2", "2", "0 to 1"),
        ("type = 'match_velocity'", "target = 'b', velocity = [1, 0]", "[1, 0]", "together"),
        (field, "counts = [2], vectors = []", "[2]", "2 counts"),
        (field, "counts = [2, 2], vectors = [[1, 0]]", "[[1, 0]]", "product of counts"),
    ] {
        refused_at(&scene_with(&format!("{start}, {keys}")), at, words);
    }
}
