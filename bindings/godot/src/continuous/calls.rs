//! The orders that tiles do not have, or have in another form.

use dunlin::{Formation, Order, Whom};
use godot::prelude::*;

use super::super::shared::{agent_id, ids};
use super::super::{Vector, Vectors, WorldNode, axes, points_of};

#[godot_api(secondary)]
impl WorldNode {
    /// Sends agents to a place as a group. `formation` is `box`, `line`, `column`, `wedge` or `circle`.
    #[func]
    fn order(&mut self, ids: PackedInt64Array, goal: Vector, formation: GString) -> bool {
        let given = self.with(|hub| {
            let formation = match formation.to_string().as_str() {
                "box" => Formation::Box,
                "line" => Formation::Line,
                "column" => Formation::Column,
                "wedge" => Formation::Wedge,
                "circle" => Formation::Circle,
                other => return Err(format!("there is no formation `{other}`").into()),
            };
            let agents = hub.existing(&ids)?;
            hub.world_mut()
                .order(agents.clone(), Order::to(axes(goal)).with_formation(formation))?;
            agents.into_iter().for_each(|agent| hub.seats.stop_following(agent));
            Ok(())
        });
        given.is_some()
    }

    /// Sets the way that an agent turns once it has arrived. With zero it stays as it came.
    #[func]
    fn set_facing(&mut self, id: i64, facing: Vector) -> bool {
        let facing = (facing != Vector::ZERO).then_some(axes(facing));
        self.tell(|hub| hub.world_mut().set_facing(agent_id(id), facing))
    }

    /// Has an agent's requests for routes served before those of others.
    #[func]
    fn set_urgent(&mut self, id: i64, urgent: bool) -> bool {
        self.tell(|hub| hub.world_mut().set_urgent(agent_id(id), urgent))
    }

    /// Puts an agent that is on a link at its far end, from where it goes on.
    #[func]
    fn finish_link(&mut self, id: i64) -> bool {
        self.tell(|hub| hub.world_mut().finish_link(agent_id(id)))
    }

    /// Knocks an agent back, beyond its top speed. The blow carries it `velocity` times its kind's `response` far.
    #[func]
    fn impulse(&mut self, id: i64, velocity: Vector) -> bool {
        self.tell(|hub| hub.world_mut().impulse(agent_id(id), axes(velocity)))
    }

    /// Knocks all within `radius` and not behind a wall away from a place, and gives their ids. The velocity of
    /// the blow is `momentum` over a body's mass there, and fades to nothing at the radius.
    #[func]
    fn blast(&mut self, center: Vector, radius: f32, momentum: f32) -> PackedInt64Array {
        self.ask(|hub| {
            Ok(ids(hub.world_mut().blast(axes(center), radius, momentum, Whom::anybody())?))
        })
    }

    /// Turns on level of detail: agents further than `distance` from all of `points` think only once in `interval`
    /// seconds, which is at most 0.5. No points turn it off.
    #[func]
    fn set_focus(&mut self, points: Vectors, distance: f32, interval: f32) -> bool {
        self.tell(|hub| hub.world_mut().set_focus(points_of(&points).map(axes), distance, interval))
    }
}
