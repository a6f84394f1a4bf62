//! The keys of each section, by the spaces in which they have a meaning.

use super::Space;
use crate::error::{Mistake, Result};
use crate::syntax::Table;

pub(super) struct Keys<'a> {
    pub anywhere: &'a [&'a str],
    pub continuous: &'a [&'a str],
    pub tiles: &'a [&'a str],
}

pub(super) const ROOT: Keys = Keys {
    anywhere: &["version", "seed", "tick_rate", "duration", "world", "kinds", "agents", "noises"],
    continuous: &["obstacles", "areas", "links", "orders"],
    tiles: &["terrain"],
};

pub(super) const WORLD: Keys = Keys {
    anywhere: &["space", "size", "edges", "map", "layout", "level", "layer", "property", "walls"],
    continuous: &["tile_size", "ground", "planning_budget"],
    tiles: &["moves"],
};

pub(super) const KIND: Keys = Keys {
    anywhere: &["max_speed", "view", "watch", "behaviors", "color"],
    continuous: &[
        "radius",
        "mass",
        "min_speed",
        "max_force",
        "response",
        "drag",
        "turn_rate",
        "pitch_limit",
        "bank",
        "avoid",
    ],
    tiles: &[],
};

pub(super) const AGENT: Keys = Keys {
    anywhere: &[
        "kind",
        "name",
        "count",
        "position",
        "area",
        "velocity",
        "heading",
        "goal",
        "max_speed",
        "driven",
        "tag",
    ],
    continuous: &["speed"],
    tiles: &[],
};

/// Those that every type of behavior takes.
pub(super) const BEHAVIOR: Keys =
    Keys { anywhere: &["type", "weight", "priority", "when"], continuous: &["speed"], tiles: &[] };

/// What tiles have in place of a continuous key or behavior.
const ON_TILES_INSTEAD: &[(&[&str], &str)] = &[
    (&["obstacles"], "make walls with `[[terrain]]`, or in the level"),
    (&["areas"], "set costs with `[[terrain]]`, or in the level"),
    (&["avoid"], "a tile holds one agent, so they never overlap; remove it"),
    (&["orders"], "give each agent a `goal`, and its kind a `chase`"),
    (&["speed"], "`max_speed` of a kind or agent sets its moves in a turn"),
    (&["seek", "arrive", "navigate", "pursue", "intercept"], "use `chase`"),
    (&["flee"], "use `evade`"),
];

impl<'a> Keys<'a> {
    pub fn all(&self) -> Vec<&'a str> {
        [self.anywhere, self.continuous, self.tiles].concat()
    }

    /// Refuses every key that has no meaning in the space `W`.
    pub fn check<W: Space>(&self, table: &Table) -> Result<()> {
        let (own, other) =
            if W::ON_TILES { (self.tiles, self.continuous) } else { (self.continuous, self.tiles) };
        let foreign = other.iter().filter(|key| !own.contains(key)).find_map(|key| table.get(key));
        match foreign {
            Some(value) => Err(misplaced::<W>(value.key(), |message| value.key_mistake(message))),
            None => table.clone().allow(&[self.anywhere, own].concat()).map(drop),
        }
    }
}

/// The key or behavior `name` belongs to the other sort of space. `place` says where it stands.
pub(super) fn misplaced<W: Space>(name: &str, place: impl Fn(String) -> Mistake) -> Mistake {
    if !W::ON_TILES {
        let help = r#"set `space = "tiles"` in [world], or remove it"#;
        return place(format!("`{name}` is only for tiles")).with_help(help);
    }
    let instead = ON_TILES_INSTEAD.iter().find(|(names, _)| names.contains(&name));
    let help = instead.map_or("it is for 2D and 3D worlds; remove it", |(_, help)| help);
    place(format!("`{name}` has no meaning on tiles")).with_help(help)
}
