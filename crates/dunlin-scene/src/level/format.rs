//! Tells the kinds of level file apart.

use std::path::Path;

use super::{ldtk, moving_ai};

pub(super) enum Format {
    Layout,
    MovingAi,
    Tiled,
    Ldtk,
}

impl Format {
    /// By the extension where only one editor uses it, and otherwise by the content.
    pub fn of(path: &Path, text: &str) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match (extension.as_str(), text.trim_start().chars().next()) {
            ("ldtk" | "ldtkl", _) => Self::Ldtk,
            ("tmx" | "tmj", _) => Self::Tiled,
            (_, Some('{')) if ldtk::is_ldtk(text) => Self::Ldtk,
            ("json" | "xml", _) | (_, Some('{' | '<')) => Self::Tiled,
            _ if moving_ai::is_map(text) => Self::MovingAi,
            _ => Self::Layout,
        }
    }
}
