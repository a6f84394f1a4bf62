//! The behaviors of 2D and 3D, and their keys. To add one, add a row to [`Reader::CONTINUOUS`].

use dunlin::{
    Alignment, Arrive, AvoidObstacles, Behavior, Cohesion, Evade, Face, Flee, FollowLeader,
    FollowPath, Hide, Intercept, Interpose, MatchVelocity, Navigate, OffsetPursuit, Pursue, Queue,
    Seek, Separation, Wander, World,
};

use super::places;
use crate::error::Result;
use crate::sections::behaviors::{Building, read_path};
use crate::sections::space::{Reader, Space};

impl<const D: usize> Reader<World<D>> {
    pub(super) const CONTINUOUS: &[Self] = &[
        Self::row("seek", &["target"], |given| {
            given.start(Seek::new()).target(Seek::with_target)?.finish()
        }),
        Self::row("flee", &["target", "radius"], |given| {
            given
                .start(Flee::new())
                .target(Flee::with_target)?
                .value("radius", Flee::with_radius)?
                .finish()
        }),
        Self::row("arrive", &["target", "distance"], |given| {
            given
                .start(Arrive::new())
                .target(Arrive::with_target)?
                .value("distance", Arrive::with_distance)?
                .finish()
        }),
        Self::row("navigate", &["target", "distance"], |given| {
            given
                .start(Navigate::new())
                .target(Navigate::with_target)?
                .value("distance", Navigate::with_distance)?
                .finish()
        }),
        Self::row("pursue", &["target", "max_lead"], |given| {
            given
                .start(Pursue::new())
                .target(Pursue::with_target)?
                .value("max_lead", Pursue::with_max_lead)?
                .finish()
        }),
        Self::row("evade", &["target", "radius"], |given| {
            given
                .start(Evade::new())
                .target(Evade::with_target)?
                .value("radius", Evade::with_radius)?
                .finish()
        }),
        Self::row("intercept", &["target"], |given| {
            given.start(Intercept::new()).target(Intercept::with_target)?.finish()
        }),
        Self::row("wander", &["turn_rate", "period"], |given| {
            given
                .start(Wander::new())
                .value("turn_rate", Wander::with_turn_rate)?
                .value("period", Wander::with_period)?
                .finish()
        }),
        Self::row("avoid_obstacles", &["margin", "range"], |given| {
            given
                .start(AvoidObstacles::new())
                .value("margin", AvoidObstacles::with_margin)?
                .value("range", AvoidObstacles::with_range)?
                .finish()
        }),
        Self::row("contain", &["min", "max", "center", "radius"], |given| {
            given.start(places::region(given)?).finish()
        }),
        Self::row("hide", &["target", "radius", "range"], |given| {
            given
                .start(Hide::new())
                .target(Hide::with_target)?
                .value("radius", Hide::with_radius)?
                .value("range", Hide::with_range)?
                .finish()
        }),
        Self::row("follow_path", &["points", "mode", "roads", "width"], |given| {
            let points = given.scene.names.points(given.table.require("points")?)?;
            given
                .start(FollowPath::new(read_path(&given.table, points)?))
                .value("width", FollowPath::with_width)?
                .finish()
        }),
        Self::row("follow_leader", &["target", "of", "distance"], |given| {
            given
                .start(FollowLeader::new())
                .target(FollowLeader::with_target)?
                .of(FollowLeader::of)?
                .value("distance", FollowLeader::with_distance)?
                .finish()
        }),
        Self::row("offset_pursuit", &["target", "offset"], |given| {
            given
                .start(OffsetPursuit::new())
                .target(OffsetPursuit::with_target)?
                .vector("offset", OffsetPursuit::with_offset)?
                .finish()
        }),
        Self::row("interpose", &["target", "threat", "share"], |given| {
            let threat = World::read_target(given.table.require("threat")?, given.scene)?;
            given
                .start(Interpose::against(threat))
                .target(Interpose::with_target)?
                .value("share", Interpose::with_share)?
                .finish()
        }),
        Self::row("queue", &["of", "gap"], |given| {
            given.start(Queue::new()).of(Queue::of)?.value("gap", Queue::with_gap)?.finish()
        }),
        Self::row("face", &["target"], |given| {
            given.start(Face::new()).target(Face::with_target)?.finish()
        }),
        Self::row("match_velocity", &["target", "velocity"], |given| {
            given
                .start(MatchVelocity::new())
                .target(MatchVelocity::with_target)?
                .vector("velocity", MatchVelocity::with_velocity)?
                .finish()
        }),
        Self::row("follow_field", &["min", "max", "counts", "vectors"], |given| {
            given.start(places::field(&given.table)?).finish()
        }),
        Self::row("separation", &["of", "radius"], |given| {
            given
                .start(Separation::new())
                .of(Separation::of)?
                .value("radius", Separation::with_radius)?
                .finish()
        }),
        Self::row("alignment", &["of"], |given| {
            given.start(Alignment::new()).of(Alignment::of)?.finish()
        }),
        Self::row("cohesion", &["of"], |given| {
            given.start(Cohesion::new()).of(Cohesion::of)?.finish()
        }),
    ];
}

impl<B: Into<Behavior<D>>, const D: usize> Building<'_, B, World<D>> {
    fn vector(self, key: &str, with: fn(B, [f32; D]) -> B) -> Result<Self> {
        self.value(key, with)
    }
}
