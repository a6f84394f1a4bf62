//! What a scene file holds: a module for each section, and here the order of reading them.

mod agents;
mod behaviors;
mod kinds;
mod level;
mod obstacles;
mod world;

use std::path::Path;

use dunlin::limits::MAX_DT;
use toml::de::DeTable;

use crate::customs::Customs;
use crate::error::{Mistake, Result};
use crate::syntax::Table;
use crate::{AnyScene, Scene};
use world::{Space, Stage};

const KEYS: &[&str] = &["seed", "tick_rate", "duration", "world", "obstacles", "kinds", "agents"];

/// Ticks a second.
const DEFAULT_TICK_RATE: f64 = 60.0;
const MAX_TICK_RATE: f64 = 1e6;

/// Seconds.
const DEFAULT_DURATION: f64 = 10.0;
const MAX_DURATION: f64 = 1e9;

pub(crate) fn read(
    file: &Path,
    text: &str,
    seed: Option<u64>,
    customs: &Customs,
) -> Result<AnyScene> {
    let document = DeTable::parse(text).map_err(|error| {
        let message = format!("not valid TOML: {}", error.message());
        Mistake::new(error.span().unwrap_or_default(), message)
    })?;
    let root = Table::new(document.get_ref(), 0..0).allow(KEYS)?;
    Ok(match world::read_space(&root)? {
        Space::TwoD => AnyScene::TwoD(Box::new(read_scene(file, &root, seed, customs)?)),
        Space::ThreeD => AnyScene::ThreeD(Box::new(read_scene(file, &root, seed, customs)?)),
    })
}

fn read_scene<const D: usize>(
    file: &Path,
    root: &Table,
    seed: Option<u64>,
    customs: &Customs,
) -> Result<Scene<D>> {
    let number = |key, range, default| root.get(key).map_or(Ok(default), |v| v.read_within(range));
    let min_tick_rate = f64::from(MAX_DT).recip();
    let Stage { mut world, size, names, warnings } = world::read(root, file)?;
    world.set_seed(seed.or(root.read("seed")?).unwrap_or(0));
    // Before the agents, so that they spawn clear of them.
    obstacles::add_all(root, &mut world)?;
    let mut scene = Scene {
        world,
        size,
        names,
        warnings,
        colors: Default::default(),
        tick_rate: number("tick_rate", min_tick_rate..=MAX_TICK_RATE, DEFAULT_TICK_RATE)?,
        duration: number("duration", 0.0..=MAX_DURATION, DEFAULT_DURATION)?,
    };
    // Agents need their kinds, and behaviors may name agents, so kinds are read in two rounds.
    let kinds = kinds::add_bodies(root, &mut scene)?;
    agents::spawn_all(root, &mut scene)?;
    kinds::add_behaviors(kinds, &mut scene, customs)?;
    Ok(scene)
}
