//! Adding and changing a tile world's kinds.

use std::sync::Arc;

use super::state::TileWorld;
use crate::agents::whom::Whom;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::handles::Directory;
use crate::base::id::KindId;
use crate::base::limits::MAX_KINDS;
use crate::sense::Watch;
use crate::tiles::agents::behavior::{Rule, Target};
use crate::tiles::agents::kind::Kind;
use crate::tiles::agents::population::Population;
use crate::tiles::topology::grid::GridExt;
use crate::tiles::topology::square::tile_of;

impl TileWorld {
    /// A kind's settings.
    pub fn kind(&self, id: KindId) -> Result<&Kind> {
        self.kinds.get(id.index()).ok_or(Error::UnknownKind(id))
    }

    /// Adds a kind. For kinds that name each other, add them first and then use
    /// [`update_kind`](Self::update_kind).
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        check::count("kinds", self.kinds.len() + 1, MAX_KINDS)?;
        self.check_kind(&kind, &Kind::new())?;
        Arc::make_mut(&mut self.kinds).push(kind);
        Ok(KindId(self.kinds.len() as u16 - 1))
    }

    /// Replaces a kind's settings. Its agents forget their way if the behaviors are different ones. Its size
    /// can change only while it has no agents.
    pub fn update_kind(&mut self, id: KindId, kind: Kind) -> Result<()> {
        let old = self.kind(id)?;
        self.check_kind(&kind, old)?;
        if old.size() != kind.size() && self.population.of_kind(id).next().is_some() {
            return Err(Error::Invalid {
                setting: "size",
                problem: "cannot change while the kind has agents",
            });
        }
        let moves_differently = (old.size(), &old.costs) != (kind.size(), &kind.costs);
        if !old.behaviors.iter().map(|old| &old.rule).eq(kind.behaviors.iter().map(|new| &new.rule))
        {
            let records = self.population.records.iter_mut().flatten();
            records
                .filter(|record| record.agent.kind == id)
                .for_each(|record| record.behavior_states.clear());
        }
        if kind.watch.is_none() {
            let Population { records, attentions, .. } = &mut self.population;
            let records = records.iter().flatten().filter(|record| record.agent.kind == id);
            records.for_each(|record| attentions.forget(record.agent.id.slot));
        }
        (Arc::make_mut(&mut self.kinds)[id.index()], self.preview) = (kind, None);
        if moves_differently {
            self.map_version += 1;
            self.reassign_maps();
        }
        Ok(())
    }

    fn check_kind(&self, kind: &Kind, old: &Kind) -> Result<()> {
        kind.validate()?;
        if let Some(watch) = kind.watch() {
            watch.check_names(old.watch(), self)?;
        }
        for behavior in &kind.behaviors {
            if let Some(sensed @ (Target::Noticed | Target::Feared)) = behavior.target {
                Watch::supplies(kind.watch(), sensed == Target::Feared)?;
            }
            self.check_kinds(behavior.of.as_deref().unwrap_or_default())?;
            behavior.among.map_or(Ok(()), |whom| self.check_whom("among", whom))?;
            // A kind can still be tuned after the agent that it chased was removed.
            let is_new =
                |target: &Target| old.behaviors.iter().all(|old| old.target != Some(*target));
            self.check_target("target", behavior.target.filter(is_new))?;
            if let Rule::FollowPath(path) = &behavior.rule {
                path.points.iter().try_for_each(|point| {
                    self.map.check_in_bounds("points", tile_of(point.0)).map(drop)
                })?;
            }
        }
        Ok(())
    }

    pub(crate) fn check_target(&self, setting: &'static str, target: Option<Target>) -> Result<()> {
        match target {
            None | Some(Target::Noticed | Target::Feared) => Ok(()),
            Some(Target::Point(tile)) => self.map.check_in_bounds(setting, tile).map(drop),
            Some(Target::Agent(agent)) => self.check_agent(agent),
            Some(Target::Nearest(kind)) => self.check_kinds(&[kind]),
            Some(Target::Among(whom)) => self.check_whom(setting, whom),
        }
    }

    pub(crate) fn check_whom(&self, setting: &'static str, whom: Whom) -> Result<()> {
        whom.check(setting, self.kinds.len())
    }
}
