//! Obstacle, area and link nodes. Godot tells nobody when a shape is disabled, so each step looks at them.

use std::rc::Rc;

use dunlin::{Blocks, Crossing, Link, LinkId, Whom};
use godot::prelude::*;

use super::super::placing::ledger::Handle;
use super::super::placing::look::{Costs, Look, Placed, Shapes};
use super::super::shared::Hub;
use super::super::{AreaNode, LinkNode, ObstacleNode, Spatial, WorldNode, axes};
use crate::problem::{Report, Result};
use crate::tree;

pub fn enter(part: Gd<Node>) {
    let missing = || format!("there is no {} in the tree", WorldNode::class_id());
    let world = tree::world_of::<WorldNode>(&part).ok_or_else(missing).report(part.instance_id());
    if let Some(mut world) = world {
        world.bind_mut().state.new_parts.push(part.instance_id());
    }
}

fn choose<T: Copy>(name: &str, nth: i32, options: &[T]) -> Result<T> {
    Ok(*options.get(nth as usize).ok_or_else(|| format!("`{name}` cannot be {nth}"))?)
}

impl Hub {
    pub fn add_parts(&mut self, parts: Vec<InstanceId>) {
        self.level.part_nodes.extend(&parts);
        parts.into_iter().for_each(|part| self.update_part(part));
    }

    pub fn update_parts(&mut self) {
        Vec::from_iter(self.level.part_nodes.iter().copied())
            .into_iter()
            .for_each(|it| self.update_part(it));
    }

    /// Reads the shapes of the parts under `root` again, which may have been resized.
    pub fn refresh_parts(&mut self, root: &Gd<Node>) {
        let parts = Rc::make_mut(&mut self.level.parts).iter_mut();
        for (_, part) in parts.filter(|(node, _)| tree::is_gone_or_under(**node, root)) {
            part.look = Look::Unknown;
        }
        self.update_parts();
    }

    pub(super) fn link_node(&self, link: LinkId) -> Option<Gd<Node>> {
        let mut parts = self.level.parts.iter();
        tree::present(*parts.find(|(_, part)| part.handles == [Handle::Link(link)])?.0)
    }

    fn update_part(&mut self, id: InstanceId) {
        let node = tree::present::<Node>(id);
        let look = node.clone().map_or(Ok(Look::Absent), |node| self.look_of(node));
        let look = look.unwrap_or_else(|problem| Look::Wrong(problem.0));
        if self.level.parts.get(&id).is_none_or(|placed| placed.look != look) {
            self.place(id, look).report(id);
        }
        if node.is_none() {
            Rc::make_mut(&mut self.level.parts).remove(&id);
            self.level.part_nodes.remove(&id);
        }
    }

    fn place(&mut self, id: InstanceId, look: Look) -> Result {
        let (world, parts) = (self.scene.world_mut(), Rc::make_mut(&mut self.level.parts));
        let placed = parts.entry(id).or_insert(Placed { look: Look::Absent, handles: Vec::new() });
        let old = std::mem::replace(&mut placed.look, look);
        let Some(offset) = old.slide_to(&placed.look) else {
            return Handle::replace(&mut placed.handles, placed.look.items()?, world);
        };
        for handle in &placed.handles {
            if let Handle::Obstacle(obstacle) = *handle {
                world.move_obstacle(obstacle, offset)?;
            }
        }
        Ok(())
    }

    fn look_of(&mut self, node: Gd<Node>) -> Result<Look> {
        if let Ok(obstacle) = node.clone().try_cast::<ObstacleNode>() {
            let obstacle = obstacle.bind();
            let blocks =
                choose("blocks", obstacle.blocks, &[Blocks::All, Blocks::Movement, Blocks::Sight])?;
            let open_to = (obstacle.open_to_team > 0).then(|| Whom::team(obstacle.open_to_team));
            let look = Look::Obstacle(Shapes::of_parent(&node)?, blocks, open_to);
            return Ok(if obstacle.enabled { look } else { Look::Absent });
        }
        if let Ok(area) = node.clone().try_cast::<AreaNode>() {
            let area = area.bind();
            let look = Look::Area(Shapes::of_parent(&node)?, self.costs(area.cost, &area.costs)?);
            return Ok(if area.enabled { look } else { Look::Absent });
        }
        let start = node.cast::<LinkNode>();
        let own = start.bind();
        let end = start
            .try_get_node_as::<Spatial>(&own.end)
            .ok_or("its `end` must be a node with a position")?;
        let [from, to] = [start.get_global_position(), end.get_global_position()].map(axes);
        let link = if own.one_way { Link::one_way(from, to) } else { Link::between(from, to) };
        let crossings = [Crossing::Straight, Crossing::Teleport, Crossing::Manual, Crossing::Arc];
        let link = link.with_crossing(choose("crossing", own.crossing, &crossings)?);
        let costs = self.costs(own.cost, &own.costs)?;
        Ok(Look::Link(link.with_width(own.width).with_open(own.enabled), costs))
    }

    fn costs(&mut self, cost: f32, of_kinds: &VarDictionary) -> Result<Costs> {
        let of_kinds = of_kinds.iter_shared().map(|(kind, cost)| {
            let cost = cost.try_to_relaxed().map_err(|_| format!("a cost cannot be {cost}"))?;
            Ok((self.kind(&kind)?, cost))
        });
        Ok(Costs(cost, of_kinds.collect::<Result<_>>()?))
    }
}
