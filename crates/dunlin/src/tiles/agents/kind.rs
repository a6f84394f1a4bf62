//! The settings that many agents on tiles share.

use super::behavior::{Behavior, Rule, Target};
use crate::base::check::{self, OPENING, PACE, POSITIVE};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BEHAVIORS, MAX_TILE_BODY};
use crate::sense::{Neighborhood, VisionCone, Watch};

/// The speed, view and behaviors that many agents share. With no behaviors an agent stands.
#[derive(Clone, Debug)]
#[must_use]
pub struct Kind {
    max_speed: f32,
    view_range: f32,
    view_angle: f32,
    view_occlusion: bool,
    pub(crate) watch: Option<Watch>,
    pub(crate) behaviors: Vec<Behavior>,
    size: u8,
    /// The map's cost and its own, in the order of the first.
    pub(crate) costs: Vec<(u8, u8)>,
    zone_of_control: u8,
}

impl Default for Kind {
    fn default() -> Self {
        Self::new()
    }
}

impl Kind {
    /// A kind with the default settings and no behaviors.
    pub fn new() -> Self {
        Self {
            max_speed: 1.0,
            view_range: 5.0,
            view_angle: 360.0,
            view_occlusion: false,
            watch: None,
            behaviors: Vec::new(),
            size: 1,
            costs: Vec::new(),
            zone_of_control: 0,
        }
    }

    /// Moves in a turn, up to 64. At 0.5 it moves in every second turn, and at 0 never. The default is 1.
    pub fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed, ..self }
    }

    /// It sees the neighbors that are nearer than this many tiles. The default is 5.
    pub fn with_view_range(self, view_range: f32) -> Self {
        Self { view_range, ..self }
    }

    /// The whole opening of its view, in degrees about its heading. The default is 360.
    pub fn with_view_angle(self, view_angle: f32) -> Self {
        Self { view_angle, ..self }
    }

    /// Whether neighbors behind something opaque are left out of flocking. The default is false.
    pub fn with_view_occlusion(self, view_occlusion: bool) -> Self {
        Self { view_occlusion, ..self }
    }

    /// It covers this many tiles each way, from its position toward greater x and y: a square, or on hexagons a
    /// rhombus. A move costs what the dearest of them does. It never swaps. The default is 1.
    pub fn with_size(self, size: u8) -> Self {
        Self { size, ..self }
    }

    /// Floor that costs `terrain` on the map costs this kind `own`, and with 0 is wall to it.
    pub fn with_cost(mut self, terrain: u8, own: u8) -> Self {
        self.costs.retain(|&(other, _)| other != terrain);
        self.costs.push((terrain, own));
        self.costs.sort_unstable();
        self
    }

    /// An enemy's move takes this many turns more if it starts next to one of this kind. Of several zones, the
    /// dearest counts. The default is 0.
    pub fn with_zone_of_control(self, zone_of_control: u8) -> Self {
        Self { zone_of_control, ..self }
    }

    /// What it looks and listens for. Without a watch it is always idle.
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch: Some(watch), ..self }
    }

    /// Adds a behavior.
    pub fn with_behavior(mut self, behavior: impl Into<Behavior>) -> Self {
        self.behaviors.push(behavior.into());
        self
    }

    /// See [`with_max_speed`](Self::with_max_speed).
    pub fn max_speed(&self) -> f32 {
        self.max_speed
    }

    /// See [`with_view_range`](Self::with_view_range).
    pub fn view_range(&self) -> f32 {
        self.view_range
    }

    /// See [`with_view_angle`](Self::with_view_angle).
    pub fn view_angle(&self) -> f32 {
        self.view_angle
    }

    /// See [`with_view_occlusion`](Self::with_view_occlusion).
    pub fn view_occlusion(&self) -> bool {
        self.view_occlusion
    }

    /// See [`with_size`](Self::with_size).
    pub fn size(&self) -> u8 {
        self.size
    }

    /// See [`with_zone_of_control`](Self::with_zone_of_control).
    pub fn zone_of_control(&self) -> u8 {
        self.zone_of_control
    }

    /// See [`with_watch`](Self::with_watch).
    pub fn watch(&self) -> Option<&Watch> {
        self.watch.as_ref()
    }

    pub(crate) fn view(&self) -> Neighborhood {
        Neighborhood::new(self.view_range, self.view_angle, self.view_occlusion)
    }

    pub(crate) fn sight(&self) -> VisionCone {
        VisionCone::new(self.view_range, self.view_angle, self.watch())
    }

    /// Whether coming next to what it has noticed is a catch, because it does not run from that.
    pub(crate) fn hunts(&self) -> bool {
        let runs = |behavior: &Behavior| {
            matches!(behavior.rule, Rule::Evade(_)) && behavior.target == Some(Target::Noticed)
        };
        !self.behaviors.iter().any(runs)
    }

    /// Checks every setting that does not depend on a world.
    pub fn validate(&self) -> Result<()> {
        PACE.number("max_speed", self.max_speed)?;
        POSITIVE.number("view.range", self.view_range)?;
        OPENING.number("view.angle", self.view_angle)?;
        check::count("size", self.size.into(), MAX_TILE_BODY)?;
        if self.size == 0 {
            return Err(Error::Invalid { setting: "size", problem: "must be at least 1" });
        }
        if self.costs.iter().any(|&(terrain, _)| terrain == 0) {
            return Err(Error::Invalid {
                setting: "costs",
                problem: "cannot make floor of walls, whose cost is 0",
            });
        }
        self.watch.iter().try_for_each(Watch::validate)?;
        check::count("behaviors", self.behaviors.len(), MAX_BEHAVIORS)?;
        self.behaviors.iter().try_for_each(Behavior::validate)
    }
}

saved!(Kind {
    1 => max_speed, 2 => view_range, 3 => view_angle, 4 => view_occlusion, 5 => watch, 6 => behaviors,
    7 => size = 1, 8 => costs = Vec::new(), 9 => zone_of_control = 0,
} checked by Self::validate);
