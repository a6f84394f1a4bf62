//! Chooses the agents that are drawn.

use std::cmp::Reverse;

use dunlin::AgentId;

/// About the most agents that a picture has pixels to tell apart.
const MAX_DRAWN: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Member {
    pub id: AgentId,
    /// The index of its kind.
    pub kind: usize,
    pub team: u8,
}

/// Every agent or, of too many, an even sample that spares the small kinds.
pub fn choose(mut agents: Vec<Member>, kinds: usize) -> Vec<Member> {
    let mut populations = vec![0_usize; kinds];
    agents.iter().for_each(|agent| populations[agent.kind] += 1);
    let (stride, few) = (agents.len().div_ceil(MAX_DRAWN), MAX_DRAWN / 10 / kinds.max(1));
    let mut seen = vec![0_usize; kinds];
    agents.retain(|&Member { kind, .. }| {
        seen[kind] += 1;
        populations[kind] <= few || seen[kind].is_multiple_of(stride)
    });
    // Rare kinds are drawn last, so that a crowd does not hide its hunter.
    agents.sort_by_key(|agent| Reverse(populations[agent.kind]));
    agents
}
