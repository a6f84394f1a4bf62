//! `dunlin check`.

use std::path::Path;

use dunlin_scene::{AnyScene, Loader, Scene};

use crate::failure::{Failure, Result};
use crate::simulation::Simulation;
use crate::summary::counted;
use crate::{gallery, output};

pub fn check(path: &Path) -> Result<()> {
    let contents = match gallery::load(path, &Loader::new())? {
        AnyScene::TwoD(scene) => describe(&scene),
        AnyScene::ThreeD(scene) => describe(&scene),
        AnyScene::Tiles(scene) => describe(&scene),
        _ => return Err(Failure::unsupported_space()),
    };
    output::print(format_args!("{}: ok ({contents})", path.display()))
}

fn describe<W: Simulation>(scene: &Scene<W>) -> String {
    let agents = counted(scene.world().population() as u64, "agent");
    let kinds = counted(scene.kinds().count() as u64, "kind");
    format!("{}, {agents} of {kinds}, {}", W::SPACE, counted(scene.duration_ticks(), "tick"))
}
