//! A kind's behaviors, arranged to be run.

use std::cmp::Reverse;
use std::ops::Range;

use super::approach::resting;
use super::behavior::Behavior;
use super::blend::Blend;
use super::mind::Mind;
use super::rule::{Role, Setup, Situation, SumsOver, personal_space};
use super::senses::Senses;
use super::wish::{ENDLESS, Intent, Wish};
use crate::awareness::When;
use crate::body::{Demand, Mover, Physique};
use crate::id::KindId;
use crate::math::random::Dice;
use crate::math::{Mask, Real, Vector};
use crate::sense::{Interest, Question, Watch, Who};
use crate::target::Target;

#[derive(Clone)]
pub(crate) struct Step<const D: usize> {
    pub behavior: Behavior<D>,
    pub setup: Setup,
    name: &'static str,
    role: Role,
    speed: Option<f32>,
    when: When,
    words: Range<usize>,
    /// The steps of its priority.
    peers: Range<usize>,
}

/// A kind's behaviors by falling priority, and what they need.
#[derive(Clone)]
pub(crate) struct Program<const D: usize> {
    pub physique: Physique,
    pub interest: Interest,
    pub steps: Vec<Step<D>>,
    /// The steps in the order of asking them: reviewers last, from the lowest priority up.
    order: Vec<usize>,
    /// How many numbers an agent remembers. A body that rolls has its up vector first.
    pub memory: usize,
    /// The word that says whether a body with a least speed is flying out.
    flying_out: Option<usize>,
    pub shared_words: Option<Range<usize>>,
    pub faces: bool,
    pub navigates: bool,
    pub watch: Option<Watch>,
    /// The first of the words that avoidance remembers.
    pub avoid: Option<usize>,
    /// Touching what it has noticed is a catch, because it does not run from that.
    pub hunts: bool,
}

impl<const D: usize> Program<D> {
    pub fn new(
        own: KindId,
        physique: Physique,
        watch: Option<&Watch>,
        avoid_words: usize,
        behaviors: &[Behavior<D>],
    ) -> Self {
        let (mut questions, mut steps, mut shared_words) = (Vec::new(), Vec::new(), None);
        let mut memory = if physique.rolls::<D>() { D } else { 0 };
        let flying_out = (physique.min_speed > 0.0).then_some(memory);
        memory += usize::from(flying_out.is_some());
        let avoid = (avoid_words > 0).then_some(memory);
        memory += avoid_words;
        for (number, behavior) in behaviors.iter().enumerate() {
            let (needs, common) = (behavior.needs(), behavior.common());
            let mut of = needs.of.map_or(vec![own], <[_]>::to_vec);
            of.sort();
            of.dedup();
            let question =
                needs.sums.map_or(0, |over| ask(&mut questions, over, of.clone(), &physique));
            let words = memory..memory + needs.memory;
            memory = words.end;
            shared_words = shared_words.or(needs.shares_memory.then(|| words.clone()));
            let rank = |least: i64| {
                behaviors.iter().filter(|other| i64::from(other.common().priority) >= least).count()
            };
            let peers = rank(i64::from(common.priority) + 1)..rank(common.priority.into());
            let setup = Setup { kind: own, number, weight: common.weight, of, question };
            steps.push(Step {
                behavior: behavior.clone(),
                setup,
                name: behavior.name(),
                role: needs.role,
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
            watch.iter().flat_map(|watch| &watch.watched).filter_map(|entry| match entry.who {
                Who::Kind(kind) => Some(kind),
                Who::Agent(_) => None,
            });
        let runs = |behavior: &Behavior<D>| {
            behavior.shuns() && behavior.needs().target == Some(Target::Noticed)
        };
        Self {
            navigates: behaviors.iter().any(|behavior| behavior.needs().navigates),
            avoid,
            watch: watch.cloned(),
            hunts: !behaviors.iter().any(runs),
            physique,
            interest: Interest {
                view: physique.view,
                questions,
                watched: watched.collect(),
                avoided: Vec::new(),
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

    /// Whether agents' memories mean the same to `other`.
    pub fn remembers_like(&self, other: &Self) -> bool {
        let remembering = |program: &Self| {
            let mut steps: Vec<_> =
                program.steps.iter().filter(|step| !step.words.is_empty()).cloned().collect();
            steps.sort_by_key(|step| step.words.start);
            steps
        };
        let alike = |(a, b): (&Step<D>, &Step<D>)| {
            a.words == b.words && a.behavior.remembers_like(&b.behavior)
        };
        (self.memory, self.flying_out, self.physique.avoids)
            == (other.memory, other.flying_out, other.physique.avoids)
            && remembering(self).iter().zip(&remembering(other)).all(alike)
    }

    /// Fills `wishes` with the wish of each step.
    #[inline(always)]
    pub fn consult<R: Real>(
        &self,
        agent: &Mover<R, D>,
        (dt, dice): (f32, Dice),
        senses: &impl Senses<R, D>,
        mind: &mut Mind<D>,
        wishes: &mut [Wish<R, D>],
    ) {
        let lanes = agent.max_speed;
        let Some(first) = self.steps.first() else { return };
        let (intent, setup) = (Intent::endless(agent.velocity), &first.setup);
        let mut now = Situation { agent: *agent, speed: lanes, intent, setup, dt, dice };
        if let Some(word) = self.flying_out {
            now.agent.flying_out = mind.recall(lanes, word).above(0.0);
        }
        let (mut flies_out, mut halting) = (lanes.mask(false), None);
        for (done, &nth) in self.order.iter().enumerate() {
            let step = &self.steps[nth];
            if step.when != When::ALWAYS {
                mind.active = mind.moods.lanes_where(step.when);
                if mind.active == 0 {
                    (wishes[nth], mind.active) = (Wish::none(lanes), u32::MAX);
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
                now.intent = self.intent(agent, reviewed.clone(), wishes, heed);
            }
            (mind.words, mind.name) = (step.words.clone(), step.name);
            step.behavior.wish(&now, senses, mind, &mut wishes[nth]);
            if mind.active != u32::MAX {
                wishes[nth] =
                    wishes[nth].when(lanes.mask_of(std::mem::replace(&mut mind.active, u32::MAX)));
            }
            if D == 3 && senses.obstacles().ground.is_some() {
                (wishes[nth].change[1], wishes[nth].intent.velocity[1]) =
                    (lanes.zero(), lanes.zero());
            }
            if mind.aimless != 0 && halting.is_none() {
                halting = Some(nth);
            }
            flies_out = flies_out | wishes[nth].flies_out;
            for other in reviewed {
                wishes[other] = wishes[other].when(!wishes[nth].opinion);
            }
        }
        if let Some(nth) = halting {
            now.setup = &self.steps[nth].setup;
            lanes.outlined(
                #[inline(always)]
                || self.halt(&now, nth, mind, wishes),
            );
        }
        if let Some(word) = self.flying_out {
            mind.words = 0..self.memory;
            mind.remember(word, lanes.splat(1.0).only(flies_out));
        }
    }

    /// Has step `nth` stop the aimless lanes in which nothing has an opinion.
    #[inline(always)]
    fn halt<R: Real>(
        &self,
        now: &Situation<R, D>,
        nth: usize,
        mind: &mut Mind<D>,
        wishes: &mut [Wish<R, D>],
    ) {
        for (_, wish) in self.steps.iter().zip(&*wishes).filter(|(step, _)| !step.faces()) {
            mind.aimless &= !wish.opinion.lanes();
        }
        // A body with a least speed cannot stop.
        if self.physique.min_speed > 0.0 {
            mind.aimless = 0;
        }
        let stops = now.speed.mask_of(mind.aimless) & now.agent.velocity.has_direction();
        wishes[nth] = wishes[nth].unless(stops, resting(now));
    }

    /// The velocity at which the wishes of these steps would balance. Against a velocity that is
    /// asked for, pushes count by the share `heed`.
    #[inline(always)]
    fn intent<R: Real>(
        &self,
        agent: &Mover<R, D>,
        steps: impl Iterator<Item = usize>,
        wishes: &[Wish<R, D>],
        heed: R,
    ) -> Intent<R, D> {
        let lanes = agent.max_speed;
        let (mut sum, mut weights, mut range) =
            (Vector::zero(lanes), lanes.zero(), lanes.splat(ENDLESS));
        let mut pushes = Vector::zero(lanes);
        for nth in steps {
            pushes = pushes
                + wishes[nth]
                    .change
                    .only(!wishes[nth].propels())
                    .scaled(self.steps[nth].setup.weight);
            let weight = lanes.splat(self.steps[nth].setup.weight).only(wishes[nth].propels());
            (sum, weights) = (sum + wishes[nth].intent.velocity * weight, weights + weight);
            range = R::select(weight.above(0.0), range.at_most(wishes[nth].intent.range), range);
        }
        let velocity = Vector::select(
            weights.above(1e-6),
            (sum + pushes * heed) * (lanes.splat(1.0) / weights),
            agent.velocity + pushes,
        )
        .clamped(agent.max_speed);
        Intent { velocity, range }
    }

    /// Blends `wishes`. `audit` sees the blend just before each priority is granted.
    #[inline(always)]
    pub fn blend<R: Real>(
        &self,
        lanes: R,
        wishes: &[Wish<R, D>],
        dt: f32,
        mut audit: impl FnMut(&Blend<R, D>, Range<usize>),
    ) -> Demand<R, D> {
        let mut blend = Blend::new(lanes, &self.physique, self.faces, dt);
        for (nth, (step, wish)) in self.steps.iter().zip(wishes).enumerate() {
            match step.role {
                Role::Faces => blend.add_facing(wish, step.setup.weight),
                _ => blend.add(wish, step.setup.weight),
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

/// Finds a question that can carry these sums, so that rules share passes over the neighbors.
fn ask(
    questions: &mut Vec<Question>,
    over: SumsOver,
    of: Vec<KindId>,
    physique: &Physique,
) -> usize {
    let radius = match over {
        SumsOver::Flockmates => None,
        SumsOver::Intruders(radius) => Some(radius.unwrap_or(personal_space(physique.radius))),
    };
    let has_room = |question: &Question| match radius {
        None => question.flockmates.is_empty() || question.flockmates == of,
        Some(radius) => {
            question.intruders.is_empty() || (question.intruders == of && question.radius == radius)
        }
    };
    let nth = questions.iter().position(has_room).unwrap_or_else(|| {
        questions.push(Question::default());
        questions.len() - 1
    });
    match radius {
        None => questions[nth].flockmates = of,
        Some(radius) => (questions[nth].intruders, questions[nth].radius) = (of, radius),
    }
    nth
}
