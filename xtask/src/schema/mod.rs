//! What follows from the description of scene keys in `dunlin_scene::schema`.

mod csharp;
mod fuzzer;
mod godot;
mod manual;
mod prose;
mod typescript;

use anyhow::Result;

use crate::derived::Derived;

pub fn derive() -> Result<Vec<Derived>> {
    Ok([
        manual::derive()?,
        typescript::derive()?,
        csharp::derive()?,
        godot::derive(),
        fuzzer::derive(),
    ]
    .into_iter()
    .flatten()
    .collect())
}
