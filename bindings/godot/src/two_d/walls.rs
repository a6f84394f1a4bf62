//! The fixed walls of a 2D level, from its nodes.

use std::collections::BTreeMap;
use std::rc::Rc;

use dunlin::Shape;
use godot::classes::{StaticBody2D, TileMapLayer};
use godot::prelude::*;

use super::placing::ledger::Handle;
use super::placing::look::shapes_of;
use super::shared::Hub;
use super::{AgentNode, ObstacleNode, WorldNode, solids, tile_layers};
use crate::problem::{Report, Result, warn};
use crate::tree::{self, Share};

/// The walls under one node.
pub struct Survey {
    root: Gd<Node>,
    walls: BTreeMap<Share, Vec<Shape<2>>>,
}

impl WorldNode {
    pub fn survey(&self, under: Option<Gd<Node>>) -> Result<Survey> {
        let (root, mask) = (under.map_or_else(|| self.level_root(), Ok)?, self.collision_mask);
        // The scenes that tiles stand for are made late.
        let moves = |node: &Gd<Node>| {
            _ = node.clone().try_cast::<TileMapLayer>().map(|mut layer| layer.update_internals());
            tree::child::<AgentNode>(node).is_some() || tree::child::<ObstacleNode>(node).is_some()
        };
        let mut walls = BTreeMap::new();
        for node in tree::level_nodes(root.clone(), moves) {
            let id = node.instance_id();
            match_class! { node,
                body @ StaticBody2D => if body.get_collision_layer() & mask != 0 {
                    let transform = body.get_global_transform();
                    let shapes = shapes_of(&body.upcast()).into_iter();
                    let shapes = shapes.filter_map(|(own, shape)| solids(transform * own, &shape).report(id));
                    walls.insert((id, 0), shapes.flatten().collect());
                },
                layer @ TileMapLayer => {
                    walls.extend(tile_layers::rows_of(&layer, mask).into_iter().map(|(y, row)| ((id, y), row)));
                },
                other => if other.is_class("TileMap") {
                    warn(id, "Dunlin does not read a TileMap: extract its layers as TileMapLayer nodes");
                },
            }
        }
        Ok(Survey { root, walls })
    }
}

impl Hub {
    pub fn start_level(&mut self, survey: &Survey) -> Result {
        self.update_level(survey)
    }

    pub fn update_level(&mut self, Survey { root, walls }: &Survey) -> Result {
        let (world, fixed) = (self.scene.world_mut(), Rc::make_mut(&mut self.level.walls));
        let is_gone =
            |share: &Share| !walls.contains_key(share) && tree::is_gone_or_under(share.0, root);
        for (_, mut handles) in fixed.extract_if(.., |share, _| is_gone(share)) {
            Handle::replace(&mut handles, Vec::<Shape<2>>::new(), world)?;
        }
        for (share, shapes) in walls {
            Handle::replace(fixed.entry(*share).or_default(), shapes.clone(), world)
                .report(share.0);
        }
        self.refresh_parts(root);
        Ok(())
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result {
        self.level.load(self.scene.world_mut(), bytes)
    }
}
