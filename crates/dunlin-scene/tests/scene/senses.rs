//! Every key of the senses reaches the engine.

use dunlin::tiles::Grid;
use dunlin::{Awareness, Blocks, Event, Target, Watch};

use crate::tiles::load as load_tiles;
use crate::{load_2d, load_3d};

const WATCHER: &str = "
    agents = [{ kind = 'hare', name = 'bo', position = AT }]
    kinds.hare = {}
    kinds.wolf = {}
    [kinds.fox]
    view.occlusion = true
    [kinds.fox.watch]
    for = ['bo', 'hare']
    fear = { wolf = 3 }
    memory = 2
    delay = 0.5
    near = 1.5
    hearing = 4
    muffling = 0.25
    call = 9
    allies = ['fox', 'hare']
    show = true";

#[test]
fn a_watch_is_read_alike_in_every_space() {
    let (flat, deep) =
        (load_2d(WATCHER.replace("AT", "[1, 1]")), load_3d(&WATCHER.replace("AT", "[1, 1, 1]")));
    let tiled = load_tiles(&format!("world.size = [3, 3]{}", WATCHER.replace("AT", "[1, 1]")));
    let [hare, wolf, fox] = ["hare", "wolf", "fox"].map(|name| flat.kind_named(name).unwrap());
    let watch = Watch::new()
        .with_target(flat.agent_named("bo").unwrap())
        .with_target(hare)
        .with_fear((wolf, 3.0))
        .with_memory(2.0)
        .with_delay(0.5)
        .with_near(1.5)
        .with_hearing(4.0)
        .with_muffling(0.25)
        .with_call(9.0)
        .with_allies([fox, hare]);
    let kinds = (flat.world().kind(fox), deep.world().kind(fox), tiled.world().kind(fox));
    let (Ok(a), Ok(b), Ok(c)) = kinds else { panic!("the fox is missing") };
    assert_eq!([a.watch(), b.watch(), c.watch()], [Some(&watch); 3]);
    assert!(a.view_occlusion() && b.view_occlusion() && c.view_occlusion());
    assert!(flat.shows_watch(fox) && !flat.shows_watch(hare));
}

#[test]
fn a_goal_may_be_what_the_watch_supplies() {
    let scene = load_2d(
        "kinds.a.watch = { for = 'b', fear = 'a' }
        kinds.b = {}
        agents = [
          { kind = 'a', position = [0, 0], goal = 'noticed' },
          { kind = 'a', position = [0, 0], goal = 'feared' },
        ]",
    );
    let goals: Vec<_> = scene.world().agents().map(|agent| agent.goal()).collect();
    assert_eq!(goals, [Some(Target::Noticed), Some(Target::Feared)]);
}

#[test]
fn when_holds_a_behavior_back_on_tiles() {
    for (when, end) in [("'Idle'", [3, 0]), ("['alert', 'searching']", [0, 0])] {
        let mut scene = load_tiles(&format!(
            "world.size = [4, 1]
            kinds.a = {{ watch = {{}}, behaviors = [{{ type = 'chase', when = {when} }}] }}
            agents = [{{ kind = 'a', position = [0, 0], goal = [3, 0] }}]"
        ));
        (0..5).for_each(|_| scene.step().unwrap());
        assert_eq!(scene.world().agents().next().unwrap().position(), end);
    }
}

#[test]
fn obstacles_block_what_they_say() {
    let ball = |more| format!("{{ shape = 'sphere', center = [0, 0, 0], radius = 1{more} }}");
    let balls = ["", ", blocks = 'all'", ", blocks = 'Movement'", ", blocks = 'sight'"].map(ball);
    let scene = load_3d(&format!("obstacles = [{}]", balls.join(",")));
    let blocks: Vec<_> = scene.world().obstacles().iter().map(|(_, ball)| ball.blocks()).collect();
    assert_eq!(blocks, [Blocks::All, Blocks::All, Blocks::Movement, Blocks::Sight]);
}

#[test]
fn terrain_makes_windows_and_smoke_even_under_an_agent() {
    let scene = load_tiles(
        "world.layout = '#.#....'
        terrain = [
          { min = [1, 0], max = [1, 0], blocks = 'all' },
          { min = [2, 0], max = [2, 0], blocks = 'movement' },
          { min = [3, 0], max = [6, 0], blocks = 'sight' },
          { min = [4, 0], max = [4, 0], blocks = 'sight', cost = 3 },
          { min = [5, 0], max = [5, 0], cost = 2 },
          { min = [6, 0], max = [6, 0], blocks = 'movement', wall = true },
        ]
        kinds.a = {}
        agents = [{ kind = 'a', position = [3, 0] }]",
    );
    let map = scene.world().map();
    let tiles: Vec<_> = (0..7).map(|x| (map.cost([x, 0]), map.is_opaque([x, 0]))).collect();
    let (wall, window) = ((0, true), (0, false));
    assert_eq!(tiles, [wall, wall, window, (1, true), (3, true), (2, false), window]);
}

/// The ticks, of the first 20 at 10 a second, from which a step plays a noise with these times.
fn ticks_heard(times: &str) -> Vec<u64> {
    let mut scene = load_3d(&format!(
        "tick_rate = 10
        noises = [{{ position = [1, 2, 3], range = 5, {times} }}]
        kinds.ear = {{ max_speed = 0, watch.memory = 0 }}
        agents = [{{ kind = 'ear', position = [0, 0, 0] }}]"
    ));
    let is_ours = |event| matches!(event, Event::Heard { position: [1.0, 2.0, 3.0], .. });
    let hears = |_: &u64| {
        scene.step().unwrap();
        scene.world().events().any(is_ours)
    };
    (0..20).filter(hears).collect()
}

#[test]
fn noises_sound_at_the_nearest_ticks_without_drift() {
    assert_eq!(ticks_heard(""), [0]);
    assert_eq!(ticks_heard("time = 0.7"), [7]);
    assert_eq!(ticks_heard("time = 0.3, every = 0.5"), [3, 8, 13, 18]);
    assert_eq!(ticks_heard("every = 0.34"), [0, 3, 7, 10, 14, 17]);
    assert_eq!(ticks_heard("time = 1.7, every = 1e-300"), [17, 18, 19]);
    assert_eq!(ticks_heard("time = 1e9"), [0; 0]);
}

#[test]
fn noises_on_tiles_go_by_the_worlds_own_count_of_turns() {
    let mut scene = load_tiles(
        "world.layout = 'A..N'
        noises = [{ position = 'N', range = 5, time = 2, every = 4 }]
        kinds.ear = { max_speed = 0, watch.memory = 0 }
        agents = [{ kind = 'ear', name = 'e', position = 'A' }]",
    );
    (0..5).for_each(|_| scene.world_mut().step());
    let ear = scene.agent_named("e").unwrap();
    let [before, then] = [(); 2].map(|()| {
        scene.step().unwrap();
        scene.world().perception(ear).unwrap()
    });
    assert_eq!([before.awareness(), then.awareness()], [Awareness::Idle, Awareness::Searching]);
    assert_eq!(then.last_position(), Some([3, 0]));
}
