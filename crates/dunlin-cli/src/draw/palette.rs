//! The colors of pictures and of the window.

use dunlin::{Awareness, Blocks};

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];
/// With its opacity, not multiplied in.
pub type Rgba = [u8; 4];

pub const BACKGROUND: Rgb = [0x0b, 0x10, 0x1a];
/// The inside of a 2D world, and the floor of a 3D one.
pub const GROUND: Rgb = [0x11, 0x1a, 0x29];
pub const OUTLINE: Rgb = [0x3a, 0x4d, 0x6b];
pub const OBSTACLE: Rgb = [0x26, 0x33, 0x48];
pub const OBSTACLE_EDGE: Rgb = [0x7d, 0x91, 0xb0];
/// What ever costlier tiles tend to.
const ROUGH: Rgb = [0x2f, 0x6b, 0x4a];
pub const FLASH: Rgb = [0xff, 0xf3, 0xb0];
pub const FEELER: Rgb = [0xb8, 0xc4, 0xd4];
pub const BLOCKED_FEELER: Rgb = [0xff, 0x4d, 0x4d];
/// The edges of what blocks only movement, and only sight.
pub const GLASS: Rgb = [0x7f, 0xe3, 0xf0];
pub const BUSH: Rgb = [0x5c, 0xb8, 0x5c];
const DOOR: Rgb = [0xe0, 0x9a, 0x50];
pub const LINK: Rgb = [0xc9, 0x8b, 0xff];
/// The states of a watcher.
const IDLE: Rgb = [0x2e, 0x7b, 0xff];
const ALERT: Rgb = BLOCKED_FEELER;
const SEARCHING: Rgb = [0xff, 0xc8, 0x3d];
pub const STATES_LEGEND: &str = "views are blue when idle, red when alert and amber when searching";

/// The colors that any picture may hold in any strength, whatever its kinds.
pub const INKS: [Rgb; 12] = [
    OUTLINE,
    OBSTACLE_EDGE,
    ROUGH,
    FLASH,
    FEELER,
    BLOCKED_FEELER,
    GLASS,
    BUSH,
    DOOR,
    LINK,
    IDLE,
    SEARCHING,
];

/// For the forces and aims of behaviors, with names for the legend. Red and gray are for feelers.
pub const BEHAVIORS: [(&str, Rgb); 10] = [
    ("yellow", [0xff, 0xe6, 0x00]),
    ("green", [0x2e, 0xe6, 0x5c]),
    ("magenta", [0xff, 0x4d, 0xff]),
    ("orange", [0xff, 0x8c, 0x1a]),
    ("cyan", [0x00, 0xf0, 0xf0]),
    ("white", [0xff, 0xff, 0xff]),
    ("blue", [0x3d, 0x6e, 0xff]),
    ("violet", [0xa0, 0x66, 0xff]),
    ("pink", [0xff, 0xb3, 0xc7]),
    ("brown", [0xb0, 0x7a, 0x45]),
];

/// For kinds without a `color`: bright on the dark ground, and neighbors far apart in hue.
const KINDS: [Rgb; 8] = [
    [0x6c, 0xd0, 0xff],
    [0xff, 0x9e, 0x4a],
    [0x8f, 0xe3, 0x88],
    [0xff, 0x7a, 0xb6],
    [0xff, 0xe0, 0x66],
    [0xb4, 0x9b, 0xff],
    [0xff, 0x6b, 0x5e],
    [0xe6, 0xec, 0xf2],
];

/// For teams, with the names that choose them.
pub const TEAMS: [(&str, Rgb); 8] = [
    ("blue", [0x4d, 0x9f, 0xff]),
    ("red", [0xff, 0x55, 0x4d]),
    ("green", [0x4d, 0xdb, 0x6e]),
    ("yellow", [0xff, 0xe1, 0x3d]),
    ("purple", [0xb4, 0x7b, 0xff]),
    ("orange", [0xff, 0x9a, 0x2e]),
    ("pink", [0xff, 0x9e, 0xd2]),
    ("white", [0xf2, 0xf2, 0xf2]),
];

pub fn of_kind(index: usize) -> Rgb {
    KINDS[index % KINDS.len()]
}

/// For the routes of `dunlin path`: those of kinds as far as they cannot be taken for red.
pub fn of_route(index: usize) -> Rgb {
    KINDS[index % 6]
}

/// By the first of an agent's behaviors that has this name.
pub fn of_behavior(behaviors: &[&str], name: &str) -> Rgb {
    let index = behaviors.iter().position(|&other| other == name);
    index.map_or(FEELER, |index| BEHAVIORS[index % BEHAVIORS.len()].1)
}

/// Floor that costs 1 or more. The low costs, which maps use most, are the farthest apart.
pub fn of_cost(cost: f32) -> Rgb {
    mix(GROUND, ROUGH, 1.0 - cost.sqrt().recip())
}

pub fn of_state(awareness: Awareness) -> Rgb {
    match awareness {
        Awareness::Alert => ALERT,
        Awareness::Searching => SEARCHING,
        _ => IDLE,
    }
}

/// The colors of an obstacle.
#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub inside: Rgb,
    pub edge: Rgb,
}

impl Material {
    pub const DOOR: Self = Self { inside: [0x79, 0x5a, 0x3d], edge: DOOR };

    /// `light` is from 0 to 1.
    pub fn lit(self, light: f32) -> Rgba {
        opaque(mix(self.inside, self.edge, light))
    }

    pub fn of(blocks: Blocks) -> Self {
        match blocks {
            Blocks::Movement => Self { inside: mix(GROUND, GLASS, 0.33), edge: GLASS },
            Blocks::Sight => Self { inside: mix(GROUND, BUSH, 0.33), edge: BUSH },
            _ => Self { inside: OBSTACLE, edge: OBSTACLE_EDGE },
        }
    }
}

/// The color a `share` (0 to 1) of the way from one to the other.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * share + 0.5) as u8
    })
}

/// `opacity` is from 0 to 1.
pub fn with_opacity([red, green, blue]: Rgb, opacity: f32) -> Rgba {
    [red, green, blue, (opacity * 255.0) as u8]
}

pub fn opaque(color: Rgb) -> Rgba {
    with_opacity(color, 1.0)
}
