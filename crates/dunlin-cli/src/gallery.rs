//! Finds the scene that an argument means: a file, or else a built-in scene.

use std::path::Path;

use dunlin_scene::{AnyScene, Loader};

use crate::failure::{Failure, Result, warn};

/// The name and content of each file in `scenes/`, listed by `build.rs`.
const SCENES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

/// Jaro-Winkler similarity from which a built-in name is suggested.
const MIN_SIMILARITY: f64 = 0.75;

/// Loads the scene, and prints its warnings on standard error.
pub fn load(scene: &Path, loader: &Loader) -> Result<AnyScene> {
    let scene = find(scene, loader)?;
    scene.warnings().for_each(warn);
    Ok(scene)
}

fn find(scene: &Path, loader: &Loader) -> Result<AnyScene> {
    // A folder that happens to be called `flock` does not hide the built-in scene.
    let is_file = scene.exists() && !scene.is_dir();
    let typed = scene.to_string_lossy().to_lowercase().replace('-', "_");
    match SCENES.iter().find(|(name, _)| *name == typed) {
        Some((name, content)) if !is_file => Ok(loader.load(name, content)?),
        _ if matches!(scene.try_exists(), Ok(false)) => Err(unknown(scene, &typed)),
        _ => Ok(loader.load_file(scene)?),
    }
}

pub fn listing() -> String {
    let names: Vec<_> = SCENES.iter().map(|(name, _)| *name).collect();
    format!("Built-in scenes: {}", names.join(", "))
}

fn unknown(scene: &Path, typed: &str) -> Failure {
    let similarity = |name: &str| strsim::jaro_winkler(typed, name);
    let near =
        SCENES.iter().map(|(name, _)| *name).filter(|name| similarity(name) >= MIN_SIMILARITY);
    let nearest = near.max_by(|one, other| similarity(one).total_cmp(&similarity(other)));
    let guess = nearest.map(|name| format!("did you mean `{name}`?\n")).unwrap_or_default();
    Failure::Usage {
        message: format!("there is no file or built-in scene `{}`", scene.display()),
        help: Some(guess + &listing()),
    }
}
