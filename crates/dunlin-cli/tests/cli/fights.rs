//! Teams in pictures, touches in the log, and waiting in the trace.

use crate::Folder;
use crate::pictures::decode;
use crate::reports::rows;

#[test]
fn a_touch_is_logged_once_and_only_of_an_enemy() {
    let folder = Folder::with_scene(
        "duration = 5
        kinds = { post = {}, a.touch = 'enemy' }
        agents = [
          { kind = 'a', name = 'rex', team = 'red', position = [0, 0], velocity = [2, 0] },
          { kind = 'post', name = 'friend', team = 'red', position = [3, 0] },
          { kind = 'post', name = 'foe', team = 'blue', position = [6, 0] },
        ]",
    );
    folder.succeed("run scene.toml --events events.csv");
    let [event] = &rows(&folder.read("events.csv"))[..] else { panic!("not one event") };
    assert_eq!(event[1..5].join("|"), "touched|rex||foe");
    assert!((event[6].parse::<f32>().unwrap() - 5.0).abs() < 0.05, "{event:?}");
}

#[test]
fn those_who_find_no_place_to_attack_from_are_waiting() {
    let folder = Folder::with_scene(
        "tick_rate = 20
        obstacles = [{ name = 'post', shape = 'circle', center = [12, 3], radius = 0.5 }]
        kinds.a = { avoid = true, behaviors = [{ type = 'navigate', target = 'post' }] }
        agents = [{ kind = 'a', count = 12, area = { min = [0, 0], max = [6, 6] } }]",
    );
    folder.succeed("run scene.toml --trace trace.csv --every 200");
    let trace = rows(&folder.read("trace.csv"));
    for status in ["arrived", "waiting"] {
        assert!(trace[12..].iter().any(|row| row[10] == status), "{trace:?}");
    }
}

#[test]
fn teams_have_colors_of_their_own_in_every_space() {
    const BLUE: [u8; 3] = [0x4d, 0x9f, 0xff];
    const RED: [u8; 3] = [0xff, 0x55, 0x4d];
    const GREEN: [u8; 3] = [0x4d, 0xdb, 0x6e];
    const OF_KIND: [u8; 3] = [0xff, 0x00, 0xff];
    for space in ["2d", "tiles"] {
        let folder = Folder::with_scene(&format!(
            "world = {{ space = '{space}', size = [8, 3] }}
            kinds.a.color = 'magenta'
            agents = [
              {{ kind = 'a', position = [1, 1], team = 'orcs' }},
              {{ kind = 'a', position = [3, 1], team = 'Blue' }},
              {{ kind = 'a', position = [5, 1], team = 'elves' }},
              {{ kind = 'a', position = [7, 1] }},
            ]"
        ));
        folder.succeed("run scene.toml --ticks 1 --png out.png");
        let ((width, _), bytes) = decode(folder.read("out.png"));
        let columns = [RED, BLUE, GREEN, OF_KIND].map(|color| {
            let pixel = bytes.chunks(3).position(|rgb| rgb == color);
            pixel.unwrap_or_else(|| panic!("no {color:?} in {space}")) % width as usize
        });
        assert!(columns.is_sorted(), "{columns:?} in {space}");
    }
}
