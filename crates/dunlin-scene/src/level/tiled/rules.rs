//! Decides which layers, tiles and objects are walls.

use super::linked_files::{ID_BITS, TileInfo};
use super::model::{Object, Property};
use crate::level::LevelOptions;
use crate::level::conventions::means_wall;
use crate::spelling::are_alike;

/// What a layer says of all that it holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It is not the layer that the user chose, or it is marked as not solid.
    Scenery,
    /// Each tile and object speaks for itself.
    Mixed,
    Walls,
}

impl Role {
    /// Whether a tile or object blocks in a layer of this role, given what it `says` of itself.
    pub fn blocks(self, says: Option<bool>) -> bool {
        self != Self::Scenery && says.unwrap_or(self == Self::Walls)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rules<'a>(pub &'a LevelOptions);

impl Rules<'_> {
    fn is_unaided(self) -> bool {
        self.0.layer.is_none() && !self.names_marks()
    }

    /// Whether the user said what marks a wall, and not just where the walls are.
    pub fn names_marks(self) -> bool {
        self.0.property.is_some() || self.0.names_walls()
    }

    /// The role of the map itself, which its layers inherit.
    pub fn root(self) -> Role {
        if self.0.layer.is_some() { Role::Scenery } else { Role::Mixed }
    }

    pub fn is_chosen(self, name: &str, path: &str) -> bool {
        let matches = |chosen: &String| [name, path].iter().any(|n| are_alike(n, chosen));
        self.0.layer.as_ref().is_some_and(matches)
    }

    pub fn layer(self, layer: &super::model::Layer, path: &str, parent: Role) -> Role {
        let role = match self.is_chosen(&layer.name, path) {
            true if self.names_marks() => Role::Mixed,
            true => Role::Walls,
            false if self.0.layer.is_some() && parent == Role::Scenery => return parent,
            false => parent,
        };
        match self.flag(&layer.properties) {
            Some(true) => Role::Walls,
            Some(false) if self.is_unaided() => Role::Scenery,
            _ if self.is_unaided() && (means_wall(&layer.name) || means_wall(&layer.class)) => {
                Role::Walls
            }
            _ => role,
        }
    }

    /// Whether a tile is a wall, is not, or leaves that to its layer.
    pub fn tile_says(self, number: u32, tile: Option<&TileInfo>) -> Option<bool> {
        let is_listed = self.0.walls.iter().any(|value| value.parse() == Ok(number & ID_BITS));
        let said = tile.and_then(|tile| {
            let by_shapes = self.is_unaided() && !tile.shapes.is_empty();
            self.flag(&tile.properties).or((by_shapes || self.is_wall(&tile.class)).then_some(true))
        });
        is_listed.then_some(true).or(said)
    }

    pub fn object_says(self, object: &Object) -> Option<bool> {
        self.flag(&object.properties).or(self.is_wall(object.class()).then_some(true))
    }

    fn is_wall(self, class: &str) -> bool {
        self.is_unaided() && means_wall(class)
            || self.0.walls.iter().any(|value| are_alike(value, class))
    }

    /// Whether these properties say wall, say not, or say nothing. One for wall is enough.
    fn flag(self, properties: &[Property]) -> Option<bool> {
        let flags = properties.iter().filter_map(|property| {
            let is = |name: &str| are_alike(&property.name, name);
            match &self.0.property {
                Some(name) => property.flag().filter(|_| is(name)),
                None if !self.is_unaided() => None,
                None if is("walkable") || is("passable") => property.flag().map(|flag| !flag),
                None => property.flag().filter(|_| means_wall(&property.name)),
            }
        });
        flags.max()
    }
}
