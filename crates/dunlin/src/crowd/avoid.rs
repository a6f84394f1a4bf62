//! How a kind avoids other agents.

use crate::base::check::{self, NOT_NEGATIVE, POSITIVE};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::id::KindId;
use crate::base::limits::MAX_AVOIDED;

/// Makes a kind keep out of other agents' way, and makes their bodies solid to it.
///
/// It takes the velocity that the behaviors ask for, and finds the nearest that meets nobody soon,
/// within the body's force and turn limits. Streams keep to one side, and take turns where there is no room
/// for both. One at rest steps aside. Those who share a goal pack round it.
///
/// ```
/// use dunlin::{Avoid, Kind, Navigate};
///
/// let tank = Kind::<2>::new().with_avoid(Avoid::new().with_priority(1)).with_behavior(Navigate::new());
/// # tank.validate().unwrap();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Avoid {
    pub(crate) range: Option<f32>,
    pub(crate) neighbors: usize,
    pub(crate) horizon: f32,
    pub(crate) headway: f32,
    pub(crate) priority: i32,
    pub(crate) squeezes: bool,
    pub(crate) pushes: bool,
    pub(crate) is_solid_when_driven: bool,
    pub(crate) of: Option<Vec<KindId>>,
}

impl Default for Avoid {
    fn default() -> Self {
        Self::new()
    }
}

impl Avoid {
    /// With the default settings.
    pub fn new() -> Self {
        Self {
            range: None,
            neighbors: 10,
            horizon: 2.0,
            headway: 0.0,
            priority: 0,
            squeezes: false,
            pushes: false,
            is_solid_when_driven: false,
            of: None,
        }
    }

    /// How far it looks for others, from center to center. The default is a second's travel, but
    /// from 10 to 40 radii.
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// How many of the nearest it heeds, from 1 to 16. The default is 10.
    pub fn with_neighbors(self, neighbors: usize) -> Self {
        Self { neighbors, ..self }
    }

    /// The most seconds that it looks ahead. It looks less far for those who are near. The default is 2.
    pub fn with_horizon(self, horizon: f32) -> Self {
        Self { horizon, ..self }
    }

    /// The seconds that it stays behind one who goes its way, as people do. The default is 0.
    pub fn with_headway(self, headway: f32) -> Self {
        Self { headway, ..self }
    }

    /// Kinds of a lower priority make way for it, and it hardly swerves for them. The default is 0.
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Lets it squeeze past those who avoid it too while it is held up, as if it had less than a third of its radius. It
    /// eases out of them again. Walls, and bodies that do not make way, stay solid. The default is false.
    pub fn with_squeeze(self, squeezes: bool) -> Self {
        Self { squeezes, ..self }
    }

    /// Has it keep its course through lighter bodies that avoid it, and shove them aside. They slow it by their share of the
    /// mass. It still goes round those that [hold](crate::World::set_hold), are driven, or are of an immovable kind. The default is
    /// false.
    pub fn with_push(self, pushes: bool) -> Self {
        Self { pushes, ..self }
    }

    /// Has bodies stop it while the game [drives](crate::World::drive) it, as walls do. By default it then goes through those
    /// that do not get out of its way.
    pub fn with_solid_when_driven(self, is_solid_when_driven: bool) -> Self {
        Self { is_solid_when_driven, ..self }
    }

    /// The kinds that it avoids, which makes layers: it passes through the others. The default is
    /// all kinds, also those that do not avoid.
    pub fn of(self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        Self { of: Some(kinds.into_iter().collect()), ..self }
    }

    /// Checks every setting that does not depend on a world.
    pub fn validate(&self) -> Result<()> {
        POSITIVE.optional("avoid.range", self.range)?;
        POSITIVE.number("avoid.horizon", self.horizon)?;
        NOT_NEGATIVE.number("avoid.headway", self.headway)?;
        match (self.neighbors, self.of.as_deref()) {
            (0, _) => {
                Err(Error::Invalid { setting: "avoid.neighbors", problem: "must be at least 1" })
            }
            (_, Some([])) => Err(Error::Invalid { setting: "avoid.of", problem: "lists no kind" }),
            (neighbors, _) => check::count("avoid.neighbors", neighbors, MAX_AVOIDED),
        }
    }
}

saved!(Avoid {
    1 => range, 2 => neighbors, 3 => horizon, 4 => headway, 5 => priority, 6 => of, 7 => squeezes = false,
    8 => pushes = false, 9 => is_solid_when_driven = false,
});
