//! What a kind keeps watch for.

use crate::agents::whom::Whom;
use crate::base::check::{self, NOT_NEGATIVE, POSITIVE, SHARE};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::handles::Directory;
use crate::base::id::{AgentId, KindId};
use crate::base::limits::MAX_KINDS;

/// An agent, a kind or a [`Whom`] to [`Watch`] for. A pair such as `(wolves, 3.0)` also gives it a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Watched {
    pub(crate) who: Who,
    pub(crate) weight: f32,
    pub(crate) feared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Who {
    Agent(AgentId),
    Kind(KindId),
    Among(Whom),
}

impl From<AgentId> for Watched {
    fn from(agent: AgentId) -> Self {
        Self { who: Who::Agent(agent), weight: 1.0, feared: false }
    }
}

impl From<KindId> for Watched {
    fn from(kind: KindId) -> Self {
        Self { who: Who::Kind(kind), weight: 1.0, feared: false }
    }
}

impl From<Whom> for Watched {
    fn from(whom: Whom) -> Self {
        Self { who: Who::Among(whom), weight: 1.0, feared: false }
    }
}

impl<W: Into<Watched>> From<(W, f32)> for Watched {
    fn from((who, weight): (W, f32)) -> Self {
        Self { weight, ..who.into() }
    }
}

/// What a kind looks and listens for, and how long it remembers. It drives [`Awareness`](crate::Awareness).
///
/// An agent attends to one other at a time: of those that it sees, the one whose distance over its
/// weight is least. It keeps to that one until another comes out a quarter less. Behaviors aim at
/// it with [`Target::Noticed`](crate::Target::Noticed) if it is a target, and with
/// [`Target::Feared`](crate::Target::Feared) if it is a threat.
///
/// Times are in seconds, or in a tile world in turns.
///
/// ```
/// use dunlin::{Awareness::*, Bounds, Evade, Kind, Pursue, Target, Wander, Watch, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let (hares, wolves) = (world.add_kind(Kind::new())?, world.add_kind(Kind::new())?);
/// // A wolf matters as much as a hare that is three times as near.
/// let fox = Kind::new()
///     .with_watch(Watch::new().with_target(hares).with_fear((wolves, 3.0)))
///     .with_behavior(Wander::new().when([Idle]))
///     .with_behavior(Pursue::new().with_target(Target::Noticed))
///     .with_behavior(Evade::new().with_target(Target::Feared));
/// world.add_kind(fox)?;
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Watch {
    pub(crate) watched: Vec<Watched>,
    pub(crate) memory: f32,
    pub(crate) delay: f32,
    pub(crate) near: f32,
    pub(crate) hearing: f32,
    pub(crate) muffling: f32,
    pub(crate) call: f32,
    pub(crate) allies: Option<Vec<KindId>>,
}

impl Default for Watch {
    fn default() -> Self {
        Self::new()
    }
}

impl Watch {
    /// Looks for nobody, and only listens.
    pub fn new() -> Self {
        Self {
            watched: Vec::new(),
            memory: 5.0,
            delay: 0.0,
            near: 0.0,
            hearing: 1.0,
            muffling: 0.5,
            call: 0.0,
            allies: None,
        }
    }

    /// Adds somebody to look for. This is `for` in a scene.
    pub fn with_target(mut self, who: impl Into<Watched>) -> Self {
        self.watched.push(who.into());
        self
    }

    /// Adds a threat. One that it has lost sight of goes on counting from where it was last
    /// seen, so an agent does not turn back the moment that it has turned away.
    pub fn with_fear(mut self, who: impl Into<Watched>) -> Self {
        self.watched.push(Watched { feared: true, ..who.into() });
        self
    }

    /// How long it searches for one that it has lost. The default is 5.
    pub fn with_memory(self, memory: f32) -> Self {
        Self { memory, ..self }
    }

    /// How long an idle agent must see somebody at the end of its view range to notice. Nearer, it
    /// takes less in proportion, down to a tenth. The default is 0.
    pub fn with_delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Within this distance it senses all round, though not through walls. The default is 0.
    pub fn with_near(self, near: f32) -> Self {
        Self { near, ..self }
    }

    /// Multiplies the range of noises and calls. At 0 it is deaf. The default is 1.
    pub fn with_hearing(self, hearing: f32) -> Self {
        Self { hearing, ..self }
    }

    /// The share of a noise's range that each wall in the way takes. The default is 0.5.
    pub fn with_muffling(self, muffling: f32) -> Self {
        Self { muffling, ..self }
    }

    /// When it notices somebody, it tells allies this near where that one is. The default is 0.
    pub fn with_call(self, range: f32) -> Self {
        Self { call: range, ..self }
    }

    /// The kinds that heed its call, unless they are its enemies. The default is its own.
    pub fn with_allies(self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        Self { allies: Some(kinds.into_iter().collect()), ..self }
    }

    /// Checks every setting that does not depend on a world.
    pub fn validate(&self) -> Result<()> {
        check::count("watch.for", self.watched.len(), MAX_KINDS)?;
        for watched in &self.watched {
            let setting = if watched.feared { "watch.fear" } else { "watch.for" };
            POSITIVE.number(setting, watched.weight)?;
            if let Who::Among(whom) = watched.who {
                whom.validate(setting)?;
            }
        }
        NOT_NEGATIVE.number("watch.memory", self.memory)?;
        NOT_NEGATIVE.number("watch.delay", self.delay)?;
        NOT_NEGATIVE.number("watch.near", self.near)?;
        NOT_NEGATIVE.number("watch.hearing", self.hearing)?;
        SHARE.number("watch.muffling", self.muffling)?;
        NOT_NEGATIVE.number("watch.call", self.call).map(drop)
    }

    /// Checks that `watch` can supply a behavior's `noticed` or, if `feared`, its `feared` target.
    pub(crate) fn supplies(watch: Option<&Self>, feared: bool) -> Result<()> {
        let problem = match watch {
            None if feared => "is \"feared\", but the kind has no watch",
            None => "is \"noticed\", but the kind has no watch",
            Some(watch) if feared && !watch.watched.iter().any(|watched| watched.feared) => {
                "is \"feared\", but the kind's watch fears nobody"
            }
            Some(watch) if !feared && watch.only_fears() => {
                "is \"noticed\", but the kind's watch only fears: aim at \"feared\""
            }
            Some(_) => return Ok(()),
        };
        Err(Error::Invalid { setting: "target", problem })
    }

    /// Checks the agents and kinds that it names, except those that `old` did. An agent that was
    /// removed since must not keep a kind from being tuned.
    pub(crate) fn check_names(&self, old: Option<&Self>, world: &dyn Directory) -> Result<()> {
        let is_new =
            |who: &Who| old.is_none_or(|old| old.watched.iter().all(|watched| watched.who != *who));
        for who in self.watched.iter().map(|watched| watched.who).filter(is_new) {
            match who {
                Who::Agent(agent) => world.check_agent(agent)?,
                Who::Kind(kind) => world.check_kinds(&[kind])?,
                Who::Among(whom) => whom.check("watch.for", world.kind_count())?,
            }
        }
        world.check_kinds(self.allies.as_deref().unwrap_or_default())
    }

    pub(crate) fn only_fears(&self) -> bool {
        !self.watched.is_empty() && self.watched.iter().all(|watched| watched.feared)
    }

    /// The weightiest entry that an agent falls under. `teams` are the watcher's and that agent's.
    pub(crate) fn entry_for(
        &self,
        agent: AgentId,
        kind: KindId,
        teams: [u8; 2],
    ) -> Option<Watched> {
        let entries = self.watched.iter().copied().filter(|watched| match watched.who {
            Who::Agent(own) => own == agent,
            Who::Kind(own) => own == kind,
            Who::Among(whom) => whom.admits(teams[0], kind, teams[1]),
        });
        entries.reduce(|best, next| if next.weight > best.weight { next } else { best })
    }

    pub(crate) fn is_ally(&self, own: KindId, other: KindId) -> bool {
        self.allies.as_deref().unwrap_or(&[own]).contains(&other)
    }
}

saved!(enum Who { 0 => Agent(agent), 1 => Kind(kind), 2 => Among(whom) });
saved!(Watched { 1 => who, 2 => weight, 3 => feared });
saved!(Watch {
    1 => watched, 2 => memory, 3 => delay, 4 => near, 5 => hearing, 6 => muffling, 7 => call,
    8 => allies,
});
