//! Every key reaches the engine.

use std::fmt::Write;

use dunlin::{Alignment, Bounds, Cohesion, Flee, Kind, Seek, Separation, Spawn, Target, World};
use dunlin_scene::{AnyScene, Loader};

use crate::{checksum_after_ticks, load_2d};

#[test]
fn a_scene_moves_as_the_same_world_built_in_code() -> Result<(), dunlin::Error> {
    let scene = load_2d(
        r#"seed = 5
        tick_rate = 32
        world = { size = [30, 20], edges = "Walls" }
        agents = [
          { kind = "cat", name = "tom", position = [9, 9], velocity = [1, 0] },
          { kind = "bird", count = 60, speed = 2 },
        ]
        [kinds.cat]
        [kinds.bird]
        radius = 0.3
        mass = 2
        max_speed = 5
        max_force = 90
        response = 0.5
        view = { range = 6, angle = 200 }
        behaviors = [
          { type = "flee", target = "tom", radius = 4, priority = 1 },
          { type = "seek", target = [3, 4], weight = 0.5, speed = 3 },
          { type = "separation", radius = 2.5, of = ["bird", "cat"] },
          { type = "alignment", of = "cat" },
          { type = "cohesion", of = "cat" },
        ]"#,
    );

    let mut world = World::new(Bounds::walls([30.0, 20.0]))?;
    world.set_seed(5);
    let body = Kind::new().with_radius(0.3).with_mass(2.0).with_max_speed(5.0);
    let body = body.with_max_force(90.0).with_response(0.5);
    let body = body.with_view_range(6.0).with_view_angle(200.0);
    let (cat, bird) = (world.add_kind(Kind::new())?, world.add_kind(body.clone())?);
    let tom = world.spawn(Spawn::at(cat, [9.0, 9.0]).with_velocity([1.0, 0.0]))?;
    world.spawn_many(Spawn::anywhere(bird).with_speed(2.0), 60)?;
    let kind = body
        .with_behavior(Flee::new().with_target(tom).with_radius(4.0).with_priority(1))
        .with_behavior(Seek::new().with_target([3.0, 4.0]).with_weight(0.5).with_speed(3.0))
        .with_behavior(Separation::new().with_radius(2.5).of([bird, cat]))
        .with_behavior(Alignment::new().of([cat]))
        .with_behavior(Cohesion::new().of([cat]));
    world.update_kind(bird, kind)?;
    (0..20).try_for_each(|_| world.step(1.0 / 32.0))?;

    assert_eq!(checksum_after_ticks(scene), world.checksum());
    Ok(())
}

#[test]
fn an_agent_takes_its_own_settings_and_may_aim_at_a_later_one() {
    let scene = load_2d(
        r#"kinds = { a = {} }
        agents = [
          { kind = "a", position = [1, 2], heading = [0, 3], goal = "last", tag = 7, max_speed = 1 },
          { kind = "a", position = [4, 4], count = 2, goal = "a" },
          { kind = "a", position = [0, 0], name = "last", driven = true, goal = [8, 9] },
        ]"#,
    );
    let agents: Vec<_> = scene.world().agents().collect();
    let (first, last) = (agents[0], agents[3]);
    assert_eq!((first.position(), first.heading()), ([1.0, 2.0], [0.0, 1.0]));
    assert_eq!((first.tag(), first.max_speed(), first.is_driven()), (7, 1.0, false));
    assert_eq!(first.goal(), Some(Target::Agent(last.id())));
    for agent in &agents[1..3] {
        assert_eq!(agent.position(), [4.0, 4.0]);
        assert_eq!(agent.goal(), scene.kind_named("a").map(Target::Nearest));
    }
    assert_eq!((last.goal(), last.is_driven()), (Some(Target::Point([8.0, 9.0])), true));
    assert_eq!((scene.agent_name(first.id()), scene.agent_name(last.id())), (None, Some("last")));
}

#[test]
fn kinds_keep_the_order_of_the_file_and_their_colors() {
    let scene =
        load_2d("[kinds.zebra]\ncolor = '#102030'\n[kinds.ant]\n[kinds.moth]\ncolour = 'Red'");
    let kinds: Vec<_> = scene.kinds().map(|(id, name)| (name, scene.kind_color(id))).collect();
    assert_eq!(kinds, [("zebra", Some([16, 32, 48])), ("ant", None), ("moth", Some([255, 0, 0]))]);
}

#[test]
fn the_clock_has_defaults() {
    let (empty, set) = (load_2d(""), load_2d("tick_rate = 30\nduration = 2.5"));
    assert_eq!((empty.tick_rate(), empty.duration_ticks()), (60.0, 600));
    assert_eq!((set.dt(), set.duration_ticks()), (1.0 / 30.0, 75));
}

#[test]
fn the_callers_seed_replaces_the_scenes() {
    let crowd = "world.size = [9, 9]\nkinds.a = {}\nagents = [{ kind = 'a', count = 9 }]";
    let seeded = |seed: u64| format!("seed = {seed}\n{crowd}");
    let Ok(AnyScene::TwoD(scene)) = Loader::new().with_seed(2).load("", seeded(1)) else {
        panic!("not a 2D scene")
    };
    assert_eq!(scene.world().checksum(), load_2d(seeded(2)).world().checksum());
    assert_ne!(scene.world().checksum(), load_2d(seeded(1)).world().checksum());
}

#[test]
fn an_open_worlds_size_is_its_spawn_area() {
    let text = "world = { space = '3d', size = [1, 2, 30] }
        kinds.a = {}
        agents = [{ kind = 'a', count = 1e2 }]";
    let Ok(AnyScene::ThreeD(scene)) = Loader::new().load("", text) else {
        panic!("not a 3D scene")
    };
    assert_eq!((scene.size(), scene.world().bounds().size()), (Some([1.0, 2.0, 30.0]), None));
    let positions: Vec<_> = scene.world().agents().map(|agent| agent.position()).collect();
    assert!(positions.iter().all(|&[x, y, z]| x <= 1.0 && y <= 2.0 && z <= 30.0));
    assert!(positions.iter().any(|&[.., z]| z > 20.0));
}

#[test]
fn a_hundred_thousand_named_entries_load() {
    let mut text = String::from("[kinds.a]\n");
    for index in 0..100_000 {
        let next = (index + 1) % 100_000;
        let entry = format!("name = 'n{index}'\nposition = [{index}, 0]\ngoal = 'n{next}'");
        writeln!(text, "[[agents]]\nkind = 'a'\n{entry}").unwrap();
    }
    let scene = load_2d(text);
    let last = scene.world().agent(scene.agent_named("n99999").unwrap()).unwrap();
    assert_eq!(last.goal(), scene.agent_named("n0").map(Target::Agent));
}
