//! The manual: its scenes and commands run, its other code is tested somewhere, and its links resolve.

use std::fs;
use std::path::{Path, PathBuf};

use dunlin::limits::*;
use dunlin_scene::schema::BEHAVIOR;

use crate::Folder;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &str) -> String {
    let text = fs::read_to_string(root().join(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

/// The paths from the root of the files in a folder that have this ending.
fn files(folder: &str, ending: &str) -> Vec<String> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    let paths = entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
    paths.filter(|path| path.ends_with(ending)).collect()
}

struct Page {
    path: String,
    /// All that is outside the fenced blocks.
    prose: String,
    /// The language and the text of each fenced block.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn open(path: &str) -> Self {
        let mut page = Self { path: path.into(), prose: String::new(), blocks: Vec::new() };
        let mut is_code = false;
        for line in read(path).split_inclusive('\n') {
            if let Some(language) = line.trim().strip_prefix("```") {
                is_code = !is_code;
                if is_code {
                    page.blocks.push((language.into(), String::new()));
                }
            } else if is_code {
                page.blocks.last_mut().unwrap().1.push_str(line);
            } else {
                page.prose.push_str(line);
            }
        }
        assert!(!is_code, "{path} leaves a block open");
        page
    }

    fn all() -> Vec<Self> {
        let mut paths = files("docs", ".md");
        paths.extend(["README.md", "ARCHITECTURE.md"].map(String::from));
        paths.iter().map(|path| Self::open(path)).collect()
    }

    fn code(&self, language: &str) -> Vec<&str> {
        let blocks = self.blocks.iter().filter(|block| block.0 == language);
        blocks.map(|block| block.1.as_str()).collect()
    }

    fn scenes(&self) -> impl Iterator<Item = &str> {
        self.code("toml").into_iter().filter(|text| !is_manifest(text))
    }

    /// Where each link and picture leads.
    fn links(&self) -> impl Iterator<Item = &str> {
        self.prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0)
    }

    /// Whether GitHub gives one of the headings this anchor.
    fn has_anchor(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|line| {
            let mut heading = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            heading.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
            heading == anchor
        })
    }
}

fn is_manifest(toml: &str) -> bool {
    toml.starts_with("[dependencies]")
}

/// A folder with the files that the manual's commands take as given.
fn desk() -> Folder {
    let folder = Folder::with_scene("");
    for (name, sample) in [
        ("town.tmx", "room.tmx"),
        ("walls.tsx", "walls.tsx"),
        ("crate.tx", "crate.tx"),
        ("castle.ldtk", "room.ldtk"),
        ("cellar.ldtkl", "cellar.ldtkl"),
        ("arena.map", "room.map"),
        ("arena.map.scen", "room.scen"),
        ("keep.obj", "room.obj"),
        ("village.gltf", "room.gltf"),
    ] {
        let sample = root().join("crates/dunlin-scene/tests/samples").join(sample);
        fs::copy(sample, folder.0.path().join(name)).unwrap();
    }
    folder.write("zombie.toml", Page::open("docs/tutorial.md").scenes().next().unwrap());
    folder.write("room.txt", ".#.\n...\n");
    folder.write("typo.toml", "[kinds.dog]\nmax_sped = 2\n");
    folder
}

/// The exit status, and all that was printed. There is no display.
fn run(folder: &Folder, args: &str) -> (Option<i32>, String) {
    let mut command = folder.command(args);
    let done = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    (done.status.code(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

/// The arguments of a line of shell that calls `dunlin`, with a run cut to three ticks.
fn arguments(line: &str) -> Option<String> {
    let calls =
        ["dunlin ", "cargo run --release -- ", "cargo run --release --no-default-features -- "];
    let args = calls.iter().find_map(|call| line.strip_prefix(call))?;
    let mut words: Vec<_> = args.split_whitespace().take_while(|&word| word != "#").collect();
    match words.iter().position(|&word| word == "--ticks") {
        Some(option) => words[option + 1] = "3",
        None if words[0] == "run" => words.extend(["--ticks", "3"]),
        None => {}
    }
    Some(words.join(" "))
}

#[test]
fn every_scene_runs() {
    let mut count = 0;
    for page in Page::all() {
        for scene in page.scenes() {
            let summary = Folder::with_scene(scene).summary("scene.toml");
            assert!(summary["agents"].as_u64().unwrap() > 0, "{}:\n{scene}", page.path);
            count += 1;
        }
    }
    assert!(count >= 10);
}

#[test]
fn every_command_runs() {
    let mut count = 0;
    for page in Page::all() {
        let (folder, script) = (desk(), page.code("sh").concat());
        for args in script.lines().filter_map(arguments) {
            let is_window = args.starts_with("view");
            if is_window && !cfg!(all(feature = "view", target_os = "linux")) {
                continue;
            }
            // `view` loads its scene before it looks for a display.
            let (status, printed) = run(&folder, &args);
            let is_done =
                if is_window { printed.contains("there is no display") } else { status == Some(0) };
            assert!(is_done && !printed.contains("warning"), "{}: {args}\n{printed}", page.path);
            count += 1;
        }
    }
    assert!(count >= 15);
}

#[test]
fn every_transcript_is_what_the_command_prints() {
    let (folder, mut count) = (desk(), 0);
    for page in Page::all() {
        for text in page.code("text").into_iter().filter_map(|text| text.strip_prefix("$ dunlin "))
        {
            let (args, shown) = text.split_once('\n').unwrap();
            assert_eq!(run(&folder, args).1.trim_end(), shown.trim_end(), "{}", page.path);
            count += 1;
        }
    }
    assert!(count >= 3);
}

#[test]
fn every_manifest_names_our_crates_and_their_features() {
    for page in Page::all() {
        for text in page.code("toml").into_iter().filter(|text| is_manifest(text)) {
            let manifest: toml::Table = text.parse().unwrap();
            for (name, dependency) in manifest["dependencies"].as_table().unwrap() {
                let Some(path) = dependency.get("path") else { continue };
                let folder = path.as_str().unwrap().strip_prefix("path/to/dunlin/").unwrap();
                let ours: toml::Table = read(&format!("{folder}/Cargo.toml")).parse().unwrap();
                assert_eq!(ours["package"]["name"].as_str(), Some(name.as_str()));
                let features = dependency.get("features").and_then(toml::Value::as_array);
                for feature in features.into_iter().flatten() {
                    assert!(ours["features"].get(feature.as_str().unwrap()).is_some(), "{feature}");
                }
            }
        }
    }
}

#[test]
fn every_other_block_is_where_a_test_finds_it() {
    let doctests = read("crates/dunlin/src/lib.rs");
    for Page { path, blocks, .. } in Page::all() {
        for (language, text) in blocks {
            // An attribute, as in `rust,ignore`, makes an unknown language.
            let is_tested = match (language.as_str(), path.as_str()) {
                ("rust", "docs/bevy.md") => [
                    "bevy/windowed/src/bin/quick_start.rs",
                    "bevy/tests/games/level.rs",
                    "bevy/tests/games/bodies.rs",
                    "gpu/bevy/src/lib.rs",
                ]
                .iter()
                .any(|file| text == read(&format!("bindings/{file}"))),
                ("rust", "docs/gpu.md") => read("bindings/gpu/src/lib.rs").contains(&path),
                ("rust", _) => doctests.contains(&format!("include_str!(\"../../../{path}\")")),
                // `.ci/c`, `.ci/csharp`, `.ci/godot` and `.ci/javascript` each read one page.
                ("c", "docs/c.md")
                | ("gdscript", "docs/godot.md")
                | ("csharp", "docs/csharp.md")
                | ("js" | "ts" | "console", "docs/javascript.md") => true,
                ("toml" | "sh" | "text", _) => true,
                _ => false,
            };
            assert!(is_tested, "{path}: nothing tests this `{language}` block:\n{text}");
        }
    }
}

#[test]
fn every_link_resolves() {
    for page in Page::all() {
        let folder = page.path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        for link in page.links().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.path.clone() } else { format!("{folder}/{file}") };
            let resolves = root().join(&path).exists()
                && (anchor.is_empty() || Page::open(&path).has_anchor(anchor));
            assert!(resolves, "{} links to {link}", page.path);
        }
    }
}

#[test]
fn every_page_and_picture_is_linked_to() {
    let (readme, pages) = (Page::open("README.md"), Page::all());
    for page in files("docs", ".md") {
        assert!(readme.links().any(|link| link == page), "the README lacks {page}");
    }
    for picture in files("docs/pictures", ".png") {
        let is_shown = pages.iter().flat_map(Page::links).any(|link| picture.ends_with(link));
        assert!(is_shown, "no page shows {picture}");
    }
}

#[test]
fn every_behavior_has_a_scene_and_a_picture() {
    let scenes: String =
        files("crates/dunlin-cli/scenes", ".toml").iter().map(|path| read(path)).collect();
    for (on_tiles, least, catalogue) in
        [(false, 21, "docs/behaviors.md"), (true, 7, "docs/tiles.md")]
    {
        assert!(BEHAVIOR.of_sort(on_tiles).count() >= least);
        let catalogue = Page::open(catalogue).prose;
        for name in BEHAVIOR.of_sort(on_tiles).map(|behavior| behavior.name) {
            assert!(scenes.contains(&format!("type = \"{name}\"")), "no scene shows {name}");
            let mut sections = catalogue.split("\n##").filter_map(|text| text.split_once('\n'));
            let is_pictured = sections.any(|(heading, text)| {
                heading.contains(&format!("`{name}`")) && text.contains("](pictures/")
            });
            assert!(is_pictured, "no picture shows {name}");
        }
    }
}

#[test]
fn the_limits_and_the_version_are_those_of_the_engine() {
    let page = Page::open("docs/limits.md").prose.replace(',', "");
    for (what, limit) in [
        ("Agents", MAX_AGENTS),
        ("Kinds", MAX_KINDS),
        ("Behaviors of a kind", MAX_BEHAVIORS),
        ("Kinds that a `Whom`", MAX_NAMED_KINDS),
        ("Neighbors", MAX_AVOIDED),
        ("Members of a group", MAX_GROUP),
        ("Tiles each way", MAX_TILE_BODY),
        ("Obstacles", MAX_OBSTACLES),
        ("Areas", MAX_AREAS),
        ("Links", MAX_LINKS),
        ("Noises", MAX_NOISES),
        ("Points of a polygon", MAX_POINTS),
        ("Points of a prism", MAX_PRISM_POINTS),
        ("Points of a [focus]", MAX_FOCUS_POINTS),
        ("Numbers that a custom", MAX_STATE),
        ("Threads", MAX_THREADS),
        ("A map's side", MAX_SIDE),
        ("A map |", MAX_TILES),
        ("An OBJ level", MAX_TRIANGLES),
        ("A heightmap", MAX_HEIGHTS),
        ("Pieces of ground", MAX_PIECES),
        ("Tiles of ground", MAX_GROUND_TILES),
    ] {
        let row = page.lines().find(|row| row.starts_with(&format!("| {what}")));
        assert!(row.is_some_and(|row| row.contains(&format!("| {limit} "))), "{what}: {row:?}");
    }
    let version = format!("The simulation version is **{}**", dunlin::SIMULATION_VERSION);
    assert!(read("docs/determinism.md").contains(&version));
}

#[test]
fn separation_gets_the_tutorials_horde_round_its_corners_nearly_twice_as_fast() {
    let tutorial = Page::open("docs/tutorial.md");
    let loose = tutorial.scenes().last().unwrap();
    let tight = loose.replace(r#", { type = "separation", radius = 1.5, weight = 2 }"#, "");
    let [loose, tight] = [loose, &tight].map(|scene| {
        let trace = Folder::with_scene(scene).succeed("run scene.toml --every 900 --trace -");
        let last = trace.lines().filter(|row| row.starts_with("900,"));
        last.filter(|row| row.split(',').nth(3).unwrap().parse::<f32>().unwrap() > 78.0).count()
    });
    assert!(loose * 10 > tight * 16, "{loose} and {tight} are past both walls");
}
