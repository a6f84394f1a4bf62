//! Finding agents between steps.
//!
//! The index is as it was before the last step moved everybody, so a search is widened by the
//! furthest that anybody has drifted since. Agents that are not in the index are tried one by one.

use std::ops::Range;

use super::State;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::math::Point;
use crate::body::Body;
use crate::sense::closest_within;
use crate::sense::query::{Filter, Query, Searchable};

/// A [`Query`] that is ready to run.
struct Search<const D: usize> {
    filter: Filter<D>,
    /// Those of the index that may hold a match.
    layers: Range<usize>,
}

impl<const D: usize> State<D> {
    pub fn find(&self, query: Query<D>) -> Result<Vec<AgentId>> {
        Ok(self.find_all(&self.search(Filter::new(query, self)?)))
    }

    pub fn nearest(&self, query: Query<D>) -> Result<Option<AgentId>> {
        Ok(self.find_nearest(&self.search(Filter::new(query, self)?)))
    }

    pub(super) fn agents_around(&self, center: Point<D>, radius: f32) -> Vec<AgentId> {
        self.find_all(&self.search(Filter::ball(center, radius)))
    }

    fn search(&self, mut filter: Filter<D>) -> Search<D> {
        filter.center = self.bounds().wrapped(filter.center);
        let index = &self.frame.index;
        let layers = match filter.kinds.as_deref() {
            Some([kind]) => {
                let layer = index.layout.layer_of_kind.get(kind.index()).copied().map(usize::from);
                layer.map_or(0..0, |layer| layer..layer + 1)
            }
            _ => 0..index.layers(),
        };
        Search { filter, layers }
    }

    /// The squared distance and the slot of the agent at `dense`, if it matches.
    fn measure(&self, Search { filter, .. }: &Search<D>, dense: usize) -> Option<(f32, u32)> {
        let header = self.table.headers[dense];
        let offset = self.bounds().offset(filter.center, self.table.position(dense));
        let distance_squared = offset.length_squared();
        let matches = distance_squared <= filter.radius * filter.radius
            && !header.is_vacant()
            && filter.admits(self, self.registry.id(header.slot), header.kind, offset);
        matches.then_some((distance_squared, header.slot))
    }

    fn unsorted_matches(&self, search: &Search<D>) -> impl Iterator<Item = (f32, u32)> {
        self.unsorted().filter_map(|dense| self.measure(search, dense))
    }

    fn find_all(&self, search: &Search<D>) -> Vec<AgentId> {
        let mut found: Vec<_> =
            self.unsorted_matches(search).map(|(_, slot)| self.registry.id(slot)).collect();
        for layer in search.layers.clone() {
            let radius = search.filter.radius + self.frame.drift(layer);
            self.frame.sorted_layer(self.level.bounds(), layer).scan_ball(
                search.filter.center,
                radius,
                |dense| {
                    found.extend(
                        self.measure(search, dense).map(|(_, slot)| self.registry.id(slot)),
                    );
                    Some(radius)
                },
            );
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn find_nearest(&self, search: &Search<D>) -> Option<AgentId> {
        let mut best = self
            .unsorted_matches(search)
            .reduce(|best, next| if next < best { next } else { best });
        for layer in search.layers.clone() {
            let sorted = self.frame.sorted_layer(self.level.bounds(), layer);
            let drift = self.frame.drift(layer);
            best = closest_within(
                sorted,
                search.filter.center,
                search.filter.radius,
                drift,
                best,
                |dense| self.measure(search, dense),
            );
        }
        best.map(|(_, slot)| self.registry.id(slot))
    }

    fn body(&self, agent: AgentId) -> Result<Body<D>> {
        let dense = self.registry.dense(agent)?;
        let at_rest = Body::new(agent.slot, *self.params_at(dense), self.table.position(dense));
        Ok(Body { motion: self.table.motion(dense), ..at_rest })
    }
}

impl<const D: usize> Searchable<D> for State<D> {
    fn position_and_view_range(&self, agent: AgentId) -> Result<(Point<D>, f32)> {
        let me = self.body(agent)?;
        Ok((me.motion.position, (me.params.sight.reach() + self.largest_radius()) * 1.001))
    }

    fn team_of(&self, agent: AgentId) -> u8 {
        self.registry.dense(agent).map_or(0, |dense| self.table.team(dense))
    }

    fn can_see(&self, agent: AgentId, other: AgentId) -> Result<bool> {
        Ok(self.body(agent)?.can_see(&self.body(other)?, &self.level.obstacles))
    }
}
