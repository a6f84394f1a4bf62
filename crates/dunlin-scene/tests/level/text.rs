//! Layouts, and the maps and queries of Moving AI.

use dunlin_scene::{Level, LevelOptions, PathQuery};

use crate::{Folder, open, refused, unaided, walls, warnings};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn layouts_read_alike_however_they_were_typed() {
    let utf16: Vec<_> = "\u{feff}##.\r\n#..".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "##.\n#..",
        "\u{feff}##.\r\n#..\r\n",
        "##.\r#..\r",
        "\n \n##. \n#..\t\n\n",
        "  ##.\n  #..",
        "##.\n\t#..",
        "# # .\n# . .",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([utf16.as_slice()]) {
        let level = unaided("a.txt", bytes);
        assert_eq!((walls(&level).as_str(), warnings(&level).as_str()), ("##. #..", ""));
    }
}

#[test]
fn digits_are_costs_and_all_outside_is_wall() {
    let level = Level::from_layout(".9").unwrap();
    assert_eq!([level.cost([0, 0]), level.cost([1, 0]), level.cost([2, 0])], [1, 9, 1]);
    assert!([(-1, 0), (2, 0), (0, 1), (0, -1)].iter().all(|&(x, y)| level.is_wall([x, y])));
}

#[test]
fn guesses_in_a_layout_are_reported() {
    let level = unaided("a.txt", "  XX.\n#. ..\n..");
    assert_eq!(walls(&level), "##... #.... ..###");
    assert!(warnings(&level).contains("narrower") && warnings(&level).contains("2 tiles of `X`"));
    let chosen = open("a.txt", "X~0", LevelOptions::new().with_walls(["X", "0"])).unwrap();
    assert_eq!(walls(&chosen), "#.#");
}

#[test]
fn broken_text_is_refused_at_its_place() {
    refused("a.txt", " \n", "empty");
    refused("a.txt", "##\n#?", ":2:2: unknown tile '?'");
    refused("a.txt", "##\n\n##", ":2:1: a blank line");
    refused("a.txt", ".".repeat(16_385), "too large");
    refused("a.map", MAP.replace("height 2", "height 3"), "number 2");
    refused("a.map", MAP.replace("OTW.", "OT"), ":6:1: `width` is 4");
    refused("a.map", MAP.replace("height 2", "height 2000000000"), "too large");
    assert!(open("a.txt", "#", LevelOptions::new().with_layer("top")).is_err());
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = Folder::new();
    let path = folder.write("a.txt", "");
    std::fs::File::create(&path).unwrap().set_len(129 << 20).unwrap();
    let error = Level::open(path, &LevelOptions::new()).unwrap_err();
    assert!(error.message().contains("128 MiB"), "{error}");
}

#[test]
fn moving_ai_maps_give_their_height_first() {
    assert_eq!(walls(&unaided("a.map", MAP.replace('\n', "\r\n"))), "...# ###.");
}

#[test]
fn queries_are_read_with_tabs_or_spaces() {
    let folder = Folder::new();
    let text = "version 1.0\n0\tmy map.map\t4\t2\t0\t1\t3\t1\t2.5\r\n\n1 a.map 4 2 1 0 2 0 1\n";
    let queries = PathQuery::read_all(folder.write("a.scen", text)).unwrap();
    let read: Vec<_> = queries.iter().map(|q| (q.map_size, q.from, q.to, q.length)).collect();
    assert_eq!(read, [([4, 2], [0, 1], [3, 1], 2.5), ([4, 2], [1, 0], [2, 0], 1.0)]);
    let error = PathQuery::read_all(folder.write("b.scen", "version 1\n0 a.map 4 2")).unwrap_err();
    assert_eq!(error.place().unwrap().line(), 2);
}
