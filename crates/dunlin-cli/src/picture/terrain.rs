//! Draws the walls, costs, windows and smoke of a tile world, pixel by pixel, so that a huge map costs no more
//! than a look at each tile.

use std::ops::Range;

use dunlin::Blocks;
use dunlin::tiles::Grid;
use tiny_skia::Pixmap;

use super::colors::{self, Material, OBSTACLE, OBSTACLE_EDGE, OUTLINE, Rgb};
use super::lens::Lens;
use super::region::Region;

/// Pixels along a tile's side, from which there is room for the edges of walls and for a grid.
const MIN_EDGED_TILE: f32 = 4.0;
const MIN_GRIDDED_TILE: f32 = 7.0;

const GRID_OPACITY: f32 = 0.2;

/// Walls too small for an edge are lighter, or they would hardly show. From 0 to 1.
const BARE_WALL_LIGHT: f32 = 0.35;

/// Floor that blocks sight is hatched, which tells it from costly floor. The gap is in lines.
const HATCH_GAP: usize = 6;

pub struct Terrain {
    pub size: [usize; 2],
    /// Line by line. 0 is wall.
    costs: Vec<u8>,
    opaque: Vec<bool>,
}

impl Terrain {
    pub fn of(map: &impl Grid) -> Self {
        let [width, height] = map.size();
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let (costs, opaque) = tiles.map(|tile| (map.cost(tile), map.is_opaque(tile))).unzip();
        Self { size: [width as usize, height as usize], costs, opaque }
    }

    /// A whole-number position is the middle of its tile.
    pub fn region(&self) -> Region {
        let [right, bottom] = self.size.map(|side| side as f32 - 0.5);
        Region { min: [-0.5, -0.5, 0.0], max: [right, bottom, 0.0] }
    }

    pub fn draw(&self, pixmap: &mut Pixmap, lens: &Lens) {
        let Some(corner) = lens.camera.project(self.region().min) else { return };
        let (origin, scale) = ([corner.pixel.x, corner.pixel.y], corner.scale);
        let [columns, lines] = [0, 1].map(|axis| spans(self.size[axis], scale));
        let [left, top] = origin.map(|pixel| pixel.round() as usize);
        let palette = palette(scale);
        let edge = lens.pen.round().max(1.0) as usize;
        let around = |spans: &[Range<usize>], at: usize| {
            [at.saturating_sub(edge), at, (at + edge).min(spans.len() - 1)]
                .map(|near| spans[near].start)
        };
        let begins_tile = |spans: &[Range<usize>], at: usize| at > 0 && spans[at - 1] != spans[at];

        let width = pixmap.width() as usize;
        let rows = pixmap.pixels_mut().chunks_mut(width).skip(top).take(lines.len());
        for (y, row) in rows.enumerate() {
            for (x, pixel) in row.iter_mut().skip(left).take(columns.len()).enumerate() {
                let mut color = self.mean_color(&columns[x], &lines[y], &palette);
                if let Some(blocks) = self.blocks(columns[x].start, lines[y].start) {
                    let is_hatch =
                        blocks == Blocks::Sight && ((x + y) / edge).is_multiple_of(HATCH_GAP);
                    if scale >= MIN_EDGED_TILE
                        && (is_hatch
                            || !self.all_block(blocks, around(&columns, x), around(&lines, y)))
                    {
                        color = Material::of(blocks).edge;
                    }
                } else if scale >= MIN_GRIDDED_TILE
                    && (begins_tile(&columns, x) || begins_tile(&lines, y))
                {
                    color = colors::mix(color, OUTLINE, GRID_OPACITY);
                }
                *pixel = colors::opaque(color);
            }
        }
    }

    pub fn cost(&self, x: usize, y: usize) -> u8 {
        self.costs[y * self.size[0] + x]
    }

    /// `None` for open floor.
    pub fn blocks(&self, x: usize, y: usize) -> Option<Blocks> {
        match (self.cost(x, y), self.opaque[y * self.size[0] + x]) {
            (0, true) => Some(Blocks::All),
            (0, false) => Some(Blocks::Movement),
            (_, opaque) => opaque.then_some(Blocks::Sight),
        }
    }

    fn all_block(&self, blocks: Blocks, columns: [usize; 3], lines: [usize; 3]) -> bool {
        lines.iter().all(|&y| columns.iter().all(|&x| self.blocks(x, y) == Some(blocks)))
    }

    fn mean_color(
        &self,
        columns: &Range<usize>,
        lines: &Range<usize>,
        palette: &[Rgb; 256],
    ) -> Rgb {
        let mut sums = [0; 3];
        for y in lines.clone() {
            for x in columns.clone() {
                let color = match self.blocks(x, y) {
                    None | Some(Blocks::All) => palette[usize::from(self.cost(x, y))],
                    Some(blocks) => Material::of(blocks).inside,
                };
                (0..3).for_each(|channel| sums[channel] += usize::from(color[channel]));
            }
        }
        sums.map(|sum| (sum / (columns.len() * lines.len())) as u8)
    }
}

/// For each pixel along a side of so many `tiles`, those that it shows. `scale` is pixels to a tile.
fn spans(tiles: usize, scale: f32) -> Vec<Range<usize>> {
    let pixels = ((tiles as f32 * scale).round() as usize).max(1);
    let first = |pixel: usize| pixel * tiles / pixels;
    (0..pixels).map(|pixel| first(pixel)..first(pixel + 1).max(first(pixel) + 1)).collect()
}

/// The color of each cost.
fn palette(scale: f32) -> [Rgb; 256] {
    std::array::from_fn(|cost| match cost {
        0 if scale < MIN_EDGED_TILE => colors::mix(OBSTACLE, OBSTACLE_EDGE, BARE_WALL_LIGHT),
        0 => OBSTACLE,
        _ => colors::of_cost(cost as f32),
    })
}
