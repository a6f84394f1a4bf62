//! The keys of a scene outside its kinds.

use super::Form::{Choice, Either, Flag, List, Named, Number, Table, Text, Vector, Whole};
use super::Spaces::{Continuous, Tiles};
use super::{Form, KIND, Key, NAMES, PLACE, Variant, Variants, key};

#[rustfmt::skip]
pub const ROOT: &[Key] = &[
    key("version", Whole, "The version of the format."),
    key("seed", Whole, "Decides every random choice."),
    key("tick_rate", Number, "Ticks a second. The default is 60, or 8 on tiles."),
    key("duration", Number, "Seconds or turns to run."),
    key("world", Table(WORLD), "The space, its edges and its level."),
    key("kinds", Named(&Table(KIND)), "The settings that many agents share, by name."),
    key("agents", List(&Table(AGENT)), "Each entry spawns one agent, or `count` of them."),
    key("noises", List(&Table(NOISE)), "Agents with a watch hear these, and search there."),
    key("obstacles", List(&Form::Variants(&OBSTACLE)), "Solid shapes, and doors.").continuous(),
    key("areas", List(&Form::Variants(&AREA)), "Places that routes prefer, shun or keep out of.").continuous(),
    key("links", List(&Table(LINK)), "Jumps, ladders and teleporters.").continuous(),
    key("orders", List(&Table(ORDER)), "Send groups somewhere in formation.").continuous(),
    key("terrain", List(&Table(TERRAIN)), "On tiles: rectangles of wall or costly floor.").only(Tiles),
];

const VALUE: Form = Either(&[Text, Whole]);

#[rustfmt::skip]
const WORLD: &[Key] = &[
    key("space", Choice(&["2d", "3d", "tiles"]), "The sort of world."),
    key("size", Vector, "The world is the box from the origin to this point."),
    key("edges", Choice(&["open", "wrap", "walls"]), "What happens at the sides of the box."),
    key("map", Text, "A level file, by its path from the scene."),
    key("layout", NAMES, "The level as text, or as a list of rows."),
    key("level", Text, "Which level of an LDtk project."),
    key("layer", Text, "Takes the walls from this layer alone."),
    key("property", Text, "Tiles and objects block where this Tiled property is true."),
    key("walls", Either(&[VALUE, List(&VALUE)]), "The characters, numbers or names that block."),
    key("tile_size", Number, "The length of a tile's side.").continuous(),
    key("ground", Table(GROUND), "For whom a 3D level's ground is made.").continuous(),
    key("planning_budget", Whole, "The most nodes that searches take in a tick.").continuous(),
    key("moves", Either(&[Choice(&["eight", "eight_cutting_corners", "four", "8", "4"]), Whole]), "On tiles: the moves that agents make.").only(Tiles),
];

const GROUND: &[Key] = &[
    key("radius", Number, "The narrowest body that walks there."),
    key("height", Number, "The headroom that it needs."),
    key("climb", Number, "The highest step that it takes."),
    key("slope", Number, "The steepest ground that it walks on, in degrees."),
    key("cell_size", Number, "How finely the level is sampled."),
    key("ready", Flag, "Takes the faces as a navigation mesh, as they are."),
];

const MIN: Key = key("min", Vector, "The least corner.").required();
const MAX: Key = key("max", Vector, "The greatest corner.").required();
const TIME: Key = key("time", Number, "Seconds or turns from the start.");
const EVERY: Key = key("every", Number, "The time after which it happens again, without end.");
const BLOCKS: Key = key("blocks", Choice(&["all", "movement", "sight"]), "What it stops.");
const COST: Key = key("cost", Number, "Routes count each length of it as this many.");
const COSTS: Key = key("costs", Named(&Number), "The kinds that pay another cost.");
const CLOSED_TO: Key = key("closed_to", NAMES, "The kinds whose routes keep out.");

const AGENT: &[Key] = &[
    key("kind", Text, "The name of a kind.").required(),
    key("name", Text, "Names a single agent, for targets and traces."),
    key("count", Whole, "How many."),
    key("position", PLACE, "A point, or a level's named point."),
    key("area", Table(&[MIN, MAX]), "Scatters them over this box."),
    key("velocity", Vector, "The starting velocity."),
    key("speed", Number, "A starting speed, along `heading` or at random.").continuous(),
    key("heading", Vector, "The way that it faces."),
    key("goal", PLACE, "A target, for behaviors that name none."),
    key("max_speed", Number, "A top speed for these agents alone."),
    key("driven", Flag, "It keeps its velocity and ignores its behaviors."),
    key("tag", Whole, "A number for the game's own use."),
];

const NOISE: &[Key] = &[
    key("position", PLACE, "A point, or a level's named point.").required(),
    key("range", Number, "How far it carries with no wall in the way.").required(),
    TIME,
    EVERY,
];

const fn shape(name: &'static str, about: &'static str, keys: &'static [Key]) -> Variant {
    Variant { name, spaces: Continuous, about, keys }
}

const BALL: &[Key] = &[
    key("center", Vector, "Its center.").or("centre").required(),
    key("radius", Number, "Its radius.").required(),
];
const POINTS: &[Key] = &[key("points", List(&Vector), "Its corners, in order.").required()];
const PLANE: &[Key] = &[
    key("point", Vector, "Any point on it.").required(),
    key("normal", Vector, "Points to the free side.").required(),
];

/// Areas have the first five.
const SHAPES: &[Variant] = &[
    shape("circle", "In 2D.", BALL),
    shape("sphere", "In 3D.", BALL),
    shape("ball", "A circle or a sphere.", BALL),
    shape("box", "With its sides along the axes.", &[MIN, MAX]),
    shape("polygon", "In 2D, convex or concave.", POINTS),
    shape("wall", "In 2D, a line of no thickness.", POINTS),
    shape("plane", "All behind it is solid.", PLANE),
];

const OBSTACLE: Variants = Variants {
    selector: "shape",
    common: &[
        key("velocity", Vector, "It moves, and pushes agents out of its way."),
        BLOCKS,
        key("shut", List(&Number), "Makes it a door, which is there between two times."),
        EVERY,
    ],
    variants: SHAPES,
    custom: None,
};

const AREA: Variants = Variants {
    selector: "shape",
    common: &[COST, COSTS, CLOSED_TO],
    variants: SHAPES.split_at(5).0,
    custom: None,
};

const LINK: &[Key] = &[
    key("from", PLACE, "One end.").required(),
    key("to", PLACE, "The other end.").required(),
    key("one_way", Flag, "It does not lead back."),
    key("crossing", Choice(&["straight", "teleport"]), "How agents get across."),
    COST,
    COSTS,
    CLOSED_TO,
];

const FORMATION: Form = Choice(&["box", "line", "column", "wedge", "circle"]);

const ORDER: &[Key] = &[
    key("members", NAMES, "Kinds or agents.").required(),
    key("goal", PLACE, "Where the group's middle is to be.").required(),
    key("formation", Either(&[FORMATION, List(&Vector)]), "A name, or a list of slots."),
    key("spacing", Number, "The distance between slots."),
    key("facing", Vector, "The way that its front points at the goal."),
    TIME,
];

const TERRAIN: &[Key] = &[
    MIN,
    MAX,
    key("cost", Whole, "The turns that it takes to enter, from 1 to 255."),
    key("wall", Flag, "Wall, or else plain floor."),
    BLOCKS,
];
