//! What every stage may read: the agents as the tick found them, and the obstacles among them.

use crate::agents::block::Block;
use crate::agents::registry::Registry;
use crate::agents::table::Motion;
use crate::agents::whom::Side;
use crate::base::id::KindId;
use crate::base::limits::EXACT_NEIGHBORS;
use crate::base::math::{Extremes, Point, Real};
use crate::body::{Body, Mover};
use crate::level::obstacle::{Obstacles, SightLine};
use crate::sense::{EVERYWHERE, KindMembers, LayerPlan, Neighborhood, Rosters, SortedAgents};
use crate::state::Frame;
use crate::steer::program::Program;
use crate::steer::senses::Neighbor;

#[derive(Clone, Copy)]
pub(super) struct FrameView<'a, const D: usize> {
    pub sorted: SortedAgents<'a, D>,
    pub plan: &'a LayerPlan,
    pub programs: &'a [Program<D>],
    pub kind_members: &'a KindMembers,
    pub rosters: &'a Rosters<D>,
    pub registry: &'a Registry<D>,
    pub obstacles: &'a Obstacles<D>,
    pub dt: f32,
}

impl<'a, const D: usize> FrameView<'a, D> {
    pub fn new(
        frame: &'a Frame<D>,
        registry: &'a Registry<D>,
        obstacles: &'a Obstacles<D>,
    ) -> Self {
        Self {
            sorted: SortedAgents {
                bounds: obstacles.bounds(),
                table: &frame.before,
                index: &frame.index,
                ground: obstacles.ground.as_ref(),
                rng: frame.rng,
            },
            plan: &frame.plan,
            programs: &frame.programs,
            kind_members: &frame.kind_members,
            rosters: &frame.rosters,
            registry,
            obstacles,
            dt: frame.dt,
        }
    }

    /// That of the kind of the agent at `dense`.
    #[inline(always)]
    pub fn program_at(&self, dense: usize) -> &'a Program<D> {
        &self.programs[self.sorted.table.headers[dense].kind.index()]
    }

    /// The agents of `block`, which have this `program`, with some `motion`.
    #[inline(always)]
    pub fn mover<'p, R: Real>(
        &self,
        program: &'p Program<D>,
        block: &Block,
        motion: Motion<R, D>,
    ) -> Mover<'p, R, D> {
        let (table, lanes) = (self.sorted.table, motion.position[0]);
        let mut agent = Mover::new(
            &program.params,
            motion,
            block.free_speeds(lanes, table),
            block.slots(lanes, &table.headers),
        );
        if table.duties.is_used() {
            agent.teams = std::array::from_fn(|lane| table.team(block.dense(lane)));
        }
        agent
    }

    /// Adds the dense indices of `kind` within `radius`, and maybe more or twice. Gives up and returns
    /// false after looking at `budget` agents.
    #[inline(never)]
    pub fn list_kind(
        &self,
        kind: KindId,
        center: Point<D>,
        radius: f32,
        mut budget: usize,
        indices: &mut Vec<u32>,
    ) -> bool {
        self.sorted.layer_of(kind).scan_ball(self.sorted.bounds.wrapped(center), radius, |dense| {
            indices.extend((self.sorted.table.headers[dense].kind == kind).then_some(dense as u32));
            budget = budget.saturating_sub(1);
            (budget > 0).then_some(radius)
        });
        budget > 0
    }

    /// As bits, the lanes of `block` whose goal is a waypoint that they only pass.
    #[inline(always)]
    pub fn lanes_passing(&self, block: &Block) -> u32 {
        let table = self.sorted.table;
        let lanes = 0..if table.duties.is_used() { block.live } else { 0 };
        lanes.fold(0, |bits, lane| bits | u32::from(table.duty(block.dense(lane)).passes) << lane)
    }

    /// Whether the agent at `dense` is in the air of a world that has ground.
    #[inline]
    pub fn flies(&self, dense: usize) -> bool {
        D == 3 && self.program_at(dense).params.abilities.flies
    }

    /// Where the agent at `own` finds the one at `dense`. One that flies aims at the middle of a walker, and not at its feet.
    #[inline]
    pub fn aim_at(&self, dense: usize, own: usize) -> Point<D> {
        let mut point = self.sorted.table.position(dense);
        if D == 3
            && let Some(ground) = self.sorted.ground
            && self.flies(own)
            && !self.flies(dense)
        {
            point[1] +=
                ground.options.gait(&self.program_at(dense).params.abilities).stature.height * 0.5;
        }
        point
    }

    /// Whether the neighbor at the end of `sight_line` does not count for an agent with this view. `pair` has their dense indices.
    pub fn conceals(&self, view: Neighborhood, sight_line: SightLine<D>, pair: [usize; 2]) -> bool {
        let aloft = pair.map(|dense| self.flies(dense));
        match self.obstacles.ground.as_ref() {
            _ if view.occlusion => self.obstacles.hides_between(sight_line, aloft),
            Some(ground) if aloft == [false; 2] => {
                ground.on_different_floors(sight_line.from, sight_line.line)
            }
            _ => false,
        }
    }

    fn body(&self, dense: usize) -> Body<D> {
        let header = self.sorted.table.headers[dense];
        let params = &self.programs[header.kind.index()].params;
        Body::of(&Mover::new(
            params,
            self.sorted.table.motion(dense),
            header.max_speed,
            header.slot,
        ))
    }

    /// See [`Surroundings::neighbors`](crate::steer::senses::Surroundings::neighbors).
    #[inline(never)]
    pub fn list_neighbors(
        &self,
        own: usize,
        (of, side): (&[KindId], Side),
        reach: f32,
        found: &mut Vec<Neighbor<D>>,
    ) {
        let (sorted, me) = (&self.sorted, self.body(own));
        let center = me.motion.position;
        found.clear();
        for &kind in of {
            let mut radius = reach + self.programs[kind.index()].params.radius;
            if reach >= EVERYWHERE || !me.params.view_is_default {
                radius = radius.lesser(me.params.view.range);
            }
            let earlier = found.len();
            // In a pile-up, look a quarter as far until there are few enough. That favors no side.
            for _ in 0..8 {
                found.truncate(earlier);
                let mut budget = EXACT_NEIGHBORS;
                sorted.layer_of(kind).scan_ball(center, radius, |dense| {
                    let offset = sorted.bounds.offset(center, sorted.table.position(dense));
                    if budget > 0
                        && dense != own
                        && sorted.table.headers[dense].kind == kind
                        && side.admits(sorted.table.team(own), sorted.table.team(dense))
                        && offset.length() < radius
                        && me.params.view.cone.holds(
                            me.motion.heading,
                            offset,
                            offset.length_squared(),
                        )
                        && !self.conceals(
                            me.params.view,
                            SightLine { from: center, line: offset },
                            [own, dense],
                        )
                    {
                        let mut body = self.body(dense);
                        body.motion.position = center + offset;
                        found.push(Neighbor { id: self.registry.id(body.id), kind, dense, body });
                    }
                    budget = budget.saturating_sub(1);
                    (budget > 0).then_some(radius)
                });
                if budget > 0 {
                    break;
                }
                radius *= 0.25;
            }
        }
        let away = |other: &Neighbor<D>| (other.body.motion.position - center).length_squared();
        found.sort_unstable_by(|a, b| away(a).total_cmp(&away(b)).then(a.id.cmp(&b.id)));
        found.dedup_by_key(|other| other.id);
    }
}
