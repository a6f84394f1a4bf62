//! Collects the shapes with which the engine explains its agents.

use std::collections::BTreeSet;

use dunlin::{AgentId, DebugRole, DebugShape, Figure};
use dunlin_scene::Scene;

use super::colors::{BEHAVIORS, BLOCKED_FEELER, FEELER, Rgb};
use super::region::Region;
use super::subject::Subject;
use super::vector::widen;
use crate::simulation::State;

/// The most agents whose forces and feelers are drawn. More would be a thicket.
const MAX_EXPLAINED: usize = 32;

/// A [`DebugShape`] with its color.
#[derive(Clone, Copy)]
pub struct Mark {
    pub figure: Figure<3>,
    pub role: DebugRole,
    pub color: Rgb,
}

/// A [`DebugShape`] of any space.
pub struct Reason {
    figure: Figure<3>,
    role: DebugRole,
    behavior: &'static str,
}

/// Why one agent moved as it did.
#[derive(Default)]
pub struct Reasons {
    pub behaviors: Vec<&'static str>,
    pub shapes: Vec<Reason>,
}

impl Reason {
    pub fn of<const D: usize>(shape: &DebugShape<D>) -> Option<Self> {
        let figure = match shape.figure {
            Figure::Line(from, to) => Figure::Line(widen(from), widen(to)),
            Figure::Arrow(from, to) => Figure::Arrow(widen(from), widen(to)),
            Figure::Ball(center, radius) => Figure::Ball(widen(center), radius),
            Figure::Box(min, max) => Figure::Box(widen(min), widen(max)),
            _ => return None,
        };
        Some(Self { figure, role: shape.role, behavior: shape.behavior })
    }
}

impl Mark {
    fn new(shape: &Reason, color: Rgb) -> Self {
        Self { figure: shape.figure, role: shape.role, color }
    }

    pub fn extent(&self) -> Option<Region> {
        match self.figure {
            Figure::Line(one, other) | Figure::Arrow(one, other) | Figure::Box(one, other) => {
                Region::around([one, other])
            }
            Figure::Ball(center, radius) => Some(Region::at(center).grown(radius)),
            _ => None,
        }
    }
}

/// Whether shapes of this role are the same for a whole kind, and in every tick.
fn is_guide(role: DebugRole) -> bool {
    matches!(role, DebugRole::Path | DebugRole::Region)
}

#[derive(Default)]
pub struct Sketcher {
    /// Every kind's paths and regions.
    pub guides: Vec<Mark>,
    /// The agents whose forces, feelers and aims are drawn.
    explained: Vec<AgentId>,
    /// The behaviors of those agents, in the order in which they were given colors.
    behaviors: Vec<&'static str>,
}

impl Sketcher {
    /// A sketcher that explains agents: the named ones, then one of each kind, then any.
    pub fn explaining(scene: &Scene<impl Subject>) -> Self {
        let world = scene.world();
        let everyone = || world.states().map(|agent| agent.id);
        let named = everyone().filter(|&agent| scene.agent_name(agent).is_some());
        let one_of_each = first_of_each_kind(world).map(|agent| agent.id);
        let mut chosen = BTreeSet::new();
        let candidates = named.chain(one_of_each).chain(everyone());
        let explained = candidates.filter(|&agent| chosen.insert(agent)).take(MAX_EXPLAINED);
        Self { explained: explained.collect(), ..Self::default() }
    }

    /// Finds the guides and the behaviors. The world must have made a step.
    pub fn survey(&mut self, scene: &Scene<impl Subject>) -> Result<(), dunlin::Error> {
        let world = scene.world();
        for agent in first_of_each_kind(world) {
            let color = super::cast::color_of(scene, agent.kind);
            let shapes = world.reasons(agent.id)?.shapes;
            let guides = shapes.iter().filter(|shape| is_guide(shape.role));
            self.guides.extend(guides.map(|shape| Mark::new(shape, color)));
        }
        for &agent in &self.explained {
            for behavior in world.reasons(agent)?.behaviors {
                if !self.behaviors.contains(&behavior) {
                    self.behaviors.push(behavior);
                }
            }
        }
        Ok(())
    }

    /// The forces, feelers and aims of the last step.
    pub fn sketch(&self, world: &impl Subject) -> Result<Vec<Mark>, dunlin::Error> {
        let mut marks = Vec::new();
        for &agent in &self.explained {
            let shapes = world.reasons(agent)?.shapes;
            let own = shapes.iter().filter(|shape| !is_guide(shape.role));
            marks.extend(own.map(|shape| Mark::new(shape, self.color_of(shape))));
        }
        Ok(marks)
    }

    /// Each behavior with the name of its color, and the color.
    pub fn legend(&self) -> impl Iterator<Item = (&'static str, (&'static str, Rgb))> {
        self.behaviors.iter().copied().zip(BEHAVIORS.into_iter().cycle())
    }

    fn color_of(&self, shape: &Reason) -> Rgb {
        let entry = self.legend().find(|(behavior, _)| *behavior == shape.behavior);
        match (shape.role, entry) {
            (DebugRole::BlockedFeeler, _) => BLOCKED_FEELER,
            (DebugRole::Feeler, _) | (_, None) => FEELER,
            (_, Some((_, (_, color)))) => color,
        }
    }
}

fn first_of_each_kind(world: &impl Subject) -> impl Iterator<Item = State> {
    let mut kinds = BTreeSet::new();
    world.states().filter(move |agent| kinds.insert(agent.kind))
}
