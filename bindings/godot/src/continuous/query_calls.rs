//! The questions about routes, hits and fog that tiles do not have, or have in another form.

use dunlin::{Fog, Probe};
use godot::classes::Image;
use godot::prelude::*;

use super::super::shared::{agent_id, fog_image};
use super::super::{Region, Vector, Vectors, WorldNode, axes, vector};

#[godot_api(secondary)]
impl WorldNode {
    /// The corners of the way that an agent has before it, from where it is. It is empty while it has none.
    #[func]
    fn get_route(&mut self, id: i64) -> Vectors {
        self.ask(|hub| {
            let route = hub.world().route(agent_id(id))?;
            Ok(route.iter().flat_map(|route| route.points()).map(vector).collect())
        })
    }

    /// The shortest way for a kind. Where there is none, it ends as near as it can.
    #[func]
    fn find_route(&mut self, kind: Variant, from: Vector, to: Vector) -> Vectors {
        self.ask(|hub| {
            let kind = hub.kind(&kind)?;
            Ok(hub
                .world_mut()
                .find_route_for(kind, axes(from), axes(to))?
                .points()
                .map(vector)
                .collect())
        })
    }

    /// The nearest place, at most `within` away, at which a kind can stand, or null.
    #[func]
    fn find_nearest_place(&mut self, kind: Variant, position: Vector, within: f32) -> Variant {
        self.ask(|hub| {
            let kind = hub.kind(&kind)?;
            let place = hub.world_mut().navmesh(kind)?.nearest(axes(position), within)?;
            Ok(place.map(|place| vector(place).to_variant()).unwrap_or_default())
        })
    }

    /// The nearest place, at most `within` away, at which a kind is hidden from `threat`, or null.
    #[func]
    fn find_cover(&mut self, kind: Variant, from: Vector, threat: Vector, within: f32) -> Variant {
        self.ask(|hub| {
            let kind = hub.kind(&kind)?;
            let place = hub.world_mut().find_cover(kind, axes(from), axes(threat), within)?;
            Ok(place.map(|place| vector(place).to_variant()).unwrap_or_default())
        })
    }

    /// The velocity that an agent's behaviors asked for, before avoidance and walls. It is for animation.
    #[func]
    fn get_desired_velocity(&mut self, id: i64) -> Vector {
        self.ask(|hub| Ok(vector(hub.world().desired_velocity(agent_id(id))?)))
    }

    /// What a ball of `radius` first meets on its way, leaving out the agent `by` unless that is -1. The answer has
    /// `position`, `normal` and `id`, which is -1 for a wall. It is empty if nothing is met.
    #[func]
    fn sweep(&mut self, from: Vector, to: Vector, radius: f32, by: i64) -> VarDictionary {
        self.ask(|hub| {
            let (probe, mut hits) = (Probe::sweep(axes(from), axes(to), radius), Vec::new());
            hub.world()
                .probe(&[if by == -1 { probe } else { probe.by(agent_id(by)) }], &mut hits)?;
            let Some(hit) = hits.first() else { return Ok(VarDictionary::new()) };
            Ok(vdict! {
                "position" => vector(hit.position()),
                "normal" => vector(hit.normal()),
                "id" => hit.agent().map_or(-1, |agent| agent.to_bits() as i64),
            })
        })
    }

    /// Fog of war: a picture of `region` with a pixel for each `cell_size`, which is white where a team sees. In 3D it
    /// is seen from above.
    #[func]
    fn reveal(&mut self, team: u8, region: Region, cell_size: f32) -> Option<Gd<Image>> {
        self.ask(|hub| {
            let [min, max] = hub.level.corners(region);
            let mut fog = Fog::new(min, max, cell_size)?;
            hub.world().reveal(team, &mut fog)?;
            fog_image(fog.size(), |pixels| fog.read(pixels))
        })
    }
}
