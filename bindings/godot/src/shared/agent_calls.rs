//! A world's calls that make agents, read them and give them orders.

use godot::prelude::*;

use super::super::{AgentNode, Region, Spawn, Vector, Vectors, WorldNode, axes, points_of, vector};
use super::hub::{agent_id, ids};

#[godot_api(secondary)]
impl WorldNode {
    /// Makes an agent without a node, and gives its id.
    #[func]
    fn spawn(&mut self, kind: Variant, position: Vector) -> i64 {
        let agent = self.with(|hub| {
            let spawn = Spawn::at(hub.kind(&kind)?, hub.level.point(position));
            Ok(hub.world_mut().spawn(spawn)?)
        });
        agent.map_or(-1, |agent| agent.to_bits() as i64)
    }

    /// Scatters agents without nodes over the free places of `region`, and gives their ids.
    #[func]
    fn spawn_many(&mut self, kind: Variant, region: Region, count: u32) -> PackedInt64Array {
        self.ask(|hub| {
            let [min, max] = hub.level.corners(region);
            let spawn = Spawn::within(hub.kind(&kind)?, min, max);
            Ok(ids(hub.world_mut().spawn_many(spawn, count as usize)?))
        })
    }

    /// Removes an agent. If it has a node, that joins again when one of its settings is next set.
    #[func]
    fn remove_agent(&mut self, id: i64) -> bool {
        self.with(|hub| hub.remove(agent_id(id))).is_some()
    }

    /// Whether an agent of this id is in the world.
    #[func]
    fn has_agent(&mut self, id: i64) -> bool {
        self.ask(|hub| Ok(hub.world().contains(agent_id(id))))
    }

    /// The ids of a kind's agents, or of all if `kind` is null, in the order of `fill_multimesh`.
    #[func]
    fn get_agents(&mut self, kind: Variant) -> PackedInt64Array {
        self.ask(|hub| Ok(ids(hub.agents(&kind)?.map(|agent| agent.id()))))
    }

    /// The node of an agent, or null if it has none.
    #[func]
    fn get_agent_node(&mut self, id: i64) -> Option<Gd<AgentNode>> {
        self.ask(|hub| Ok(hub.seats.node_of(agent_id(id)).map(Gd::cast)))
    }

    /// Where an agent is. On ground that is its feet.
    #[func]
    fn get_agent_position(&mut self, id: i64) -> Vector {
        self.ask(|hub| Ok(hub.level.position(hub.world().agent(agent_id(id))?.position())))
    }

    /// Its velocity after the last step. On tiles it is the last move.
    #[func]
    fn get_agent_velocity(&mut self, id: i64) -> Vector {
        self.ask(|hub| Ok(vector(hub.world().agent(agent_id(id))?.velocity())))
    }

    /// The way that an agent faces.
    #[func]
    fn get_heading(&mut self, id: i64) -> Vector {
        self.ask(|hub| Ok(vector(hub.world().agent(agent_id(id))?.heading())))
    }

    /// One of `moving`, `arrived`, `planning`, `unreachable`, `stuck`, `waiting`, `crossing` and `falling`.
    #[func]
    fn get_status(&mut self, id: i64) -> StringName {
        self.ask(|hub| Ok(hub.world().agent(agent_id(id))?.status().name().into()))
    }

    /// Gives agents what their behaviors aim at: a position, the id of an agent, the nearest of a kind, `"enemy"`,
    /// or null for nothing. It replaces the `target` of their nodes.
    #[func]
    fn set_goal(&mut self, ids: PackedInt64Array, goal: Variant) -> bool {
        let sent = self.with(|hub| {
            let (agents, target) = (hub.existing(&ids)?, hub.target(&goal)?);
            agents.into_iter().try_for_each(|agent| {
                hub.send(agent, target).map(|()| hub.seats.stop_following(agent))
            })
        });
        sent.is_some()
    }

    /// Makes each of `points` an agent's goal in turn, and if it is `looped` the first again after the last.
    #[func]
    fn set_waypoints(&mut self, id: i64, points: Vectors, looped: bool) -> bool {
        self.tell(|hub| {
            let points = Vec::from_iter(points_of(&points).map(|point| hub.level.point(point)));
            hub.world_mut().set_waypoints(agent_id(id), points, looped)?;
            hub.seats.stop_following(agent_id(id));
            Ok(())
        })
    }

    /// Queues a point after an agent's waypoints, or after the point that it is on its way to.
    #[func]
    fn add_waypoint(&mut self, id: i64, point: Vector) -> bool {
        self.tell(|hub| {
            hub.scene.world_mut().add_waypoint(agent_id(id), hub.level.point(point))?;
            hub.seats.stop_following(agent_id(id));
            Ok(())
        })
    }

    /// The waypoints that are ahead of an agent, with its present goal first.
    #[func]
    fn get_waypoints(&mut self, id: i64) -> Vectors {
        self.ask(|hub| {
            let points = hub.world().waypoints(agent_id(id))?;
            Ok(points.into_iter().map(|point| hub.level.position(point)).collect())
        })
    }

    /// Puts an agent somewhere else.
    #[func]
    fn teleport(&mut self, id: i64, position: Vector) -> bool {
        self.tell(|hub| hub.scene.world_mut().teleport(agent_id(id), hub.level.point(position)))
    }

    /// Turns an agent to face along a vector.
    #[func]
    fn set_heading(&mut self, id: i64, heading: Vector) -> bool {
        self.tell(|hub| hub.world_mut().set_heading(agent_id(id), axes(heading)))
    }

    /// Moves an agent at this velocity in place of its behaviors, until `release`. Walls still stop it.
    #[func]
    fn drive(&mut self, id: i64, velocity: Vector) -> bool {
        self.tell(|hub| hub.world_mut().drive(agent_id(id), axes(velocity)))
    }

    /// Hands a driven agent back to its behaviors.
    #[func]
    fn release(&mut self, id: i64) -> bool {
        self.tell(|hub| hub.world_mut().release(agent_id(id)))
    }

    /// Gives an agent another kind.
    #[func]
    fn set_kind(&mut self, id: i64, kind: Variant) -> bool {
        let set = self.with(|hub| {
            let kind = hub.kind(&kind)?;
            Ok(hub.world_mut().set_kind(agent_id(id), kind)?)
        });
        set.is_some()
    }

    /// Puts an agent in a team from 1 to 255, or with 0 in none.
    #[func]
    fn set_team(&mut self, id: i64, team: u8) -> bool {
        self.tell(|hub| hub.world_mut().set_team(agent_id(id), team))
    }

    /// Gives one agent a top speed of its own. -1 gives it its kind's again.
    #[func]
    fn set_max_speed(&mut self, id: i64, speed: f32) -> bool {
        let speed = (speed != -1.0).then_some(speed);
        self.tell(|hub| hub.world_mut().set_max_speed(agent_id(id), speed))
    }

    /// Has an agent stay where it is. It keeps its goal, nobody pushes it, and routes go round it.
    #[func]
    fn set_hold(&mut self, id: i64, holds: bool) -> bool {
        self.tell(|hub| hub.world_mut().set_hold(agent_id(id), holds))
    }

    /// Has an agent stop where its target is in sight and between these distances, as an archer does. With both at 0,
    /// its kind decides again.
    #[func]
    fn set_range(&mut self, id: i64, min: f32, max: f32) -> bool {
        let range = Some([min, max]).filter(|range| *range != [0.0; 2]);
        self.tell(|hub| hub.world_mut().set_range(agent_id(id), range))
    }
}
