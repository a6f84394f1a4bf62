//! A world's node: starting, stepping, and the way of every call to the engine.

use std::collections::BTreeMap;
use std::mem::take;

use dunlin::AgentId;
use godot::classes::ArrayMesh;
use godot::prelude::*;

use super::super::WorldNode;
use super::events::Signals;
use super::hub::Hub;
use super::seats::{Seats, Wish};
use crate::kinds::KindBook;
use crate::problem::{Report, Result};

#[derive(Default)]
pub struct WorldState {
    pub(super) hub: Option<Hub>,
    /// It could not start, and has said why. A later call tries again, so it keeps the last wish of each agent node.
    failed: Option<BTreeMap<InstanceId, Wish>>,
    /// What agent nodes have asked for since the last call, in order. None leaves the world.
    wishes: Vec<(InstanceId, Option<Wish>)>,
    /// Obstacles, areas and links that have entered the tree since the last call.
    pub new_parts: Vec<InstanceId>,
    pub(super) overlay: Option<Gd<ArrayMesh>>,
}

impl WorldState {
    fn wish(&mut self, node: InstanceId, wish: Option<Wish>) {
        match (&mut self.failed, wish) {
            (Some(waiting), Some(wish)) => drop(waiting.insert(node, wish)),
            (Some(waiting), None) => drop(waiting.remove(&node)),
            (None, wish) => self.wishes.push((node, wish)),
        }
    }

    /// Takes the outcome of an attempt to start.
    fn begin(&mut self, hub: Option<Hub>) {
        if hub.is_some() {
            let waiting = self.failed.take().into_iter().flatten();
            self.wishes.extend(waiting.map(|(node, wish)| (node, Some(wish))));
        } else {
            self.failed.get_or_insert_default();
            take(&mut self.wishes).into_iter().for_each(|(node, wish)| self.wish(node, wish));
        }
        self.hub = hub;
    }

    /// The hub, once it has its kinds as they are now and all that its nodes have asked for.
    fn updated_hub(&mut self) -> Option<&mut Hub> {
        let hub = self.hub.as_mut()?;
        hub.admit(take(&mut self.wishes), take(&mut self.new_parts));
        Some(hub)
    }
}

#[godot_api(secondary)]
impl WorldNode {
    /// Makes one step, moves the agents' parents and emits signals. `delta` is in seconds. On tiles a step is a turn,
    /// and with a `scene_file` it is one of that scene's ticks, whatever `delta` is.
    #[func(gd_self)]
    fn step(mut this: Gd<Self>, delta: f64) -> bool {
        // Nothing is borrowed while signals are emitted, so scripts may call the world, or free it.
        let signals = this.bind_mut().advance(delta);
        signals.map(|signals| signals.emit(this.instance_id())).is_some()
    }

    /// Reads the level again under `node`, or all of it if that is null, and forgets what has left the tree. Only
    /// what has changed is worked on. Obstacle, area and link nodes need no such call.
    #[func]
    fn update_level(&mut self, node: Option<Gd<Node>>) -> bool {
        let survey = self.survey(node);
        self.with(|hub| hub.update_level(&survey?)).is_some()
    }

    /// How many steps it has made.
    #[func]
    fn get_ticks(&mut self) -> i64 {
        self.ask(|hub| Ok(hub.world().ticks() as i64))
    }
}

impl WorldNode {
    pub fn id(&self) -> InstanceId {
        self.base().instance_id()
    }

    pub fn tick(mut this: Gd<Self>, delta: f64) {
        let (due, dt, phase) = this.bind_mut().due(delta);
        for _ in 0..due {
            if !(Self::step(this.clone(), dt) && this.is_instance_valid()) {
                return;
            }
        }
        if let Some(hub) = &mut this.bind_mut().state.hub {
            hub.phase = phase;
            hub.glide();
        }
    }

    /// How many steps a physics tick is to make, their length, and the phase after them.
    fn due(&mut self, delta: f64) -> (u64, f64, f64) {
        let (Some(rate), Some(hub)) = (self.own_tick_rate(), &self.state.hub) else {
            return ((self.auto_step && self.state.failed.is_none()).into(), delta, 0.0);
        };
        let phase = hub.phase + delta * rate;
        // The margin keeps rounding from dropping a tick where both rates are the same.
        let due = if self.auto_step { (phase + 1e-6).floor() } else { 0.0 };
        (due as u64, rate.recip(), (phase - due).clamp(0.0, 1.0))
    }

    fn advance(&mut self, delta: f64) -> Option<Signals> {
        let has_scene = !self.scene_file.is_empty();
        let has_listener = !self.base().get_signal_connection_list("agent_event").is_empty();
        self.try_to_start();
        let signals = self.state.updated_hub().and_then(|hub| {
            hub.update_parts();
            hub.read_seats(delta);
            hub.step(delta, has_scene).report(hub.node)?;
            let velocities = hub.show_seats();
            Some(hub.signals(velocities, has_listener))
        });
        self.draw();
        signals
    }

    /// Runs `call` on a world that has all that its nodes asked for, and reports what goes wrong.
    pub fn with<T>(&mut self, call: impl FnOnce(&mut Hub) -> Result<T>) -> Option<T> {
        self.try_to_start();
        let state = &mut self.state;
        let has_news = !(state.wishes.is_empty() && state.new_parts.is_empty());
        let hub = if has_news { state.updated_hub() } else { state.hub.as_mut() }?;
        call(hub).report(hub.node)
    }

    pub fn ask<T: Default>(&mut self, call: impl FnOnce(&mut Hub) -> Result<T>) -> T {
        self.with(call).unwrap_or_default()
    }

    pub fn tell(
        &mut self,
        call: impl FnOnce(&mut Hub) -> std::result::Result<(), dunlin::Error>,
    ) -> bool {
        self.with(|hub| Ok(call(hub)?)).is_some()
    }

    /// Starts the world, unless that has failed already.
    pub fn started(&mut self) -> Option<&Hub> {
        if self.state.hub.is_none() && self.state.failed.is_none() {
            self.with(|_| Ok(()));
        }
        self.state.hub.as_ref()
    }

    pub fn level_root(&self) -> Result<Gd<Node>> {
        let (base, path) = (self.base(), &self.level);
        if !base.is_inside_tree() {
            return Err("a world must be in the tree before it is used".into());
        }
        let root = if path.is_empty() { base.get_parent() } else { base.get_node_or_null(path) };
        Ok(root.ok_or_else(|| format!("there is no level at `{path}`"))?)
    }

    pub(super) fn wish(&mut self, node: InstanceId, wish: Option<Wish>) {
        self.state.wish(node, wish);
    }

    pub(super) fn agent_of(&mut self, node: InstanceId) -> Option<AgentId> {
        self.ask(|hub| Ok(hub.seats.agent_of(node)))
    }

    fn try_to_start(&mut self) {
        if self.state.hub.is_none() {
            let hub = self.start().report(self.id());
            self.state.begin(hub);
        }
    }

    fn start(&self) -> Result<Hub> {
        let survey = self.survey(None)?;
        let (scene, level, dialect) = self.open(&survey)?;
        let (node, kinds) = (self.id(), KindBook::new(dialect));
        let mut hub = Hub { node, scene, level, kinds, seats: Seats::default(), phase: 0.0 };
        if self.scene_file.is_empty() {
            hub.world_mut().set_seed(self.seed.into());
        }
        for kind in self.kinds.iter_shared().flatten() {
            hub.kinds.enter(Some(&kind))?;
        }
        hub.update_kinds();
        hub.start_level(&survey)?;
        Ok(hub)
    }
}
