//! Which agents to look for, in any sort of world.

use super::{Cone, EVERYWHERE};
use crate::agents::whom::Whom;
use crate::base::check::{self, COORDINATE, NOT_NEGATIVE, OPENING};
use crate::base::error::{Error, Result};
use crate::base::handles::Directory;
use crate::base::id::{AgentId, KindId};
use crate::base::math::{Extremes, Point};

/// Which agents to [`find`](crate::World::find), or to take the [`nearest`](crate::World::nearest) of.
///
/// An agent counts when its center is inside or on the edge. A wrapping world is searched across
/// its seams.
///
/// ```
/// use dunlin::{Bounds, Kind, Query, Spawn, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let orc = world.add_kind(Kind::new())?;
/// let ahead = world.spawn(Spawn::at(orc, [4.0, 1.0]))?;
/// let behind = world.spawn(Spawn::at(orc, [-2.0, 0.0]))?;
///
/// let here = Query::around([0.0, 0.0]);
/// assert_eq!(world.find(here.clone().within(5.0).facing([1.0, 0.0], 90.0))?, [ahead]);
/// assert_eq!(world.nearest(here.of([orc]))?, Some(behind));
/// assert_eq!(world.nearest(Query::near(behind))?, Some(ahead));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<const D: usize> {
    center: Center<D>,
    radius: Option<f32>,
    cone: Option<([f32; D], f32)>,
    kinds: Option<Vec<KindId>>,
    whom: Whom,
    except: Option<AgentId>,
}

#[derive(Clone, Copy, Debug)]
enum Center<const D: usize> {
    Point([f32; D]),
    Agent(Asker),
}

/// The agent that a query is about. It is never found itself.
#[derive(Clone, Copy, Debug)]
struct Asker {
    id: AgentId,
    /// Only what it can see counts.
    looks: bool,
}

impl<const D: usize> Query<D> {
    /// All agents, as seen from a point.
    pub fn around(center: impl Into<[f32; D]>) -> Self {
        Self::new(Center::Point(center.into()))
    }

    /// All other agents, at any distance from where this one is.
    pub fn near(agent: AgentId) -> Self {
        Self::new(Center::Agent(Asker { id: agent, looks: false }))
    }

    /// As [`near`](Self::near), but only those that the agent [can see](crate::World::can_see).
    pub fn seen_by(agent: AgentId) -> Self {
        Self::new(Center::Agent(Asker { id: agent, looks: true }))
    }

    fn new(center: Center<D>) -> Self {
        Self { center, radius: None, cone: None, kinds: None, whom: Whom::anybody(), except: None }
    }

    /// Only those this near.
    pub fn within(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Only those in a cone about `heading`, whose whole opening is `angle` degrees.
    pub fn facing(self, heading: impl Into<[f32; D]>, angle: f32) -> Self {
        Self { cone: Some((heading.into(), angle)), ..self }
    }

    /// Only those of these kinds.
    pub fn of(self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        Self { kinds: Some(kinds.into_iter().collect()), ..self }
    }

    /// Only these. Enemies and friends are those of the agent that it is [`near`](Self::near) or [`seen_by`](Self::seen_by).
    pub fn among(self, whom: impl Into<Whom>) -> Self {
        Self { whom: whom.into(), ..self }
    }

    /// Not this agent.
    pub fn except(self, agent: AgentId) -> Self {
        Self { except: Some(agent), ..self }
    }
}

/// What a query asks of a sort of world.
pub(crate) trait Searchable<const D: usize>: Directory {
    /// An agent's position, and a distance beyond which it sees nobody.
    fn position_and_view_range(&self, agent: AgentId) -> Result<(Point<D>, f32)>;

    fn can_see(&self, agent: AgentId, other: AgentId) -> Result<bool>;

    /// That of an agent which is in the world.
    fn team_of(&self, agent: AgentId) -> u8;
}

/// A [`Query`] that was checked against a world.
pub(crate) struct Filter<const D: usize> {
    pub center: Point<D>,
    pub radius: f32,
    pub kinds: Option<Vec<KindId>>,
    heading: Point<D>,
    cone: Cone<f32>,
    except: Option<AgentId>,
    asker: Option<Asker>,
    whom: Whom,
    /// That of the asker.
    team: u8,
}

impl<const D: usize> Filter<D> {
    /// All agents this near.
    pub fn ball(center: Point<D>, radius: f32) -> Self {
        let (heading, cone) = (Point::axis(0), Cone::ALL_ROUND);
        Self {
            center,
            radius,
            kinds: None,
            heading,
            cone,
            except: None,
            asker: None,
            whom: Whom::anybody(),
            team: 0,
        }
    }

    pub fn new(query: Query<D>, world: &impl Searchable<D>) -> Result<Self> {
        if query.kinds.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::Invalid { setting: "of", problem: "lists no kind" });
        }
        NOT_NEGATIVE.optional("radius", query.radius)?;
        let (heading, angle) = query.cone.unwrap_or((Point::axis(0).0, 360.0));
        let radius = query.radius.unwrap_or(EVERYWHERE);
        let (center, radius, asker) = match query.center {
            Center::Point(point) => (COORDINATE.vector("center", point)?, radius, None),
            Center::Agent(asker) => {
                let (position, reach) = world.position_and_view_range(asker.id)?;
                (position, if asker.looks { radius.lesser(reach) } else { radius }, Some(asker))
            }
        };
        let heading = check::direction("heading", heading)?;
        let cone = Cone::new(OPENING.number("angle", angle)?);
        world.check_kinds(query.kinds.as_deref().unwrap_or_default())?;
        query.except.map_or(Ok(()), |agent| world.check_agent(agent))?;
        query.whom.check("among", world.kind_count())?;
        if query.whom.is_relative() && asker.is_none() {
            return Err(Error::Invalid {
                setting: "among",
                problem: "says enemy or friend, but a query round a point has no team: name one",
            });
        }
        let team = asker.map_or(0, |asker| world.team_of(asker.id));
        Ok(Self {
            center,
            radius,
            whom: query.whom,
            team,
            kinds: query.kinds,
            heading,
            cone,
            except: query.except,
            asker,
        })
    }

    /// Whether an agent counts, if it is `offset` away and that is near enough.
    #[inline]
    pub fn admits(
        &self,
        world: &impl Searchable<D>,
        agent: AgentId,
        kind: KindId,
        offset: Point<D>,
    ) -> bool {
        let is_found_by =
            |Asker { id, looks }| agent != id && (!looks || world.can_see(id, agent) == Ok(true));
        self.except != Some(agent)
            && self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
            && (self.whom == Whom::anybody()
                || self.whom.admits(self.team, kind, world.team_of(agent)))
            && self.cone.holds(self.heading, offset, offset.length_squared())
            && self.asker.is_none_or(is_found_by)
    }
}
