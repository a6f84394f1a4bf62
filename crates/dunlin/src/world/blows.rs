//! Knockbacks and blasts.

use super::compiled::Compiled;
use super::state::World;
use crate::agents::whom::Whom;
use crate::base::check::{COORDINATE, POSITIVE};
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;

impl<const D: usize> World<D> {
    /// Gives an agent a blow, which carries it `velocity` times its kind's response time, beside its own motion.
    ///
    /// It is beyond the top speed, fades, and is no part of [`Agent::velocity`](crate::Agent::velocity). It does not turn the body.
    /// Walls stop it, and so do the bodies that the agent avoids, which take their share of it by mass. It moves one that holds, is
    /// driven, or has a top speed of 0 of its own, but not one of an immovable kind or on a link. On ground it is level:
    /// [`throw`](Self::throw) lifts a body.
    pub fn impulse(&mut self, agent: AgentId, velocity: impl Into<[f32; D]>) -> Result<()> {
        let (dense, velocity) =
            (self.state.registry.dense(agent)?, COORDINATE.vector("velocity", velocity)?);
        self.state.strike(dense, velocity);
        Ok(())
    }

    /// Gives an [`impulse`](Self::impulse) away from `center` to each of `whom` whose body is within `radius`, and not behind
    /// something that hides it. Returns those, by [`AgentId::index`].
    ///
    /// Its velocity is `momentum` over the body's mass at the center, and falls evenly to 0 at the radius. Below 0 it pulls.
    pub fn blast(
        &mut self,
        center: impl Into<[f32; D]>,
        radius: f32,
        momentum: f32,
        whom: impl Into<Whom>,
    ) -> Result<Vec<AgentId>> {
        let (center, whom) = (COORDINATE.vector("center", center)?, whom.into());
        let size = [POSITIVE.number("radius", radius)?, COORDINATE.number("momentum", momentum)?];
        whom.check("among", self.state.kinds.len())?;
        if whom.is_relative() {
            return Err(Error::Invalid {
                setting: "among",
                problem: "says enemy or friend, but a blast has no team: name one",
            });
        }
        Ok((Compiled::get().blast)(&mut self.state, center, size, whom))
    }
}
