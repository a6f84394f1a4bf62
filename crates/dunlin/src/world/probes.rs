//! Finding what shots and blows hit, and what a team sees.

use super::compiled::Compiled;
use super::state::World;
use crate::base::error::{Error, Result};
use crate::sense::{Fog, Hit, Probe};

impl<const D: usize> World<D> {
    /// Replaces `hits` with all that `probes` hit: probe by probe, and for each the nearest first.
    ///
    /// It sees the world as it is now, and allocates nothing once `hits` has room.
    pub fn probe(&self, probes: &[Probe<D>], hits: &mut Vec<Hit<D>>) -> Result<()> {
        (Compiled::get().probe)(&self.state, probes, hits)
    }

    /// Makes `fog` show what the members of a team see just now, by the view range and angle of their kinds.
    pub fn reveal(&self, team: u8, fog: &mut Fog<D>) -> Result<()> {
        if team == 0 {
            return Err(Error::Invalid { setting: "team", problem: "is 0, which is no team" });
        }
        (Compiled::get().reveal)(&self.state, team, fog);
        Ok(())
    }
}
