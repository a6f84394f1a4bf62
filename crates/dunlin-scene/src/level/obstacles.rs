//! A level as the obstacles of a continuous world.

use dunlin::Shape;

use super::{Fill, Level, Point};

impl Level {
    /// Everything solid, for a 2D world in which a tile's side is `tile_size`: the wall tiles
    /// merged into few boxes, then the [`shapes`](Self::shapes).
    pub fn obstacles(&self, tile_size: f32) -> impl Iterator<Item = Shape<2>> {
        let scale = move |point: &Point| point.map(|at| at * tile_size);
        self.wall_boxes().chain(self.shapes.iter().cloned()).map(move |shape| match shape {
            Shape::Ball { center, radius } => {
                Shape::Ball { center: scale(&center), radius: radius * tile_size }
            }
            Shape::Box { min, max } => Shape::Box { min: scale(&min), max: scale(&max) },
            Shape::Polygon(points) => Shape::Polygon(points.iter().map(scale).collect()),
            Shape::Wall(points) => Shape::Wall(points.iter().map(scale).collect()),
            other => other,
        })
    }

    /// Grows each box from its first tile to the right, and then down.
    fn wall_boxes(&self) -> impl Iterator<Item = Shape<2>> {
        let width = self.width;
        let mut left: Vec<bool> = self.fills.iter().map(|&fill| fill == Fill::Wall).collect();
        (0..left.len()).filter_map(move |first| {
            let (x, y) = left[first].then(|| (first % width, first / width))?;
            let columns = left[first..][..width - x].iter().take_while(|&&wall| wall).count();
            let mut rows = 0;
            for row in left[first..].chunks_mut(width) {
                if row[..columns].contains(&false) {
                    break;
                }
                row[..columns].fill(false);
                rows += 1;
            }
            let max = [(x + columns) as f32, (y + rows) as f32];
            Some(Shape::Box { min: [x as f32, y as f32], max })
        })
    }
}
