//! Views, states, glass and bushes in pictures.

use crate::scenery::{GROUND, OBSTACLE, Picture};

const RED: [u8; 3] = [0xff, 0x4d, 0x4d];
const AMBER: [u8; 3] = [0xff, 0xc8, 0x3d];

/// A guard looks along +x, past a pillar. The spy's `y` decides whether it is seen.
fn yard(spy_y: u8, more: &str) -> String {
    format!(
        "duration = 0.1
        world.size = [20, 20]
        obstacles = [{{ shape = 'box', min = [8, 12], max = [9, 15] }}]
        agents = [{{ kind = 'guard', position = [2, 10] }}, {{ kind = 'spy', position = [9, {spy_y}] }}]
        kinds.spy.color = 'white'
        kinds.guard = {{ color = 'white', view = {{ range = 16, angle = 90 }}, watch.for = 'spy' }}
        {more}"
    )
}

#[test]
fn a_view_is_filled_evenly_by_state_and_ends_at_walls() {
    let [idle, alert] = [1, 10].map(|y| Picture::with("--debug", &yard(y, "")));
    let [blue, red] = [&idle, &alert].map(|picture| picture.at([0.7, 0.4]));
    assert!(blue[2] > 2 * blue[0] && blue != GROUND && red[0] > red[2], "{blue:?}, {red:?}");
    let across_the_fan = (0..400).map(|step| idle.at([0.7, 0.2 + step as f32 * 0.001]));
    assert_eq!(across_the_fan.filter(|&pixel| pixel != blue).count(), 0, "seams show");
    assert_eq!([idle.at([0.7, 0.8]), idle.at([0.05, 0.3])], [GROUND; 2]);
    assert!(idle.notes.contains("views are blue when idle"), "{}", idle.notes);
}

#[test]
fn without_debug_a_view_shows_only_if_the_scene_asks() {
    assert_eq!(Picture::of(&yard(1, "")).at([0.7, 0.4]), GROUND);
    let asked = Picture::of(&yard(1, "").replace("watch.for", "watch.show = true, watch.for"));
    assert_ne!(asked.at([0.7, 0.4]), GROUND);
    assert_eq!(asked.notes, "");
}

#[test]
fn a_sign_tells_an_agents_state() {
    let signs = |scene: String| {
        let picture = Picture::of(&scene);
        [RED, AMBER].map(|color| picture.count(|pixel| pixel == color) > 0)
    };
    assert_eq!(signs(yard(1, "")), [false, false]);
    assert_eq!(signs(yard(10, "")), [true, false]);
    assert_eq!(signs(yard(1, "noises = [{ position = [2, 2], range = 9 }]")), [false, true]);
}

#[test]
fn a_noise_is_marked_as_a_last_known_place_and_does_not_flash() {
    let scene = yard(1, "noises = [{ position = [2, 2], range = 9 }]");
    let is_lit = |picture: Picture| {
        let near = |nth: usize| [nth % 100, nth / 100].map(|step| 0.06 + step as f32 * 0.001);
        (0..10_000).any(|nth| picture.at(near(nth)) != GROUND)
    };
    assert!(is_lit(Picture::with("--debug", &scene)) && !is_lit(Picture::of(&scene)));
}

#[test]
fn a_view_shows_in_3d() {
    let scene = "duration = 0.1
        world = { space = '3d', size = [20, 20, 20] }
        kinds.a = { view.range = 8, watch = {} }
        agents = [{ kind = 'a', position = [10, 10, 10] }]";
    let blue = |options| Picture::with(options, scene).count(|[r, _, b]| b > 60 && r < 30);
    assert!(blue("--debug") > blue("") + 50_000);
}

#[test]
fn glass_and_bushes_differ_from_walls_alike_on_tiles() {
    let flat = Picture::of(
        "world.size = [3, 1]
        obstacles = [
          { shape = 'box', min = [0, 0], max = [1, 1] },
          { shape = 'box', min = [1, 0], max = [2, 1], blocks = 'movement' },
          { shape = 'box', min = [2, 0], max = [3, 1], blocks = 'sight' },
        ]",
    );
    let [wall, glass, bush] = [0.2, 0.5, 0.8].map(|x| flat.at([x, 0.5]));
    assert_eq!(wall, OBSTACLE);
    assert!(glass[2] > wall[2] && bush[1] > bush[2], "{glass:?}, {bush:?}");
    let tiled = Picture::of(
        "world = { space = 'tiles', layout = '#..' }
        terrain = [
          { min = [1, 0], max = [1, 0], blocks = 'movement' },
          { min = [2, 0], max = [2, 0], blocks = 'sight' },
        ]",
    );
    for color in [wall, glass, bush] {
        assert!(tiled.count(|pixel| pixel == color) > 100_000, "{color:?}");
    }
}

#[test]
fn on_tiles_a_view_fills_exactly_the_tiles_that_are_seen() {
    let picture = Picture::with(
        "--debug",
        "duration = 1
        world = { space = 'tiles', layout = 'A.#.' }
        kinds.a.watch = {}
        agents = [{ kind = 'a', position = 'A' }]",
    );
    let [left, right, wall, behind] = [0.27, 0.48, 0.53, 0.9].map(|x| picture.at([x, 0.15]));
    assert!(left == right && left != GROUND);
    assert_eq!([wall, behind], [OBSTACLE, GROUND]);
}
