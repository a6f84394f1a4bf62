//! Which bodies are near each other after the move, and moving one of them.

use super::State;
use crate::agents::table::Motion;
use crate::base::id::{AgentId, KindId};
use crate::base::limits::EXACT_NEIGHBORS;
use crate::base::math::{DVec2, Extremes, MAX_LANES, Point};
use crate::body::{BodyParams, Mover, Solids};

/// Another body, as one sees it.
#[derive(Clone, Copy)]
pub(crate) struct Beside<const D: usize> {
    pub id: AgentId,
    /// It is level between two who walk.
    pub offset: Point<D>,
    /// The distance at which the two touch.
    pub touch: f32,
}

impl<const D: usize> State<D> {
    /// Replaces `found` with the agents of the kinds that `count`, by index. It passes over the layers that hold none.
    pub fn list_members(&self, counts: impl Fn(KindId) -> bool, found: &mut Vec<AgentId>) {
        let (index, layers) = (&self.frame.index, self.frame.plan.layers.iter().enumerate());
        let layers = layers.filter(|(_, own)| own.kinds.iter().any(|&kind| counts(kind)));
        let rows = layers.flat_map(|(layer, _)| index.layer_range(layer)).chain(self.unsorted());
        let headers = rows
            .map(|dense| self.table.headers[dense])
            .filter(|own| !own.is_vacant() && counts(own.kind));
        found.clear();
        found.extend(headers.map(|header| self.registry.id(header.slot)));
        found.sort_unstable();
    }

    /// Replaces `found` with the others of the kinds that `count` whose bodies were within a `gap` of the one at `own` during
    /// the last move, and a few more, by index. In a pile-up it has only some.
    pub fn list_nearby(
        &self,
        own: usize,
        gap: f32,
        counts: impl Fn(KindId) -> bool,
        found: &mut Vec<Beside<D>>,
    ) {
        let (table, bounds, ground) =
            (&self.table, self.bounds(), self.level.obstacles.ground.as_ref());
        let (center, radius, storey) = (
            table.position(own),
            self.params_at(own).radius,
            ground.map(|own| own.eye_height().greater(self.greatest_height())),
        );
        found.clear();
        let mut visit = |dense: usize| {
            let (header, mut offset) =
                (table.headers[dense], bounds.offset(center, table.position(dense)));
            if dense == own || header.is_vacant() || !counts(header.kind) {
                return true;
            }
            if let Some(ground) = ground {
                let [ours, theirs] = [own, dense].map(|one| self.params_at(one));
                let Some(rise) = ours.rise_to(theirs, ground, offset[1]) else { return true };
                offset[1] = rise;
            }
            let touch = radius + self.params_at(dense).radius;
            // The drift must not decide who is listed: it differs with the width of the vectors.
            let reach = gap + table.velocity(dense).length() * self.frame.dt;
            found.extend((offset.length() <= touch + reach).then_some(Beside {
                id: self.registry.id(header.slot),
                offset,
                touch,
            }));
            found.len() < EXACT_NEIGHBORS
        };
        self.unsorted().all(&mut visit);
        for (layer, plan) in self.frame.plan.layers.iter().enumerate() {
            let kinds = plan.kinds.iter().filter(|&&kind| {
                counts(kind) && self.frame.kind_members.population[kind.index()] > 0
            });
            let Some(widest) =
                kinds.map(|kind| self.programs[kind.index()].params.radius).reduce(f32::greater)
            else {
                continue;
            };
            let drift = self.frame.drift(layer);
            let reach = DVec2((radius + widest + gap + drift).into(), storey.unwrap_or(0.0).into())
                .length() as f32
                + drift;
            self.frame
                .sorted_layer(bounds, layer)
                .scan_ball(center, reach, |dense| visit(dense).then_some(reach));
        }
        found.sort_unstable_by_key(|other| other.id);
        found.dedup_by_key(|other| other.id);
    }

    /// Moves the agent at `dense` by `offset`, along walls and over the ground, and leaves its velocity and heading alone. Gives how
    /// far it went, and what the walls left of `offset`.
    pub fn displace(&mut self, dense: usize, offset: Point<D>) -> [Point<D>; 2] {
        let (header, motion) = (self.table.headers[dense], self.table.motion(dense));
        let offset = self.level_on_ground(dense, offset);
        let params = BodyParams { turn_rate: None, ..*self.params_at(dense) };
        let body = Mover::new(
            &params,
            Motion { velocity: offset, ..motion },
            offset.length(),
            header.slot,
        );
        let body = Mover { teams: [self.table.team(dense); MAX_LANES], ..body };
        self.nearby.forget();
        let after =
            Solids::new(&self.level.obstacles, false).travel(&mut self.nearby, &body, 1, true, 1.0);
        self.nearby.forget();
        self.put(dense, Motion { position: after.position, ..motion });
        [self.bounds().offset(motion.position, after.position), after.velocity]
    }
}
