//! What makes a loaded world go on to the bit. Its layout may change with every simulation version.

use super::durable::finite_memory;
use crate::agents::avoid_state::AvoidState;
use crate::agents::nav_state::NavState;
use crate::base::codec::{require, saved};
use crate::base::error::Result;
use crate::base::id::KindId;
use crate::crowd::formation::Formations;
use crate::nav::SavedNavigation;
use crate::state::{PendingHit, State};

pub(super) struct TransientWorld<const D: usize> {
    /// In the order of their slots.
    agents: Vec<TransientAgent<D>>,
    formations: Formations<D>,
    pending_hits: Vec<PendingHit<D>>,
    costed_kinds: Vec<KindId>,
    gated_teams: Vec<u8>,
    navigation: SavedNavigation<D>,
}

saved!(TransientWorld<D> { agents, formations, pending_hits, costed_kinds, gated_teams, navigation });

/// As much of each column as the agent's kind uses.
struct TransientAgent<const D: usize> {
    memory: Vec<f32>,
    avoidance: Vec<AvoidState<D>>,
    navigation: Vec<NavState<D>>,
}

saved!(TransientAgent<D> { memory, avoidance, navigation } checked by |read: &Self| {
    require(read.memory.iter().all(|word| word.is_finite()), "an agent's memory is not finite")
});

impl<const D: usize> TransientWorld<D> {
    pub fn of(state: &State<D>) -> Self {
        let agent = |dense: usize| {
            let (table, program) =
                (&state.table, &state.programs[state.table.headers[dense].kind.index()]);
            TransientAgent {
                memory: finite_memory(state, dense),
                avoidance: table.avoidance.of(dense)[..program.params.avoids.into()].to_vec(),
                navigation: table.navigation.of(dense)[..program.navigators].to_vec(),
            }
        };
        Self {
            agents: state.registry.indices().map(agent).collect(),
            formations: state.formations.clone(),
            pending_hits: state.journal.pending_hits.clone(),
            costed_kinds: state.level.costed_kinds.clone(),
            gated_teams: state.level.gated_teams.clone(),
            navigation: state.navigation.save(&state.level),
        }
    }

    /// `state` must have just been made from the durable part, so that its rows are in the order of slots.
    pub fn add_to(self, state: &mut State<D>) -> Result<()> {
        let State { table, programs, .. } = state;
        require(self.agents.len() == table.len(), "its handles do not add up")?;
        for (dense, TransientAgent { memory, avoidance, navigation }) in
            self.agents.iter().enumerate()
        {
            let program = &programs[table.headers[dense].kind.index()];
            let wanted = [program.memory, program.params.avoids.into(), program.navigators];
            let fits = [memory.len(), avoidance.len(), navigation.len()] == wanted;
            require(fits, "an agent's memory does not fit its kind")?;
            table.memory.of_mut(dense)[..memory.len()].copy_from_slice(memory);
            table.avoidance.of_mut(dense)[..avoidance.len()].copy_from_slice(avoidance);
            table.navigation.of_mut(dense)[..navigation.len()].copy_from_slice(navigation);
        }
        let words = programs.iter().map(|program| program.memory).max().unwrap_or(0);
        let is_sound = self.pending_hits.iter().all(|hit| hit.word < words);
        require(is_sound, "it tells of a memory that it does not hold")?;
        (state.formations, state.journal.pending_hits) = (self.formations, self.pending_hits);
        require(self.gated_teams.is_sorted_by(|one, next| one < next), "it lists a team twice")?;
        (state.level.costed_kinds, state.level.gated_teams) = (self.costed_kinds, self.gated_teams);
        state.navigation.resume(self.navigation, &state.level)
    }
}
