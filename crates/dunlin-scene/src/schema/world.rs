//! The keys of `[world]`, and of its `ground`.

use dunlin::tiles::Moves;
use dunlin::{Edges, GroundOptions};

use super::common::NAMES;
use super::macros::{choices, settings};
use super::model::{Fallback, Form, Key, Spaces, key};
use super::pieces::{ELEVATION, SPACING};
use super::read::{flag, number};

#[rustfmt::skip]
pub(crate) const WORLD: &[Key] = &[
    key("space", Form::Choice(&SPACES), "The sort of world. [Tiles](tile-scenes.md) have a page of their own.").default_choice("2d"),
    key("size", Form::Vector, "The world is the box from the origin to this point.").default_words("none")
        .on_tiles(Fallback::Absent, "The columns and lines of an empty field, in place of a level."),
    key("edges", Form::Choice(&EDGES), "What the sides of the box do.").default_choice("open")
        .on_tiles(Fallback::Choice("walls"), "There is no other choice."),
    key("map", Form::Text, "A [level](levels.md) file, by its [path](levels.md#paths-to-files) from the scene. \
        The world takes its size and is walled. In 3D it is the [ground](#ground) to walk on.")
        .default_words("none")
        .on_tiles(Fallback::Absent, "A [level](levels.md), with its costs and named places."),
    key("layout", NAMES, "Or the level as text, or as a list of rows.").default_words("none"),
    key("tile_size", Form::Number, "The length of a tile's side.").default_number(1.0).continuous(),
    SPACING,
    ELEVATION,
    key("level", Form::Text, "Which level of an LDtk project.").default_words("the first"),
    key("layer", Form::Text, "Takes the walls from this layer alone.").default_words(BY_CONVENTION),
    key("property", Form::Text, "Tiles and objects block where this Tiled property is true.")
        .default_words(BY_CONVENTION),
    key("walls", Form::OneOrMore(&Form::Either(&[Form::Text, Form::Whole])),
        "The characters, numbers or names that block.").default_words(BY_CONVENTION),
    key("extra_walls", NAMES, "Layers, properties or tags that block [besides those](levels.md#choosing-the-walls).")
        .default_words("none"),
    key("ground", Form::Table(GROUND), "For whom a 3D level's [ground](#ground) is made.").only(Spaces::ThreeD),
    key("planning_budget", Form::Whole, "How many nodes [searches for routes](navigation.md#orders-and-the-budget) \
        take in a tick on average, from 2.").default_words("16,000").continuous(),
    key("moves", Form::Either(&[Form::Choice(&MOVES), Form::Whole]), "The moves that agents make. 8 and 4 stand for their names. A hexagonal `map` brings its own.")
        .default_choice("eight").only(Spaces::Tiles),
    key("prepare_routes", Form::Flag, "Studies a map that [stays still](tiles.md#a-map-that-stays-still), so that paths are found faster.")
        .default_words("`false`").only(Spaces::Tiles),
];

const BY_CONVENTION: &str = "[by convention](levels.md#choosing-the-walls)";

settings! {
    pub(crate) const GROUND;
    fn set_ground<W>(GroundOptions, W);
    {
        number("radius", "The narrowest body that walks there. Routes for wider ones keep further from the edges.")
            .default_words("the smallest of the kinds");
        number("height", "The headroom that it needs.")
            .default_words("4 × `radius`") => GroundOptions::with_height;
        number("climb", "The highest step that it takes.")
            .default_words("`radius`") => GroundOptions::with_climb;
        number("slope", "The steepest ground that it walks on, in degrees.")
            .default_number(45.0) => GroundOptions::with_slope;
        number("cell_size", "How finely the level is sampled. A gap loses [a few cells](ground.md#baking). Their number is \
            [limited](limits.md#levels).")
            .default_words("⅓ of `radius`") => GroundOptions::with_cell_size;
        number("drop", "Links are found for falls of up to this height. They lead one way.")
            .default_words("none") => GroundOptions::with_drop;
        number("jump", "Links are found over gaps of up to this width.")
            .default_words("none") => GroundOptions::with_jump;
        number("gravity", "Lengths a second squared, for those who fall.")
            .default_words("20 × `radius`") => GroundOptions::with_gravity;
        flag("ready", "Takes the faces as a navigation mesh, as they are. It excludes `cell_size`.");
    }
}

#[derive(Clone, Copy)]
pub(crate) enum WorldSpace {
    TwoD,
    ThreeD,
    Tiles,
}

choices! {
    const SPACES: WorldSpace, "space";
    {
        "2d" => WorldSpace::TwoD, "";
        "3d" => WorldSpace::ThreeD, "";
        "tiles" => WorldSpace::Tiles, "";
    }
}

choices! {
    const EDGES: Edges, "edges";
    {
        "open" => Edges::Open, "Nothing, so the world has no edges.";
        "wrap" => Edges::Wrap, "Opposite ones are joined, which needs a `size`.";
        "walls" => Edges::Walls, "They are solid, which needs a `size`.";
    }
}

choices! {
    pub(crate) const MOVES: Moves, "moves";
    {
        "eight" => Moves::Eight, "A diagonal move needs both tiles beside it free of wall.";
        "eight_cutting_corners" => Moves::EightCuttingCorners, "A diagonal move may pass walls.";
        "four" => Moves::Four, "No diagonals.";
        "hex" => Moves::Hex, "[Hexagons](tactics.md#hexagons) with a point on top, whose odd rows are shifted right.";
        "hex_even" => Moves::HexEven, "The same, with even rows shifted.";
        "hex_flat" => Moves::HexFlat, "Hexagons with a flat top, whose odd columns are shifted down.";
        "hex_flat_even" => Moves::HexFlatEven, "The same, with even columns shifted.";
    }
}
