//! The map as one sort of agent finds it.
//!
//! Each sort has a [`TileMap`] of its own, so every search serves it at full speed. Such a map is
//! made when first needed, follows from the world's map alone, and is mended where that changes.

use std::collections::BTreeMap;

use super::agent::Agent;
use super::kind::Kind;
use crate::base::id::KindId;
use crate::tiles::map::gates::{Gates, OpenTo};
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::footprint::Footprint;
use crate::tiles::topology::grid::{Grid, GridExt, Private};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::Tile;

/// With so many maps, those that nobody has asked for since the last change are dropped.
const KEPT_MAPS: usize = 16;
const VALID: &str = "a view has the size of the world's map";

/// All that makes the map differ for an agent.
#[derive(Clone, PartialEq)]
pub(crate) struct Access {
    closed: Vec<OpenTo>,
    size: u8,
    costs: Vec<(u8, u8)>,
}

impl Access {
    pub fn new(gates: &Gates, kinds: &[Kind], id: KindId, team: u8) -> Self {
        let kind = &kinds[id.index()];
        Self { closed: gates.closed_to(id, team), size: kind.size(), costs: kind.costs.clone() }
    }

    /// Whether the world's own map serves.
    pub fn is_plain(&self) -> bool {
        self.closed.is_empty() && self.size == 1 && self.costs.is_empty()
    }

    pub fn view<'a>(&'a self, map: &'a TileMap, gates: &'a Gates) -> View<'a> {
        View { map, gates, access: self }
    }
}

/// A map through an [`Access`], with nothing copied. A tile stands for the body that has its position there.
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

    fn cost(&self, position: Tile) -> u8 {
        let mut costs = self.footprint().tiles(position).map(|tile| self.tile_cost(tile));
        costs.try_fold(0, |most, cost| (cost > 0).then_some(cost.max(most))).unwrap_or(0)
    }

    fn toll(&self, from: Tile, to: Tile) -> Option<u8> {
        let mut moves = self.footprint().tiles(from).zip(self.footprint().tiles(to));
        moves.try_fold(0, |most, (from, to)| Some(self.map.toll(from, to)?.max(most)))
    }

    fn is_toll_free(&self, _: Private) -> bool {
        self.map.is_toll_free(Private)
    }
}

impl View<'_> {
    pub fn footprint(&self) -> Footprint {
        Footprint { moves: self.moves(), size: self.access.size }
    }

    fn tile_cost(&self, tile: Tile) -> u8 {
        if self.gates.0.get(&tile).is_some_and(|gate| self.access.closed.contains(gate)) {
            return 0;
        }
        let cost = self.map.cost(tile);
        self.access
            .costs
            .iter()
            .find(|&&(terrain, _)| terrain == cost)
            .map_or(cost, |&(_, own)| own)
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
    pub fn index(
        &mut self,
        map: &TileMap,
        gates: &Gates,
        kinds: &[Kind],
        agent: &Agent,
    ) -> MapIndex {
        let is_plain =
            gates.0.is_empty() && agent.size == 1 && kinds[agent.kind.index()].costs.is_empty();
        if is_plain { None } else { self.look_up(map, gates, kinds, agent) }
    }

    #[inline(never)]
    fn look_up(&mut self, map: &TileMap, gates: &Gates, kinds: &[Kind], agent: &Agent) -> MapIndex {
        if let Some(&index) = self.known.get(&(agent.kind, agent.team)) {
            return index;
        }
        let access = Access::new(gates, kinds, agent.kind, agent.team);
        let index = (!access.is_plain()).then(|| self.find_or_make(map, gates, access));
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

    /// To be called when a tile, its gate or the toll of a move from it has changed.
    pub fn mend(&mut self, map: &TileMap, gates: &Gates, tile: Tile) {
        for (access, own) in self.maps.iter_mut().flatten() {
            let view = access.view(map, gates);
            for position in
                view.footprint().positions_over(tile).filter(|&position| map.in_bounds(position))
            {
                own.set_cost(position, view.cost(position)).expect(VALID);
                own.copy_tolls(&view, position);
            }
        }
    }

    /// To be called when gates or kinds have changed.
    pub fn reassign(&mut self) {
        self.known.clear();
    }
}
