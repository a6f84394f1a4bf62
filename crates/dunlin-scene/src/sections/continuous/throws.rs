//! `[[throws]]`: who leaves the ground, how and when.

use dunlin::World;

use crate::Scene;
use crate::error::Result;
use crate::schema::check;
use crate::schema::root::THROW;
use crate::sections::{Space, clock};
use crate::syntax::Table;
use crate::throw::Throw;

pub(super) fn add<const D: usize>(entry: &Table, scene: &mut Scene<World<D>>) -> Result<()> {
    check::keys::<World<D>>(entry, THROW)?;
    if scene.world.ground().is_none() {
        let mistake = entry.mistake("a throw needs ground to land on");
        return Err(mistake.with_help(r#"set `space = "3d"` and a `map` in [world]"#));
    }
    let agent = scene.names.agent(entry.require("agent")?)?;
    if scene
        .world
        .agent(agent)
        .and_then(|own| scene.world.kind(own.kind()))
        .is_ok_and(|kind| kind.flies())
    {
        return Err(entry
            .mistake("one that flies cannot be thrown")
            .with_help("list it under [[impulses]]"));
    }
    let velocity = World::<D>::read_position(entry.require("velocity")?, scene)?;
    let tick = clock::tick_of::<World<D>>(entry, scene.tick_rate)?;
    scene.throws.push(Throw { agent, velocity, tick });
    Ok(())
}
