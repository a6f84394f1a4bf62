//! The engine's events as signals.

use dunlin::AgentId;
use godot::prelude::*;

use super::super::Event;
use super::hub::Hub;

pub enum Detail {
    Agent(Option<AgentId>),
    Value(Variant),
}

/// A signal's name and arguments.
pub type Happening = (&'static str, Vec<Detail>);

/// The agent nodes that give their parents a velocity, each with that.
pub type Velocities = Vec<(InstanceId, Variant)>;

/// They are made before any is emitted, because a script that is called may change the world.
#[derive(Default)]
pub(super) struct Signals {
    velocities: Velocities,
    of_agents: Vec<(InstanceId, StringName, Vec<Variant>)>,
    of_world: Vec<[Variant; 3]>,
}

impl Hub {
    fn happening(&self, event: Event) -> Option<Happening> {
        let other = |agent| vec![Detail::Agent(Some(agent))];
        Some(match event {
            Event::Arrived { .. } => ("arrived", vec![]),
            Event::Unreachable { .. } => ("unreachable", vec![]),
            Event::GaveUp { .. } => ("gave_up", vec![]),
            Event::Caught { target, .. } => ("caught", other(target)),
            Event::Noticed { target, .. } => ("noticed", other(target)),
            Event::Lost { target, .. } => ("lost", other(target)),
            Event::Waypoint { index, .. } => {
                ("waypoint_reached", vec![Detail::Value((index as i64).to_variant())])
            }
            Event::Heard { position, .. } => {
                ("heard", vec![Detail::Value(self.level.position(position).to_variant())])
            }
            _ => return self.own_happening(event),
        })
    }

    pub(super) fn signals(&self, velocities: Velocities, has_listener: bool) -> Signals {
        let mut signals = Signals { velocities, ..Signals::default() };
        let id = |agent: Option<AgentId>| agent.map_or(-1, |it| it.to_bits() as i64).to_variant();
        let node =
            |agent: Option<AgentId>| agent.and_then(|it| self.seats.node_of(it)).to_variant();
        for event in self.world().events() {
            let (agent, seat) = (event.agent(), self.seats.by_agent.get(&event.agent()));
            let is_heard = has_listener || seat.is_some();
            let Some((name, details)) = is_heard.then(|| self.happening(event)).flatten() else {
                continue;
            };
            let arguments = |other: &dyn Fn(Option<AgentId>) -> Variant| {
                Vec::from_iter(details.iter().map(|detail| match detail {
                    Detail::Agent(agent) => other(*agent),
                    Detail::Value(value) => value.clone(),
                }))
            };
            let name = StringName::from(name);
            if has_listener {
                let details = VarArray::from_iter(arguments(&id)).to_variant();
                signals.of_world.push([id(Some(agent)), name.to_variant(), details]);
            }
            signals.of_agents.extend(seat.map(|seat| (seat.node, name, arguments(&node))));
        }
        signals
    }
}

impl Signals {
    pub fn emit(self, world: InstanceId) {
        let emit = |node, name: &StringName, arguments: &[Variant]| {
            if let Ok(mut node) = Gd::<Object>::try_from_instance_id(node) {
                node.emit_signal(name, arguments);
            }
        };
        let [velocity_computed, agent_event, stepped] =
            ["velocity_computed", "agent_event", "stepped"].map(StringName::from);
        for (node, velocity) in self.velocities {
            emit(node, &velocity_computed, &[velocity]);
        }
        for (node, name, arguments) in self.of_agents {
            emit(node, &name, &arguments);
        }
        for arguments in self.of_world {
            emit(world, &agent_event, &arguments);
        }
        emit(world, &stepped, &[]);
    }
}
