//! The keys of `[kinds.NAME]`, and of the tables in it.

use dunlin::limits::MAX_AVOIDED;
use dunlin::tiles::{self, TileWorld};
use dunlin::{Avoid, Awareness, Behavior, Custom, Kind, Watch, World};

use super::behaviors::BEHAVIORS;
use super::common::{NAMES, NEIGHBORS, USE_MAX_SPEED};
use super::macros::{choices, neighbors, settings};
use super::model::Spaces::{ThreeD, Tiles};
use super::model::{Fallback, Form, Variants, key};
use super::read::{flag, kinds, number, slider, whole_slider};
use super::slider::{far, forces, near, speeds};
use super::tile_behaviors::TILE_BEHAVIORS;
use crate::error::Result;
use crate::syntax::{FromValue, Value};

const OF_GROUND: &str = "that of `ground`";

settings! {
    /// These are set before later kinds are known. A key that names kinds is read by `finish_body` or later.
    pub const KIND;
    fn set_body<const D: usize>(Kind<D>, World<D>);
    fn set_tile_body(tiles::Kind, TileWorld);
    {
        slider("radius", |kind| [kind.radius / 10.0, kind.radius * 4.0], "The size of the body.")
            .default_number(0.5).continuous() => Kind::with_radius;
        slider("mass", |kind| [kind.mass / 10.0, kind.mass * 10.0], "Acceleration is force over mass.")
            .default_number(1.0).continuous() => Kind::with_mass;
        slider("max_speed", speeds, "Lengths a second. 0 makes the kind immovable.")
            .default_from("4 × `radius`, or `min_speed` if that is more", |kind| kind.speed)
            .on_tiles(Fallback::Number(1.0), "Moves in a turn, up to the [limit](limits.md#numbers). \
                At 0.5 it moves in every second turn.")
            => Kind::with_max_speed, tiles => tiles::Kind::with_max_speed;
        slider("min_speed", |kind| [0.0, kind.speed], "It never goes slower, and turns instead of stopping.")
            .default_number(0.0).continuous() => Kind::with_min_speed;
        slider("max_force", forces, "The limit on all behaviors together. Less force makes wider turns.")
            .default_from("`mass` × `max_speed` / `response`", |kind| kind.force)
            .continuous() => Kind::with_max_force;
        slider("response", |_| [0.02, 2.0], "Seconds in which an agent tries to reach the velocity that it wants.")
            .default_number(0.25).continuous() => Kind::with_response;
        slider("drag", |_| [0.0, 5.0], "How fast it loses speed, per second. At 1 it coasts down to 37% in a second.")
            .default_number(0.0).continuous() => Kind::with_drag;
        slider("turn_rate", |_| [5.0, 720.0], "Degrees a second. Makes it a rigid body, which thrusts along \
            its heading and cannot slide sideways.")
            .default_words("no limit").continuous() => Kind::with_turn_rate;
        slider("turn_radius", |kind| [kind.radius * 0.5, kind.radius * 20.0], "Makes it a [car](cars.md), which turns only \
            by driving, on no tighter a circle. In 3D it needs ground.")
            .default_words("not a car").continuous() => Kind::with_turn_radius;
        slider("reverse_speed", |kind| [0.0, kind.speed], "How fast a car may back up. At 0 it cannot.")
            .default_number(0.0).continuous() => Kind::with_reverse_speed;
        slider("pitch_limit", |_| [0.0, 90.0], "In 3D, its steepest climb or dive, up to 90 degrees, with y up. \
            Also makes it a rigid body.")
            .default_words("no limit").only(ThreeD) => Kind::with_pitch_limit;
        slider("bank", |_| [0.0, 90.0], "In 3D, how far it leans into its tightest turn, up to 90 degrees.")
            .default_number(0.0).only(ThreeD) => Kind::with_bank;
        number("height", "On [ground](#ground), the headroom that it needs. The level is baked once more for each \
            different `height`, `climb` and `slope`.")
            .default_words(OF_GROUND).only(ThreeD) => Kind::with_height;
        number("climb", "On ground, the highest step that it takes.")
            .default_words(OF_GROUND).only(ThreeD) => Kind::with_climb;
        number("slope", "On ground, the steepest slope that it walks on, in degrees.")
            .default_words(OF_GROUND).only(ThreeD) => Kind::with_slope;
        number("drop", "On ground, the greatest height that its routes drop down.")
            .default_words(OF_GROUND).only(ThreeD) => Kind::with_drop;
        number("jump", "On ground, the widest gap that its routes jump over.")
            .default_words(OF_GROUND).only(ThreeD) => Kind::with_jump;
        flag("falls", "On ground, it goes over a ledge that it makes for, and falls. Otherwise a ledge holds it as a wall does.")
            .only(ThreeD) => Kind::with_falls;
        key("size", Form::Whole, "It [covers](tactics.md#large-bodies) this many tiles each way, from its position toward greater x and y.")
            .default_number(1.0).only(Tiles).instead("a body has a `radius` here");
        key("costs", Form::List(&Form::Pair(&Form::Whole)), "Pairs of a cost on the map and this kind's own, such as \
            `[[3, 1], [9, 0]]`. With 0 that floor is wall to it.").default_words("none").only(Tiles);
        key("zone_of_control", Form::Whole, "The turns that it adds to an enemy's move which starts next to it.")
            .default_number(0.0).only(Tiles);
        flag("flies", "It [flies or swims](flight.md): a ball round its position, to which the level's triangles are solid.")
            .only(ThreeD) => Kind::with_flies;
        key("altitude", Form::Pair(&Form::Signed), "The least and the greatest y of one that `flies`, such as `[2, 10]`.")
            .default_words("no limit").only(ThreeD).read_as::<[f32; 2]>()
            => |kind, [lowest, highest]| kind.with_altitude(lowest, highest);
        key("view", Form::Table(VIEW), "Where it sees.");
        key("avoid", Form::Either(&[Form::Flag, Form::Table(AVOID)]), "Keeps it [out of other agents' way](#avoid).")
            .default_words("off").continuous()
            .instead("a tile holds one agent, so they never overlap; remove it");
        key("touch", NAMES, "[Those](#teams) whose bodies it reports [touching](fights.md#touches), with the event `touched`.")
            .default_words("nobody").continuous().instead("a `chase` reports `caught` when it comes next to its target");
        key("watch", Form::Table(WATCH), "What it [looks and listens for](#watch).").default_words("none");
        key("behaviors", Form::List(&Form::Variants(&BEHAVIOR)), "[What it does](#behaviors). With none, an agent coasts.")
            .alias("behaviours").on_tiles(Fallback::Absent, "With none, an agent stands.");
        key("color", Form::Color, r##"A CSS color for pictures, such as `"#ffb454"` or `"tomato"`."##)
            .alias("colour").default_words("by order of kinds");
    }
}

settings! {
    pub(crate) const VIEW;
    fn set_view<const D: usize>(Kind<D>, World<D>);
    fn set_tile_view(tiles::Kind, TileWorld);
    {
        slider("range", far, "How far it sees.")
            .default_from("10 × `radius`", |kind| kind.sight)
            .on_tiles(Fallback::Number(5.0), "How far it sees, in tiles.")
            => Kind::with_view_range, tiles => tiles::Kind::with_view_range;
        slider("angle", |_| [1.0, 360.0], "The whole opening of its view, in degrees: 270 is 135 to each side.")
            .default_number(360.0) => Kind::with_view_angle, tiles => tiles::Kind::with_view_angle;
        flag("occlusion", "Leaves neighbors behind walls out of flocking. A watch never sees through walls.")
            => Kind::with_view_occlusion, tiles => tiles::Kind::with_view_occlusion;
    }
}

settings! {
    pub(crate) const AVOID;
    fn set_avoid<W>(Avoid, W);
    {
        slider("range", far, "How far it looks for others, from center to center.")
            .default_from("a second's travel, but from 10 to 40 radii", |kind| {
                kind.speed.clamp(kind.radius * 10.0, kind.radius * 40.0)
            }) => Avoid::with_range;
        whole_slider::<usize>("neighbors", |_| [1.0, MAX_AVOIDED as f32],
            "How many of the nearest it heeds, from 1 to the [limit](limits.md#worlds).")
            .alias("neighbours").default_number(10.0) => Avoid::with_neighbors;
        slider("horizon", |_| [0.1, 8.0], "The most seconds that it looks ahead.")
            .default_number(2.0) => Avoid::with_horizon;
        slider("headway", |_| [0.0, 2.0], "Seconds that it stays behind one who goes its way, as people do.")
            .default_number(0.0) => Avoid::with_headway;
        whole_slider::<i32>("priority", |_| [-5.0, 5.0], "A whole number. Kinds of a lower priority make way for it.")
            .default_number(0.0) => Avoid::with_priority;
        flag("squeeze", "While it is held up, it [squeezes past](crowds.md#squeezing) those who avoid it too.")
            => Avoid::with_squeeze;
        flag("push", "It keeps its course through lighter bodies, and [shoves them aside](fights.md#pushing) by mass.")
            => Avoid::with_push;
        flag("solid_when_driven", "Other bodies stop it even while the game drives it.")
            => Avoid::with_solid_when_driven;
        kinds("of", "The kind, or list of kinds, that it avoids. It passes through the others.")
            .default_words("all kinds") => Avoid::of;
    }
}

const WATCHED: Form = Form::Either(&[NAMES, Form::Named(&Form::Number)]);

settings! {
    pub(crate) const WATCH;
    fn set_watch<W>(Watch, W);
    {
        key("for", WATCHED, "The agents, kinds and [teams](#teams) that it looks for, by name. Each may have a weight.")
            .default_words("nobody");
        key("fear", WATCHED, "Its threats, in the same form. A name may stand in a watch only once.")
            .default_words("nobody");
        slider("memory", |_| [0.0, 30.0], "Seconds or turns that it searches for one that it has lost.")
            .default_number(5.0) => Watch::with_memory;
        slider("delay", |_| [0.0, 5.0], "Seconds or turns that it takes to notice somebody at the end of its view. \
            Nearer, it takes less.")
            .default_number(0.0) => Watch::with_delay;
        slider("near", near, "The distance within which it senses all round.")
            .default_number(0.0) => Watch::with_near;
        slider("hearing", |_| [0.0, 4.0], "Multiplies the range of noises and calls. At 0 it is deaf.")
            .default_number(1.0) => Watch::with_hearing;
        slider("muffling", |_| [0.0, 1.0], "The share of a noise's range that each wall in the way takes.")
            .default_number(0.5) => Watch::with_muffling;
        slider("call", far, "When it notices somebody, it tells allies this near.")
            .default_number(0.0) => Watch::with_call;
        kinds("allies", "The kind, or list of kinds, that heed its `call`. They need a watch too.")
            .default_words("its own kind") => Watch::with_allies;
        flag("show", "Draws its [view](command-line.md#views-and-states) in pictures, even without `--debug`.")
            .for_pictures();
    }
}

/// An entry of `behaviors`.
pub const BEHAVIOR: Variants = Variants {
    selector: "type",
    common: BLEND,
    lists: &[BEHAVIORS, TILE_BEHAVIORS],
    custom: Some(CUSTOM),
};

settings! {
    /// What every behavior takes.
    const BLEND;
    fn set_blend<const D: usize>(Behavior<D>, World<D>);
    fn set_tile_blend(tiles::Behavior, TileWorld);
    {
        slider("weight", |_| [0.0, 5.0], "Its strength against others of the same priority.")
            .default_number(1.0) => Behavior::with_weight, tiles => tiles::Behavior::with_weight;
        whole_slider::<i32>("priority", |_| [-5.0, 5.0], "A whole number. Higher priorities spend the kind's \
            `max_force` first, and lower ones cannot work against them.")
            .default_number(0.0) => Behavior::with_priority, tiles => tiles::Behavior::with_priority;
        slider("speed", speeds, "The speed that it asks for.")
            .default_from("the agent's `max_speed`", |kind| kind.speed)
            .continuous().instead(USE_MAX_SPEED) => Behavior::with_speed;
        key("when", Form::OneOrMore(&Form::Choice(&STATES)), "The states in which it acts. Without a watch, an agent is always idle, \
            and that must be among them.")
            .default_words("always").read_as::<Vec<Awareness>>() => Behavior::when, tiles => tiles::Behavior::when;
    }
}

settings! {
    /// What a game's own behaviors take besides.
    const CUSTOM;
    fn set_custom<const D: usize>(Custom<D>, World<D>);
    { NEIGHBORS => neighbors!(); }
}

choices! {
    const STATES: Awareness, "state";
    {
        "idle" => Awareness::Idle, "";
        "alert" => Awareness::Alert, "";
        "searching" => Awareness::Searching, "";
    }
}

impl FromValue for Vec<Awareness> {
    fn from_value(value: Value) -> Result<Self> {
        value.one_or_more()?.into_iter().map(Value::read).collect()
    }
}
