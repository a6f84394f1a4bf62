//! Saying why an agent moved as it did.
//!
//! Nothing is recorded during a step. The snapshot that the step read is still there, so one
//! agent's part of it is simply run again.

use super::compiled::Compiled;
use super::scratch::Scratch;
use super::senses::Lookout;
use super::state::World;
use super::tick::Tick;
use crate::block::Block;
use crate::body::Mover;
use crate::debug::{Contribution, DebugRole, DebugShape, Explanation, Figure};
use crate::error::Result;
use crate::id::AgentId;
use crate::math::{Extremes, Point, Vector};
use crate::navigation::Itinerary;
use crate::obstacle::Gaze;
use crate::sense::view_shapes;
use crate::steer::mind::{Desk, Mind};
use crate::steer::wish::Wish;

/// How many radii long the arrow of the greatest force is.
const FULL_FORCE: f32 = 6.0;

impl<const D: usize> World<D> {
    /// What each behavior contributed to an agent's last step, and shapes that show it.
    ///
    /// It costs nothing until it is asked. Ask before editing the world: targets and obstacles are
    /// taken as they are now. It is empty for an agent that was spawned, converted or teleported
    /// far since the step.
    pub fn explain(&self, agent: AgentId) -> Result<Explanation<D>> {
        let place = self.registry.place(agent)?;
        Ok(if place < self.workspace.index.len() {
            (Compiled::get().explain)(self, place)
        } else {
            Explanation::default()
        })
    }

    /// The force that changed an agent's velocity in the last [`step`](Self::step) or
    /// [`plan`](Self::plan), for a physics engine to apply. Ask before editing the agent.
    pub fn force(&self, agent: AgentId) -> Result<[f32; D]> {
        let (place, workspace) = (self.registry.place(agent)?, &self.workspace);
        if place >= workspace.index.len() {
            return Ok([0.0; D]);
        }
        let mass = self.kinds[self.table.labels[place].kind.index()].mass();
        Ok(((self.table.velocity(place) - workspace.before.velocity(place))
            * (mass / workspace.dt))
            .0)
    }

    pub(super) fn way_at(&self, place: usize) -> Option<Itinerary<D>> {
        self.rehearse(&self.last_tick(), place).0.way
    }

    fn last_tick(&self) -> Tick<'_, D> {
        self.workspace.tick(
            &self.bounds,
            &self.registry,
            (&self.obstacles, &self.planner, &self.army),
            &self.attentions,
            self.seed,
        )
    }

    /// What the behaviors of the agent at `place` drew, and wished for.
    fn rehearse(&self, tick: &Tick<D>, place: usize) -> (Desk<D>, Vec<Wish<f32, D>>) {
        let workspace = &self.workspace;
        let (label, dt) = (workspace.before.labels[place], workspace.dt);
        let program = &tick.programs[label.kind.index()];
        let mut scratch = Scratch::default();
        scratch.survey(0.0, tick, tick.sorted.index.layout.layer_of(label.kind), place..place + 1);

        let block = Block::run::<f32>(place, place + 1);
        let local = block.counted_from(place);
        let agent = Mover::new(
            &program.physique,
            workspace.before.motion(place),
            label.max_speed,
            label.slot,
        );
        let lookout = Lookout {
            tick,
            block: &block,
            local: &local,
            position: agent.position,
            sums: &scratch.sums,
        };
        let mut memory = workspace.before.memory_of(place).to_vec();
        let mut desk = Desk { sketch: Some(Vec::new()), ..Desk::default() };
        let mut mind = Mind::new(&mut memory, workspace.before.stride, local, &mut desk);
        mind.moods = tick.moods(&block);
        let mut wishes = vec![Wish::none(0.0); program.steps.len()];
        program.consult(&agent, (dt, tick.sorted.dice), &lookout, &mut mind, &mut wishes);

        (desk, wishes)
    }

    pub(super) fn explain_place(&self, place: usize) -> Explanation<D> {
        let (tick, before) = (self.last_tick(), &self.workspace.before);
        let (label, agent, dt) = (before.labels[place], before.motion(place), tick.dt);
        let (program, (desk, wishes)) =
            (&tick.programs[label.kind.index()], self.rehearse(&tick, place));
        let mut parts = Vec::new();
        program.blend(0.0, &wishes, dt, |blend, steps| {
            for (step, wish) in program.steps[steps.clone()].iter().zip(&wishes[steps]) {
                let steers = !step.faces() && !label.driven;
                let force = (blend.share_of(wish, step.setup.weight)
                    * (program.physique.mass / dt))
                    .only(steers);
                let change = (wish.opinion && steers).then_some(wish.change.0);
                parts.push((
                    step.setup.number,
                    Contribution { behavior: step.behavior.name(), change, force: force.0 },
                ));
            }
        });
        parts.sort_by_key(|&(number, _)| number);
        let contributions: Vec<_> = parts.into_iter().map(|(_, part)| part).collect();

        let mut shapes = Vec::new();
        if program.watch.is_some() {
            let (from, attention) = (agent.position, self.attentions.of(label.slot));
            let is_clear = |line: Point<D>| {
                !self.obstacles.hides(Gaze { from, line })
                    && self.bounds.admit("", (from + line).0).is_ok()
            };
            shapes = view_shapes(
                &program.physique.sight,
                (from, agent.heading),
                attention.awareness,
                is_clear,
            );
            shapes.extend(attention.shapes(
                from,
                self.bounds.offset(from, attention.position),
                program.physique.radius,
            ));
        }
        shapes.extend(desk.sketch.unwrap_or_default());
        let scale = program.physique.radius * FULL_FORCE
            / program.physique.max_force.greater(f32::MIN_POSITIVE);
        for part in contributions.iter().filter(|part| Vector(part.force) != Point::ZERO) {
            let figure =
                Figure::Arrow(agent.position.0, (agent.position + Vector(part.force) * scale).0);
            shapes.push(DebugShape { figure, role: DebugRole::Force, behavior: part.behavior });
        }
        Explanation { contributions, shapes }
    }
}
