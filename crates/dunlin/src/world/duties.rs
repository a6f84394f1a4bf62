//! What one agent is told beside its goal: its team, its range, and to hold or to face.

use super::state::World;
use crate::agents::duty::{Duty, check_range};
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::base::math::DVec2;

impl<const D: usize> World<D> {
    /// Puts an agent in a team from 1 to 255, or with 0 in none.
    ///
    /// Agents of different teams are enemies: they never make way for each other. [`Whom`](crate::Whom) names them.
    pub fn set_team(&mut self, agent: AgentId, team: u8) -> Result<()> {
        let old = self.edit_duty(agent, |duty| duty.team = team)?;
        // Other gates may be open to it now.
        if old.team != team && !self.state.level.gated_teams.is_empty() {
            self.state.navigation.forget_routes(agent.slot);
        }
        self.state.unsettled |= old.team != team && self.obstacles().has_gates();
        Ok(())
    }

    /// Has an agent hold its position, or with `false` go on.
    ///
    /// It stops, keeps its goal, and can still turn. Nobody pushes it aside, and others go round it, by another way if it
    /// shuts theirs. Only an [impulse](Self::impulse) or an obstacle moves it.
    pub fn set_hold(&mut self, agent: AgentId, holds: bool) -> Result<()> {
        self.edit_duty(agent, |duty| duty.holds = holds).map(drop)
    }

    /// Gives one agent the least and the greatest distance from which it attacks, in place of its kind's
    /// [range](crate::Navigate::with_range), or with `None` that again.
    pub fn set_range(&mut self, agent: AgentId, range: Option<[f32; 2]>) -> Result<()> {
        range.map_or(Ok(()), check_range)?;
        self.edit_duty(agent, |duty| duty.range = range).map(drop)
    }

    /// Has an agent turn to face along a vector whenever it has arrived and stands, or with `None` no longer.
    pub fn set_facing(&mut self, agent: AgentId, facing: Option<[f32; D]>) -> Result<()> {
        let mut facing = facing.map(|way| check::direction("facing", way)).transpose()?;
        let abilities = &self.state.params_at(self.state.registry.dense(agent)?).abilities;
        if let Some(way) =
            facing.as_mut().filter(|_| self.obstacles().ground_under(abilities).is_some())
        {
            *way = DVec2::of(*way).unit().at_height(0.0);
            if !way.has_direction() {
                return Err(Error::Invalid {
                    setting: "facing",
                    problem: "is upright, and one who walks faces a level way",
                });
            }
        }
        self.edit_duty(agent, |duty| duty.facing = facing).map(drop)
    }

    /// Gives what it was before.
    fn edit_duty(&mut self, agent: AgentId, edit: impl FnOnce(&mut Duty<D>)) -> Result<Duty<D>> {
        let dense = self.state.registry.dense(agent)?;
        let [old, mut new] = [self.state.table.duty(dense); 2];
        edit(&mut new);
        self.state.table.set_duty(dense, new);
        Ok(old)
    }
}
