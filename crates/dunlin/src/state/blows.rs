//! Giving bodies blows.

use super::State;
use crate::agents::whom::Whom;
use crate::base::id::AgentId;
use crate::base::limits::MAX_LENGTH;
use crate::base::math::random::Rng;
use crate::base::math::{DVec2, Extremes, Point};
use crate::level::obstacle::SightLine;

impl<const D: usize> State<D> {
    /// Adds to the blow that carries the agent at `dense`, unless that is immovable or on a link.
    pub fn strike(&mut self, dense: usize, velocity: Point<D>) {
        let (slot, velocity) =
            (self.table.headers[dense].slot, self.level_on_ground(dense, velocity));
        if self.params_at(dense).max_speed == 0.0 || self.navigation.traversals.contains_key(&slot)
        {
            return;
        }
        let sum = match self.navigation.falls.get_mut(&slot) {
            Some(fall) => &mut fall.velocity,
            None => self.sparse.blows.entry(slot).or_insert(Point::ZERO),
        };
        *sum = (*sum + velocity).clamped(MAX_LENGTH * 0.5);
    }

    /// `way` without its rise, if the agent at `dense` walks.
    pub(super) fn level_on_ground(&self, dense: usize, way: Point<D>) -> Point<D> {
        if self.level.obstacles.ground_under(&self.params_at(dense).abilities).is_some() {
            DVec2::of(way).at_height(0.0)
        } else {
            way
        }
    }

    pub fn blast(
        &mut self,
        center: Point<D>,
        [radius, momentum]: [f32; 2],
        whom: Whom,
    ) -> Vec<AgentId> {
        let center = self.bounds().wrapped(center);
        let mut caught =
            self.agents_around(center, radius + self.largest_radius() + self.greatest_height());
        caught.retain(|&agent| {
            let Ok(dense) = self.registry.dense(agent) else { return false };
            let (params, obstacles) = (*self.params_at(dense), &self.level.obstacles);
            let (line, mut nearest) =
                (self.bounds().offset(center, self.table.position(dense)), Point::ZERO);
            let mut from = center;
            if let Some(underfoot) = params.hull(obstacles).underfoot {
                nearest[1] = (-line[1]).clamp(0.0, underfoot.gait.stature.height);
                // Sight runs from feet to feet.
                from[1] -= nearest[1];
            } else {
                // A blast is often just on a floor or a wall.
                from = from + line * 0.01;
            }
            let gap = ((line + nearest).length() - params.radius).greater(0.0);
            if gap > radius
                || !whom.admits(0, self.table.headers[dense].kind, self.table.team(dense))
                || obstacles.hides_between(
                    SightLine { from, line: line + (center - from) },
                    [params.abilities.flies; 2],
                )
            {
                return false;
            }
            let anywhere = self.level_on_ground(dense, Rng::new(0).in_box(agent.slot));
            let way = self.level_on_ground(dense, line).unit_or(anywhere.unit());
            self.strike(
                dense,
                way * (momentum / params.mass * (1.0 - gap / radius))
                    .clamp(-MAX_LENGTH, MAX_LENGTH),
            );
            true
        });
        caught
    }
}
