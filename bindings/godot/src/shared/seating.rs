//! Keeping agents and their nodes alike.

use dunlin::AgentId;
use godot::prelude::*;

use super::super::{Point, vector};
use super::events::Velocities;
use super::goal::Goal;
use super::hub::Hub;
use super::seats::{Seat, Wish};
use crate::mode::Mode;
use crate::problem::{Report, Result};

impl Hub {
    /// Also brings the kinds up to date.
    pub(super) fn admit(
        &mut self,
        wishes: Vec<(InstanceId, Option<Wish>)>,
        parts: Vec<InstanceId>,
    ) {
        // Kinds may name each other, and agents start clear of obstacles.
        for wish in wishes.iter().filter_map(|(_, wish)| wish.as_ref()) {
            // A refusal comes again below, where it is reported with the agent.
            _ = self.kinds.enter(wish.kind.as_ref());
        }
        self.update_kinds();
        self.add_parts(parts);
        for (node, wish) in wishes {
            match (self.seats.agent_of(node), wish) {
                (_, Some(wish)) if !wish.parent.is_instance_valid() => {}
                (Some(agent), Some(wish)) => self.change(agent, wish),
                (None, Some(wish)) if wish.parent.is_inside_tree() => {
                    self.seat(node, wish).report(node);
                }
                (Some(agent), None) => _ = self.remove(agent).report(node),
                (None, _) => {}
            }
        }
    }

    pub(super) fn seat(&mut self, node: InstanceId, mut wish: Wish) -> Result {
        let kind = self.kind_of(wish.kind.as_ref())?;
        let spawn = wish.mount.spawn(kind, &wish.parent, &self.level).with_team(wish.team);
        let spawn = if wish.mode == Mode::FollowParent { spawn.driven() } else { spawn };
        let (agent, goal) = (self.world_mut().spawn(spawn)?, wish.goal);
        self.seats.insert(agent, Seat { node, wish });
        self.give(agent, goal)
    }

    /// Leaves alone what has not changed, which calls of the world may have set otherwise. The seat keeps only what
    /// the engine has taken, so a setting that is refused stops no other, and is tried again with the next change.
    fn change(&mut self, agent: AgentId, wish: Wish) {
        let Some(seat) = self.seats.by_agent.get(&agent) else { return };
        let (node, mut taken) = (seat.node, seat.wish.clone());
        let works = |outcome: Result| outcome.report(node).is_some();
        if wish.kind != taken.kind && works(self.change_kind(agent, &wish)) {
            taken.kind = wish.kind;
        }
        if wish.team != taken.team
            && works(self.world_mut().set_team(agent, wish.team).map_err(Into::into))
        {
            taken.team = wish.team;
        }
        if works(self.change_mode(agent, [taken.mode, wish.mode])) {
            taken.mode = wish.mode;
        }
        if wish.orders != taken.orders && works(self.give(agent, wish.goal)) {
            (taken.orders, taken.goal) = (wish.orders, wish.goal);
        }
        (taken.parent, taken.mount) = (wish.parent, wish.mount.after(taken.mount));
        self.seats.by_agent.insert(agent, Seat { node, wish: taken });
    }

    fn change_kind(&mut self, agent: AgentId, wish: &Wish) -> Result {
        let kind = self.kind_of(wish.kind.as_ref())?;
        Ok(self.world_mut().set_kind(agent, kind)?)
    }

    fn change_mode(&mut self, agent: AgentId, old_and_new: [Mode; 2]) -> Result {
        Ok(match old_and_new.map(|mode| mode == Mode::FollowParent) {
            [false, true] => self.world_mut().drive(agent, Point::default()),
            [true, false] => self.world_mut().release(agent),
            _ => Ok(()),
        }?)
    }

    fn give(&mut self, agent: AgentId, goal: Goal) -> Result {
        self.send(agent, self.target_of(goal)?)?;
        self.seats.stop_following(agent);
        if let Goal::Node { .. } = goal {
            self.seats.followers.insert(agent, goal);
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, agent: AgentId) -> Result {
        self.seats.remove(agent);
        Ok(self.world_mut().remove(agent)?)
    }

    /// Tells the engine where the game has put parents and targets.
    pub fn read_seats(&mut self, delta: f64) {
        for (&agent, Seat { node, wish }) in &mut self.seats.by_agent {
            let world = self.scene.world_mut();
            wish.mount
                .read(wish.mode, &wish.parent, agent, world, &self.level, delta)
                .report(*node);
        }
        let mut followers = std::mem::take(&mut self.seats.followers);
        followers.retain(|&agent, &mut goal| {
            let sent = self.target_of(goal).and_then(|target| self.send(agent, target));
            sent.report(self.seats.by_agent[&agent].node).is_some() && goal.node().is_some()
        });
        self.seats.followers = followers;
    }

    /// Moves the parents that agents move, and gives the velocities for those that move themselves.
    pub fn show_seats(&mut self) -> Velocities {
        let mut velocities = Vec::new();
        for (&agent, Seat { node, wish }) in &mut self.seats.by_agent {
            let Ok(agent) = self.scene.world().agent(agent) else { continue };
            match wish.mode {
                Mode::MoveParent => {
                    wish.mount.show(&mut wish.parent, &agent, &self.level, self.phase);
                }
                Mode::GiveVelocity => {
                    velocities.push((*node, vector(agent.velocity()).to_variant()));
                }
                Mode::FollowParent => {}
            }
        }
        velocities
    }
}
