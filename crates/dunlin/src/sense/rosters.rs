//! Finding the nearest member of a team.
//!
//! A search outward through the index would meet every friend before the first enemy. So each team lists its own members, in the
//! order of the index, under two levels of boxes. A block of agents takes its lanes down those together.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use super::{NOBODY, SortedAgents};
use crate::agents::block::Block;
use crate::agents::whom::Whom;
use crate::base::jobs::lock;
use crate::base::math::{Extent, MAX_LANES, Mask, Point, Real, Vector, per_axis};

/// The most agents in a leaf, and leaves in a branch.
const FAN: usize = 16;

/// It is made by the first who asks in a tick, so a world that names no teams pays nothing.
#[derive(Default)]
pub(crate) struct Rosters<const D: usize> {
    made: OnceLock<Vec<Roster<D>>>,
    /// The memory of an earlier tick's.
    spare: Mutex<Vec<Roster<D>>>,
}

/// One team's members.
#[derive(Default)]
struct Roster<const D: usize> {
    members: Vec<u32>,
    leaves: Vec<Node<D>>,
    branches: Vec<Node<D>>,
}

struct Node<const D: usize> {
    extent: Extent<f32, D>,
    /// A bit for each kind under it, by its index modulo 64.
    kinds: u64,
    children: Range<usize>,
}

impl<const D: usize> Node<D> {
    /// Puts the child `nth` under the last of `nodes`, or under a new one.
    fn add(nodes: &mut Vec<Self>, nth: usize, extent: Extent<f32, D>, kinds: u64) {
        // A node does not go on from the end of one row to the start of the next.
        let takes =
            |node: &&mut Self| node.children.len() < FAN && extent.max[0] >= node.extent.min[0];
        match nodes.last_mut().filter(takes) {
            Some(node) => {
                *node = Self {
                    extent: node.extent.union(extent),
                    kinds: node.kinds | kinds,
                    children: node.children.start..nth + 1,
                }
            }
            None => nodes.push(Self { extent, kinds, children: nth..nth + 1 }),
        }
    }

    /// Just under the squared distance of anybody in it, across seams too.
    #[inline(always)]
    fn distance_squared<R: Real>(&self, sorted: &SortedAgents<D>, from: Vector<R, D>) -> R {
        let (center, size) = (self.extent.center(), self.extent.max - self.extent.min);
        let rounding = (center.longest_component()
            + size.longest_component()
            + sorted.bounds.size.longest_component())
            * 1e-6;
        let offset = sorted.bounds.offset(from, center.splat(from[0]));
        let gap: Vector<R, D> =
            per_axis!(axis => (offset[axis].abs() - (size[axis] * 0.5 + rounding)).at_least(0.0));
        gap.length_squared() * 0.9999
    }
}

impl<const D: usize> Rosters<D> {
    /// Must be called when the agents have been sorted again.
    pub fn forget(&mut self) {
        if let Some(made) = self.made.take() {
            *lock(&self.spare) = made;
        }
    }

    /// By team.
    #[inline(never)]
    fn get(&self, sorted: &SortedAgents<D>) -> &[Roster<D>] {
        self.made.get_or_init(|| {
            let (mut rosters, table) = (std::mem::take(&mut *lock(&self.spare)), sorted.table);
            for Roster { members, leaves, branches } in &mut rosters {
                members.clear();
                leaves.clear();
                branches.clear();
            }
            for dense in 0..sorted.index.len() {
                let team = usize::from(table.team(dense));
                rosters.resize_with(rosters.len().max(team + 1), Roster::default);
                let (Roster { members, leaves, .. }, at): (_, Point<D>) =
                    (&mut rosters[team], table.position(dense));
                Node::add(
                    leaves,
                    members.len(),
                    Extent { min: at, max: at },
                    1 << (table.headers[dense].kind.0 % 64),
                );
                members.push(dense as u32);
            }
            for Roster { leaves, branches, .. } in &mut rosters {
                leaves
                    .iter()
                    .enumerate()
                    .for_each(|(nth, leaf)| Node::add(branches, nth, leaf.extent, leaf.kinds));
            }
            rosters
        })
    }

    /// For each agent of `block`, the dense index of the nearest other of `whom` within `reach`. Of two equally near, it is the
    /// lower, so the order of the search does not matter.
    #[inline(never)]
    pub fn nearest<R: Real>(
        &self,
        sorted: &SortedAgents<D>,
        block: &Block,
        position: Vector<R, D>,
        whom: Whom,
        reach: f32,
    ) -> [u32; MAX_LANES] {
        let (lanes, rosters) = (position[0], self.get(sorted));
        let kinds = whom
            .kinds()
            .map_or(u64::MAX, |kinds| kinds.fold(0, |bits, kind| bits | 1 << (kind.0 % 64)));
        lanes.outlined(
            #[inline(always)]
            || {
                // Dense indices are exact as floats.
                let own = lanes.gather(
                    #[inline(always)]
                    |lane| block.dense(lane) as f32,
                );
                let mut search = Search {
                    sorted,
                    whom,
                    position,
                    own,
                    least: lanes.splat(reach * reach),
                    best: lanes.splat(-1.0),
                };
                for roster in rosters.iter().filter(|roster| !roster.members.is_empty()) {
                    let counts =
                        sorted.lanes_on_side(lanes, block, whom.side, roster.members[0] as usize);
                    if counts.any() {
                        search.descend(roster, counts, kinds);
                    }
                }
                let mut found = [NOBODY; MAX_LANES];
                for lane in search.best.above(-1.0).each(block.live) {
                    found[lane] = search.best.lane(lane) as u32;
                }
                found
            },
        )
    }
}

struct Search<'a, R, const D: usize> {
    sorted: &'a SortedAgents<'a, D>,
    whom: Whom,
    position: Vector<R, D>,
    own: R,
    /// The squared distance and the dense index of the nearest so far.
    least: R,
    best: R,
}

impl<R: Real, const D: usize> Search<'_, R, D> {
    /// Tries a team for the lanes that it `counts` for.
    #[inline(always)]
    fn descend(&mut self, roster: &Roster<D>, counts: R::Mask, kinds: u64) {
        // With the first lane's nearest branch tried first, most of the others are too far.
        let mut nearest = (f32::MAX, 0);
        for (nth, branch) in
            roster.branches.iter().enumerate().filter(|(_, own)| own.kinds & kinds != 0)
        {
            let distance = branch.distance_squared(self.sorted, self.position.lane(0));
            nearest = if distance < nearest.0 { (distance, nth) } else { nearest };
        }
        let (before, after) = roster.branches.split_at(nearest.1);
        for branch in after.iter().chain(before.iter().rev()) {
            if !self.may_hold(branch, counts, kinds) {
                continue;
            }
            for leaf in &roster.leaves[branch.children.clone()] {
                if self.may_hold(leaf, counts, kinds) {
                    for &dense in &roster.members[leaf.children.clone()] {
                        self.try_member(dense as usize, counts);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn may_hold(&self, node: &Node<D>, counts: R::Mask, kinds: u64) -> bool {
        node.kinds & kinds != 0
            && (counts & !node.distance_squared(self.sorted, self.position).above(self.least)).any()
    }

    #[inline(always)]
    fn try_member(&mut self, dense: usize, counts: R::Mask) {
        let (table, number) = (self.sorted.table, dense as f32);
        let squared = self
            .sorted
            .bounds
            .offset(self.position, table.position(dense).splat(self.own))
            .length_squared();
        let is_nearer =
            squared.below(self.least) | (!squared.above(self.least) & self.best.above(number));
        let wins = counts & is_nearer & (self.own - number).abs().above(0.0);
        if wins.any() && self.whom.admits_kind(table.headers[dense].kind) {
            self.least = R::select(wins, squared, self.least);
            self.best = R::select(wins, squared.splat(number), self.best);
        }
    }
}
