//! The built-in scenes, and finding the scene that an argument means: a file, or else one of those.

use std::path::Path;

use dunlin_scene::{AnyScene, Loader};

use crate::failure::{Failure, Result, warn};
use crate::output;

/// A name and a text.
pub type BuiltIn = (&'static str, &'static str);

/// Each file in `scenes/`, listed by `build.rs`.
pub const SCENES: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

/// Jaro-Winkler similarity from which a built-in name is suggested.
const MIN_SIMILARITY: f64 = 0.75;

/// Loads the scene, and prints its warnings on standard error.
pub fn load(scene: &Path, loader: &Loader) -> Result<AnyScene> {
    let scene = match resolve(scene)? {
        Some((name, text)) => loader.load(name, text)?,
        None => loader.load_file(scene)?,
    };
    scene.warnings().for_each(warn);
    Ok(scene)
}

/// The built-in scene that an argument means, or `None` if it means a file.
pub fn resolve(scene: &Path) -> Result<Option<BuiltIn>> {
    let typed = scene.to_string_lossy();
    match find(&typed) {
        // A folder that happens to be called `flock` does not hide the built-in scene.
        Some(found) if !scene.exists() || scene.is_dir() => Ok(Some(found)),
        _ if matches!(scene.try_exists(), Ok(false)) => {
            Err(unknown("file or built-in scene", &typed))
        }
        _ => Ok(None),
    }
}

pub fn built_in(name: &str) -> Result<BuiltIn> {
    find(name).ok_or_else(|| unknown("built-in scene", name))
}

fn find(typed: &str) -> Option<BuiltIn> {
    SCENES.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(&typed.replace('-', "_")))
}

/// The comment with which a scene begins, as one paragraph.
pub fn description(text: &str) -> String {
    let lines =
        text.lines().filter(|line| !line.starts_with("#:")).skip_while(|line| line.is_empty());
    lines.map_while(|line| line.strip_prefix('#')).map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The first sentence of its [`description`].
pub fn summary(text: &str) -> String {
    description(text).split_inclusive(". ").next().unwrap_or_default().trim().into()
}

/// `dunlin scenes`.
pub fn list() -> Result<()> {
    let width = SCENES.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    SCENES.iter().try_for_each(|(name, text)| {
        output::print(format_args!("{name:width$}  {}", summary(text)))
    })
}

pub fn listing() -> String {
    let names: Vec<_> = SCENES.iter().map(|(name, _)| *name).collect();
    format!("Built-in scenes: {}", names.join(", "))
}

fn unknown(what: &str, typed: &str) -> Failure {
    let similarity = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), name);
    let near =
        SCENES.iter().map(|(name, _)| *name).filter(|name| similarity(name) >= MIN_SIMILARITY);
    let nearest = near.max_by(|one, other| similarity(one).total_cmp(&similarity(other)));
    let guess = nearest.map(|name| format!("did you mean `{name}`?\n")).unwrap_or_default();
    Failure::Usage {
        message: format!("there is no {what} `{typed}`"),
        help: Some(guess + &listing()),
    }
}
