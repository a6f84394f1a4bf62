//! What to draw of a world, as colored figures that know nothing of Bevy.

use dunlin::tiles::{Grid, Moves, Tile, TileWorld};
use dunlin::{AgentId, Awareness, Blocks, DebugRole, DebugShape, Figure, KindId, Shape, World};
use dunlin_scene::Scene;

use crate::space::{Space, State, Vector, resize, tiling};

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

const BODY: Rgb = [235, 235, 235];
const SOLID: Rgb = [150, 160, 175];
/// For what stops only movement or only sight.
const PARTIAL: Rgb = [80, 120, 110];

/// Where figures go, in the world's coordinates.
pub trait Canvas {
    fn line(&mut self, from: Vector, to: Vector, color: Rgb);
    fn arrow(&mut self, from: Vector, to: Vector, color: Rgb);
    fn ball(&mut self, center: Vector, radius: f32, color: Rgb);
}

pub trait Sketch: Space {
    fn level(&self, canvas: &mut impl Canvas);
    fn mesh(&self, kind: KindId, canvas: &mut impl Canvas);
    /// Why an agent moves as it does, and what it sees.
    fn reasons(&self, agent: AgentId, canvas: &mut impl Canvas);
}

impl<const D: usize> Sketch for World<D> {
    fn level(&self, canvas: &mut impl Canvas) {
        let size = self.bounds().size();
        if let Some(size) = size {
            cuboid(canvas, [0.0; D], size, SOLID);
        }
        for (_, obstacle) in self.obstacles().iter() {
            let color = match obstacle.blocks() {
                Blocks::Nothing => continue,
                blocks if blocks == Blocks::default() => SOLID,
                _ => PARTIAL,
            };
            match obstacle.shape() {
                &Shape::Ball { center, radius } => canvas.ball(resize(center), radius, color),
                &Shape::Box { min, max } => cuboid(canvas, min, max, color),
                Shape::Polygon(points) => outline(canvas, points, color),
                Shape::Wall(points) => polyline(canvas, points, color),
                &Shape::Capsule { from, to, radius } => capsule(canvas, from, to, radius, color),
                Shape::Prism { points, bottom, top } => {
                    prism(canvas, points, [*bottom, *top], color)
                }
                // It has no end to draw, so an arrow points to its free side.
                &Shape::Plane { point, normal } => {
                    let tip: [f32; D] = std::array::from_fn(|axis| point[axis] + normal[axis]);
                    canvas.arrow(resize(point), resize(tip), color);
                }
                _ => {}
            }
        }
    }

    fn mesh(&self, kind: KindId, canvas: &mut impl Canvas) {
        shapes(canvas, self.mesh_shapes(kind).unwrap_or_default());
        shapes(canvas, self.mesh_tile_shapes(kind).unwrap_or_default());
    }

    fn reasons(&self, agent: AgentId, canvas: &mut impl Canvas) {
        shapes(canvas, self.explain(agent).unwrap_or_default().shapes);
    }
}

impl Sketch for TileWorld {
    /// Only the sides of walls that face floor, which keeps a large map to few lines.
    fn level(&self, canvas: &mut impl Canvas) {
        let [width, height] = self.map().size();
        let is_floor = |[x, y]: Tile| {
            (0..width).contains(&x) && (0..height).contains(&y) && self.map().cost([x, y]) > 0
        };
        let moves = self.map().moves();
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        for tile in tiles.filter(|&tile| is_floor(tile)) {
            for ([from, to], beyond) in sides(moves, tile) {
                if !is_floor(beyond) {
                    canvas.line(from, to, SOLID);
                }
            }
        }
    }

    /// Routes follow the tiles themselves.
    fn mesh(&self, _: KindId, _: &mut impl Canvas) {}

    fn reasons(&self, agent: AgentId, canvas: &mut impl Canvas) {
        shapes(canvas, self.explain(agent).unwrap_or_default().shapes);
        let route = self.route(agent).ok().flatten();
        let tiles = route.iter().flat_map(|route| route.tiles());
        let middles: Vec<_> = tiles.map(|tile| tiling::center(self.map().moves(), tile)).collect();
        polyline(canvas, &middles, color_of(DebugRole::Path));
    }
}

/// The ends of each side of a tile, and the tile beyond it.
fn sides(moves: Moves, tile: Tile) -> impl Iterator<Item = ([Vector; 2], Tile)> {
    let (corners, middle) = (moves.corners(tile), moves.center(tile));
    corners.clone().zip(corners.cycle().skip(1)).map(move |(from, to)| {
        let mirrored = [0, 1].map(|axis| from[axis] + to[axis] - middle[axis]);
        ([from, to].map(|end| tiling::place(moves, end)), moves.tile_at(mirrored))
    })
}

/// An agent's outline about `center`, with a line along its heading.
pub fn body<W>(scene: &Scene<W>, state: &State, center: Vector, canvas: &mut impl Canvas) {
    let color = scene.kind_color(state.kind).unwrap_or(BODY);
    let nose = std::array::from_fn(|axis| center[axis] + state.heading[axis] * state.radius * 1.5);
    canvas.ball(center, state.radius, color);
    canvas.line(center, nose, color);
}

fn shapes<const D: usize>(canvas: &mut impl Canvas, shapes: Vec<DebugShape<D>>) {
    for shape in shapes {
        let color = color_of(shape.role);
        match shape.figure {
            Figure::Line(from, to) => canvas.line(resize(from), resize(to), color),
            Figure::Arrow(from, to) => canvas.arrow(resize(from), resize(to), color),
            Figure::Ball(center, radius) => canvas.ball(resize(center), radius, color),
            Figure::Box(min, max) => cuboid(canvas, min, max, color),
            Figure::Triangle(a, b, c) => outline(canvas, &[a, b, c], color),
            _ => {}
        }
    }
}

fn color_of(role: DebugRole) -> Rgb {
    match role {
        DebugRole::View(awareness) | DebugRole::LastKnown(awareness) => match awareness {
            Awareness::Alert => [220, 80, 70],
            Awareness::Searching => [210, 170, 60],
            _ => [70, 130, 90],
        },
        DebugRole::Force => [255, 150, 60],
        DebugRole::BlockedFeeler => [255, 90, 90],
        DebugRole::Path | DebugRole::Aim => [100, 170, 255],
        DebugRole::CoarsePath => [190, 215, 245],
        DebugRole::MeshTile => [120, 135, 180],
        DebugRole::Mesh | DebugRole::Flow => [70, 80, 110],
        _ => [170, 170, 170],
    }
}

fn polyline<const D: usize>(canvas: &mut impl Canvas, points: &[[f32; D]], color: Rgb) {
    points.windows(2).for_each(|ends| canvas.line(resize(ends[0]), resize(ends[1]), color));
}

fn outline<const D: usize>(canvas: &mut impl Canvas, points: &[[f32; D]], color: Rgb) {
    polyline(canvas, points, color);
    if let [first, .., last] = *points {
        canvas.line(resize(last), resize(first), color);
    }
}

/// The balls at its ends, and two lines between them in 2D or four in 3D.
fn capsule<const D: usize>(
    canvas: &mut impl Canvas,
    from: [f32; D],
    to: [f32; D],
    radius: f32,
    color: Rgb,
) {
    let (from, to): (Vector, Vector) = (resize(from), resize(to));
    canvas.ball(from, radius, color);
    canvas.ball(to, radius, color);
    let along: Vector = std::array::from_fn(|axis| to[axis] - from[axis]);
    let longest = (0..D).max_by_key(|&axis| along[axis].abs().to_bits()).unwrap_or(0);
    for other in (0..D).filter(|&axis| axis != longest && along[longest] != 0.0) {
        let mut aside = [0.0; 3];
        (aside[other], aside[longest]) = (1.0, -along[other] / along[longest]);
        let scale = radius / (1.0 + aside[longest] * aside[longest]).sqrt();
        for scale in [scale, -scale] {
            let moved = |end: Vector| std::array::from_fn(|axis| end[axis] + aside[axis] * scale);
            canvas.line(moved(from), moved(to), color);
        }
    }
}

fn prism(canvas: &mut impl Canvas, points: &[[f32; 2]], heights: [f32; 2], color: Rgb) {
    let [low, high] = heights.map(|y| Vec::from_iter(points.iter().map(|&[x, z]| [x, y, z])));
    outline(canvas, &low, color);
    outline(canvas, &high, color);
    low.into_iter().zip(high).for_each(|(from, to)| canvas.line(from, to, color));
}

/// The bits of a corner's number say along which axes it is at `max`.
fn cuboid<const D: usize>(canvas: &mut impl Canvas, min: [f32; D], max: [f32; D], color: Rgb) {
    let corner = |bits: usize| {
        resize::<D, 3>(std::array::from_fn(|axis| [min, max][bits >> axis & 1][axis]))
    };
    for bits in 0..1 << D {
        for axis in (0..D).filter(|axis| bits >> axis & 1 == 0) {
            canvas.line(corner(bits), corner(bits | 1 << axis), color);
        }
    }
}

#[cfg(test)]
mod tests {
    use dunlin::tiles::{TileMap, grid};
    use dunlin::{Bounds, Obstacle};
    use dunlin_scene::{AnyScene, Loader};

    use super::*;
    use crate::space::Engine;

    #[derive(Default)]
    struct Record {
        lines: Vec<[Vector; 2]>,
        arrows: Vec<[Vector; 2]>,
        balls: Vec<(Vector, f32, Rgb)>,
    }

    impl Canvas for Record {
        fn line(&mut self, from: Vector, to: Vector, _: Rgb) {
            self.lines.push([from, to]);
        }

        fn arrow(&mut self, from: Vector, to: Vector, _: Rgb) {
            self.arrows.push([from, to]);
        }

        fn ball(&mut self, center: Vector, radius: f32, color: Rgb) {
            self.balls.push((center, radius, color));
        }
    }

    fn record(draw: impl FnOnce(&mut Record)) -> Record {
        let mut record = Record::default();
        draw(&mut record);
        record
    }

    #[test]
    fn a_tank_has_twelve_edges_and_an_open_door_none() {
        let mut world = World::new(Bounds::walls([4.0, 5.0, 6.0])).unwrap();
        world.add_obstacle(Obstacle::sphere([1.0; 3], 1.0).with_blocks(Blocks::Nothing)).unwrap();
        let drawn = record(|canvas| world.level(canvas));
        assert_eq!((drawn.lines.len(), drawn.balls.len()), (12, 0));
        assert!(drawn.lines.contains(&[[4.0, 5.0, 0.0], [4.0, 5.0, 6.0]]));
    }

    #[test]
    fn capsules_and_prisms_are_outlined() {
        let mut world = World::<3>::new(Bounds::open()).unwrap();
        let capsule = Shape::capsule([0.0; 3], [0.0, 2.0, 0.0], 1.0);
        for shape in [capsule, Shape::turned_box([5.0; 3], [1.0; 3], 30.0)] {
            world.add_obstacle(Obstacle::from(shape)).unwrap();
        }
        let drawn = record(|canvas| world.level(canvas));
        assert_eq!((drawn.lines.len(), drawn.balls.len()), (4 + 12, 2));
        assert!(drawn.lines.contains(&[[1.0, 0.0, 0.0], [1.0, 2.0, 0.0]]));
    }

    #[test]
    fn tiles_are_outlined_where_floor_ends() {
        for (moves, outside, inside) in [(Moves::Four, 12, 4), (Moves::Hex, 22, 6)] {
            let map = TileMap::new(&grid([3, 3], moves, |tile| u8::from(tile != [1, 1])));
            let world = TileWorld::new(map.unwrap());
            assert_eq!(record(|canvas| world.level(canvas)).lines.len(), outside + inside);
        }
    }

    #[test]
    fn a_walker_shows_its_color_its_force_and_its_mesh() {
        let text = r##"
            world = { size = [20, 20], edges = "walls" }
            obstacles = [{ shape = "box", min = [8, 4], max = [9, 16] }]
            kinds.ant = { color = "#ff0000", behaviors = [{ type = "navigate", target = [18, 10] }] }
            agents = [{ kind = "ant", position = [2, 10] }]
        "##;
        let Ok(AnyScene::TwoD(mut scene)) = Loader::new().load("ant", text) else { panic!() };
        (0..3).for_each(|_| scene.step().unwrap());
        let ant = scene.world().states().next().unwrap();
        let drawn = record(|canvas| body(&scene, &ant, [1.0, 2.0, 0.0], canvas));
        assert_eq!(drawn.balls, [([1.0, 2.0, 0.0], ant.radius, [255, 0, 0])]);
        assert!(record(|canvas| scene.world().reasons(ant.id, canvas)).arrows[0][1][0] > 2.0);
        assert!(record(|canvas| scene.world().mesh(ant.kind, canvas)).lines.len() > 8);
    }
}
