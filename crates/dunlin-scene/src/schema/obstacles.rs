//! The keys of `[[obstacles]]`, and of `[[terrain]]`, which tiles have in their place.

use dunlin::{Blocks, Obstacle, World};

use super::common::{BLOCKS, MAX, MIN, NAMES};
use super::macros::settings;
use super::model::{Form, Key, Variants, key};
use super::read::vector;
use super::shapes::SHAPES;

pub(crate) const OBSTACLE: Variants =
    Variants { selector: "shape", common: ANY_OBSTACLE, lists: &[SHAPES], custom: None };

settings! {
    const ANY_OBSTACLE;
    fn set_obstacle<const D: usize>(Obstacle<D>, World<D>);
    {
        key("name", Form::Text, "Makes it a target or goal, which means the nearest free place at its edge. It must \
            differ from the name of every other obstacle, agent and kind.").default_words("none");
        key("open_to", NAMES, "Makes it a [gate](fights.md#gates): a kind or [team](#teams), or a list of them, that \
            passes through it.").default_words("nobody");
        vector("velocity", "It moves, and pushes agents out of its way.")
            .default_words("at rest") => Obstacle::with_velocity;
        key("blocks", Form::Choice(&BLOCKS), "What it stops.").default_choice("all").read_as::<Blocks>() => Obstacle::with_blocks;
        key("shut", Form::Pair(&Form::Number), "Makes it a door, which is there only from the first of two times \
            to the second, such as `[2, 5]`. Not with `velocity`.").default_words("always");
        key("every", Form::Number, "Seconds after which a door shuts again, without end. More than it stays shut.")
            .default_words("once");
    }
}

#[rustfmt::skip]
pub(crate) const TERRAIN: &[Key] = &[
    MIN.read_as(),
    MAX.read_as(),
    key("cost", Form::Whole, "Makes it floor that takes 1 to 255 turns to enter."),
    key("open_to", NAMES, "Makes it a gate: floor to this kind or [team](scenes.md#teams), or a list of them, and wall to the rest."),
    key("one_way", Form::Vector, "A direction, such as `[1, 0]`. No move onto or off these tiles goes against it."),
    key("wall", Form::Flag, "Or wall if `true`, and plain floor if `false`."),
    key("blocks", Form::Choice(&BLOCKS), "What it stops. What stops movement is wall, and the rest is floor, which may have a `cost`."),
];
