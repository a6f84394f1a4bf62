//! `[[terrain]]`: rectangles of wall, costly floor, windows, smoke, gates and one-way tiles.

use std::collections::BTreeMap;

use dunlin::limits::{MAX_OBSTACLES, MAX_TILES};
use dunlin::tiles::{Grid, Moves, Tile, TileMap, TileWorld};
use dunlin::{Blocks, Whom};

use super::places;
use crate::error::Result;
use crate::schema::check;
use crate::schema::obstacles::TERRAIN;
use crate::syntax::Table;
use crate::whom::Selection;
use crate::{Level, Scene};

/// Tiles under all patches together. A few lines could otherwise paint a vast map for hours.
const MAX_COVERED: u64 = 4 * MAX_TILES as u64;

struct Patch {
    corners: [Tile; 2],
    /// 0 is wall.
    cost: u8,
    opaque: bool,
}

impl Patch {
    fn tiles(&self) -> u64 {
        let [min, max] = self.corners;
        (0..2).map(|axis| u64::from(max[axis].abs_diff(min[axis])) + 1).product()
    }
}

/// The map of `level` with the scene's terrain laid over it.
pub(super) fn build_map(root: &Table, level: &mut Level, moves: Moves) -> Result<TileMap> {
    let mut patches = Vec::new();
    if let Some(list) = root.get("terrain") {
        patches = list.tables()?.map(|entry| read(&entry?, level.size())).collect::<Result<_>>()?;
        let covered = patches.iter().map(Patch::tiles).sum::<u64>();
        if covered > MAX_COVERED {
            return Err(list.key_mistake(format_args!(
                "the entries of `terrain` cover {covered} tiles in sum, but the limit is {MAX_COVERED}"
            )));
        }
    }
    patches.iter().for_each(|patch| level.cover(patch.corners, patch.cost));
    let mut map = level.tile_map(moves);
    // Until the first window or smoke, the map is right as it is.
    for patch in patches.iter().skip_while(|patch| patch.opaque == (patch.cost == 0)) {
        let [min, max] = patch.corners;
        for tile in (min[1]..=max[1]).flat_map(|y| (min[0]..=max[0]).map(move |x| [x, y])) {
            map.set_opaque(tile, patch.opaque).expect("a patch is cut to the map");
        }
    }
    Ok(map)
}

/// Makes gates of the entries that have `open_to`, except where later entries lie over them.
pub(super) fn add_gates(root: &Table, scene: &mut Scene<TileWorld>) -> Result<()> {
    let mut gate_tiles = 0;
    root.each("terrain", |entry| {
        let (gate, patch) = (entry.get("open_to"), read(entry, scene.world.map().size())?);
        let mut open_to = vec![Whom::anybody()];
        if let Some(gate) = gate {
            gate_tiles += patch.tiles();
            if gate_tiles > MAX_OBSTACLES as u64 {
                return Err(
                    gate.key_mistake(format_args!("gates may cover {MAX_OBSTACLES} tiles at most"))
                );
            }
            let whom = |phrase| {
                let some = Selection::read_one(phrase, &scene.names)?;
                some.team(phrase, "a gate")?;
                some.whom(phrase)
            };
            open_to = gate.one_or_more()?.into_iter().map(whom).collect::<Result<_>>()?;
        }
        let [min, max] = patch.corners;
        let rows = (min[1]..=max[1]).filter(|_| gate_tiles > 0);
        rows.flat_map(|y| (min[0]..=max[0]).map(move |x| [x, y]))
            .try_for_each(|tile| scene.world.set_open_to(tile, open_to.iter().copied()))
            .map_err(|error| entry.blame(error))
    })
}

/// Forbids the moves that go against an entry's `one_way`, except where later entries lie over it.
pub(super) fn add_one_ways(root: &Table, world: &mut TileWorld) -> Result<()> {
    let (mut ways, mut count, size, moves) =
        (BTreeMap::new(), 0, world.map().size(), world.map().moves());
    root.each("terrain", |entry| {
        let (way, patch) = (entry.get("one_way"), read(entry, size)?);
        count += way.map_or(0, |_| patch.tiles());
        if let Some(way) = way.filter(|_| count > MAX_OBSTACLES as u64) {
            return Err(
                way.key_mistake(format_args!("`one_way` may cover {MAX_OBSTACLES} tiles at most"))
            );
        }
        let (way, [min, max]) = (way.map(places::direction).transpose()?, patch.corners);
        for tile in (min[1]..=max[1])
            .filter(|_| count > 0)
            .flat_map(|y| (min[0]..=max[0]).map(move |x| [x, y]))
        {
            ways.remove(&tile);
            ways.extend(way.map(|way| (tile, way)));
        }
        Ok(())
    })?;
    for (tile, way) in ways {
        for next in (0..9).map(|nth| [tile[0] + nth % 3 - 1, tile[1] + nth / 3 - 1]) {
            let along: f32 = (0..2)
                .map(|axis| {
                    (moves.center(next)[axis] - moves.center(tile)[axis]) * way[axis] as f32
                })
                .sum();
            let (from, to) = if along < 0.0 { (tile, next) } else { (next, tile) };
            // Those that are off the map or no neighbors are refused, and have no move to forbid.
            if along.abs() > 0.1 {
                world.set_toll(from, to, None).ok();
            }
        }
    }
    Ok(())
}

fn read(entry: &Table, size: [i32; 2]) -> Result<Patch> {
    check::keys::<TileWorld>(entry, TERRAIN)?;
    entry.exclude("cost", "wall")?;
    let blocks = entry.read::<Blocks>("blocks")?;
    let stops_movement = blocks.map(|blocks| blocks != Blocks::Sight);
    let cost = match (entry.get("cost"), entry.read::<bool>("wall")?.or(stops_movement)) {
        (Some(cost), _) => {
            let read = cost.read_within(1..=i32::from(u8::MAX));
            read.map_err(|mistake| mistake.with_help("for a wall, write `wall = true` instead"))?
                as u8
        }
        (None, Some(is_wall)) => u8::from(!is_wall),
        (None, None) if entry.get("open_to").or(entry.get("one_way")).is_some() => 1,
        (None, None) => {
            return Err(entry.mistake("terrain needs a `cost`, `wall = true` or `blocks`"));
        }
    };
    if stops_movement.is_some_and(|stops| stops != (cost == 0)) {
        let (value, other) =
            (entry.require("blocks")?, entry.get("cost").map_or("wall", |_| "cost"));
        let makes = if cost == 0 { "floor" } else { "wall" };
        let message =
            format!("`blocks = {:?}` makes {makes}, but `{other}` does not", value.text()?);
        return Err(value.mistake(message).with_help(format!("remove `{other}`")));
    }
    if let Some(gate) = entry.get("open_to").filter(|_| cost == 0) {
        return Err(gate.key_mistake(
            "a gate is floor to those whom it is `open_to`, but this entry makes wall",
        ));
    }
    let opaque = blocks.map_or(cost == 0, |blocks| blocks != Blocks::Movement);
    Ok(Patch { corners: places::rectangle(entry, size)?, cost, opaque })
}
