//! Changing the map and the agents between turns.

use std::sync::Arc;

use super::state::TileWorld;
use crate::agents::status::Status;
use crate::agents::whom::Whom;
use crate::base::check::PACE;
use crate::base::error::{Error, Result};
use crate::base::id::{AgentId, KindId};
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::behavior::Target;
use crate::tiles::agents::population::AgentRecord;
use crate::tiles::map::gates::{self, OpenTo};
use crate::tiles::search::route::Route;
use crate::tiles::topology::footprint::Footprint;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::{Tile, direction_of};

pub(crate) fn check_direction(
    moves: Moves,
    setting: &'static str,
    direction: [i32; 2],
) -> Result<()> {
    if let Some(hex) = moves.hex().filter(|_| !moves.has_direction(direction)) {
        let problem = match hex.is_flat {
            true => {
                "must be one of the six directions of these hexagons, such as [0, 1] or [-1, 1]"
            }
            false => {
                "must be one of the six directions of these hexagons, such as [1, 0] or [-1, 1]"
            }
        };
        return Err(Error::Invalid { setting, problem });
    }
    let problem = "must be one of the eight directions, such as [1, 0] or [-1, 1]";
    direction_of(direction).map(drop).ok_or(Error::Invalid { setting, problem })
}

impl TileWorld {
    /// Sets the turns that it takes to enter a tile. 0 makes it a wall, unless somebody is on it.
    /// A new wall is opaque, and new floor is not.
    pub fn set_cost(&mut self, tile: impl Into<Tile>, cost: u8) -> Result<()> {
        let tile = tile.into();
        if cost == 0 && self.agent_at(tile).is_some() {
            return Err(Error::Invalid {
                setting: "tile",
                problem: "cannot become a wall while an agent is on it",
            });
        }
        let old = self.map.cost(tile);
        self.map.set_cost(tile, cost)?;
        self.tile_data
            .get_mut()
            .into_iter()
            .for_each(|tile_data| tile_data.copy_tile(&self.map, tile));
        if old != cost {
            (self.map_version, self.preview) = (self.map_version + 1, None);
            self.mend_maps(tile);
        }
        Ok(())
    }

    /// Sets whether a tile blocks sight, as for smoke on floor or a window in a wall.
    pub fn set_opaque(&mut self, tile: impl Into<Tile>, opaque: bool) -> Result<()> {
        let tile = tile.into();
        self.preview = None;
        self.map.set_opaque(tile, opaque)?;
        self.tile_data
            .get_mut()
            .into_iter()
            .for_each(|tile_data| tile_data.copy_tile(&self.map, tile));
        Ok(())
    }

    /// See [`TileMap::set_toll`](crate::tiles::TileMap::set_toll). Agents pay tolls, and paths allow for them.
    pub fn set_toll(
        &mut self,
        from: impl Into<Tile>,
        to: impl Into<Tile>,
        toll: Option<u8>,
    ) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        let old = self.map.toll(from, to);
        self.map.set_toll(from, to, toll)?;
        if old != toll {
            (self.map_version, self.preview) = (self.map_version + 1, None);
            self.mend_maps(from);
        }
        Ok(())
    }

    /// Makes a tile a gate: floor to all whom any of `open_to` admits, and wall to the rest. They may name
    /// kinds and teams, but not friends or enemies. [`Whom::anybody`] takes the gate away. It does not
    /// block sight, and one on whom it closes can step out, if one move takes all of its body clear.
    pub fn set_open_to(
        &mut self,
        tile: impl Into<Tile>,
        open_to: impl IntoIterator<Item = Whom>,
    ) -> Result<()> {
        let (tile, open_to): (_, OpenTo) = (tile.into(), open_to.into_iter().collect());
        self.check_gate(tile, &open_to)?;
        let open_to = Some(open_to).filter(|open_to| !open_to.contains(&Whom::anybody()));
        if self.gates.0.get(&tile) != open_to.as_ref() {
            let gates = &mut Arc::make_mut(&mut self.gates).0;
            gates.remove(&tile);
            gates.extend(open_to.map(|open_to| (tile, open_to)));
            (self.map_version, self.preview) = (self.map_version + 1, None);
            self.mend_maps(tile);
            self.reassign_maps();
        }
        Ok(())
    }

    /// The tiles that are [gates](Self::set_open_to).
    pub fn gates(&self) -> impl Iterator<Item = Tile> {
        self.gates.0.keys().copied()
    }

    pub(crate) fn check_gate(&self, tile: Tile, open_to: &[Whom]) -> Result<()> {
        self.map.check_in_bounds("tile", tile)?;
        if open_to.iter().any(|whom| whom.is_relative()) {
            let problem = "must name kinds or teams, since a gate has no friends or enemies";
            return Err(Error::Invalid { setting: "open_to", problem });
        }
        open_to.iter().try_for_each(|&whom| self.check_whom("open_to", whom))
    }

    /// Brings what follows from the map up to date with one tile.
    pub(super) fn mend_maps(&mut self, tile: Tile) {
        self.maps.mend(&self.map, &self.gates, tile);
        self.workspace.on_loop.clear();
    }

    pub(super) fn reassign_maps(&mut self) {
        self.maps.reassign();
        self.workspace.on_loop.clear();
    }

    /// [`TileMap::find_route`](crate::tiles::TileMap::find_route) on its map. Agents and gates are not in the way.
    pub fn find_route(
        &mut self,
        from: impl Into<Tile>,
        to: impl Into<Tile>,
    ) -> Result<Option<Route>> {
        self.map.find_route(from, to)
    }

    /// [`TileMap::prepare_routes`](crate::tiles::TileMap::prepare_routes) on its map, for `find_route` and for the
    /// paths that agents search alone. Being prepared is part of its state, which snapshots and saves keep.
    pub fn prepare_routes(&mut self) -> bool {
        self.preview = None;
        self.map.prepare_all_routes()
    }

    /// Removes an agent. Behaviors that aimed at it have no opinion from then on.
    pub fn remove(&mut self, agent: AgentId) -> Result<()> {
        self.preview = None;
        self.population.remove(agent)
    }

    /// Puts an agent on another tile, which must be floor, free, and open to it.
    pub fn teleport(&mut self, agent: AgentId, tile: impl Into<Tile>) -> Result<()> {
        let tile = tile.into();
        let me = self.agent(agent)?;
        self.check_free(tile, me.kind, me.team, Some(agent))?;
        self.reshape(Agent { position: tile, ..me })
    }

    /// Replaces an agent with one that may cover other tiles, which are free.
    fn reshape(&mut self, agent: Agent) -> Result<()> {
        let old = std::mem::replace(&mut self.edit(agent.id)?.agent, agent);
        self.population.lift(&old);
        self.population.place(&agent);
        Ok(())
    }

    /// Turns an agent to face one of the eight directions, or of the [six](Moves).
    pub fn set_heading(&mut self, agent: AgentId, heading: impl Into<[i32; 2]>) -> Result<()> {
        let heading = heading.into();
        check_direction(self.map.moves(), "heading", heading)?;
        self.edit(agent).map(|record| record.agent.heading = heading)
    }

    /// Sets what the agent's behaviors aim at when they name no target: a tile, an agent, or the
    /// nearest of a kind. The goal that it already has changes nothing, so it may be set in every turn.
    /// It drops the agent's [waypoints](Self::set_waypoints).
    pub fn set_goal(&mut self, agent: AgentId, goal: impl Into<Target>) -> Result<()> {
        self.replace_goal(agent, Some(goal.into()))
    }

    /// Takes an agent's goal away. It then stands, unless another behavior has an opinion.
    pub fn clear_goal(&mut self, agent: AgentId) -> Result<()> {
        self.replace_goal(agent, None)
    }

    pub(super) fn replace_goal(&mut self, agent: AgentId, goal: Option<Target>) -> Result<()> {
        self.check_target("goal", goal)?;
        let AgentRecord { agent, waypoints, .. } = self.edit(agent)?;
        *waypoints = None;
        if std::mem::replace(&mut agent.goal, goal) != goal {
            agent.status = Status::Moving;
        }
        Ok(())
    }

    /// Sets the game's own number for an agent. The engine ignores it.
    pub fn set_tag(&mut self, agent: AgentId, tag: u64) -> Result<()> {
        self.edit(agent).map(|record| record.agent.tag = tag)
    }

    /// Makes an agent one of another kind. It forgets what its behaviors remembered. If both
    /// kinds keep watch, it still knows what it has noticed. A larger body needs room where it stands.
    pub fn set_kind(&mut self, agent: AgentId, kind: KindId) -> Result<()> {
        let (watches, size, me) =
            (self.kind(kind)?.watch.is_some(), self.kind(kind)?.size(), self.agent(agent)?);
        if size > me.size {
            self.check_free(me.position, kind, me.team, Some(agent))?;
        }
        self.reshape(Agent { size, ..me })?;
        let record = self.edit(agent)?;
        if std::mem::replace(&mut record.agent.kind, kind) != kind {
            (record.behavior_states, record.agent.status) = (Vec::new(), Status::Moving);
            self.population.invalidate_kind_index();
        }
        if !watches {
            self.population.attentions.forget(agent.slot);
        }
        Ok(())
    }

    /// Gives one agent its own moves in a turn, or with `None` its kind's again.
    pub fn set_max_speed(&mut self, agent: AgentId, max_speed: Option<f32>) -> Result<()> {
        PACE.optional("max_speed", max_speed)?;
        self.edit(agent).map(|record| record.agent.own_speed = max_speed)
    }

    /// Moves an agent in one direction, or holds it with `[0, 0]`, until it is driven in another or
    /// [released](Self::release), as for a player. Its speed, walls and other agents still apply.
    pub fn drive(&mut self, agent: AgentId, direction: impl Into<[i32; 2]>) -> Result<()> {
        let direction = direction.into();
        if direction != [0, 0] {
            check_direction(self.map.moves(), "velocity", direction)?;
        }
        self.edit(agent).map(|record| record.agent.drive = Some(direction))
    }

    /// Hands a [driven](Self::drive) agent back to its behaviors.
    pub fn release(&mut self, agent: AgentId) -> Result<()> {
        self.edit(agent).map(|record| record.agent.drive = None)
    }

    pub(super) fn edit(&mut self, agent: AgentId) -> Result<&mut AgentRecord> {
        self.preview = None;
        self.population.get_mut(agent)
    }

    /// Checks that one of this kind and team could stand at `position`.
    pub(crate) fn check_free(
        &self,
        position: Tile,
        kind: KindId,
        team: u8,
        except: Option<AgentId>,
    ) -> Result<()> {
        let (settings, position) =
            (&self.kinds[kind.index()], self.map.check_in_bounds("position", position)?);
        for tile in (Footprint { moves: self.map.moves(), size: settings.size() }).tiles(position) {
            let cost = self.map.cost(tile);
            let problem = if cost == 0 {
                "is a wall"
            } else if settings.costs.contains(&(cost, 0)) {
                "is terrain that its kind cannot enter"
            } else if self
                .gates
                .0
                .get(&tile)
                .is_some_and(|open_to| !gates::admits(open_to, kind, team))
            {
                "is a gate that is closed to it"
            } else if self.population.at(tile).is_some_and(|other| Some(other.agent.id) != except) {
                "is taken by another agent"
            } else {
                continue;
            };
            let problem =
                if tile == position { problem } else { "has no room for the `size` of its kind" };
            return Err(Error::Invalid { setting: "position", problem });
        }
        Ok(())
    }
}
