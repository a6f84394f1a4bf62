//! The keys of each type of behavior.

use super::Form::{Choice, Either, List, Text, Vector, Whole};
use super::Spaces::{All, Continuous, Tiles};
use super::{Form, Key, NAMES, PLACE, PRIORITY, Spaces, Variant, Variants};
use super::{dial, far, key, near, speed};

const STATE: Form = Choice(&["idle", "alert", "searching"]);

#[rustfmt::skip]
const TARGET: Key = key("target", PLACE, r#"A point, an agent, a kind, "noticed" or "feared". The default is the agent's own goal."#);
#[rustfmt::skip]
const SPEED: Key = key("speed", speed(|kind| kind.speed), "The speed that it asks for.").continuous();
const OF: Key = key("of", NAMES, "The kinds that count as neighbors. The default is its own.");
const RADIUS: Key = key("radius", far(|_| f32::INFINITY), "Beyond this it does not care.");
const DISTANCE: Key = key("distance", near(|_| 0.0), "How far short it stops.");
const STYLE: Key = key("style", Choice(&["path", "basic", "line"]), "How well it knows the way.");

const fn row(
    name: &'static str,
    spaces: Spaces,
    about: &'static str,
    keys: &'static [Key],
) -> Variant {
    Variant { name, spaces, about, keys }
}

#[rustfmt::skip]
pub const BEHAVIOR: Variants = Variants {
    selector: "type",
    common: &[
        key("weight", dial(|_| [0.0, 5.0], |_| 1.0), "Its strength against others of the same priority."),
        key("priority", PRIORITY, "Higher priorities go first, and lower ones cannot work against them."),
        key("when", Either(&[STATE, List(&STATE)]), r#"The states in which it acts: "idle", "alert", "searching"."#),
    ],
    custom: Some(&[OF, SPEED]),
    variants: &[
        row("seek", Continuous, "Heads for the target at full speed.", &[TARGET, SPEED]),
        row("flee", Continuous, "Heads away from the target.", &[RADIUS, TARGET, SPEED]),
        row("arrive", Continuous, "Goes to the target and stops.", &[DISTANCE, TARGET, SPEED]),
        row("navigate", Continuous, "Finds a way to the target, goes there and stops.", &[DISTANCE, TARGET, SPEED]),
        row("pursue", Continuous, "Seeks where the target will be.", &[
            key("max_lead", dial(|_| [0.0, 5.0], |_| f32::INFINITY), "The most seconds that it aims ahead."),
            TARGET,
            SPEED,
        ]),
        row("evade", Continuous, "Flees where the target will be, or steps aside.", &[RADIUS, TARGET, SPEED]),
        row("intercept", Continuous, "Takes a collision course, and reports the hit.", &[TARGET, SPEED]),
        row("wander", All, "Roams smoothly.", &[
            key("turn_rate", dial(|_| [0.0, 360.0], |_| 60.0), "Degrees a second.").continuous(),
            key("period", dial(|_| [0.1, 10.0], |_| 2.0), "Seconds that a whim lasts.").continuous(),
            SPEED,
        ]),
        row("avoid_obstacles", Continuous, "Feels ahead, and goes round obstacles and walls.", &[
            key("margin", near(|kind| kind.radius / 2.0), "The space that it leaves beside its body."),
            key("range", far(|_| 0.0), "The least length of its feelers."),
        ]),
        row("contain", Continuous, "Turns back before a border.", &[
            key("min", Vector, "The least corner of a box. The default is the world's box."),
            key("max", Vector, "The greatest corner of a box."),
            key("center", Vector, "The center of a ball.").or("centre"),
            key("radius", far(|_| f32::INFINITY), "The radius of a ball."),
            SPEED,
        ]),
        row("hide", Continuous, "Gets behind an obstacle, as seen from the target.", &[
            RADIUS,
            key("range", far(|kind| kind.sight.max(kind.radius * 40.0)), "How far it looks for cover."),
            TARGET,
            SPEED,
        ]),
        row("follow_path", All, "Walks along waypoints.", &[
            key("width", near(|_| 0.0), "The width of its corridor.").continuous(),
            key("mode", Choice(&["once", "loop", "ping_pong", "network"]), "The order of the waypoints."),
            key("points", Either(&[List(&PLACE), Text]), "The waypoints, or the name of a level's polyline.").required(),
            key("roads", List(&List(&Whole)), "Those of a network, as pairs of points counted from 0."),
            SPEED,
        ]),
        row("follow_leader", Continuous, "Trails the target, and keeps out of its way.", &[
            key("distance", far(|kind| kind.radius * 8.0), "How far behind it gathers. The default is 4 times the sum of both radii."),
            TARGET,
            OF,
            SPEED,
        ]),
        row("offset_pursuit", Continuous, "Keeps station on the target.", &[
            key("offset", Vector, "With x ahead, and in 3D y up and z to the right."),
            TARGET,
            SPEED,
        ]),
        row("interpose", Continuous, "Gets between the target and a threat.", &[
            key("share", dial(|_| [0.0, 1.0], |_| 0.5), "How much of the way to the threat it stands."),
            TARGET,
            key("threat", PLACE, "A point, an agent or a kind.").required(),
            SPEED,
        ]),
        row("queue", Continuous, "Waits behind whoever is ahead.", &[
            key("gap", near(|kind| kind.radius / 2.0), "The space between bodies that stand."),
            OF,
            SPEED,
        ]),
        row("face", Continuous, "Turns toward the target without moving.", &[TARGET]),
        row("match_velocity", Continuous, "Takes on the target's velocity, or a fixed one.", &[
            TARGET,
            key("velocity", Vector, "The fixed velocity."),
            SPEED,
        ]),
        row("follow_field", Continuous, "Goes with a field of velocities.", &[
            key("min", Vector, "The least corner of the field.").required(),
            key("max", Vector, "The greatest corner of the field.").required(),
            key("counts", List(&Whole), "How many vectors lie along each axis.").required(),
            key("vectors", List(&Vector), "The velocities, with x counting fastest.").required(),
            SPEED,
        ]),
        row("separation", All, "Moves away from neighbors that are too near.", &[
            key("radius", near(|kind| kind.radius * 4.0), "How near that is."),
            OF,
            SPEED,
        ]),
        row("alignment", All, "Moves the way its neighbors do.", &[OF, SPEED]),
        row("cohesion", All, "Moves toward the middle of its neighbors.", &[OF, SPEED]),
        row("chase", Tiles, "On tiles: goes onto a tile, or next to an agent.", &[STYLE, RADIUS, TARGET]),
        row("evade", Tiles, "On tiles: gets away from the target.", &[STYLE, RADIUS, TARGET]),
    ],
};
