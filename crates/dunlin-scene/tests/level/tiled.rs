//! Tiled's encodings, and the ways to mark walls.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use dunlin_scene::{Level, LevelOptions};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::{Folder, layer, open, property, tileset, tmx, unaided, walls, warnings};

const NUMBERS: [u32; 6] = [1, 0, 0, 0, 0x8000_0002, 1];

pub fn pack(numbers: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => _ = ZlibEncoder::new(&*bytes, Compression::fast()).read_to_end(&mut packed),
        "gzip" => _ = GzEncoder::new(&*bytes, Compression::fast()).read_to_end(&mut packed),
        "zstd" => packed = compress_to_vec(&*bytes, CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn tmj(layer: serde_json::Value) -> String {
    let map = json!({
        "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
        "layers": [layer],
    });
    map.to_string()
}

#[test]
fn every_encoding_reads_alike() {
    let xml =
        |data: String| tmx(&format!("<layer name='Walls' width='3' height='2'>{data}</layer>"));
    let elements = NUMBERS.map(|number| format!("<tile gid='{number}'/>")).concat();
    let mut files = vec![
        tmx(&layer("Collision", "1,0,0,\n0,2147483650,1\n")),
        xml(format!("<data>{elements}</data>")),
        tmj(json!({ "name": "Walls", "width": 3, "height": 2, "data": NUMBERS })),
    ];
    for how in ["", "zlib", "gzip", "zstd"] {
        let data = pack(&NUMBERS, how);
        files.push(xml(format!("<data encoding='base64' compression='{how}'>\n {data}\n</data>")));
        files.push(tmj(
            json!({ "name": "Walls", "width": 3, "height": 2, "compression": how, "data": data }),
        ));
    }
    for file in files {
        assert_eq!(walls(&unaided("map", &file)), "#.. .##", "{file}");
    }
}

#[test]
fn properties_of_an_external_tileset_mark_walls_and_costs() {
    let folder = Folder::new();
    let tile =
        |id, name, value| json!({ "id": id, "properties": [{ "name": name, "value": value }] });
    let tiles = [
        tile(0, "isSolid", json!(true)),
        tile(1, "collides", json!(false)),
        tile(2, "cost", json!(7)),
    ];
    folder.write("art/set.tsj", json!({ "tiles": tiles }).to_string());
    let body = r"<tileset firstgid='5' source='..\art\set.tsj'/>".to_owned();
    let map = tmx(&(body + &layer("Ground", "5,6,7,1,1073741829,0")));
    let level = Level::open(folder.write("maps/a.tmx", map), &LevelOptions::new()).unwrap();
    assert_eq!(walls(&level), "#.. .#.");
    assert_eq!([level.cost([1, 0]), level.cost([2, 0])], [1, 7]);
}

#[test]
fn the_user_chooses_where_conventions_fail() {
    let tiles = tileset(&format!("<tile id='1'>{}</tile>", property("hard", "true")));
    let group = format!("<group name='up'>{}</group>", layer("wall shadows", "0,0,0,2,3,0"));
    let map = tmx(&(tiles + &layer("ground", "1,2,3,0,0,0") + &group));
    let read = |options| walls(&open("a.tmx", &map, options).unwrap());
    assert_eq!(read(LevelOptions::new().with_layer("Ground")), "### ...");
    assert_eq!(read(LevelOptions::new().with_layer("up")), "... ##.");
    assert_eq!(read(LevelOptions::new().with_property("hard")), ".#. #..");
    assert_eq!(read(LevelOptions::new().with_walls([1, 3])), "#.# .#.");
    assert_eq!(read(LevelOptions::new().with_layer("up/wall shadows").with_walls([3])), "... .#.");

    let said = warnings(&unaided("a.tmx", &map));
    assert!(["no walls", "`up/wall shadows`", "`hard`"].iter().all(|s| said.contains(s)), "{said}");
    let error = open("a.tmx", &map, LevelOptions::new().with_layer("sky")).unwrap_err();
    assert!(error.message().contains("`ground`"), "{error}");
}

#[test]
fn the_offsets_of_groups_add_up() {
    let inner = format!("<group offsety='10'>{}</group>", layer("Walls", "1,0,1,0,0,0"));
    let map = tmx(&format!("<group offsetx='10'>{inner}</group>"));
    assert_eq!(walls(&unaided("a.tmx", map)), "... .#.");
}

#[test]
fn an_infinite_map_starts_at_its_first_tile() {
    let chunks = "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>\
        <chunk x='0' y='0' width='2' height='2'>0,1,0,0</chunk>";
    let body = format!(
        "<layer name='Walls'><data encoding='csv'>{chunks}</data></layer>\
         <objectgroup><object name='start' x='5' y='5'><point/></object></objectgroup>"
    );
    let level = unaided("a.tmx", tmx(&body).replace("<map", "<map infinite='1'"));
    assert_eq!(walls(&level), "#.. ..#");
    assert_eq!(level.points().next(), Some(("start", [1.5, 1.5])));
    assert!(warnings(&level).contains("(-1, -1)"));
}

#[test]
fn an_isometric_map_is_its_logical_grid() {
    let body =
        "<objectgroup name='Walls'><object x='10' y='0' width='20' height='10'/></objectgroup>";
    let map =
        tmx(body).replace("orthogonal", "isometric").replace("tilewidth='10'", "tilewidth='20'");
    assert_eq!(walls(&unaided("a.tmx", map)), ".## ...");
}
