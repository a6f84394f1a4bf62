//! Maps in which every second row or column is shifted: of hexagons, or of diamonds.
//!
//! Hexagons keep their columns and rows. Diamonds are a square grid that is turned by 45°, and load as that.

use dunlin::tiles::Moves;

use super::geometry::Transform;
use super::model::Map;

#[derive(Clone, Copy)]
pub(super) struct Stagger {
    /// As if they were hexagons. It gives the middle of each cell.
    pub layout: Moves,
    pub is_hex: bool,
    /// That of a tile, as it is laid out.
    pub size: [f64; 2],
    /// From the plane of [`Moves::center`] to pixels.
    pub to_pixels: Transform,
    /// And back.
    pub from_pixels: Transform,
}

impl Stagger {
    /// The map's tiles must have a sound size.
    pub fn of(map: &Map) -> Result<Self, String> {
        let is_hex = map.orientation == "hexagonal";
        let (layout, axis, is_even) = match (map.staggeraxis.as_str(), map.staggerindex.as_str()) {
            ("y", "odd") => (Moves::Hex, 1, false),
            ("y", "even") => (Moves::HexEven, 1, true),
            ("x", "odd") => (Moves::HexFlat, 0, false),
            ("x", "even") => (Moves::HexFlatEven, 0, true),
            _ => {
                let needs = "a `staggeraxis` of x or y, and a `staggerindex` of odd or even";
                return Err(format!("a {} map needs {needs}", map.orientation));
            }
        };
        let (mut size, side) =
            ([map.tilewidth, map.tileheight], if is_hex { map.hexsidelength } else { 0.0 });
        if !(0.0..1e6).contains(&side) {
            return Err(format!("the side of a hexagon cannot be {side} pixels"));
        }
        // Tiled lays them out in whole pixels.
        let halved = |length: f64| (length / 2.0).floor();
        size[1 - axis] = halved(size[1 - axis]).clamp(1.0, 1e6) * 2.0;
        size[axis] = (halved(size[axis] - side) * 2.0 + side).clamp(2.0, 2e6);
        let (mut scale, mut first) = (size, size.map(|side| side / 2.0));
        scale[axis] = (size[axis] + side) / 2.0 / f64::from(layout.center([1, 1])[axis]);
        first[1 - axis] *= if is_even { 2.0 } else { 1.0 };
        Ok(Self {
            layout,
            is_hex,
            size,
            to_pixels: Transform::scale(scale).then(Transform::shift(first)),
            from_pixels: Transform::shift(first.map(|at| -at))
                .then(Transform::scale(scale.map(f64::recip))),
        })
    }

    /// The pixel in the middle of a cell.
    pub fn middle(self, cell: [i64; 2]) -> [f64; 2] {
        self.to_pixels.apply(self.layout.center(cell.map(|at| at as i32)).map(f64::from))
    }
}
