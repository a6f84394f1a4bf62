//! Finding agents between steps.
//!
//! The index is as it was before the last step moved everybody, so a search is widened by the
//! furthest that anybody has drifted since. Agents that are not in the index are tried one by one.

use std::ops::Range;

use super::state::World;
use crate::check::{self, COORDINATE, NOT_NEGATIVE, OPENING};
use crate::error::Result;
use crate::id::{AgentId, KindId};
use crate::math::Point;
use crate::sense::{Cone, EVERYWHERE, closest_within};

/// Which agents to [`find`](World::find), or to take the [`nearest`](World::nearest) of.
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
/// assert_eq!(world.find(here.within(5.0).facing([1.0, 0.0], 90.0))?, [ahead]);
/// assert_eq!(world.nearest(here.of(orc))?, Some(behind));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Query<const D: usize> {
    center: [f32; D],
    radius: Option<f32>,
    cone: Option<([f32; D], f32)>,
    kind: Option<KindId>,
    except: Option<AgentId>,
}

impl<const D: usize> Query<D> {
    /// All agents, as seen from a point.
    pub fn around(center: impl Into<[f32; D]>) -> Self {
        Self { center: center.into(), radius: None, cone: None, kind: None, except: None }
    }

    /// Only those this near.
    pub fn within(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Only those in a cone about `heading`, whose whole opening is `angle` degrees.
    pub fn facing(self, heading: impl Into<[f32; D]>, angle: f32) -> Self {
        Self { cone: Some((heading.into(), angle)), ..self }
    }

    /// Only those of one kind.
    pub fn of(self, kind: KindId) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Not this agent, which is usually the one who asks.
    pub fn except(self, agent: AgentId) -> Self {
        Self { except: Some(agent), ..self }
    }
}

/// A [`Query`] that was checked against the world.
pub(super) struct Search<const D: usize> {
    center: Point<D>,
    radius: f32,
    heading: Point<D>,
    cone: Cone<f32>,
    kind: Option<KindId>,
    except: Option<usize>,
    layers: Range<usize>,
}

impl<const D: usize> World<D> {
    /// The agents that match, by [`AgentId::index`].
    pub fn find(&self, query: Query<D>) -> Result<Vec<AgentId>> {
        Ok((self.compiled.find)(self, &self.search(query)?))
    }

    /// The nearest agent that matches. Of two equally near, it is the one with the lower index.
    pub fn nearest(&self, query: Query<D>) -> Result<Option<AgentId>> {
        Ok((self.compiled.nearest)(self, &self.search(query)?))
    }

    fn search(&self, query: Query<D>) -> Result<Search<D>> {
        NOT_NEGATIVE.optional("radius", query.radius)?;
        let (heading, angle) = query.cone.unwrap_or((Point::axis(0).0, 360.0));
        let index = &self.workspace.index;
        let layers = match query.kind {
            None => 0..index.layers(),
            Some(kind) => {
                self.kind(kind)?;
                let layer = index.layout.layer_of_kind.get(kind.index()).copied().map(usize::from);
                layer.map_or(0..0, |layer| layer..layer + 1)
            }
        };
        Ok(Search {
            center: self.bounds.wrapped(COORDINATE.vector("center", query.center)?),
            radius: query.radius.unwrap_or(EVERYWHERE),
            heading: check::direction("heading", heading)?,
            cone: Cone::new(OPENING.number("angle", angle)?),
            kind: query.kind,
            except: query.except.map(|agent| self.registry.place(agent)).transpose()?,
            layers,
        })
    }

    /// All agents within `radius` of `center`, for the engine's own use.
    pub(super) fn agents_around(&self, center: Point<D>, radius: f32) -> Vec<AgentId> {
        let (center, layers) = (self.bounds.wrapped(center), 0..self.workspace.index.layers());
        let search = Search {
            center,
            radius,
            heading: Point::axis(0),
            cone: Cone::ALL_ROUND,
            kind: None,
            except: None,
            layers,
        };
        (self.compiled.find)(self, &search)
    }

    /// The squared distance and the slot of the agent at `place`, if it matches.
    fn measure(&self, search: &Search<D>, place: usize) -> Option<(f32, u32)> {
        let label = self.table.labels[place];
        let offset = self.bounds.offset(search.center, self.table.position(place));
        let distance_squared = offset.length_squared();
        let matches = distance_squared <= search.radius * search.radius
            && !label.is_vacant()
            && search.kind.is_none_or(|kind| kind == label.kind)
            && search.except != Some(place)
            && search.cone.holds(search.heading, offset, distance_squared);
        matches.then_some((distance_squared, label.slot))
    }

    fn unsorted_matches(&self, search: &Search<D>) -> impl Iterator<Item = (f32, u32)> {
        (self.workspace.index.len()..self.table.len())
            .filter_map(|place| self.measure(search, place))
    }

    pub(super) fn find_all(&self, search: &Search<D>) -> Vec<AgentId> {
        let mut found: Vec<_> =
            self.unsorted_matches(search).map(|(_, slot)| self.registry.id(slot)).collect();
        for layer in search.layers.clone() {
            let radius = search.radius + self.workspace.drift(layer);
            self.workspace.sorted_layer(&self.bounds, layer).scan_ball(
                search.center,
                radius,
                |place| {
                    found.extend(
                        self.measure(search, place).map(|(_, slot)| self.registry.id(slot)),
                    );
                    radius
                },
            );
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    pub(super) fn find_nearest(&self, search: &Search<D>) -> Option<AgentId> {
        let mut best = self
            .unsorted_matches(search)
            .reduce(|best, next| if next < best { next } else { best });
        for layer in search.layers.clone() {
            let sorted = self.workspace.sorted_layer(&self.bounds, layer);
            let drift = self.workspace.drift(layer);
            best = closest_within(sorted, search.center, search.radius, drift, best, |place| {
                self.measure(search, place)
            });
        }
        best.map(|(_, slot)| self.registry.id(slot))
    }
}
