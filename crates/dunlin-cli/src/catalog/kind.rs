//! The keys of `[kinds.NAME]`.

use super::Form::{Color, Either, Flag, List, Named, Number, Table, Variants};
use super::behaviors::BEHAVIOR;
use super::{Form, Key, NAMES, PRIORITY, Spaces, dial, far, key, near, speed, whole};

#[rustfmt::skip]
pub const KIND: &[Key] = &[
    key("color", Color, "A CSS color for pictures.").or("colour"),
    key("radius", dial(|kind| [kind.radius / 10.0, kind.radius * 4.0], |kind| kind.radius), "The size of the body.").continuous(),
    key("max_speed", speed(|kind| kind.speed), "Lengths a second, or on tiles moves in a turn."),
    key("max_force", dial(|kind| [0.0, kind.force.max(kind.radius * kind.mass) * 4.0], |kind| kind.force), "The limit on all behaviors together. Less force makes wider turns.").continuous(),
    key("response", dial(|_| [0.02, 2.0], |_| 0.25), "Seconds in which it tries to reach the velocity that it wants.").continuous(),
    key("mass", dial(|kind| [kind.mass / 10.0, kind.mass * 10.0], |kind| kind.mass), "Acceleration is force over mass.").continuous(),
    key("min_speed", dial(|kind| [0.0, kind.speed], |_| 0.0), "It never goes slower, and turns instead of stopping.").continuous(),
    key("drag", dial(|_| [0.0, 5.0], |_| 0.0), "How fast it loses speed, per second.").continuous(),
    key("turn_rate", dial(|_| [5.0, 720.0], |_| f32::INFINITY), "Degrees a second. Makes it a rigid body, which cannot slide sideways.").continuous(),
    key("pitch_limit", dial(|_| [0.0, 90.0], |_| f32::INFINITY), "Its steepest climb or dive, in degrees.").only(Spaces::ThreeD),
    key("bank", dial(|_| [0.0, 90.0], |_| 0.0), "Degrees that it leans into its tightest turn.").only(Spaces::ThreeD),
    key("behaviors", List(&Variants(&BEHAVIOR)), "What it wants to do.").or("behaviours"),
    key("view", Table(VIEW), "Where it sees."),
    key("avoid", Either(&[Flag, Table(AVOID)]), "Keeps it out of other agents' way.").continuous(),
    key("watch", Table(WATCH), "What it looks and listens for."),
];

#[rustfmt::skip]
const VIEW: &[Key] = &[
    key("range", far(|kind| kind.sight), "How far it sees."),
    key("angle", dial(|_| [1.0, 360.0], |_| 360.0), "The whole opening of its view, in degrees."),
    key("occlusion", Flag, "Leaves neighbors behind walls out of flocking."),
];

#[rustfmt::skip]
const AVOID: &[Key] = &[
    key("range", far(|kind| kind.speed.clamp(kind.radius * 10.0, kind.radius * 40.0)), "How far it looks for others, from center to center."),
    key("neighbors", whole(|_| [1.0, dunlin::limits::MAX_AVOIDED as f32], |_| 10.0), "How many of the nearest it heeds.").or("neighbours"),
    key("horizon", dial(|_| [0.1, 8.0], |_| 2.0), "The most seconds that it looks ahead."),
    key("headway", dial(|_| [0.0, 2.0], |_| 0.0), "Seconds that it stays behind one who goes its way."),
    key("priority", PRIORITY, "Kinds of a lower priority make way for it."),
    key("of", NAMES, "The kinds that it avoids. The default is all."),
];

const WATCHED: Form = Either(&[NAMES, Named(&Number)]);

#[rustfmt::skip]
const WATCH: &[Key] = &[
    key("for", WATCHED, "Whom it looks for: a name, a list of them, or a table of weights."),
    key("fear", WATCHED, "Its threats: a name, a list of them, or a table of weights."),
    key("memory", dial(|_| [0.0, 30.0], |_| 5.0), "Seconds or turns that it searches for one that it has lost."),
    key("delay", dial(|_| [0.0, 5.0], |_| 0.0), "Seconds or turns that it takes to notice somebody at the end of its view."),
    key("near", near(|_| 0.0), "The distance within which it senses all round."),
    key("hearing", dial(|_| [0.0, 4.0], |_| 1.0), "Multiplies the range of noises and calls."),
    key("muffling", dial(|_| [0.0, 1.0], |_| 0.5), "The share of a noise's range that each wall takes."),
    key("call", far(|_| 0.0), "When it notices somebody, it tells allies this near."),
    key("allies", NAMES, "The kinds that heed its call. The default is its own."),
    key("show", Flag, "Draws its view."),
];
