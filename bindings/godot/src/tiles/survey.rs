//! A tile map from `TileMapLayer` nodes.

use dunlin::tiles::{Grid, Moves, TileMap, grid};
use dunlin_scene::{AnyScene, Loader, Scene};
use godot::classes::tile_set::{TileLayout, TileOffsetAxis, TileShape};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::shared::Hub;
use super::{Engine, Level, Point, WorldNode, axes, vector};
use crate::cells::collision_polygons;
use crate::files::read_scene;
use crate::kinds::Dialect;
use crate::problem::Result;
use crate::tree;

/// The name of the custom data that holds a tile's cost.
const COST: &str = "cost";

pub struct Survey {
    layers: Vec<Gd<TileMapLayer>>,
    mask: u32,
}

impl WorldNode {
    /// A cell depends on every layer, so it always takes them all.
    pub(super) fn survey(&self, _under: Option<Gd<Node>>) -> Result<Survey> {
        let nodes = tree::level_nodes(self.level_root()?, |_| false).into_iter();
        let layers = nodes.filter_map(|node| node.try_cast::<TileMapLayer>().ok());
        let layers = layers.filter(|layer| layer.is_enabled() && layer.get_tile_set().is_some());
        Ok(Survey { layers: layers.collect(), mask: self.collision_mask })
    }

    pub fn open(&self, survey: &Survey) -> Result<(Box<Scene<Engine>>, Level, Dialect)> {
        let (first, is_of_scene) = (survey.layers.first(), !self.scene_file.is_empty());
        let scene = if is_of_scene {
            read_scene(self.id(), &self.scene_file, &self.level_files)?
        } else {
            Loader::new().load("", "world = { space = 'tiles', size = [1, 1] }")?
        };
        let AnyScene::Tiles(mut scene) = scene else {
            return Err("its scene's `space` must be \"tiles\"".into());
        };
        let mut origin = Vector2i::ZERO;
        if !is_of_scene {
            let found = survey.bounds().zip(first.and_then(|layer| layer.get_tile_set()));
            let (bounds, set) =
                found.ok_or("it found no TileMapLayer with tiles: see its `level`")?;
            // An even origin keeps the shifted lines of hexagons the same ones.
            origin = vector(axes(bounds.position).map(|along| along & !1));
            let cost = |tile| survey.cost(vector(tile) + origin);
            let map = TileMap::new(&grid(
                axes(bounds.end() - origin),
                moves_on(&set, self.moves)?,
                cost,
            ))?;
            *scene.world_mut() = Engine::new(map);
        }
        let level = Level { layer: first.map(Gd::instance_id), origin, is_of_scene };
        Ok((scene, level, Dialect { axes: 0, origin, radius: None }))
    }
}

impl Survey {
    /// 0 is a wall.
    fn cost(&self, cell: Vector2i) -> u8 {
        let mut most = 0;
        for layer in self.layers.iter().filter(|layer| layer.get_cell_source_id(cell) != -1) {
            if !collision_polygons(layer, cell, self.mask).is_empty() {
                return 0;
            }
            let has_costs = layer
                .get_tile_set()
                .is_some_and(|set| set.get_custom_data_layer_by_name(COST) != -1);
            let tile = layer.get_cell_tile_data(cell).filter(|_| has_costs);
            let cost =
                tile.and_then(|tile| tile.get_custom_data(COST).try_to_relaxed::<i64>().ok());
            most = most.max(cost.unwrap_or(1).clamp(1, 255) as u8);
        }
        most
    }

    fn bounds(&self) -> Option<Rect2i> {
        let rects = self.layers.iter().map(|layer| layer.get_used_rect());
        rects.filter(|rect| rect.has_area()).reduce(Rect2i::merge)
    }
}

fn moves_on(set: &Gd<TileSet>, on_squares: i32) -> Result<Moves> {
    let is_flat = set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
    let squares = [Moves::Eight, Moves::EightCuttingCorners, Moves::Four].get(on_squares as usize);
    Ok(match (set.get_tile_shape(), set.get_tile_layout()) {
        (TileShape::SQUARE, _)
        | (TileShape::ISOMETRIC, TileLayout::DIAMOND_RIGHT | TileLayout::DIAMOND_DOWN) => {
            *squares.ok_or("`moves` must be 0, 1 or 2")?
        }
        (TileShape::ISOMETRIC, _) => {
            return Err("an isometric TileSet needs a diamond `tile_layout`".into());
        }
        (_, TileLayout::STACKED) => [Moves::Hex, Moves::HexFlat][usize::from(is_flat)],
        (_, TileLayout::STACKED_OFFSET) => {
            [Moves::HexEven, Moves::HexFlatEven][usize::from(is_flat)]
        }
        _ => return Err("a TileSet of hexagons needs a stacked `tile_layout`".into()),
    })
}

impl Hub {
    /// `open` has made the map of this survey already.
    pub(super) fn start_level(&mut self, _: &Survey) -> Result {
        Ok(())
    }

    pub(super) fn update_level(&mut self, survey: &Survey) -> Result {
        if self.level.is_of_scene {
            return Ok(());
        }
        let size = self.world().map().size();
        if survey
            .bounds()
            .is_some_and(|now| !Rect2i::new(self.level.origin, vector(size)).encloses(now))
        {
            return Err("its layers cannot grow beyond the cells that they had at the start".into());
        }
        let mut tiles = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
        tiles.try_for_each(|tile| self.update_tile(tile, survey))
    }

    fn update_tile(&mut self, tile: Point, survey: &Survey) -> Result {
        let cost = survey.cost(self.level.position(tile));
        if cost != self.world().map().cost(tile) {
            self.world_mut().set_cost(tile, cost)?;
        }
        Ok(())
    }

    pub(super) fn load(&mut self, bytes: &[u8]) -> Result {
        Ok(self.world_mut().load(bytes)?)
    }
}
