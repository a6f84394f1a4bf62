//! A kind's behaviors, arranged to be run.

use std::cmp::Reverse;

use super::behavior::Behavior;
use super::blend::Blend;
use super::rule::{Senses, Situation, SumsOver, personal_space};
use crate::body::{Mover, Physique};
use crate::id::KindId;
use crate::math::{Real, Vector};
use crate::sense::{Interest, Question};

#[derive(Clone)]
struct Step<const D: usize> {
    behavior: Behavior<D>,
    question: usize,
    /// The next step has a lower priority.
    ends_priority: bool,
}

/// A kind's behaviors by falling priority, and what they need to know of neighbors.
#[derive(Clone)]
pub(crate) struct Program<const D: usize> {
    pub physique: Physique,
    pub interest: Interest,
    steps: Vec<Step<D>>,
}

impl<const D: usize> Program<D> {
    pub fn new(own: KindId, physique: Physique, behaviors: &[Behavior<D>]) -> Self {
        let mut ordered: Vec<_> = behaviors.iter().collect();
        ordered.sort_by_key(|behavior| Reverse(behavior.common().priority));
        let mut questions = Vec::new();
        let mut steps = Vec::new();
        for (nth, &behavior) in ordered.iter().enumerate() {
            let needs = behavior.needs();
            let mut of = needs.of.map_or(vec![own], <[_]>::to_vec);
            of.sort();
            of.dedup();
            let question = needs.sums.map_or(0, |over| ask(&mut questions, over, of, &physique));
            let priority = behavior.common().priority;
            let ends_priority =
                ordered.get(nth + 1).is_some_and(|next| next.common().priority < priority);
            steps.push(Step { behavior: behavior.clone(), question, ends_priority });
        }
        Self { physique, interest: Interest { view: physique.view, questions }, steps }
    }

    /// The change of velocity that the behaviors make in `dt` seconds.
    #[inline(always)]
    pub fn steer<R: Real>(
        &self,
        agent: &Mover<R, D>,
        senses: &impl Senses<R, D>,
        dt: f32,
    ) -> Vector<R, D> {
        let lanes = agent.max_speed;
        let mut blend = Blend::new(lanes, &self.physique, dt);
        for step in &self.steps {
            let common = step.behavior.common();
            let speed = match common.speed {
                Some(speed) => lanes.splat(speed),
                None => agent.max_speed,
            };
            let situation = Situation { agent, speed, question: step.question };
            blend.add(&step.behavior.wish(&situation, senses), common.weight);
            if step.ends_priority {
                blend.next_priority();
            }
        }
        blend.finish()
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
