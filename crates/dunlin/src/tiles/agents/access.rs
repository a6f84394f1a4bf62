//! The map as one sort of agent finds it.
//!
//! Each sort has a [`TileMap`] of its own, so every search serves it at full speed. Such a map is
//! made when first needed, follows from the world's map alone, and is mended where that changes.

use std::collections::BTreeMap;

use super::agent::Agent;
use crate::base::id::KindId;
use crate::tiles::map::gates::{Gates, OpenTo};
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::{Grid, Moves, Tile};

/// With so many maps, those that nobody has asked for since the last change are dropped.
const KEPT_MAPS: usize = 16;
const VALID: &str = "a view has the size of the world's map";

/// All that makes the map differ for an agent.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Access {
    closed: Vec<OpenTo>,
}

impl Access {
    pub fn new(gates: &Gates, kind: KindId, team: u8) -> Self {
        Self { closed: gates.closed_to(kind, team) }
    }

    pub fn view<'a>(&'a self, map: &'a TileMap, gates: &'a Gates) -> View<'a> {
        View { map, gates, access: self }
    }
}

/// A map through an [`Access`], with nothing copied.
pub(crate) struct View<'a> {
    map: &'a TileMap,
    gates: &'a Gates,
    access: &'a Access,
}

impl Grid for View<'_> {
    fn size(&self) -> [i32; 2] {
        self.map.size()
    }

    fn moves(&self) -> Moves {
        self.map.moves()
    }

    fn cost(&self, tile: Tile) -> u8 {
        let is_closed =
            self.gates.0.get(&tile).is_some_and(|gate| self.access.closed.contains(gate));
        if is_closed { 0 } else { self.map.cost(tile) }
    }
}

/// Which map an agent moves on. `None` is the world's own. No result may depend on the number.
pub(crate) type MapIndex = Option<usize>;

#[derive(Clone, Default)]
pub(crate) struct AccessMaps {
    /// A dropped map leaves a vacancy, so that the others keep their numbers.
    maps: Vec<Option<(Access, TileMap)>>,
    known: BTreeMap<(KindId, u8), MapIndex>,
}

impl AccessMaps {
    /// The map of an agent, which is made if need be.
    #[inline]
    pub fn index(&mut self, map: &TileMap, gates: &Gates, agent: &Agent) -> MapIndex {
        if gates.0.is_empty() { None } else { self.look_up(map, gates, agent) }
    }

    fn look_up(&mut self, map: &TileMap, gates: &Gates, agent: &Agent) -> MapIndex {
        if let Some(&index) = self.known.get(&(agent.kind, agent.team)) {
            return index;
        }
        let access = Access::new(gates, agent.kind, agent.team);
        let index = (access != Access::default()).then(|| self.find_or_make(map, gates, access));
        self.known.insert((agent.kind, agent.team), index);
        index
    }

    fn find_or_make(&mut self, map: &TileMap, gates: &Gates, access: Access) -> usize {
        let serves =
            |entry: &Option<(Access, _)>| entry.as_ref().is_some_and(|own| own.0 == access);
        if let Some(index) = self.maps.iter().position(serves) {
            return index;
        }
        if self.maps.iter().flatten().count() >= KEPT_MAPS {
            for (index, entry) in self.maps.iter_mut().enumerate() {
                entry.take_if(|_| self.known.values().all(|&known| known != Some(index)));
            }
        }
        let index = self.maps.iter().position(Option::is_none).unwrap_or(self.maps.len());
        self.maps.resize_with(self.maps.len().max(index + 1), || None);
        let own = TileMap::new(&access.view(map, gates)).expect(VALID);
        self.maps[index] = Some((access, own));
        index
    }

    #[inline]
    pub fn get<'a>(&'a self, map: &'a TileMap, index: MapIndex) -> &'a TileMap {
        index.and_then(|index| self.maps[index].as_ref()).map_or(map, |own| &own.1)
    }

    pub fn get_mut<'a>(&'a mut self, map: &'a mut TileMap, index: MapIndex) -> &'a mut TileMap {
        index.and_then(|index| self.maps[index].as_mut()).map_or(map, |own| &mut own.1)
    }

    /// To be called when a tile or its gate has changed.
    pub fn mend(&mut self, map: &TileMap, gates: &Gates, tile: Tile) {
        for (access, own) in self.maps.iter_mut().flatten() {
            own.set_cost(tile, access.view(map, gates).cost(tile)).expect(VALID);
        }
    }

    /// To be called when gates or kinds have changed.
    pub fn reassign(&mut self) {
        self.known.clear();
    }
}
