//! The behaviors of 2D and 3D, and their keys.

#![allow(clippy::disallowed_methods, reason = "no motion depends on what a slider shows")]

use dunlin::{
    Alignment, Arrive, AvoidObstacles, Behavior, Cohesion, Escape, Evade, Face, Flee, FollowLeader,
    FollowPath, Hide, Intercept, Interpose, MatchVelocity, Navigate, OffsetPursuit, Pursue, Queue,
    Seek, Separation, Wander, World,
};

use super::common::{MAX, MIN, NEIGHBORS, REACH, TARGET};
use super::macros::{neighbors, variants};
use super::model::{Form, Key, Spaces, Variant, key, variant};
use super::path::{MODE, POINTS, ROADS, read_path};
use super::read::{AsTarget, Neighbors, kinds, slider, target, vector};
use super::regions::{read_field, read_region};
use super::slider::{far, near};

const fn behavior(name: &'static str, about: &'static str) -> Variant {
    variant(name, Spaces::Continuous, about)
}

const USE_CHASE: &str = "use `chase`";

const SHORT: Key<f32> = slider("distance", near, "How far short it stops.").default_number(0.0);
const THREAT: Key<AsTarget> =
    target("threat", "What it shields the target from, given as a target is.").required();

variants! {
    pub(super) const BEHAVIORS;
    fn build<const D: usize>(given: World<D>) -> Behavior<D>;
    {
        behavior("seek", "Heads for the target at full speed.").instead(USE_CHASE) => Seek::new(), [
            TARGET => Seek::with_target,
        ];
        behavior("flee", "Heads away from the target.").instead("use `evade`") => Flee::new(), [
            TARGET => Flee::with_target,
            REACH => Flee::with_radius,
        ];
        behavior("arrive", "Goes straight to the target and stops.").instead(USE_CHASE) => Arrive::new(), [
            TARGET => Arrive::with_target,
            SHORT => Arrive::with_distance,
        ];
        behavior("navigate", "[Finds a way](navigation.md) to the target, goes there and stops.")
            .instead(USE_CHASE) => Navigate::new(), [
            TARGET => Navigate::with_target,
            SHORT => Navigate::with_distance,
            slider("tolerance", far, "The furthest that its goal may be moved to a place where it can stand. \
                Beyond that it is `unreachable`.").default_words("no limit") => Navigate::with_tolerance,
            slider("range", far, "It has arrived where the target is this near in a straight line, and in sight, \
                as an [archer](fights.md#attacks) has.").default_words("none") => Navigate::with_range,
            slider("min_range", far, "With a `range`, it backs off from a target that is nearer than this.")
                .default_number(0.0) => Navigate::with_min_range,
        ];
        behavior("pursue", "Seeks where the target will be.").instead(USE_CHASE) => Pursue::new(), [
            TARGET => Pursue::with_target,
            slider("max_lead", |_| [0.0, 5.0], "The most seconds that it aims ahead.")
                .default_words("no limit") => Pursue::with_max_lead,
        ];
        behavior("evade", "Flees where the target will be, or steps aside.") => Evade::new(), [
            TARGET => Evade::with_target,
            REACH => Evade::with_radius,
        ];
        behavior("escape", "Flees the target by routes, toward places that it reaches first and can leave again.")
            .instead("use `evade`") => Escape::new(), [
            TARGET => Escape::with_target,
            slider("radius", far, "The distance at which it starts to run. It stops at one and a half times that.")
                .default_words("no limit") => Escape::with_radius,
        ];
        behavior("intercept", "Takes a collision course, and reports the hit.")
            .instead(USE_CHASE) => Intercept::new(), [
            TARGET => Intercept::with_target,
        ];
        behavior("wander", "Roams smoothly.") => Wander::new(), [
            slider("turn_rate", |_| [0.0, 360.0], "Degrees a second.")
                .default_number(60.0) => Wander::with_turn_rate,
            slider("period", |_| [0.1, 10.0], "The seconds that a whim lasts.")
                .default_number(2.0) => Wander::with_period,
        ];
        behavior("avoid_obstacles", "Feels ahead, and goes round obstacles and walls.")
            .refuses(&["speed"]) => AvoidObstacles::new(), [
            slider("margin", near, "The room that it keeps beside its body.")
                .default_from("half a radius", |kind| kind.radius / 2.0) => AvoidObstacles::with_margin,
            slider("range", far, "The least length of its feelers.")
                .default_number(0.0) => AvoidObstacles::with_range,
        ];
        behavior("contain", "Turns back before the border of a box or a ball, or by default of the world's `size`.")
            => read_region(given)?, [
            vector("min", "The least corner of a box to stay in."),
            vector("max", "The greatest corner of that box."),
            vector("center", "Or the center of a ball to stay in.").alias("centre"),
            slider("radius", far, "The radius of that ball."),
        ];
        behavior("hide", "Gets behind an obstacle, as seen from the target.") => Hide::new(), [
            TARGET => Hide::with_target,
            REACH => Hide::with_radius,
            slider("range", far, "How far it looks for cover.")
                .default_from("40 radii, or `view.range` if more", |kind| kind.sight.max(kind.radius * 40.0))
                => Hide::with_range,
        ];
        behavior("follow_path", "Walks a [path](#paths) of waypoints.") => FollowPath::new(read_path(given)?), [
            POINTS,
            MODE,
            ROADS,
            slider("width", near, "The width of its corridor.").default_number(0.0) => FollowPath::with_width,
        ];
        behavior("follow_leader", "Trails the target, and keeps out of its way.") => FollowLeader::new(), [
            TARGET => FollowLeader::with_target,
            kinds("of", "[Those](#teams) whom it does not crowd.").default_words("its own kind")
                .read_as::<Neighbors>() => neighbors!(),
            slider("distance", far, "How far behind it stays.")
                .default_from("4 × the sum of both radii", |kind| kind.radius * 8.0) => FollowLeader::with_distance,
        ];
        behavior("offset_pursuit", "Keeps station on the target.") => OffsetPursuit::new(), [
            TARGET => OffsetPursuit::with_target,
            vector("offset", "Its station, with x ahead of the target, and in 3D y up and z to the right.")
                .default_words("behind by 2 × the sum of both radii") => OffsetPursuit::with_offset,
        ];
        behavior("interpose", "Gets between the target and a threat.")
            => Interpose::against(given.require(&THREAT)?), [
            TARGET => Interpose::with_target,
            THREAT,
            slider("share", |_| [0.0, 1.0], "How much of the way to the threat it stands.")
                .default_number(0.5) => Interpose::with_share,
        ];
        behavior("queue", "Waits behind whoever is ahead.") => Queue::new(), [
            NEIGHBORS => neighbors!(),
            slider("gap", near, "The room between bodies that stand.")
                .default_from("half a radius", |kind| kind.radius / 2.0) => Queue::with_gap,
        ];
        behavior("face", "Turns toward the target without moving.").refuses(&["speed"]) => Face::new(), [
            TARGET => Face::with_target,
        ];
        behavior("match_velocity", "Takes on the target's velocity, or a fixed one.") => MatchVelocity::new(), [
            TARGET => MatchVelocity::with_target,
            vector("velocity", "A fixed velocity, in place of a target.") => MatchVelocity::with_velocity,
        ];
        behavior("follow_field", "Goes with a [field](#fields) of velocities.") => read_field(given.table)?, [
            MIN,
            MAX,
            key("counts", Form::List(&Form::Whole), "How many vectors lie along each axis.").required(),
            key("vectors", Form::List(&Form::Vector), "The velocities, with x counting fastest.").required(),
        ];
        behavior("separation", "Moves away from neighbors that are too near.") => Separation::new(), [
            NEIGHBORS => neighbors!(),
            slider("radius", near, "How near is too near.")
                .default_from("4 radii", |kind| kind.radius * 4.0) => Separation::with_radius,
        ];
        behavior("alignment", "Moves the way its neighbors do.") => Alignment::new(), [
            NEIGHBORS => neighbors!(),
        ];
        behavior("cohesion", "Moves toward the middle of its neighbors.") => Cohesion::new(), [
            NEIGHBORS => neighbors!(),
        ];
    }
}
