//! Puts the tiles and objects of layers on a level.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::geometry::{self, Transform};
use super::hex_stamp;
use super::linked_files::{ID_BITS, Links, TileInfo};
use super::model::{Layer, Object};
use super::rules::{Role, Rules};
use super::unpack::each_tile;
use crate::level::stamp::{Stamper, TOLERANCE};
use crate::level::{Fill, Level};

/// What one shape counts for against the limit on work, in tiles visited.
const WORK_OF_A_SHAPE: usize = 64;

pub(super) struct Painter<'a> {
    stamper: Stamper,
    links: &'a Links<'a>,
    rules: Rules<'a>,
    /// By tile number. Matching words is too slow to do for every cell, layer or object.
    verdicts: BTreeMap<u32, Option<bool>>,
    costs: BTreeMap<u32, Option<u8>>,
}

impl<'a> Painter<'a> {
    pub fn new(level: Level, links: &'a Links<'a>, rules: Rules<'a>) -> Self {
        let (verdicts, costs) = Default::default();
        Self { stamper: Stamper::new(level), links, rules, verdicts, costs }
    }

    pub fn finish(self) -> Level {
        self.stamper.level
    }

    pub fn paint(&mut self, layer: &Layer, role: Role, frame: Frame) -> Result<(), String> {
        self.tiles(layer, role, frame)?;
        layer.objects.iter().try_for_each(|object| self.object(object, role, frame))
    }

    fn tiles(&mut self, layer: &Layer, role: Role, frame: Frame) -> Result<(), String> {
        let links = self.links;
        let shift = frame.origin.map(f64::round);
        let is_on_grid = (0..2).all(|i| (frame.origin[i] - shift[i]).abs() < TOLERANCE.into());
        each_tile(layer, |cell, number| {
            let (blocks, cost) = (role.blocks(self.tile_says(number)), self.tile_cost(number));
            let level = &mut self.stamper.level;
            let [x, y] = frame.tile_of_cell(cell);
            let index = level.index([x as i32, y as i32]);
            if let (Some(index), Some(cost)) = (index, cost) {
                level.costs[index] = cost;
            }
            if blocks && has_shapes(links.tile(number), frame) {
                self.tile_shapes(number, frame.tile_image(cell, number, links), frame)?;
            } else if blocks && !is_on_grid && is_orthogonal(frame) {
                let corner = [0, 1].map(|axis| cell[axis] as f64 + frame.origin[axis]);
                self.stamper.add(geometry::rectangle(Transform::shift(corner)))?;
            } else if let Some(index) = index.filter(|_| blocks) {
                level.fills[index] = Fill::Wall;
            }
            Ok(())
        })
    }

    fn tile_says(&mut self, number: u32) -> Option<bool> {
        let judge = || self.rules.tile_says(number, self.links.tile(number));
        *self.verdicts.entry(number & ID_BITS).or_insert_with(judge)
    }

    fn tile_cost(&mut self, number: u32) -> Option<u8> {
        let tile = self.links.tile(number)?;
        let read = || cost(tile, number, &mut self.stamper.level);
        *self.costs.entry(number & ID_BITS).or_insert_with(read)
    }

    /// `image` goes from the unit square of the tile's image to tiles.
    fn tile_shapes(&mut self, number: u32, image: Transform, frame: Frame) -> Result<(), String> {
        let to_unit = Transform::scale(frame.image_size(number, self.links).map(f64::recip));
        for object in self.links.tile(number).into_iter().flat_map(|tile| &tile.shapes) {
            let corners =
                object.polygon.iter().chain(&object.polyline).map(Vec::len).sum::<usize>();
            self.stamper.spend(WORK_OF_A_SHAPE * (1 + corners))?;
            let in_image = Transform::turn_of(object).then(Transform::shift([object.x, object.y]));
            if let Some(shape) = geometry::shape(object, in_image.then(to_unit).then(image)) {
                self.stamper.add(shape)?;
            }
        }
        Ok(())
    }

    fn object(&mut self, object: &Object, role: Role, frame: Frame) -> Result<(), String> {
        let tile = object.gid.and_then(|number| self.links.tile(number));
        let blocks =
            role.blocks(self.rules.object_says(object).or_else(|| self.tile_says(object.gid?)));
        let to_tiles = frame.object(object);
        let (shape, center) = match object.gid {
            Some(number) => {
                let image = frame.tile_object(object, number, self.links);
                let is_exact = has_shapes(tile, frame);
                if blocks && is_exact {
                    self.tile_shapes(number, image, frame)?;
                }
                ((!is_exact).then(|| geometry::rectangle(image)), image.point([0.5; 2]))
            }
            None => {
                let center = to_tiles.point(object.size().map(|side| side / 2.0));
                (geometry::shape(object, to_tiles), center)
            }
        };
        match (shape.filter(|_| blocks), frame.hexagons()) {
            (Some(shape), Some(moves)) => hex_stamp::add(&mut self.stamper, moves, &shape)?,
            (Some(shape), None) => self.stamper.add(shape)?,
            (None, _) => {}
        }

        let name = object.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(object.class());
        let landmarks = &mut self.stamper.level.landmarks;
        let place = |point| {
            frame.hexagons().map_or(point, |moves| moves.tile_at(point).map(|at| at as f32 + 0.5))
        };
        match geometry::corners(object, to_tiles) {
            _ if name.is_empty() => {}
            Some(points) => {
                landmarks.polylines.push((name.into(), points.into_iter().map(place).collect()))
            }
            None => landmarks.points.push((name.into(), place(center))),
        }
        Ok(())
    }
}

fn is_orthogonal(frame: Frame) -> bool {
    !frame.is_isometric && frame.stagger.is_none()
}

/// The shapes on a diamond or a hexagon outline its picture, not its footprint.
fn has_shapes(tile: Option<&TileInfo>, frame: Frame) -> bool {
    is_orthogonal(frame) && tile.is_some_and(|tile| !tile.shapes.is_empty())
}

fn cost(tile: &TileInfo, number: u32, level: &mut Level) -> Option<u8> {
    let property = tile.properties.iter().find(|one| one.name.eq_ignore_ascii_case("cost"))?;
    let cost = (property.number().unwrap_or(1.0).round() as u8).max(1);
    if property.number() != Some(cost.into()) {
        level.warnings.push(format!(
            "the `cost` of tile {} is {}, not a whole number from 1 to 255; it is read as {cost}",
            number & ID_BITS,
            property.value
        ));
    }
    Some(cost)
}
