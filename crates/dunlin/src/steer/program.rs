//! A kind's behaviors, arranged to be run.

use std::cmp::Reverse;
use std::ops::Range;

use super::approach::resting;
use super::behaviors::Behavior;
use super::blend::Blend;
use super::context::Context;
use super::kept::Kept;
use super::output::{ENDLESS, Intent, SteeringOutput};
use super::rule::{Reads, Role, Setup, Situation, SumsOver, personal_space};
use super::senses::Senses;
use crate::agents::awareness::{Awareness, When};
use crate::agents::target::Target;
use crate::agents::whom::Side;
use crate::base::id::KindId;
use crate::base::math::random::Rng;
use crate::base::math::{Mask, Real, Vector};
use crate::body::{BodyParams, Demand, Mover};
use crate::sense::{KindSet, NeighborNeeds, SumQuery, Watch, Who};

#[derive(Clone)]
pub(crate) struct Step<const D: usize> {
    pub behavior: Behavior<D>,
    pub setup: Setup,
    name: &'static str,
    role: Role,
    pub navigates: bool,
    pub reads: Reads,
    pub target: Option<Target<D>>,
    speed: Option<f32>,
    pub when: When,
    words: Range<usize>,
    /// The steps of its priority.
    peers: Range<usize>,
}

/// A kind's behaviors by falling priority, and what they need.
#[derive(Clone)]
pub(crate) struct Program<const D: usize> {
    pub params: BodyParams,
    pub neighbor_needs: NeighborNeeds,
    pub steps: Vec<Step<D>>,
    /// The steps in the order of asking them: reviewers last, from the lowest priority up.
    order: Vec<usize>,
    /// How many numbers an agent remembers. A body that rolls has its up vector first.
    pub memory: usize,
    /// The word that says whether a body that circles is flying out.
    flying_out: Option<usize>,
    pub shared_words: Option<Range<usize>>,
    pub faces: bool,
    /// How many of its behaviors navigate.
    pub navigators: usize,
    pub watch: Option<Watch>,
    /// Touching what it has noticed is a catch, because it does not run from that.
    pub hunts: bool,
    /// Its neighbors are of all kinds, so it must be made again when one is added.
    pub heeds_every_kind: bool,
    /// Level of detail does not apply to it.
    pub thinks_every_tick: bool,
}

impl<const D: usize> Program<D> {
    /// For the kind `own`, in a world of so many `kinds`.
    pub fn new(
        own: KindId,
        kinds: usize,
        params: BodyParams,
        watch: Option<&Watch>,
        behaviors: &[Behavior<D>],
    ) -> Self {
        let (mut queries, mut steps, mut shared_words) = (Vec::new(), Vec::new(), None);
        let mut memory = if params.rolls::<D>() { D } else { 0 };
        let flying_out = params.circles().then_some(memory);
        memory += usize::from(flying_out.is_some());
        let (mut navigators, mut heeds_every_kind) = (0, false);
        for (number, behavior) in behaviors.iter().enumerate() {
            let (needs, common) = (behavior.needs(), behavior.common());
            let whom = common.among.unwrap_or_default();
            let mut of = match (needs.of, whom.kinds()) {
                (Some(of), _) => {
                    of.iter().copied().filter(|&kind| whom.admits_kind(kind)).collect()
                }
                (None, Some(listed)) => listed.collect(),
                (None, None) if common.among.is_some() => {
                    heeds_every_kind = true;
                    (0..kinds as u16).map(KindId).collect()
                }
                (None, None) => vec![own],
            };
            of.sort();
            of.dedup();
            let query = needs
                .sums
                .map_or(0, |over| ask(&mut queries, over, (of.clone(), whom.side), &params));
            let words = memory..memory + needs.memory;
            memory = words.end;
            shared_words = shared_words.or(needs.shares_memory.then(|| words.clone()));
            let rank = |least: i64| {
                behaviors.iter().filter(|other| i64::from(other.common().priority) >= least).count()
            };
            let peers = rank(i64::from(common.priority) + 1)..rank(common.priority.into());
            let setup = Setup {
                kind: own,
                number,
                weight: common.weight,
                of,
                side: whom.side,
                query,
                navigator: navigators,
            };
            navigators += usize::from(needs.navigates);
            steps.push(Step {
                behavior: behavior.clone(),
                setup,
                name: behavior.name(),
                role: needs.role,
                navigates: needs.navigates,
                reads: needs.reads,
                target: needs.target,
                speed: common.speed,
                when: common.when,
                words,
                peers,
            });
        }
        steps.sort_by_key(|step| step.peers.start);
        let mut order: Vec<_> = (0..steps.len()).collect();
        order.sort_by_key(|&nth| {
            (steps[nth].reviews(), Reverse(steps[nth].peers.start), steps[nth].role == Role::Waits)
        });
        let faces = steps.iter().any(|step| step.role == Role::Faces);
        let watched =
            watch.iter().flat_map(|watch| &watch.watched).flat_map(|entry| match entry.who {
                Who::Kind(kind) => vec![kind],
                Who::Among(whom) => whom.kinds().into_iter().flatten().collect(),
                Who::Agent(_) => Vec::new(),
            });
        let runs = |behavior: &Behavior<D>| {
            behavior.shuns() && behavior.needs().target == Some(Target::Noticed)
        };
        Self {
            navigators,
            watch: watch.cloned(),
            hunts: !behaviors.iter().any(runs),
            params: BodyParams { kind: Some(own), ..params },
            heeds_every_kind,
            thinks_every_tick: params.car.is_some()
                || behaviors.iter().any(|own| own.needs().every_tick),
            neighbor_needs: NeighborNeeds {
                view: params.view,
                queries,
                watched: watched.collect(),
                avoided: KindSet::of(&[]),
                avoid_range: 0.0,
            },
            steps,
            order,
            memory,
            flying_out,
            shared_words,
            faces,
        }
    }

    /// The steps in the order of the kind's behaviors.
    fn steps_by_number(&self) -> impl Iterator<Item = &Step<D>> {
        let of = |number| self.steps.iter().find(|step| step.setup.number == number);
        (0..self.steps.len()).filter_map(of)
    }

    /// Whether agents' memories mean the same to `other`.
    pub fn remembers_like(&self, other: &Self) -> bool {
        let remembers = |step: &&Step<D>| step.navigates || !step.words.is_empty();
        let [ours, theirs] =
            [self, other].map(|program| program.steps_by_number().filter(remembers));
        let alike = |(a, b): (&Step<D>, &Step<D>)| {
            a.words == b.words && a.behavior.remembers_like(&b.behavior)
        };
        let layout = |program: &Self| {
            (program.memory, program.navigators, program.flying_out, program.params.avoids)
        };
        layout(self) == layout(other) && ours.zip(theirs).all(alike)
    }

    /// What a game would miss of an agent's `memory`, each with its behavior's number.
    pub fn keep(&self, memory: &[f32]) -> Vec<(usize, Kept)> {
        let keep = |step: &Step<D>| {
            Some((step.setup.number, step.behavior.keep(&memory[step.words.clone()])?))
        };
        self.steps.iter().filter_map(keep).collect()
    }

    /// Puts what was kept for one behavior into a blank `memory`. Returns false if it does not fit.
    pub fn restore(&self, number: usize, kept: &Kept, memory: &mut [f32]) -> bool {
        let step = self.steps.iter().find(|step| step.setup.number == number);
        step.is_some_and(|step| step.behavior.restore(kept, &mut memory[step.words.clone()]))
    }

    /// The behaviors that navigate for an agent in this state, in the order of asking them.
    pub fn navigators_when(&self, awareness: Awareness) -> impl Iterator<Item = &Setup> {
        let steps = self.order.iter().map(|&nth| &self.steps[nth]);
        steps
            .filter(move |step| step.navigates && step.when.holds(awareness))
            .map(|step| &step.setup)
    }

    /// Fills `outputs` with that of each step.
    #[inline(always)]
    pub fn consult<R: Real>(
        &self,
        agent: &Mover<R, D>,
        dt: f32,
        rng: Rng,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
        outputs: &mut [SteeringOutput<R, D>],
    ) {
        let lanes = agent.max_speed;
        let Some(first) = self.steps.first() else { return };
        let (intent, setup) = (Intent::endless(agent.velocity), &first.setup);
        let mut now = Situation { agent: *agent, speed: lanes, intent, setup, dt, rng };
        if let Some(word) = self.flying_out {
            now.agent.flying_out = context.recall(lanes, word).above(0.0);
        }
        let (mut flies_out, mut halting) = (lanes.mask(false), None);
        for (done, &nth) in self.order.iter().enumerate() {
            let step = &self.steps[nth];
            if step.when != When::ALWAYS {
                context.active = context.awareness.lanes_where(step.when);
                if context.active == 0 {
                    (outputs[nth], context.active) = (SteeringOutput::none(lanes), u32::MAX);
                    continue;
                }
            }
            now.setup = &step.setup;
            now.speed = match step.speed {
                Some(speed) => lanes.splat(speed),
                None => agent.max_speed,
            };
            let reviewed = match step.role {
                Role::Reviews | Role::Waits if step.setup.weight > 0.0 => &self.order[..done],
                _ => &[],
            };
            let reviewed = reviewed
                .iter()
                .copied()
                .filter(|&other| other >= step.peers.start && !self.steps[other].faces());
            if step.reviews() {
                let heed = match step.role {
                    Role::Waits => (agent.velocity.length() * 2.0).over(now.speed).at_most(1.0),
                    _ => lanes.splat(1.0),
                };
                now.intent = self.intent(agent, reviewed.clone(), outputs, heed);
            }
            (context.words, context.name) = (step.words.clone(), step.name);
            let bound = context.scratch.goals.lanes;
            step.behavior.steer(&now, senses, context, &mut outputs[nth]);
            if context.passing != 0 {
                let aims_at_goal = step.reads == Reads::Target && step.target.is_none();
                context.statuses.attribute(aims_at_goal, context.scratch.goals.lanes & !bound);
            }
            if context.active != u32::MAX {
                outputs[nth] = outputs[nth]
                    .when(lanes.mask_of(std::mem::replace(&mut context.active, u32::MAX)));
            }
            if senses.obstacles().ground_under(&self.params.abilities).is_some() {
                (outputs[nth].change[1], outputs[nth].intent.velocity[1]) =
                    (lanes.zero(), lanes.zero());
            }
            if step.navigates && step.setup.weight > 0.0 {
                context.routed |= outputs[nth].propels().lanes();
            }
            if context.statuses.aimless != 0 && halting.is_none() {
                halting = Some(nth);
            }
            flies_out = flies_out | outputs[nth].flies_out;
            for other in reviewed {
                outputs[other] = outputs[other].when(!outputs[nth].opinion);
            }
        }
        if let Some(nth) = halting {
            now.setup = &self.steps[nth].setup;
            lanes.outlined(
                #[inline(always)]
                || self.halt(&now, nth, context, outputs),
            );
        }
        if let Some(word) = self.flying_out {
            context.words = 0..self.memory;
            context.remember(word, lanes.splat(1.0).only(flies_out));
        }
    }

    /// Has step `nth` stop the aimless lanes in which nothing has an opinion.
    #[inline(always)]
    fn halt<R: Real>(
        &self,
        now: &Situation<R, D>,
        nth: usize,
        context: &mut Context<D>,
        outputs: &mut [SteeringOutput<R, D>],
    ) {
        for (_, output) in self.steps.iter().zip(&*outputs).filter(|(step, _)| !step.faces()) {
            context.statuses.aimless &= !output.opinion.lanes();
        }
        // A body with a least speed cannot stop.
        if self.params.min_speed > 0.0 {
            context.statuses.aimless = 0;
        }
        let stops =
            now.speed.mask_of(context.statuses.aimless) & now.agent.velocity.has_direction();
        outputs[nth] = outputs[nth].unless(stops, resting(now));
    }

    /// The velocity at which the outputs of these steps would balance. Against a velocity that is
    /// asked for, pushes count by the share `heed`.
    #[inline(always)]
    fn intent<R: Real>(
        &self,
        agent: &Mover<R, D>,
        steps: impl Iterator<Item = usize>,
        outputs: &[SteeringOutput<R, D>],
        heed: R,
    ) -> Intent<R, D> {
        let lanes = agent.max_speed;
        let (mut sum, mut weights, mut range) =
            (Vector::zero(lanes), lanes.zero(), lanes.splat(ENDLESS));
        let mut pushes = Vector::zero(lanes);
        for nth in steps {
            pushes = pushes
                + outputs[nth]
                    .change
                    .only(!outputs[nth].propels())
                    .scaled(self.steps[nth].setup.weight);
            let weight = lanes.splat(self.steps[nth].setup.weight).only(outputs[nth].propels());
            (sum, weights) = (sum + outputs[nth].intent.velocity * weight, weights + weight);
            range = R::select(weight.above(0.0), range.at_most(outputs[nth].intent.range), range);
        }
        let velocity = Vector::select(
            weights.above(1e-6),
            (sum + pushes * heed) * (lanes.splat(1.0) / weights),
            agent.velocity + pushes,
        )
        .clamped(agent.max_speed);
        Intent { velocity, range }
    }

    /// Blends `outputs`. `audit` sees the blend just before each priority is granted.
    #[inline(always)]
    pub fn blend<R: Real>(
        &self,
        lanes: R,
        outputs: &[SteeringOutput<R, D>],
        dt: f32,
        mut audit: impl FnMut(&Blend<R, D>, Range<usize>),
    ) -> Demand<R, D> {
        let mut blend = Blend::new(lanes, &self.params, self.faces, dt);
        for (nth, (step, output)) in self.steps.iter().zip(outputs).enumerate() {
            match step.role {
                Role::Faces => blend.add_facing(output, step.setup.weight),
                _ => blend.add(output, step.setup.weight),
            }
            if nth + 1 == step.peers.end {
                audit(&blend, step.peers.clone());
                blend.next_priority();
            }
        }
        blend.finish()
    }
}

impl<const D: usize> Step<D> {
    fn reviews(&self) -> bool {
        matches!(self.role, Role::Reviews | Role::Waits)
    }

    pub fn faces(&self) -> bool {
        self.role == Role::Faces
    }
}

/// Finds a query that can carry these sums, so that rules share passes over the neighbors.
fn ask(
    queries: &mut Vec<SumQuery>,
    over: SumsOver,
    (of, side): (Vec<KindId>, Side),
    params: &BodyParams,
) -> usize {
    let radius = match over {
        SumsOver::Flockmates => None,
        SumsOver::Intruders(radius) => Some(radius.unwrap_or(personal_space(params.radius))),
    };
    let has_room = |query: &SumQuery| match radius {
        None => query.flockmates.is_empty() || (query.flockmates == of && query.sides[0] == side),
        Some(radius) => {
            query.intruders.is_empty()
                || (query.intruders == of && query.sides[1] == side && query.radius == radius)
        }
    };
    let nth = queries.iter().position(has_room).unwrap_or_else(|| {
        queries.push(SumQuery::default());
        queries.len() - 1
    });
    queries[nth].sides[usize::from(radius.is_some())] = side;
    match radius {
        None => queries[nth].flockmates = of,
        Some(radius) => (queries[nth].intruders, queries[nth].radius) = (of, radius),
    }
    nth
}
