//! Collects the shapes with which the engine explains its agents.

use std::collections::BTreeSet;

use dunlin::{AgentId, DebugRole};
use dunlin_scene::Scene;

use super::colors::{self, BEHAVIORS, BLOCKED_FEELER, FEELER, Rgb};
use super::reasons::{Mark, Reason};
use super::subject::Subject;
use super::views::View;
use crate::simulation::State;

/// The most agents that are explained, and whose views a scene shows. More would be a thicket.
const MAX_EXPLAINED: usize = 32;

/// What one frame shows of the agents' reasons.
#[derive(Default)]
pub struct Sketch {
    pub views: Vec<View>,
    /// Forces, feelers, aims, routes and last known places.
    pub marks: Vec<Mark>,
}

/// Whether shapes of this role are the same for a whole kind, and in every tick.
fn is_guide(role: DebugRole) -> bool {
    matches!(role, DebugRole::Path | DebugRole::Region)
}

pub struct Sketcher {
    /// Every kind's paths and regions.
    pub guides: Vec<Mark>,
    /// The agents of which every shape is drawn.
    explained: Vec<AgentId>,
    /// Others, of which only the view and the last known place are.
    watchers: Vec<AgentId>,
    /// The behaviors of the explained agents, in the order in which they were given colors.
    behaviors: Vec<&'static str>,
}

impl Sketcher {
    /// Shows the views that the scene asks for. With `debug` it also explains agents: the named
    /// ones, then one of each kind, then any.
    pub fn new(scene: &Scene<impl Subject>, debug: bool) -> Self {
        let world = scene.world();
        let everyone = || world.states().map(|agent| agent.id);
        let named = everyone().filter(|&agent| scene.agent_name(agent).is_some());
        let one_of_each = first_of_each_kind(world).map(|agent| agent.id);
        let mut chosen = BTreeSet::new();
        let candidates = named.chain(one_of_each).chain(everyone());
        let explained = candidates.filter(|&agent| chosen.insert(agent));
        let explained: Vec<_> = explained.take(if debug { MAX_EXPLAINED } else { 0 }).collect();
        let shown =
            world.states().filter(|agent| scene.shows_watch(agent.kind)).take(MAX_EXPLAINED);
        let watchers =
            shown.map(|agent| agent.id).filter(|agent| !explained.contains(agent)).collect();
        Self { guides: Vec::new(), explained, watchers, behaviors: Vec::new() }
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

    /// The shapes of the last step.
    pub fn sketch(&self, world: &impl Subject) -> Result<Sketch, dunlin::Error> {
        let mut sketch = Sketch::default();
        for agent in self.explained.iter().chain(&self.watchers) {
            let shapes = world.reasons(*agent)?.shapes;
            sketch.views.extend(View::of(shapes.iter().filter_map(|shape| match shape.role {
                DebugRole::View(awareness) => Some((awareness, shape.figure)),
                _ => None,
            })));
            let marked = shapes.iter().filter(|shape| match shape.role {
                DebugRole::View(_) => false,
                DebugRole::LastKnown(_) => true,
                role => !is_guide(role) && self.explained.contains(agent),
            });
            sketch.marks.extend(marked.map(|shape| Mark::new(shape, self.color_of(shape))));
        }
        Ok(sketch)
    }

    /// Each behavior with the name of its color, and the color.
    pub fn legend(&self) -> impl Iterator<Item = (&'static str, (&'static str, Rgb))> {
        self.behaviors.iter().copied().zip(BEHAVIORS.into_iter().cycle())
    }

    fn color_of(&self, shape: &Reason) -> Rgb {
        let entry = self.legend().find(|(behavior, _)| *behavior == shape.behavior);
        match (shape.role, entry) {
            (DebugRole::LastKnown(awareness), _) => colors::of_state(awareness),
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
