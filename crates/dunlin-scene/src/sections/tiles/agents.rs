//! Where and how the agents of one entry start on tiles.

use std::collections::BTreeMap;

use dunlin::limits::MAX_AGENTS;
use dunlin::tiles::{Grid, Kind, Spawn, Tile, TileWorld};
use dunlin::{AgentId, KindId};

use super::places;
use crate::Scene;
use crate::error::Result;
use crate::schema::agents::{SPAWN_AREA, set_tile_spawn};
use crate::schema::{Given, check};
use crate::sections::range::read_range;
use crate::syntax::Table;

/// The tiles that entries ask for by `position`, with their costs and whether they are opaque.
/// Each is wall until its agent spawns, so that an earlier crowd cannot take it by chance.
pub(crate) struct Reserved(BTreeMap<Tile, (u8, bool)>);

impl Reserved {
    pub(super) fn positions_of(entries: &[Table], scene: &mut Scene<TileWorld>) -> Self {
        let mut tiles = BTreeMap::new();
        for (entry, position) in
            entries.iter().filter_map(|entry| Some((entry, entry.get("position")?)))
        {
            // A mistake is reported when its entry's turn comes, and no later entry gets one.
            let Ok(tile) = places::tile(position, scene) else { break };
            let Ok(kind) = entry.require("kind").and_then(|kind| scene.names.kind(kind)) else {
                break;
            };
            for tile in covered(&scene.world, kind, tile) {
                let map = scene.world.map();
                let old = (map.cost(tile), map.is_opaque(tile));
                // A large body may reach off the map, which its spawning reports.
                if scene.world.set_cost(tile, 0).is_ok() {
                    tiles.entry(tile).or_insert(old);
                }
            }
        }
        Self(tiles)
    }

    fn release(&mut self, tile: Tile, world: &mut TileWorld) {
        if let Some((cost, opaque)) = self.0.remove(&tile) {
            world.set_cost(tile, cost).expect("the tile is on the map, and was kept free");
            world.set_opaque(tile, opaque).expect("the tile is on the map");
        }
    }
}

fn covered(world: &TileWorld, kind: KindId, position: Tile) -> Vec<Tile> {
    world.map().moves().footprint(position, world.kind(kind).map_or(1, Kind::size)).collect()
}

pub(super) fn spawn(
    entry: &Table,
    kind: KindId,
    count: usize,
    scene: &mut Scene<TileWorld>,
    reserved: &mut Reserved,
) -> Result<Vec<AgentId>> {
    let mut spawn = if let Some(position) = entry.get("position") {
        if count > 1 {
            let mistake = position
                .key_mistake(format_args!("a tile holds one agent, but `count` is {count}"));
            return Err(mistake.with_help("give an `area` in place of the `position`"));
        }
        let tile = places::tile(position, scene)?;
        covered(&scene.world, kind, tile)
            .into_iter()
            .for_each(|tile| reserved.release(tile, &mut scene.world));
        Spawn::at(kind, tile)
    } else if let Some(area) = check::table::<TileWorld>(entry, "area", SPAWN_AREA)? {
        let [min, max] = places::rectangle(&area, scene.world.map().size())?;
        Spawn::within(kind, min, max)
    } else {
        Spawn::anywhere(kind)
    };
    let drive = read_drive(entry)?;
    let heading = entry.get("heading").map(places::direction).transpose()?;
    spawn = heading.into_iter().fold(spawn, Spawn::with_heading);
    spawn = set_tile_spawn(spawn, &Given { table: entry, scene })?;

    if entry.read("hold")? == Some(true) {
        spawn = spawn.holding();
    }
    let (range, is_looped) = (read_range(entry)?, entry.read("looped")? == Some(true));
    let waypoints = entry.get("waypoints").map(|value| places::tiles(value, scene)).transpose()?;

    // Each agent keeps its own list.
    if waypoints.as_ref().is_some_and(|tiles| tiles.len().saturating_mul(count) > MAX_AGENTS) {
        return Err(entry.mistake(format!(
            "`count` times the number of `waypoints` may be {MAX_AGENTS} at most"
        )));
    }
    let agents = scene.world.spawn_many(spawn, count).map_err(|error| entry.blame(error))?;
    for &agent in &agents {
        scene.world.set_range(agent, range).map_err(|error| entry.blame(error))?;
        if let Some(tiles) = &waypoints {
            scene
                .world
                .set_waypoints(agent, tiles.iter().copied(), is_looped)
                .map_err(|error| entry.blame(error))?;
        }
    }
    if let Some(direction) = drive {
        let driven = agents.iter().try_for_each(|&agent| scene.world.drive(agent, direction));
        driven.map_err(|error| entry.blame(error))?;
    }
    Ok(agents)
}

/// The move that a driven agent keeps making.
fn read_drive(entry: &Table) -> Result<Option<[i32; 2]>> {
    match (entry.read("driven")?.unwrap_or(false), entry.get("velocity")) {
        (true, velocity) => velocity.map_or(Ok([0, 0]), places::pair).map(Some),
        (false, None) => Ok(None),
        (false, Some(velocity)) => Err(velocity
            .key_mistake("on tiles, only a driven agent has a `velocity` to keep")
            .with_help("add `driven = true`, or give a `heading` instead")),
    }
}
