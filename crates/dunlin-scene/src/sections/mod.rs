//! Reads what `schema` describes: a module for each section, and here the order of reading them.
//! What differs between spaces is behind [`Space`], in `continuous` and `tiles`.

mod agents;
mod behaviors;
mod clock;
mod continuous;
mod kinds;
mod label;
mod level;
mod limits;
mod noises;
mod range;
mod space;
mod teams;
mod tiles;
mod version;
mod watch;

use crate::customs::Customs;
use crate::error::Result;
use crate::referrer::Referrer;
use crate::schema::root::SPELLINGS;
use crate::schema::world::{WORLD, WorldSpace};
use crate::schema::{ROOT, check};
use crate::syntax::{self, Table, Value};
use crate::web_build::{HAS_2D, HAS_3D, HAS_TILES};
use crate::{AnyScene, Scene};
pub use clock::MAX_TICKS;
pub(crate) use space::Space;
use space::Stage;
pub use version::SCENE_VERSION;

/// What the caller brings to a scene.
pub(crate) struct Request<'a> {
    pub scene: Referrer<'a>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub customs: &'a Customs,
}

pub(crate) fn read(text: &str, request: &Request) -> Result<AnyScene> {
    let document = syntax::parse(text)?;
    let root = Table::new(document.get_ref(), 0..0, &SPELLINGS);
    version::check(&root)?;
    // A misspelled `world` or `space` must not be reported as a key of the wrong space.
    check::known(&root, ROOT)?;
    let world = root.get("world").map(Value::table).transpose()?;
    world.iter().try_for_each(|world| check::known(world, WORLD))?;
    let space = world.map_or(Ok(None), |world| world.read("space"))?;
    let mut scene = match space.unwrap_or(WorldSpace::TwoD) {
        WorldSpace::TwoD if HAS_2D => AnyScene::TwoD(read_scene(&root, text, request)?),
        WorldSpace::ThreeD if HAS_3D => AnyScene::ThreeD(read_scene(&root, text, request)?),
        WorldSpace::Tiles if HAS_TILES => AnyScene::Tiles(read_scene(&root, text, request)?),
        _ => return Err(root.mistake("this build is for another space: use the whole build")),
    };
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
    let root = Table::new(document.get_ref(), 0..0, &SPELLINGS);
    version::check(&root)?;
    check::keys::<W>(&root, ROOT)?;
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

fn read_scene<W: Space>(root: &Table, text: &str, request: &Request) -> Result<Box<Scene<W>>> {
    check::keys::<W>(root, ROOT)?;
    let table = check::table::<W>(root, "world", WORLD)?;
    limits::check(root)?;
    let Stage { mut world, size, names, mut warnings, level_files } =
        W::stage(root, table, request.scene)?;
    if root.values().next().is_none() {
        warnings.push(format!("{}: the scene is empty", request.scene.file.display()));
    }
    world.reseed(request.seed.or(root.read("seed")?).unwrap_or(0));
    let (tick_rate, ticks) = clock::read::<W>(root)?;
    let (colors, shown_watches, noises, doors, gates, commands) = Default::default();
    let (timed_links, pieces, surfaces, throws, impulses) = Default::default();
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
        gates,
        timed_links,
        pieces,
        surfaces,
        throws,
        impulses,
        commands,
        focus: None,
        tick_rate,
        ticks,
    };
    teams::number_all(root, &mut scene.names)?;
    // Agents need their kinds, and watches and behaviors may name agents, so kinds take two rounds.
    let kinds = kinds::add_bodies(root, &mut scene)?;
    W::furnish(root, &mut scene, request.scene, request.threads)?;
    agents::spawn_all(root, &kinds, &mut scene)?;
    kinds::equip_all(kinds, &mut scene, request.customs)?;
    scene.noises = noises::read_all(root, &scene)?;
    scene.commands = W::read_orders(root, &scene)?;
    for doubt in
        teams::warnings(root, &scene.names)?.into_iter().chain(W::finish(root, &mut scene)?)
    {
        scene
            .warnings
            .push(doubt.locate(&request.scene.file.display().to_string(), text).to_string());
    }
    if let Some(warning) = W::range_warning(&scene) {
        scene.warnings.push(format!("{}: {warning}", request.scene.file.display()));
    }
    Ok(Box::new(scene))
}
