//! How a map's pixels lie on its grid.

use dunlin::tiles::Moves;

use super::geometry::{Transform, flipped_size};
use super::linked_files::Links;
use super::model::{Map, Object};
use super::stagger::Stagger;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its tiles are diamonds.
    pub is_isometric: bool,
    pub stagger: Option<Stagger>,
    /// In pixels.
    tile_size: [f64; 2],
    /// Where the map's own origin is, in tiles of the level. For hexagons, those are the plane of [`Moves::center`].
    pub origin: [f64; 2],
}

impl Frame {
    pub fn of(map: &Map) -> Result<Self, String> {
        let is_isometric = match map.orientation.as_str() {
            "orthogonal" | "hexagonal" => false,
            "isometric" | "staggered" => true,
            "" => return Err("this is not a Tiled map or an LDtk project".into()),
            other => {
                return Err(format!(
                    "{other} maps cannot be read; use an orthogonal, isometric, staggered or hexagonal map"
                ));
            }
        };
        let tile_size = [map.tilewidth, map.tileheight];
        if !tile_size.iter().all(|side| (1.0..1e6).contains(side)) {
            return Err(format!("tiles cannot be {} by {} pixels", tile_size[0], tile_size[1]));
        }
        let is_staggered = matches!(map.orientation.as_str(), "hexagonal" | "staggered");
        let stagger = is_staggered.then(|| Stagger::of(map)).transpose()?;
        let tile_size = stagger.map_or(tile_size, |own| own.size);
        let frame = Self { is_isometric, stagger, tile_size, origin: [0.0; 2] };
        Ok(match stagger.filter(|_| is_isometric) {
            // The first diamond becomes tile (0, 0).
            Some(stagger) => Self {
                origin: frame.screen_to_tiles().apply(stagger.middle([0; 2])).map(|at| 0.5 - at),
                ..frame
            },
            None => frame,
        })
    }

    pub fn hexagons(self) -> Option<Moves> {
        self.stagger.filter(|stagger| stagger.is_hex).map(|stagger| stagger.layout)
    }

    /// The tile of the level that a layer's `cell` is.
    pub fn tile_of_cell(self, cell: [i64; 2]) -> [f64; 2] {
        match self.stagger {
            Some(stagger) => self.tile_under(self.screen_to_tiles().apply(stagger.middle(cell))),
            None => [0, 1].map(|axis| cell[axis] as f64 + self.origin[axis].round()),
        }
    }

    pub fn tile_under(self, point: [f64; 2]) -> [f64; 2] {
        self.hexagons().map_or(point.map(f64::floor), |moves| {
            moves.tile_at(point.map(|at| at as f32)).map(f64::from)
        })
    }

    /// The frame in which the tile `first` is tile (0, 0). For hexagons, both its parts must be even.
    pub fn starting_at(self, first: [i64; 2]) -> Self {
        let by = self.hexagons().map_or(first.map(|at| at as f64), |moves| {
            moves.center(first.map(|at| at as i32)).map(f64::from)
        });
        Self { origin: [0, 1].map(|axis| self.origin[axis] - by[axis]), ..self }
    }

    /// The frame of a layer that is drawn `offset` pixels away.
    pub fn shifted(self, offset: [f64; 2]) -> Self {
        let step = self.screen_to_tiles().step(offset);
        Self { origin: [0, 1].map(|axis| step[axis] + self.origin[axis]), ..self }
    }

    fn screen_to_tiles(self) -> Transform {
        let [x, y] = self.tile_size.map(f64::recip);
        let axes = match (self.is_isometric, self.stagger) {
            (true, _) => Transform::axes([x, -x], [y, y]),
            (false, Some(stagger)) => stagger.from_pixels,
            (false, None) => Transform::scale([x, y]),
        };
        axes.then(Transform::shift(self.origin))
    }

    /// From an object's own pixels to tiles.
    pub fn object(self, object: &Object) -> Transform {
        // Isometric objects are measured along the grid, in tile heights, but turn on the screen.
        let slant = self.tile_size[0] / self.tile_size[1] / 2.0;
        let to_screen = match self.is_isometric && self.stagger.is_none() {
            true => Transform::axes([slant, 0.5], [-slant, 0.5]),
            false => Transform::scale([1.0; 2]),
        };
        let position = Transform::shift(to_screen.apply([object.x, object.y]));
        to_screen.then(Transform::turn_of(object)).then(position).then(self.screen_to_tiles())
    }

    /// From the unit square of a tile object's image to tiles.
    pub fn tile_object(self, object: &Object, number: u32, links: &Links) -> Transform {
        if self.is_isometric && self.stagger.is_none() {
            // An upright picture has no footprint: it takes the tile that it stands on.
            let [x, y] = self.object(object).apply([0.0; 2]);
            return Transform::shift([x - 1.0, y - 1.0]);
        }
        let tileset = links.tileset(number);
        let alignment = tileset.map_or("", |tileset| &tileset.objectalignment);
        let anchor = match alignment {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        };
        let natural = self.image_size(number, links);
        let size = if object.size() == [0.0; 2] { natural } else { object.size() };
        let [x, y] = tileset.map_or([0.0; 2], |set| [set.tileoffset.x, set.tileoffset.y]);
        if self.stagger.is_some() {
            // Here too it takes the tile that it stands on, whose middle is half a tile above its foot.
            let foot = [
                size[0] * (0.5 - anchor[0]),
                size[1] * (1.0 - anchor[1]) - self.tile_size[1] / 2.0,
            ];
            let tile = self.tile_under(self.object(object).apply(foot));
            let center =
                |moves: Moves| moves.center(tile.map(|at| at as i32)).map(|at| f64::from(at) - 0.5);
            return Transform::shift(self.hexagons().map_or(tile, center));
        }
        Transform::flips(number)
            .then(Transform::shift([x / natural[0] - anchor[0], y / natural[1] - anchor[1]]))
            .then(Transform::scale(size))
            .then(self.object(object))
    }

    /// From the unit square of the image in a layer's `cell` to tiles. It stands on the cell's foot.
    pub fn tile_image(self, cell: [i64; 2], number: u32, links: &Links) -> Transform {
        let tileset = links.tileset(number);
        let size = match tileset.is_some_and(|tileset| tileset.tilerendersize == "grid") {
            true => self.tile_size,
            false => flipped_size(number, self.image_size(number, links)),
        };
        let [x, y] = tileset.map_or([0.0; 2], |set| [set.tileoffset.x, set.tileoffset.y]);
        Transform::flips(number)
            .then(Transform::scale(size))
            .then(Transform::shift([x, y + self.tile_size[1] - size[1]]))
            .then(self.screen_to_tiles())
            .then(Transform::shift(cell.map(|at| at as f64)))
    }

    /// In pixels.
    #[expect(clippy::disallowed_methods, reason = "it is only compared")]
    pub fn image_size(self, number: u32, links: &Links) -> [f64; 2] {
        let of_tileset = || links.tileset(number).map(|set| [set.tilewidth, set.tileheight]);
        let size = links.tile(number).map(|tile| tile.size).or_else(of_tileset);
        size.filter(|size| size[0].min(size[1]) >= 1.0).unwrap_or(self.tile_size)
    }
}
