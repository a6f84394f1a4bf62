//! What agents on tiles do.

use super::range::Range;
use crate::agents::awareness::{Awareness, When};
use crate::agents::whom::Whom;
use crate::base::check::{POSITIVE, WEIGHT};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::id::{AgentId, KindId};
use crate::steer::path::Path;
use crate::tiles::topology::square::Tile;

/// What a behavior aims at. While it does not exist, the behavior has no opinion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A tile.
    Point(Tile),
    /// One agent, wherever it is, until it is removed.
    Agent(AgentId),
    /// The nearest other agent of a kind.
    Nearest(KindId),
    /// Where the agent last saw the target of its [`Watch`](crate::Watch), or heard something. It does
    /// not exist while the agent is idle, or attends to a threat.
    Noticed,
    /// Where the agent last saw the threat that it attends to.
    Feared,
    /// The nearest other agent among these, such as the nearest enemy.
    Among(Whom),
}

impl From<Whom> for Target {
    fn from(whom: Whom) -> Self {
        Self::Among(whom)
    }
}

impl<P: Into<Tile>> From<P> for Target {
    fn from(tile: P) -> Self {
        Self::Point(tile.into())
    }
}

impl From<AgentId> for Target {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

impl From<KindId> for Target {
    fn from(kind: KindId) -> Self {
        Self::Nearest(kind)
    }
}

/// How cleverly an agent chases or evades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Corrects each coordinate, so it goes diagonally first and then straight.
    Basic,
    /// Walks a straight line, drawn again when the target moves.
    Line,
    /// Knows the map.
    Path,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Chase(Style),
    Evade(Style),
    FollowPath(Path<2>),
    Wander,
    Separation,
    Alignment,
    Cohesion,
}

/// One thing that a kind does.
///
/// Each behavior scores the moves, or has no opinion. Those of the highest priority that has one
/// are added by weight, and the agent takes the best move that is free and better than staying.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Behavior {
    pub(crate) rule: Rule,
    pub(crate) weight: f32,
    pub(crate) priority: i32,
    pub(crate) when: When,
    pub(crate) target: Option<Target>,
    pub(crate) radius: Option<f32>,
    pub(crate) of: Option<Vec<KindId>>,
    pub(crate) among: Option<Whom>,
    range: Option<f32>,
    min_range: Option<f32>,
}

impl Behavior {
    fn new(rule: Rule) -> Self {
        Self {
            rule,
            weight: 1.0,
            priority: 0,
            when: When::ALWAYS,
            target: None,
            radius: None,
            of: None,
            among: None,
            range: None,
            min_range: None,
        }
    }

    /// Goes onto a tile, or next to an agent, which is a [catch](crate::tiles::Event::Caught). It then
    /// stays on that one's heels.
    ///
    /// The basic and line styles slide along a wall that they meet, and can be trapped. The path
    /// style takes the way of the fewest turns, and goes round agents that stand, so a pack spreads
    /// out and surrounds its prey.
    pub fn chase(style: Style) -> Self {
        Self::new(Rule::Chase(style))
    }

    /// Gets away from a target.
    ///
    /// The basic and line styles end in a corner. The path style runs past the threat to open
    /// ground when that is better, and keeps out of dead ends while it can reach a loop.
    pub fn evade(style: Style) -> Self {
        Self::new(Rule::Evade(style))
    }

    /// Walks the straight lines between [`waypoints`], which must be whole numbers. Where a wall is on
    /// a line, it finds a way round. It passes over a waypoint on which somebody stays, and rejoins at
    /// the nearest tile after a search.
    pub fn follow_path(path: Path<2>) -> Self {
        Self::new(Rule::FollowPath(path))
    }

    /// Roams at random, mostly straight on.
    pub fn wander() -> Self {
        Self::new(Rule::Wander)
    }

    /// Moves away from neighbors in view that are nearer than its radius, by default 2.
    pub fn separation() -> Self {
        Self::new(Rule::Separation)
    }

    /// Moves the way that the neighbors in view face.
    pub fn alignment() -> Self {
        Self::new(Rule::Alignment)
    }

    /// Moves toward the middle of the neighbors in view.
    pub fn cohesion() -> Self {
        Self::new(Rule::Cohesion)
    }

    /// What it chases or evades. The default is each agent's own goal.
    pub fn with_target(self, target: impl Into<Target>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// For chasing and evading, the distance in tiles beyond which it has no opinion. For
    /// separation, the distance at which that begins.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// For the flocking rules, the kinds that count as neighbors. The default is the agent's own.
    pub fn of(self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        Self { of: Some(kinds.into_iter().collect()), ..self }
    }

    /// For the flocking rules, who counts as a neighbor, in place of [`of`](Self::of).
    pub fn among(self, whom: impl Into<Whom>) -> Self {
        Self { among: Some(whom.into()), ..self }
    }

    /// For chasing: it has arrived where the target is this many tiles near in a straight line, and
    /// in sight. In the path style those behind find such tiles of their own.
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// For chasing with a range: it backs away from a target that is nearer than this.
    pub fn with_min_range(self, min_range: f32) -> Self {
        Self { min_range: Some(min_range), ..self }
    }

    #[inline]
    pub(crate) fn range(&self) -> Option<Range> {
        self.range.map(|most| Range { least: self.min_range.unwrap_or(0.0), most })
    }

    /// How much it counts beside others of its priority. The default is 1.
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// While it has an opinion, lower priorities are ignored. The default is 0.
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// It has no opinion unless the agent is in one of these states.
    pub fn when(self, states: impl IntoIterator<Item = Awareness>) -> Self {
        Self { when: When::any_of(states), ..self }
    }

    /// Checks every setting that does not depend on a world.
    pub fn validate(&self) -> Result<()> {
        WEIGHT.number("weight", self.weight)?;
        POSITIVE.optional("radius", self.radius)?;
        self.when.validate()?;
        self.range().iter().try_for_each(Range::validate)?;
        let aims = matches!(self.rule, Rule::Chase(_) | Rule::Evade(_));
        let flocks = matches!(self.rule, Rule::Separation | Rule::Alignment | Rule::Cohesion);
        let whole = |path: &Path<2>| {
            path.points.iter().all(|point| point.0.iter().all(|part| part.fract() == 0.0))
        };
        let mistakes = [
            (self.target.is_some() && !aims, "target", "is only for chase and evade"),
            (
                self.radius.is_some() && !aims && self.rule != Rule::Separation,
                "radius",
                "is only for chase, evade and separation",
            ),
            (self.of.is_some() && !flocks, "of", "is only for separation, alignment and cohesion"),
            (
                self.among.is_some() && !flocks,
                "among",
                "is only for separation, alignment and cohesion",
            ),
            (
                self.among.is_some() && self.of.is_some(),
                "among",
                "takes the place of `of`: give it the kinds",
            ),
            (
                self.range.is_some() && !matches!(self.rule, Rule::Chase(_)),
                "range",
                "is only for chase",
            ),
            (
                self.min_range.is_some_and(|least| least != 0.0) && self.range.is_none(),
                "min_range",
                "needs a `range`",
            ),
            (self.of.as_ref().is_some_and(Vec::is_empty), "of", "lists no kind"),
            (
                matches!(&self.rule, Rule::FollowPath(path) if !whole(path)),
                "points",
                "must be whole numbers on tiles",
            ),
        ];
        let first = mistakes.into_iter().find(|mistake| mistake.0);
        first.map_or(Ok(()), |(_, setting, problem)| Err(Error::Invalid { setting, problem }))
    }
}

/// Tiles as the points of a [`Path`], for [`Behavior::follow_path`].
///
/// ```
/// use dunlin::{Path, tiles::{self, Behavior}};
///
/// let patrol = Behavior::follow_path(Path::looped(tiles::waypoints([[1, 1], [8, 1], [8, 5]]))?);
/// # Ok::<(), dunlin::Error>(())
/// ```
pub fn waypoints(
    tiles: impl IntoIterator<Item = impl Into<Tile>>,
) -> impl Iterator<Item = [f32; 2]> {
    tiles.into_iter().map(|tile| tile.into().map(|part| part as f32))
}

saved!(enum Target { 0 => Point(tile), 1 => Agent(agent), 2 => Nearest(kind), 3 => Noticed, 4 => Feared, 5 => Among(whom) });
saved!(enum Style { 0 => Basic, 1 => Line, 2 => Path });
saved!(enum Rule {
    0 => Chase(style), 1 => Evade(style), 2 => FollowPath(path), 3 => Wander, 4 => Separation,
    5 => Alignment, 6 => Cohesion,
});
saved!(Behavior {
    1 => rule, 2 => weight, 3 => priority, 4 => when, 5 => target, 6 => radius, 7 => of,
    8 => among = None, 9 => range = None, 10 => min_range = None,
});
