//! The numbers that shape how a crowd behaves. None has a unit of length or depends on the tick rate.
//!
//! Gaps are in the agent's own radii, speeds are shares of its top speed, and times are in seconds. The scorecard among the
//! benchmarks judges a change.

pub(super) struct Tuning {
    // Who is held up.
    /// The time over which the share of its speed that it loses is a mean.
    pub memory: f32,
    /// Above this share it is held up.
    pub held: f32,
    /// After this time without progress it is stopped.
    pub stopped: f32,
    /// And after this it is part of an arch, if it touches others.
    pub wedged: f32,
    /// But not if anybody before it got on within this time, unless the crowd is tense already.
    pub arch: f32,
    /// After this time in which nobody before it got on either, it may step back at random.
    pub locked: f32,
    /// The gap within which others are part of its queue or its jam.
    pub jam_gap: f32,

    // Right of way.
    /// Two go the same way if the cosine between their courses is above this, and meet if it is below minus this.
    pub along: f32,
    /// What it counts for, in a tense crowd, to be one who is getting on. Ranks by the way left span 30.
    pub momentum: f32,
    /// How much more than half of a swerve a junior takes.
    pub deference: f32,

    // Tension.
    /// The length over which it fades along a queue, and how much that grows in each second of a standstill.
    pub tension_reach: f32,
    pub tension_growth: f32,
    /// How much of it is lost in a second.
    pub calming: f32,
    /// The gap that a tense crowd leaves round seniors, and the speed with which one who touches leaves it.
    pub room: f32,
    pub recoil: f32,
    /// What that gap grows by in a standstill of a second.
    pub more_room: f32,
    /// The share of that with which it drops back from one beside it.
    pub drop_back: f32,

    // Veering. At 1 it would go straight sideways.
    /// How far it veers for the share of its speed that it would lose. Those who stand will not help.
    pub from_walkers: f32,
    pub from_standers: f32,
    /// The most from those who make way, from those who do not, from those at its goal, and to spread out before a corner.
    pub most_veer: f32,
    pub most_veer_round: f32,
    pub most_veer_at_goal: f32,
    pub most_veer_at_corner: f32,
    /// How much all lean to one hand in choosing a side, which breaks ties.
    pub handedness: f32,
    /// How far they keep to that hand where others come toward them, and in a tense crowd. That forms lanes.
    pub lane_for_oncoming: f32,
    pub lane_when_tense: f32,
    /// The time over which a veer builds up and fades, and that without progress after which it is given up.
    pub veer_time: f32,
    pub veer_patience: f32,
    /// The gap that a horde tries to keep on its way to a corner.
    pub elbow_room: f32,

    // Making way.
    /// The share of a senior's speed at which one gets out of its way, and what that falls by for each radius between them.
    pub urge: f32,
    pub urge_fade: f32,
    /// The time for which it blocks a senior in a passage before it backs out.
    pub blocked: f32,
    /// The speed at which one backs out of a passage, and for how long after it last had to.
    pub retreat_speed: f32,
    pub retreat_time: f32,
    /// The share of its radius that one who squeezes can give up.
    pub squeeze: f32,

    // Swerving.
    /// It looks ahead for the time to close a gap. This is the share of that in a tense crowd, and for those who rest.
    pub foresight_when_tense: f32,
    pub foresight_at_rest: f32,
    /// Of two who go one way, the one behind takes this much more of a swerve, and the one in front of the room.
    pub followers_swerve: f32,
    pub leaders_room: f32,

    // Arriving.
    /// It looks for a better place for this many times as long as its way would take, and as so many radii more would.
    /// Half of the way round is about three times the way in.
    pub search: f32,
    pub way_round: f32,
    /// The gaps within which one who rests stops it, and keeps it stopped.
    pub meeting_gap: f32,
    pub holding_gap: f32,
    /// Below this speed it can settle.
    pub crawl: f32,
}

pub(super) const TUNING: Tuning = Tuning {
    memory: 0.5,
    held: 0.25,
    stopped: 0.55,
    locked: 2.5,
    arch: 0.25,
    wedged: 0.8,
    jam_gap: 4.0,

    along: 0.45,
    momentum: 10.0,
    deference: 0.4,

    tension_reach: 12.0,
    tension_growth: 2.0,
    calming: 0.7,
    room: 1.4,
    drop_back: 0.7,
    recoil: 2.0,
    more_room: 1.2,

    from_walkers: 0.8,
    from_standers: 1.4,
    most_veer: 0.5,
    most_veer_round: 0.85,
    most_veer_at_goal: 0.7,
    most_veer_at_corner: 0.8,
    handedness: 0.45,
    lane_for_oncoming: 0.6,
    lane_when_tense: 0.22,
    veer_time: 0.3,
    veer_patience: 3.0,
    elbow_room: 4.0,

    urge: 0.45,
    urge_fade: 1.2,
    blocked: 0.6,
    retreat_speed: 0.8,
    retreat_time: 0.8,
    squeeze: 0.7,

    foresight_when_tense: 0.5,
    foresight_at_rest: 0.3,
    followers_swerve: 0.4,
    leaders_room: 2.0,

    search: 3.0,
    way_round: 7.0,
    meeting_gap: 0.4,
    holding_gap: 1.2,
    crawl: 0.25,
};
