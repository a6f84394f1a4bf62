//! Every key that the schema describes is read, in each of its forms and in each of its worlds.

use std::collections::{BTreeMap, BTreeSet};

use dunlin_scene::schema::{Form, Key, ROOT, all_keys};
use dunlin_scene::{AnyScene, Loader};

use crate::{refusal, refused_at};

/// No form takes a date. Only the reading of a key refuses one, so a key that is never read would pass it.
const BAD: &str = "1979-05-27";

const FLOOR: &str = "['v 0 0 0', 'v 0 0 5', 'v 5 0 5', 'v 5 0 0', 'usemtl a', 'f 1 2 3 4']";

struct Walk {
    /// 0 on tiles.
    axes: usize,
    /// The descriptions of the keys that were tried.
    tried: BTreeSet<(&'static str, &'static str)>,
}

impl Walk {
    fn point(&self, at: i32) -> String {
        format!("{:?}", vec![at; self.axes.max(2)])
    }

    fn space(&self) -> &str {
        ["'tiles'", "", "'2d'", "'3d'"][self.axes]
    }

    /// What a key needs in its table, besides the required keys.
    fn beside(&self, path: &str) -> Vec<(&'static str, String)> {
        let (space, size) = (("space", self.space().into()), ("size", self.point(9)));
        let map = |file| vec![space.clone(), ("map", format!("'tests/samples/{file}'"))];
        let name = path.rsplit('.').next().unwrap();
        match path {
            "world.map" | "world.layout" => vec![space],
            "world.level" => map("room.ldtk"),
            "world.layer" | "world.property" | "world.extra_walls" => map("room.tmx"),
            "world.walls" | "world.tile_size" => map("room.txt"),
            "world.spacing" | "world.elevation" => map("mound.r16"),
            "pieces.spacing" | "pieces.elevation" => map("mound.r16").split_off(1),
            "pieces.map" | "pieces.layout" => Vec::new(),
            _ if path.starts_with("pieces.") => vec![
                ("layout", FLOOR.into()),
                ("present", "[0, 1]".into()),
                ("points", "[[1, 1, 1]]".into()),
                ("speed", "1".into()),
            ],
            _ if path == format!("areas.{name}") => vec![("material", "'a'".into())],
            "world.ground" => vec![space, ("layout", FLOOR.into())],
            _ if path == format!("world.{name}") => vec![space, size],
            "kinds.reverse_speed" if self.axes > 0 => vec![("turn_radius", "5".into())],
            "kinds.altitude" if self.axes > 0 => vec![("flies", "true".into())],
            "kinds.watch.allies" => vec![("call", "1".into())],
            "agents.velocity" => vec![("driven", "true".into())],
            "agents.looped" => {
                vec![("waypoints", format!("[{}, {}]", self.point(1), self.point(5)))]
            }
            _ if name == "min_range" => vec![("range", "5".into())],
            _ if path.starts_with("focus.") => vec![("agents", "'rex'".into())],
            "terrain.min" | "terrain.max" => vec![("wall", "true".into())],
            _ if name == "every" && !path.starts_with("noises.") => {
                vec![("shut", "[0, 1]".into())]
            }
            _ if path.ends_with("contain.min") => vec![("max", self.point(5))],
            _ if path.ends_with("contain.max") => vec![("min", self.point(1))],
            _ if path.ends_with("contain.center") => vec![("radius", "2".into())],
            _ if path.ends_with("contain.radius") => vec![("center", self.point(1))],
            _ if !path.contains('.') => {
                let needs_ground =
                    self.axes == 3 && ["areas", "links", "pieces", "throws"].contains(&path);
                let extent = if needs_ground {
                    format!("layout = {FLOOR}")
                } else {
                    format!("size = {}", size.1)
                };
                let behavior = if self.axes == 0 { "chase" } else { "navigate" };
                vec![
                    ("world", format!("{{ space = {}, {extent} }}", space.1)),
                    ("kinds", format!("{{ a.behaviors = [{{ type = '{behavior}' }}] }}")),
                    ("agents", "[{ kind = 'a', name = 'rex' }]".into()),
                ]
            }
            _ => Vec::new(),
        }
    }

    /// Good values, for each form of a key but its tables. Those that are named need more than their form.
    fn samples(&self, path: &str, key: &Key) -> Vec<String> {
        let samples: &[&str] = match (path, key.name, self.axes) {
            ("version", ..) => &["1"],
            ("world.space", ..) => &[self.space()],
            ("world.edges", _, 0) => &["'walls'"],
            ("world.map" | "pieces.map", _, 3) => &["'tests/samples/room.obj'"],
            ("world.map", ..) => &["'tests/samples/room.txt'"],
            ("world.layout" | "pieces.layout", _, 3) => &[FLOOR],
            ("world.layout", ..) => &["'..'", "['..', '..']"],
            ("world.level", ..) => &["'Cellar'"],
            ("world.layer", ..) => &["'Stone'"],
            ("world.property", ..) => &["'solid'"],
            ("world.extra_walls", ..) => &["'Stone'", "['Stone', 'solid']"],
            ("world.walls", ..) => &["'#'", "3", "['#', 3]"],
            ("world.moves", ..) => {
                &["'eight'", "'eight_cutting_corners'", "'four'", "'hex'", "'hex_flat'", "4", "8"]
            }
            ("kinds.altitude", ..) => &["[-2, 5]"],
            ("kinds.size", ..) => &["2"],
            ("kinds.costs", ..) => &["[[2, 1]]"],
            ("world.ground.cell_size" | "world.ground.radius", ..) => &["0.5"],
            ("agents.name" | "throws.agent" | "impulses.agent", ..) => &["'rex'"],
            ("focus.agents", ..) => &["'rex'", "['rex']"],
            ("focus.interval", ..) => &["0.25"],
            (_, "name", _) => &["'keep'"],
            ("agents.waypoints", ..) => &[&format!("[{}, {}]", self.point(1), self.point(5))],
            ("agents.velocity", _, 0) => &["[1, 1]"],
            ("orders.formation", ..) => {
                &["'line'", "'column'", "'wedge'", "'box'", "'circle'", "[[1, 0]]"]
            }
            (_, "mode", _) => &["'once'", "'loop'", "'ping_pong'"],
            (_, "roads", _) => &["[[0, 1], [1, 2]]"],
            (_, "when", _) => &["'idle'", "['idle', 'alert', 'searching']"],
            (_, "shut" | "present", _) => &["[0, 1]"],
            (_, "top", _) => &["3"],
            _ if path.ends_with("prism.points") => &["[[1, 1], [5, 1], [5, 5]]"],
            (_, "points", 3) => &["[[1, 1, 1], [5, 1, 1], [5, 5, 1]]"],
            (_, "points", _) => &["[[1, 1], [5, 1], [5, 5]]"],
            (_, "vectors", _) => {
                &[&format!("[{}]", vec![self.point(1); 1 << self.axes].join(", "))]
            }
            (_, "counts", _) => &[&self.point(2)],
            (_, "max" | "size" | "to", _) => &[&self.point(5)],
            _ => return self.samples_of(key.form),
        };
        samples.iter().map(|sample| sample.to_string()).collect()
    }

    fn samples_of(&self, form: Form) -> Vec<String> {
        let within = |item: &Form, frame: &str| {
            Vec::from_iter(self.samples_of(*item).iter().map(|sample| frame.replace('@', sample)))
        };
        match form {
            Form::Slider(slider) if slider.is_whole => vec!["3".into(), "4".into()],
            Form::Slider(_) => vec!["0.375".into(), "0.75".into()],
            Form::Number | Form::Whole => vec!["2".into()],
            Form::Signed => vec!["-2".into(), "2".into()],
            Form::Flag => vec!["true".into(), "false".into()],
            Form::Text => vec!["'a'".into()],
            Form::Color => vec!["'tomato'".into()],
            Form::Choice(choices) => choices.names().map(|name| format!("'{name}'")).collect(),
            Form::Vector | Form::Place => vec![self.point(1)],
            Form::Target => vec![self.point(1), "['a']".into()],
            Form::Pair(item) => within(item, "[@, @]"),
            Form::List(item) => within(item, "[@]"),
            Form::OneOrMore(item) => [within(item, "@"), within(item, "[@]")].concat(),
            Form::Named(item) => within(item, "{ a = @ }"),
            Form::Either(forms) => forms.iter().flat_map(|form| self.samples_of(*form)).collect(),
            Form::Table(_) | Form::Variants(_) => Vec::new(),
        }
    }

    /// Tries each key of the table whose entries stand for `@` in `frame`.
    fn table(&mut self, frame: &str, parent: &str, keys: &[&'static Key]) {
        let mut tuned_kinds = BTreeSet::new();
        for key in keys {
            let path = format!("{parent}{}", key.name);
            let required = keys.iter().filter(|other| other.is_required());
            let mut entries = BTreeMap::from_iter(required.map(|other| {
                (other.name, self.samples(&format!("{parent}{}", other.name), other).remove(0))
            }));
            entries.extend(self.beside(&path));
            entries.remove(key.name);
            let joint = if parent.is_empty() { "\n" } else { ", " };
            let others = String::from_iter(
                entries.iter().map(|(name, value)| format!("{name} = {value}{joint}")),
            );
            let frame = match &*path {
                "kinds.turn_radius" | "kinds.reverse_speed" => {
                    frame.replace("size = [9, 9, 9]", &format!("layout = {FLOOR}"))
                }
                _ => frame.into(),
            };
            let scene =
                |name: &str, value: &str| frame.replace('@', &format!("{others}{name} = {value}"));

            if !key.spaces.include_sort(self.axes == 0) {
                refused_at(&scene(key.name, BAD), key.name, "tiles");
                continue;
            }
            let is_for_flat_levels =
                ["level", "layer", "property", "walls", "extra_walls", "tile_size"]
                    .contains(&key.name);
            if !key.spaces.include(self.axes)
                || (self.axes == 3 && parent == "world." && is_for_flat_levels)
            {
                continue;
            }
            for name in [key.name].into_iter().chain(key.alias) {
                refused_at(&scene(name, BAD), BAD, "must be");
                for sample in self.samples(&path, key) {
                    let kind = load_kind(&scene(name, &sample));
                    // Two keys with one setter, or a setter that drops its number, would give the same kind.
                    if matches!(key.form, Form::Slider(_)) && name == key.name {
                        assert!(tuned_kinds.insert(kind), "{path} has no effect of its own");
                    }
                }
            }
            if key.is_required() {
                let error = refusal(frame.replace('@', &others));
                assert_eq!(error.message(), format!("`{}` is missing here", key.name), "{path}");
            }
            self.tried.insert((key.name, key.about));
            self.descend(&scene(key.name, "@"), &format!("{path}."), key.form);
        }
    }

    /// Finds the tables in the value that stands for `@` in `frame`.
    fn descend(&mut self, frame: &str, path: &str, form: Form) {
        match form {
            // An area without a shape, which needs ground.
            Form::Table(_) if path == "areas." && self.axes != 3 => {}
            Form::Table(keys) => {
                self.table(&frame.replace('@', "{ @ }"), path, &Vec::from_iter(keys))
            }
            Form::List(item) => self.descend(&frame.replace('@', "[@]"), path, *item),
            Form::Named(item) => self.descend(&frame.replace('@', "{ a = @ }"), path, *item),
            Form::Either(forms) => forms.iter().for_each(|form| self.descend(frame, path, *form)),
            Form::Variants(all) => {
                let axes = self.axes;
                for variant in all.all().filter(|variant| variant.spaces.include(axes)) {
                    let frame = frame
                        .replace('@', &format!("{{ {} = '{}', @ }}", all.selector, variant.name));
                    let keys = Vec::from_iter(variant.keys.iter().chain(all.common_to(variant)));
                    self.table(&frame, &format!("{path}{}.", variant.name), &keys);
                    for name in variant.refuses {
                        refused_at(&frame.replace('@', &format!("{name} = 7")), "7", variant.name);
                    }
                }
            }
            _ => {}
        }
    }
}

/// All the settings of the scene's first kind.
fn load_kind(text: &str) -> String {
    macro_rules! first_kind {
        ($scene:ident) => {
            format!("{:?}", $scene.world().kind($scene.kind_named("a").unwrap()).unwrap())
        };
    }
    match Loader::new().load("test.toml", text).unwrap_or_else(|error| panic!("{error}\n{text}")) {
        AnyScene::TwoD(scene) => first_kind!(scene),
        AnyScene::ThreeD(scene) => first_kind!(scene),
        AnyScene::Tiles(scene) => first_kind!(scene),
        _ => panic!("the scene is in an unknown space"),
    }
}

#[test]
fn every_key_takes_its_forms_and_refuses_a_bad_value() {
    let mut tried = BTreeSet::new();
    for axes in [2, 3, 0] {
        let mut walk = Walk { axes, tried };
        walk.table("@", "", &Vec::from_iter(ROOT));
        tried = walk.tried;
    }
    assert_eq!(tried, BTreeSet::from_iter(all_keys().iter().map(|key| (key.name, key.about))));
}
