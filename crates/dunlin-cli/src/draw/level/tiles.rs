//! The walls, costs, windows, smoke, gates and one-way moves of a tile world.

use dunlin::Blocks;
use dunlin::tiles::{Grid, Moves, Tile};
use glam::{UVec3, Vec2, Vec3};

use crate::draw::aabb::Aabb;
use crate::draw::list::Batch;
use crate::draw::palette::{self, GROUND, Material, OUTLINE, Rgb, opaque, with_opacity};

/// Pixels along a tile's side from which there is room for the edges of walls.
const MIN_EDGED_PIXELS: f32 = 4.0;
/// Walls too small for an edge are lighter, or they would hardly show. From 0 to 1.
const BARE_WALL_LIGHT: f32 = 0.35;

/// The least pixels along a tile's side, and the most tiles along the map's, for a grid.
const MIN_GRIDDED_PIXELS: f32 = 7.0;
const MAX_GRIDDED_SIDE: usize = 224;

/// Floor that blocks sight is hatched, which tells it from costly floor: with about so many lines
/// along the map, and so many at most along a tile.
const HATCHES: usize = 150;
const MAX_TILE_HATCHES: usize = 8;

pub struct Tiles {
    size: [usize; 2],
    /// Row by row. 0 is wall.
    costs: Vec<u8>,
    opaque: Vec<bool>,
    moves: Moves,
    gates: Vec<Tile>,
    /// The ends of the moves between floor whose way back is forbidden.
    one_ways: Vec<[Tile; 2]>,
}

/// The top left of a tile. A whole-number position is its middle.
fn corner(x: usize, y: usize) -> Vec3 {
    Vec3::new(x as f32 - 0.5, y as f32 - 0.5, 0.0)
}

fn center(moves: Moves, tile: Tile) -> Vec3 {
    Vec2::from(moves.center(tile)).extend(0.0)
}

fn outline(moves: Moves, tile: Tile) -> Vec<Vec3> {
    moves.corners(tile).map(|corner| Vec2::from(corner).extend(0.0)).collect()
}

impl Tiles {
    pub fn of(map: &impl Grid) -> Self {
        let [width, height] = map.size();
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let (costs, opaque) =
            tiles.clone().map(|tile| (map.cost(tile), map.is_opaque(tile))).unzip();
        let is_floor = |[x, y]: Tile| {
            (0..width).contains(&x) && (0..height).contains(&y) && map.cost([x, y]) > 0
        };
        // Each pair of tiles that share a side is among these once.
        let onward = |[x, y]: Tile| {
            [[x + 1, y], [x, y + 1], [x + 1, y + 1], [x - 1, y + 1]].map(|next| [[x, y], next])
        };
        let pairs = tiles.flat_map(onward).flat_map(|[one, other]| [[one, other], [other, one]]);
        let one_ways = pairs.filter(|&[from, to]| {
            is_floor(from)
                && is_floor(to)
                && map.toll(to, from).is_none()
                && map.toll(from, to).is_some()
                && center(map.moves(), from).distance(center(map.moves(), to)) < 1.1
        });
        let (size, one_ways) = ([width as usize, height as usize], one_ways.collect());
        Self { size, costs, opaque, moves: map.moves(), gates: Vec::new(), one_ways }
    }

    pub fn with_gates(self, gates: impl Iterator<Item = Tile>) -> Self {
        Self { gates: gates.collect(), ..self }
    }

    pub fn bounds(&self) -> Aabb {
        // Shifted rows reach further, so the two outermost count.
        let [columns, rows] = self
            .size
            .map(|side| side as i32 - 1)
            .map(|last| [0, last.min(1), (last - 1).max(0), last]);
        let corners =
            columns.into_iter().flat_map(|x| rows.map(|y| outline(self.moves, [x, y]))).flatten();
        Aabb::around(corners).unwrap_or(Aabb::at(Vec3::ZERO))
    }

    /// `pixel` is the size of one, in tiles.
    pub fn draw(&self, batch: &mut Batch, pixel: f32) {
        let is_edged = pixel * MIN_EDGED_PIXELS <= 1.0;
        if self.moves.is_hex() && is_edged {
            self.draw_hexagons(batch, pixel);
        } else {
            self.draw_fills(batch, (pixel.ceil() as usize).max(1), is_edged);
            if is_edged {
                self.draw_lines(batch, pixel);
            }
        }
        for &gate in &self.gates {
            batch.convex(&outline(self.moves, gate), with_opacity(Material::DOOR.edge, 0.45));
        }
        for ends in self.one_ways.iter().filter(|_| is_edged) {
            let [from, to] = ends.map(|tile| center(self.moves, tile));
            let (middle, along) = (from.midpoint(to), (to - from) * 0.1);
            let wings = [1.0, -1.0]
                .map(|side| [middle + along, middle - along + along.cross(Vec3::Z) * 2.0 * side]);
            batch.stroke(wings, opaque(Material::DOOR.edge), 1.1);
        }
    }

    fn draw_hexagons(&self, batch: &mut Batch, pixel: f32) {
        let [width, height] = self.size;
        let is_gridded = pixel * MIN_GRIDDED_PIXELS <= 1.0 && width.max(height) <= MAX_GRIDDED_SIDE;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (tile, here) = ([x as i32, y as i32], self.blocks(x, y));
            let (corners, floor) = (
                outline(self.moves, tile),
                palette::of_cost(self.costs[y * width + x].max(1).into()),
            );
            let color = here.map_or(floor, |blocks| Material::of(blocks).inside);
            if color != GROUND {
                batch.convex(&corners, opaque(color));
            }
            for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let next = self
                    .moves
                    .tile_at((start + end - center(self.moves, tile)).truncate().to_array());
                let [column, row] = next.map(|part| part as usize);
                let there = (column < width && row < height).then(|| self.blocks(column, row));
                match (here, there) {
                    (Some(blocks), _) if there != Some(here) => {
                        batch.stroke([[start, end]], opaque(Material::of(blocks).edge), 1.1)
                    }
                    (None, None) => batch.stroke([[start, end]], opaque(OUTLINE), 1.1),
                    (None, Some(None)) if is_gridded && next > tile => {
                        batch.stroke([[start, end]], with_opacity(OUTLINE, 0.2), 0.8)
                    }
                    _ => {}
                }
            }
            if here == Some(Blocks::Sight) {
                let hatches = [[0, 1], [5, 2], [4, 3]].map(|ends| ends.map(|nth| corners[nth]));
                batch.stroke(hatches, opaque(Material::of(Blocks::Sight).edge), 0.8);
            }
        }
    }

    /// `None` for open floor.
    fn blocks(&self, x: usize, y: usize) -> Option<Blocks> {
        let index = y * self.size[0] + x;
        match (self.costs[index], self.opaque[index]) {
            (0, true) => Some(Blocks::All),
            (0, false) => Some(Blocks::Movement),
            (_, opaque) => opaque.then_some(Blocks::Sight),
        }
    }

    /// Squares of `step` tiles get their mean color, so that a huge map makes no more triangles
    /// than it has pixels. Hexagons that are too small to show their shape are drawn so too.
    fn draw_fills(&self, batch: &mut Batch, step: usize, is_edged: bool) {
        let [width, height] = self.size;
        let pitch = center(self.moves, [2, 2]) / 2.0;
        let floors: [Rgb; 256] = std::array::from_fn(|cost| palette::of_cost(cost.max(1) as f32));
        let color = |x, y| match self.blocks(x, y) {
            None => floors[usize::from(self.costs[y * width + x])],
            Some(blocks) => {
                let Material { inside, edge } = Material::of(blocks);
                if is_edged { inside } else { palette::mix(inside, edge, BARE_WALL_LIGHT) }
            }
        };
        for top in (0..height).step_by(step) {
            let bottom = height.min(top + step);
            let mean = |left: usize| {
                let (mut sum, right) = (UVec3::ZERO, width.min(left + step));
                for y in top..bottom {
                    (left..right).for_each(|x| sum += UVec3::from(color(x, y).map(u32::from)));
                }
                (sum / ((right - left) * (bottom - top)) as u32).to_array().map(|part| part as u8)
            };
            let (row, mut left): (Vec<Rgb>, _) = ((0..width).step_by(step).map(mean).collect(), 0);
            for run in row.chunk_by(|one, other| one == other) {
                let right = width.min(left + run.len() * step);
                if run[0] != GROUND {
                    let strip =
                        Aabb { min: corner(left, top) * pitch, max: corner(right, bottom) * pitch };
                    batch.convex(&strip.rectangle(), opaque(run[0]));
                }
                left = right;
            }
        }
    }

    /// The grid, the edges of what blocks, and the hatching.
    fn draw_lines(&self, batch: &mut Batch, pixel: f32) {
        let ([width, height], side) = (self.size, self.size[0].max(self.size[1]));
        let is_gridded = pixel * MIN_GRIDDED_PIXELS <= 1.0 && side <= MAX_GRIDDED_SIDE;
        let hatches = (HATCHES / side).clamp(1, MAX_TILE_HATCHES);
        let edge = |blocks| opaque(Material::of(blocks).edge);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (here, start) = (self.blocks(x, y), corner(x, y));
            let left = x.checked_sub(1).map(|x| (self.blocks(x, y), Vec3::Y));
            let above = y.checked_sub(1).map(|y| (self.blocks(x, y), Vec3::X));
            for (there, along) in left.into_iter().chain(above) {
                // A window in a wall keeps its own color all round.
                let owner = if here == Some(Blocks::All) { there.or(here) } else { here.or(there) };
                let line = [[start, start + along]];
                match owner {
                    Some(blocks) if here != there => batch.stroke(line, edge(blocks), 1.1),
                    None if is_gridded => batch.stroke(line, with_opacity(OUTLINE, 0.2), 0.8),
                    _ => {}
                }
            }
            if here == Some(Blocks::Sight) {
                let diagonals = (1..2 * hatches).map(|nth| {
                    let sum = nth as f32 / hatches as f32;
                    let (most, least) = (sum.min(1.0), (sum - 1.0).max(0.0));
                    [start + Vec3::new(most, least, 0.0), start + Vec3::new(least, most, 0.0)]
                });
                batch.stroke(diagonals, edge(Blocks::Sight), 0.8);
            }
        }
    }
}
