//! Keys and forms that several tables have.

use dunlin::Blocks;

use super::macros::choices;
use super::model::{Form, Key};
use super::read::{AsTarget, AsVector, Neighbors, kinds, slider, target, vector};
use super::slider::far;

pub(super) const MIN: Key<AsVector> = vector("min", "The least corner.").required();
pub(super) const MAX: Key<AsVector> = vector("max", "The greatest corner.").required();

pub(super) const NAMES: Form = Form::OneOrMore(&Form::Text);

pub(super) const TARGET: Key<AsTarget> =
    target("target", r#"What it aims at: a point, an agent, in 2D and 3D an obstacle, the nearest of [some agents](#teams) such as a kind or `"enemy"`, `"noticed"` or `"feared"`."#)
        .default_words("the agent's own goal");

pub(super) const NEIGHBORS: Key<Neighbors> =
    kinds("of", r#"[Who](#teams) counts as a neighbor: kinds, a team, `"enemy"` or `"friend"`."#)
        .default_words("its own kind")
        .read_as();

pub(super) const REACH: Key<f32> =
    slider("radius", far, "The distance beyond which it does not care.").default_words("no limit");

/// The help for `speed`, of an agent or of a behavior, on tiles.
pub(super) const USE_MAX_SPEED: &str = "`max_speed` of a kind or agent sets its moves in a turn";

choices! {
    pub(super) const BLOCKS: Blocks, "choice";
    {
        "all" => Blocks::All, "Both movement and sight, as a wall does.";
        "movement" => Blocks::Movement, "That alone, as a window does.";
        "sight" => Blocks::Sight, "That alone, as a bush or smoke does.";
    }
}
