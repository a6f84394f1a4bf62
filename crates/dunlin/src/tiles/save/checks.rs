//! Refusing a saved tile world that no calls could have made.

use crate::base::check::PACE;
use crate::base::codec::require;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::tiles::agents::behavior::{Behavior, Rule, Target};
use crate::tiles::agents::population::{AgentRecord, BehaviorState, MOVE_ENERGY, PopulationState};
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::square::{Tile, tile_of};
use crate::tiles::world::edit::check_direction;
use crate::tiles::world::state::TileWorld;

impl TileWorld {
    /// Checks the kinds, which were read before it was known what they stand on.
    pub(super) fn check_saved_kinds(&self) -> Result<()> {
        for behavior in self.kinds.iter().flat_map(|kind| &kind.behaviors) {
            self.check_saved_target(behavior.target)?;
            behavior.among.map_or(Ok(()), |whom| self.check_whom("among", whom))?;
            if let Rule::FollowPath(path) = &behavior.rule {
                self.check_tiles(path.points.iter().map(|point| tile_of(point.0)))?;
            }
        }
        Ok(())
    }

    /// Checks everybody, and takes them in.
    pub(super) fn admit(&mut self, state: PopulationState) -> Result<()> {
        for (slot, record) in (0..).zip(&state.records) {
            let Some(record) = record else { continue };
            self.check_record(record, state.handles.id(slot))?;
            self.check_tiles([tile_of(state.attentions.of(slot).position.0)])?;
            self.population.place(&record.agent);
        }
        let places = state.noises.iter().flat_map(|noise| [noise.origin, noise.place()]);
        self.check_tiles(places.map(|place| tile_of(place.0)))?;
        self.population.restore(state);
        Ok(())
    }

    fn check_record(
        &self,
        AgentRecord { agent, energy, behavior_states, waypoints, .. }: &AgentRecord,
        id: AgentId,
    ) -> Result<()> {
        require(
            agent.size == self.kinds[agent.kind.index()].size(),
            "an agent has not the size of its kind",
        )?;
        let is_free = agent
            .tiles(self.map.moves())
            .all(|tile| self.map.is_floor(tile) && self.population.slot_at(tile).is_none());
        require(agent.id == id && is_free, "an agent is in a wall or in another's place")?;
        require(
            (-512 * MOVE_ENERGY..=MOVE_ENERGY).contains(energy),
            "an agent's readiness is out of range",
        )?;
        check_direction(self.map.moves(), "heading", agent.heading)?;
        agent
            .drive
            .filter(|&direction| direction != [0, 0])
            .map_or(Ok(()), |direction| check_direction(self.map.moves(), "velocity", direction))?;
        require(
            agent.velocity.iter().all(|part| part.unsigned_abs() <= 256),
            "an agent is too fast",
        )?;
        PACE.optional("max_speed", agent.own_speed)?;
        self.check_saved_target(agent.goal)?;
        self.check_tiles(waypoints.iter().flat_map(|own| own.tiles.iter().copied()))?;
        let behaviors = &self.kinds[agent.kind.index()].behaviors;
        require(
            [0, behaviors.len()].contains(&behavior_states.len()),
            "an agent's memory does not fit its kind",
        )?;
        behavior_states
            .iter()
            .zip(behaviors)
            .try_for_each(|(state, behavior)| self.check_behavior_state(state, behavior))
    }

    fn check_behavior_state(
        &self,
        BehaviorState { route, leg, rejoin, .. }: &BehaviorState,
        behavior: &Behavior,
    ) -> Result<()> {
        if let (Rule::FollowPath(path), Some(leg)) = (&behavior.rule, leg) {
            require(
                leg.from.unwrap_or(0).max(leg.to) < path.points.len(),
                "an agent is off its path",
            )?;
        }
        self.check_tiles(route.ahead.iter().copied().chain([route.from]).chain(*rejoin))
    }

    /// The agent that it names may have been removed.
    fn check_saved_target(&self, target: Option<Target>) -> Result<()> {
        self.check_target("target", target.filter(|target| !matches!(target, Target::Agent(_))))
    }

    fn check_tiles(&self, tiles: impl IntoIterator<Item = Tile>) -> Result<()> {
        require(
            tiles.into_iter().all(|tile| self.map.in_bounds(tile)),
            "it names a tile that is off its map",
        )
    }
}
