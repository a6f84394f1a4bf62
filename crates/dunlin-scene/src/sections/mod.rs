//! What a scene file holds: a module for each section, and here the order of reading them.
//! What differs between spaces is behind [`Space`], in `continuous` and `tiles`.

mod agents;
mod behaviors;
mod blocks;
mod clock;
mod continuous;
mod keys;
mod kinds;
mod label;
mod level;
mod limits;
mod noises;
mod space;
mod tiles;
mod version;
mod watch;

use crate::customs::Customs;
use crate::error::Result;
use crate::referrer::Referrer;
use crate::syntax::{self, Table};
use crate::{AnyScene, Scene};
pub use clock::MAX_TICKS;
pub(crate) use space::Space;
use space::Stage;
pub use version::SCENE_VERSION;

type ReadScene = fn(&Table, &Request) -> Result<AnyScene>;

/// The first is the default.
const SPACES: &[(&str, ReadScene)] = &[
    ("2d", |root, request| read_scene(root, request).map(AnyScene::TwoD)),
    ("3d", |root, request| read_scene(root, request).map(AnyScene::ThreeD)),
    ("tiles", |root, request| read_scene(root, request).map(AnyScene::Tiles)),
];

/// What the caller brings to a scene.
pub(crate) struct Request<'a> {
    pub scene: Referrer<'a>,
    pub seed: Option<u64>,
    pub customs: &'a Customs,
}

pub(crate) fn read(text: &str, request: &Request) -> Result<AnyScene> {
    let document = syntax::parse(text)?;
    let root = Table::new(document.get_ref(), 0..0);
    version::check(&root)?;
    // A misspelled `world` or `space` must not be reported as a key of the wrong space.
    let world = root.clone().allow(&keys::ROOT.all())?.table("world", &keys::WORLD.all())?;
    let space = world.and_then(|world| world.get("space"));
    let mut scene =
        space.map_or(Ok(&SPACES[0].1), |space| space.choose("space", SPACES))?(&root, request)?;
    let label = label::of(document.get_ref());
    let labelled = match &mut scene {
        AnyScene::TwoD(scene) => scene.world.set_label(&label),
        AnyScene::ThreeD(scene) => scene.world.set_label(&label),
        AnyScene::Tiles(scene) => scene.world.set_label(&label),
    };
    labelled.map(|()| scene).map_err(|error| root.blame(error))
}

/// Adds or replaces the kinds that `text` lists, or else leaves the scene as it was.
pub(crate) fn retune<W: Space>(scene: &mut Scene<W>, text: &str, customs: &Customs) -> Result<()> {
    let document = syntax::parse(text)?;
    let root = Table::new(document.get_ref(), 0..0);
    version::check(&root)?;
    keys::ROOT.check::<W>(&root)?;
    let (undo, looks) = (
        scene.world.undo(),
        (scene.colors.clone(), scene.shown_watches.clone(), scene.names.kinds.clone()),
    );
    let bodies = kinds::add_bodies(&root, scene);
    bodies.and_then(|bodies| kinds::equip_all(bodies, scene, customs)).inspect_err(|_| {
        undo(&mut scene.world);
        (scene.colors, scene.shown_watches, scene.names.kinds) = looks;
    })
}

fn read_scene<W: Space>(root: &Table, request: &Request) -> Result<Box<Scene<W>>> {
    keys::ROOT.check::<W>(root)?;
    let table = root.get("world").map(|world| world.table()).transpose()?;
    table.as_ref().map_or(Ok(()), |table| keys::WORLD.check::<W>(table))?;
    limits::check(root)?;
    let Stage { mut world, size, names, mut warnings, level_files } =
        W::stage(root, table, request.scene)?;
    if root.values().next().is_none() {
        warnings.push(format!("{}: the scene is empty", request.scene.file.display()));
    }
    world.reseed(request.seed.or(root.read("seed")?).unwrap_or(0));
    let (tick_rate, ticks) = clock::read::<W>(root)?;
    let (colors, shown_watches, noises, doors, commands) = Default::default();
    let mut scene = Scene {
        world,
        size,
        names,
        warnings,
        level_files,
        colors,
        shown_watches,
        noises,
        doors,
        commands,
        tick_rate,
        ticks,
    };
    // Agents need their kinds, and watches and behaviors may name agents, so kinds take two rounds.
    let kinds = kinds::add_bodies(root, &mut scene)?;
    W::furnish(root, &mut scene, request.scene)?;
    agents::spawn_all(root, &kinds, &mut scene)?;
    kinds::equip_all(kinds, &mut scene, request.customs)?;
    scene.noises = noises::read_all(root, &scene)?;
    scene.commands = W::read_orders(root, &scene)?;
    Ok(Box::new(scene))
}
