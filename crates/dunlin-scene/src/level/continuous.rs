//! A level as the obstacles and areas of a continuous world.

use dunlin::{Area, Bounds, Error, Obstacle, Shape, World2};

use super::{Fill, Level, Point};

impl Level {
    /// A walled 2D world with its [`obstacles`](Self::obstacles), and its costly tiles merged into
    /// few areas. A tile's side is `tile_size`. It is for squares: [`hexagons`](Self::hexagons) would lose their shape.
    pub fn world(&self, tile_size: f32) -> Result<World2, Error> {
        let scale = |point: Point| point.map(|at| at * tile_size);
        let mut world = World2::new(Bounds::walls(scale([self.width as f32, self.height as f32])))?;
        for obstacle in self.obstacles(tile_size) {
            world.add_obstacle(obstacle)?;
        }
        let tiles = self.fills.iter().zip(&self.costs);
        let costs =
            tiles.map(|(&fill, &cost)| if fill == Fill::Wall || cost == 1 { 0 } else { cost });
        for (cost, corners) in merge(costs.collect(), self.width) {
            let [min, max] = corners.map(scale);
            world.add_area(Area::new(Shape::Box { min, max }).with_cost(cost.into()))?;
        }
        Ok(world)
    }

    /// Everything solid, for a 2D world in which a tile's side is `tile_size`: the wall tiles
    /// merged into few boxes, then the [`shapes`](Self::shapes).
    pub fn obstacles(&self, tile_size: f32) -> impl Iterator<Item = Obstacle<2>> {
        let scale = move |point: &Point| point.map(|at| at * tile_size);
        let walls = self.fills.iter().map(|&fill| u8::from(fill == Fill::Wall)).collect();
        let boxes = merge(walls, self.width).map(|(_, [min, max])| Shape::Box { min, max });
        let shapes = boxes.chain(self.shapes.iter().cloned()).map(move |shape| match shape {
            Shape::Ball { center, radius } => {
                Shape::Ball { center: scale(&center), radius: radius * tile_size }
            }
            Shape::Box { min, max } => Shape::Box { min: scale(&min), max: scale(&max) },
            Shape::Polygon(points) => Shape::Polygon(points.iter().map(scale).collect()),
            Shape::Wall(points) => Shape::Wall(points.iter().map(scale).collect()),
            other => other,
        });
        shapes.map(Obstacle::from)
    }
}

/// Covers the tiles that are not 0 with boxes of one value each. A box grows from its first tile to
/// the right, and then down.
fn merge(mut left: Vec<u8>, width: usize) -> impl Iterator<Item = (u8, [Point; 2])> {
    (0..left.len()).filter_map(move |first| {
        let value = Some(left[first]).filter(|&value| value != 0)?;
        let (x, y) = (first % width, first / width);
        let columns = left[first..][..width - x].iter().take_while(|&&tile| tile == value).count();
        let mut rows = 0;
        for row in left[first..].chunks_mut(width) {
            if row[..columns].iter().any(|&tile| tile != value) {
                break;
            }
            row[..columns].fill(0);
            rows += 1;
        }
        Some((value, [[x, y], [x + columns, y + rows]].map(|corner| corner.map(|at| at as f32))))
    })
}
