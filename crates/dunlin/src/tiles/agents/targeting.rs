//! Whether a behavior applies to an agent, and where its target is.

use super::agent::Agent;
use super::behavior::{Behavior, Rule, Target};
use super::population::Population;
use super::range::Range;
use crate::agents::awareness::When;
use crate::agents::whom::Whom;
use crate::base::id::AgentId;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::{GridExt, Tile, distance_squared, tile_of};
use crate::tiles::topology::visibility::has_line_of_sight;

/// Where a [`Target`] is.
#[derive(Clone, Copy)]
pub(crate) struct TargetLocation {
    pub tile: Tile,
    /// Who is there, unless the target is a place or is out of sight.
    pub agent: Option<AgentId>,
    /// From where the seeker attacks it, if not from the next tile.
    pub range: Option<Range>,
}

impl TargetLocation {
    pub fn of(other: &Agent, range: Option<Range>) -> Self {
        Self { tile: other.position, agent: Some(other.id), range }
    }
    /// Whether a chaser on `from` is on the place, or next to the agent.
    pub fn is_touched(self, map: &TileMap, from: Tile) -> bool {
        if self.agent.is_some() { map.can_step(from, self.tile) } else { from == self.tile }
    }

    /// Whether a chaser on `from` need go no further.
    pub fn is_reached(self, map: &TileMap, from: Tile) -> bool {
        match self.range {
            None => self.is_touched(map, from),
            Some(_) => !self.is_too_near(from) && self.is_in_reach(map, from),
        }
    }

    pub fn is_too_near(self, from: Tile) -> bool {
        self.range.is_some_and(|range| range.is_too_near(distance_squared(from, self.tile)))
    }

    /// Whether it is touched, or in sight and no further than the range.
    pub fn is_in_reach(self, map: &TileMap, from: Tile) -> bool {
        self.is_touched(map, from)
            || (self
                .range
                .is_some_and(|range| !range.is_too_far(distance_squared(from, self.tile)))
                && has_line_of_sight(map, from, self.tile))
    }
}

impl Population {
    /// Whether the agent is in a state of awareness for which the behavior is meant.
    #[inline]
    pub fn is_active(&self, agent: &Agent, Behavior { when, .. }: &Behavior) -> bool {
        *when == When::ALWAYS || when.holds(self.attentions.of(agent.id.slot).awareness)
    }

    /// The target of a chase or an evasion, unless it is beyond the behavior's radius.
    pub fn target_of(
        &self,
        map: &TileMap,
        agent: &Agent,
        behavior: &Behavior,
    ) -> Option<TargetLocation> {
        let (target, range) = (behavior.target.or(agent.goal)?, self.range_of(agent, behavior));
        let found = self.locate(map, agent, target, range)?;
        let near =
            |radius: f32| distance_squared(agent.position, found.tile) as f32 <= radius * radius;
        behavior.radius.is_none_or(near).then_some(found)
    }

    /// Evasions have none, and a waypoint that is not the last is walked to.
    #[inline]
    fn range_of(&self, agent: &Agent, behavior: &Behavior) -> Option<Range> {
        let goes_on = || {
            let waypoints = self.get(agent.id).ok().and_then(|record| record.waypoints.as_ref());
            behavior.target.is_none() && waypoints.is_some_and(|own| own.following().is_some())
        };
        agent
            .range
            .or(behavior.range())
            .filter(|_| matches!(behavior.rule, Rule::Chase(_)) && !goes_on())
    }

    fn locate(
        &self,
        map: &TileMap,
        seeker: &Agent,
        target: Target,
        range: Option<Range>,
    ) -> Option<TargetLocation> {
        let in_reach = |whom: Whom| self.nearest_in_reach(map, seeker, whom, range?);
        let other = match target {
            Target::Point(tile) => return Some(TargetLocation { tile, agent: None, range }),
            Target::Noticed | Target::Feared => {
                let attention = self.attentions.of(seeker.id.slot);
                let agent = attention.target.filter(|_| attention.in_sight);
                // A searcher goes all the way to the place.
                let last_known = TargetLocation {
                    tile: tile_of(attention.position.0),
                    agent,
                    range: agent.and(range),
                };
                return attention.offers(target == Target::Feared).then_some(last_known);
            }
            Target::Agent(id) => self.agent(id).ok().filter(|other| other.id != seeker.id),
            Target::Nearest(kind) => {
                range.and_then(|_| in_reach(kind.into())).or_else(|| self.nearest(seeker, kind))
            }
            Target::Among(whom) => in_reach(whom).or_else(|| self.nearest_among(seeker, whom)),
        };
        other.map(|other| TargetLocation::of(&other, range))
    }

    /// One that can be shot at counts before a nearer one behind a wall.
    fn nearest_in_reach(
        &self,
        map: &TileMap,
        seeker: &Agent,
        whom: Whom,
        range: Range,
    ) -> Option<Agent> {
        let mut best = None;
        self.for_each_among(seeker, range.reach() as i32, whom, |other| {
            let order = (distance_squared(seeker.position, other.position), other.id);
            if other.id != seeker.id
                && best.is_none_or(|best| order < best)
                && TargetLocation::of(other, Some(range)).is_in_reach(map, seeker.position)
            {
                best = Some(order);
            }
        });
        self.agent(best?.1).ok()
    }
}
