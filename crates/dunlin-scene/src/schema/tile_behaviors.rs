//! The behaviors of tiles, and their keys.

use dunlin::tiles::{Behavior, Style, TileWorld};

use super::common::{NEIGHBORS, REACH, TARGET};
use super::macros::{choices, neighbors, variants};
use super::model::{Form, Key, Spaces, Variant, key, variant};
use super::path::{MODE, POINTS, ROADS, read_path};
use super::read::slider;
use super::slider::{far, near};

const fn behavior(name: &'static str, about: &'static str) -> Variant {
    variant(name, Spaces::Tiles, about)
}

const STYLE: Key<Style> =
    key("style", Form::Choice(&STYLES), "How it picks its moves.").default_choice("path").read_as();

choices! {
    const STYLES: Style, "style";
    {
        "basic" => Style::Basic, "Corrects each coordinate, so it goes diagonally and then straight. \
            Walls can trap it.";
        "line" => Style::Line, "Walks a straight line, drawn again when the target moves. Walls can trap it.";
        "path" => Style::Path, "Knows the map. It chases by the quickest way, and evades without entering \
            a dead end while a loop is open.";
    }
}

variants! {
    pub(super) const TILE_BEHAVIORS;
    fn build(given: TileWorld) -> Behavior;
    {
        behavior("chase", "Goes onto a tile, or next to an agent, which is a catch.")
            => Behavior::chase(given.get(&STYLE)?.unwrap_or(Style::Path)), [
            TARGET => Behavior::with_target,
            STYLE,
            REACH => Behavior::with_radius,
            slider("range", far, "It has arrived where the target is this near in a straight line, and in sight.")
                .default_words("none") => Behavior::with_range,
            slider("min_range", far, "With a `range`, it backs away from a target that is nearer than this.")
                .default_number(0.0) => Behavior::with_min_range,
        ];
        behavior("evade", "Gets away from the target.")
            => Behavior::evade(given.get(&STYLE)?.unwrap_or(Style::Path)), [
            TARGET => Behavior::with_target,
            STYLE,
            REACH => Behavior::with_radius,
        ];
        behavior("follow_path", "Walks the lines between the waypoints of a [path](#paths).")
            => Behavior::follow_path(read_path(given)?), [POINTS, MODE, ROADS];
        behavior("wander", "Roams, mostly straight on.") => Behavior::wander(), [];
        behavior("separation", "Moves away from neighbors that are too near.") => Behavior::separation(), [
            NEIGHBORS => neighbors!(),
            slider("radius", near, "How near is too near.").default_number(2.0) => Behavior::with_radius,
        ];
        behavior("alignment", "Moves the way its neighbors face.") => Behavior::alignment(), [
            NEIGHBORS => neighbors!(),
        ];
        behavior("cohesion", "Moves toward the middle of its neighbors.") => Behavior::cohesion(), [
            NEIGHBORS => neighbors!(),
        ];
    }
}
