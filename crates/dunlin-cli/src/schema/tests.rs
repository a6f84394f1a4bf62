//! The catalog and the reader know the same keys.

use std::collections::BTreeSet;
use std::fs;

use dunlin_scene::Loader;

use crate::catalog::{Form, Key, ROOT, Spaces};

fn is_valid(scenes: &[String]) -> Vec<Result<(), String>> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:scene", serde_json::from_str(&super::schema()).unwrap()).unwrap();
    let schema = compiler.compile("urn:scene", &mut schemas).unwrap();
    let check = |text: &String| {
        let value: serde_json::Value = toml::from_str(text).unwrap();
        schemas.validate(&value, schema).map_err(|error| format!("{error:#}"))
    };
    scenes.iter().map(check).collect()
}

#[test]
fn the_gallery_and_the_fixtures_of_the_format_are_valid() {
    for folder in ["scenes", "../dunlin-scene/tests/fixtures/v1"] {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == "toml").collect();
        let scenes: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        assert!(scenes.len() > 5);
        for (path, outcome) in paths.iter().zip(is_valid(&scenes)) {
            assert_eq!(outcome, Ok(()), "{path:?}");
        }
    }
}

#[test]
fn mistakes_are_not_valid_and_other_spellings_are() {
    let (texts, valid): (Vec<_>, Vec<_>) = [
        ("kinds.a.max_sped = 1", false),
        ("kinds.a.radius = -1", false),
        ("kinds.a.behaviors = [{ type = 'seek', radius = 1 }]", false),
        ("kinds.a.behaviors = [{ weight = 1 }]", false),
        ("obstacles = [{ shape = 'box', min = [0, 0] }]", false),
        ("kinds.a.behaviors = [{ type = 'face', speed = 1 }]", false),
        ("world.edges = 'round'", false),
        ("kinds.a.behaviours = [{ type = 'SEEK', target = 'a' }]", true),
        ("kinds.a.behaviors = [{ type = 'my_own', weight = 2, speed = 1 }]", true),
    ]
    .map(|(text, valid)| (text.to_owned(), valid))
    .into_iter()
    .unzip();
    assert_eq!(is_valid(&texts).iter().map(Result::is_ok).collect::<Vec<_>>(), valid);
}

/// What the reader offers in place of the `?` in a scene.
fn offered(text: &str) -> BTreeSet<String> {
    let error = Loader::new().load("a", text).err().expect(text);
    let list = error.help().and_then(|help| help.strip_prefix("choose from: "));
    list.unwrap_or_else(|| panic!("{text}: {error}")).split(", ").map(String::from).collect()
}

/// Compares the keys of the table whose contents stand for `@` in `frame`, and of all within it.
fn compare(frame: &str, keys: &[Key], axes: usize, count: &mut usize) {
    let here = keys
        .iter()
        .filter(|key| key.spaces.include(axes) || (axes, key.spaces) == (2, Spaces::ThreeD));
    let names: BTreeSet<_> = here.clone().map(|key| key.name.to_owned()).collect();
    let mut known = offered(&frame.replace('@', "'?' = 1"));
    known.retain(|name| !frame.contains(&format!("{name} = '")));
    // The reader passes it on, for the engine to refuse with a reason.
    if ["'face'", "'avoid_obstacles'"].iter().any(|name| frame.contains(name)) {
        known.remove("speed");
    }
    assert_eq!(known, names, "{frame}");
    *count += 1;
    here.for_each(|key| {
        descend(&frame.replace('@', &format!("{} = @", key.name)), &key.form, axes, count)
    });
}

fn descend(frame: &str, form: &Form, axes: usize, count: &mut usize) {
    let inside = |text: &str| frame.replace('@', text);
    match *form {
        // An `area` is read only with its kind.
        Form::Table(_) if frame.contains("area = @") => {}
        Form::Table(keys) => compare(&inside("{ @ }"), keys, axes, count),
        Form::List(item) => descend(&inside("[@]"), item, axes, count),
        Form::Named(form) => descend(&inside("{ a = @ }"), form, axes, count),
        Form::Either(forms) => forms.iter().for_each(|form| descend(frame, form, axes, count)),
        Form::Variants(all) => {
            let selected = |name: &str| inside(&format!("{{ {} = '{name}', @ }}", all.selector));
            let known = offered(&selected("?").replace('@', ""));
            let of_other_space: &[_] =
                if axes == 2 { &["sphere"] } else { &["circle", "polygon", "wall"] };
            for name in known.into_iter().filter(|name| !of_other_space.contains(&name.as_str())) {
                let Some(variant) = all.find(&name, axes) else {
                    assert!(frame.contains("areas"), "the catalog lacks {name}");
                    continue;
                };
                compare(&selected(&name), &[variant.keys, all.common].concat(), axes, count);
            }
        }
        _ => {}
    }
}

#[test]
fn every_table_has_the_keys_that_the_reader_offers() {
    let mut count = 0;
    let names = |keys: &[Key]| keys.iter().map(|key| key.name.to_owned()).collect::<BTreeSet<_>>();
    let Form::Table(world) = ROOT[4].form else { panic!() };
    let Form::Table(ground) = world[10].form else { panic!() };
    assert_eq!(offered("'?' = 1"), names(ROOT));
    assert_eq!(offered("world.'?' = 1"), names(world));
    assert_eq!(offered("world = { space = '3d', map = 'a.obj', ground.'?' = 1 }"), names(ground));
    for (axes, world) in [(2, ""), (3, "space='3d'"), (0, "space='tiles', size=[4, 4]")] {
        for key in ROOT[5..].iter().filter(|key| key.spaces.include(axes)) {
            if axes != 3 || !["areas", "links"].contains(&key.name) {
                let frame = format!("world = {{ {world} }}\n{} = @", key.name);
                descend(&frame, &key.form, axes, &mut count);
            }
        }
    }
    assert!(count > 80, "{count}");
}
