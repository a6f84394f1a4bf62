//! What other agents add to the cost of a way.

use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::population::Population;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::{Grid, Tile};

/// The turns that an agent would rather walk than wait behind one who stands. It is enough to go
/// round to the far side of prey, or to try another door.
const STATIONARY_AGENT_COST: u32 = 12;

/// The same behind one who will never let it by. It is finite, so that a search for a way round
/// ends, and an agent that has none comes up to the blocker.
pub(super) const FIRM_AGENT_COST: u32 = 200;

/// The others, as one agent meets them.
#[derive(Clone, Copy)]
pub(super) struct Traffic<'a> {
    population: &'a Population,
    team: u8,
}

impl<'a> Traffic<'a> {
    pub fn new(population: &'a Population, agent: &Agent) -> Self {
        Self { population, team: agent.team }
    }

    /// Whether a stationary agent is in the way on `tile`.
    #[inline]
    pub fn is_taken(&self, tile: Tile) -> bool {
        self.population.has_stationary_agent(tile)
    }

    /// Whether that one holds, or is an enemy.
    #[inline]
    pub fn is_barred(&self, tile: Tile) -> bool {
        self.population.stands_firm(tile, self.team)
    }

    #[inline]
    pub fn delay(&self, tile: Tile) -> u32 {
        match self.is_taken(tile) {
            false => 0,
            true if self.is_barred(tile) => FIRM_AGENT_COST,
            true => STATIONARY_AGENT_COST,
        }
    }

    /// The turns to enter a tile, with the delay.
    #[inline]
    pub fn entry_cost(&self, map: &TileMap, tile: Tile) -> u32 {
        u32::from(map.cost(tile)) + self.delay(tile)
    }
}
