//! `[[impulses]]`: who is struck, how and when.

use dunlin::World;

use crate::Scene;
use crate::error::Result;
use crate::impulse::Impulse;
use crate::schema::check;
use crate::schema::root::IMPULSE;
use crate::sections::{Space, clock};
use crate::syntax::Table;

pub(super) fn add<const D: usize>(entry: &Table, scene: &mut Scene<World<D>>) -> Result<()> {
    check::keys::<World<D>>(entry, IMPULSE)?;
    let agent = scene.names.agent(entry.require("agent")?)?;
    // A level's named point is no velocity.
    entry.point::<D>("velocity")?;
    let velocity = World::<D>::read_position(entry.require("velocity")?, scene)?;
    let tick = clock::tick_of::<World<D>>(entry, scene.tick_rate)?;
    scene.impulses.push(Impulse { agent, velocity, tick });
    Ok(())
}
