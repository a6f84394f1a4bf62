//! Where and how the agents of one entry start.

use dunlin::{AgentId, Edges, KindId, Spawn, World};

use crate::Scene;
use crate::error::Result;
use crate::schema::agents::{SPAWN_AREA, set_spawn};
use crate::schema::{Given, check};
use crate::sections::range::read_range;
use crate::syntax::Table;

pub(super) fn spawn<const D: usize>(
    entry: &Table,
    kind: KindId,
    count: usize,
    scene: &mut Scene<World<D>>,
) -> Result<Vec<AgentId>> {
    let mut spawn = set_spawn(read_place(entry, kind, scene)?, &Given { table: entry, scene })?;
    if entry.read("driven")? == Some(true) {
        spawn = spawn.driven();
    }
    if entry.read("hold")? == Some(true) {
        spawn = spawn.holding();
    }
    let is_urgent = entry.read("urgent")? == Some(true);
    let (range, facing) = (read_range(entry)?, entry.read::<[f32; D]>("facing")?);
    let waypoints =
        entry.get("waypoints").map(|value| scene.names.points::<D>(value)).transpose()?;
    let is_looped = entry.read("looped")? == Some(true);

    let world = &mut scene.world;
    let agents = world.spawn_many(spawn, count).map_err(|error| entry.blame(error))?;
    for &agent in &agents {
        if is_urgent {
            world.set_urgent(agent, true).map_err(|error| entry.blame(error))?;
        }
        if range.is_some() {
            world.set_range(agent, range).map_err(|error| entry.blame(error))?;
        }
        if facing.is_some() {
            world.set_facing(agent, facing).map_err(|error| entry.blame(error))?;
        }
        if let Some(points) = &waypoints {
            let set = world.set_waypoints(agent, points.iter().copied(), is_looped);
            set.map_err(|error| entry.blame(error))?;
        }
    }
    Ok(agents)
}

fn read_place<const D: usize>(
    entry: &Table,
    kind: KindId,
    scene: &Scene<World<D>>,
) -> Result<Spawn<D>> {
    if let Some(position) = entry.get("position") {
        return Ok(Spawn::at(kind, scene.names.point::<D>(position)?));
    }
    if let Some(area) = check::table::<World<D>>(entry, "area", SPAWN_AREA)? {
        return Ok(Spawn::within(kind, area.point::<D>("min")?, area.point::<D>("max")?));
    }
    match (scene.size(), scene.world.bounds().edges()) {
        (Some(size), Edges::Open) => Ok(Spawn::within(kind, [0.0; D], size)),
        (Some(_), _) => Ok(Spawn::anywhere(kind)),
        (None, _) if scene.world.ground().is_some() => Ok(Spawn::anywhere(kind)),
        (None, _) => {
            let mistake = match entry.get("count") {
                Some(count) => count.key_mistake("`count` needs an `area` to spawn in"),
                None => entry.mistake("this agent needs a `position`"),
            };
            Err(mistake.with_help("give a `position` or an `area` here, or a `size` in [world]"))
        }
    }
}
