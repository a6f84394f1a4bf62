//! The places that attackers have been given.

use std::collections::{BTreeMap, BTreeSet};

use super::queue::Holder;
use crate::base::codec::{Reader, Saved, Writer, saved};
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::math::Point;

/// The answer to a bid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Post<const D: usize> {
    /// Its own place.
    Own(Point<D>),
    /// A place to make for until it is `within` that distance of the quarry.
    Approach { place: Point<D>, within: f32 },
    /// All places are taken.
    Queued,
    /// All places are taken, and the queue for them ends further on.
    MovingUp,
    /// It has a way to none.
    Hopeless,
}

#[derive(Clone, Default)]
pub(crate) struct Posts<const D: usize> {
    /// Each with the aim of its quarry, and its holder.
    posts: BTreeMap<Holder, (u32, (AgentId, Post<D>))>,
    /// Those that are somebody's own, by aim.
    taken: BTreeSet<(u32, Holder)>,
}

impl<const D: usize> Posts<D> {
    /// With the aim of the quarry that it is for.
    pub fn get(&self, holder: Holder) -> Option<(u32, Post<D>)> {
        self.posts.get(&holder).map(|&(aim, (_, post))| (aim, post))
    }

    pub(super) fn insert(
        &mut self,
        holder: Holder,
        entry @ (aim, (_, post)): (u32, (AgentId, Post<D>)),
    ) {
        self.taken.extend(matches!(post, Post::Own(_)).then_some((aim, holder)));
        self.posts.insert(holder, entry);
    }

    pub fn remove(&mut self, holder: Holder) {
        if let Some((aim, _)) = self.posts.remove(&holder) {
            self.taken.remove(&(aim, holder));
        }
    }

    /// Removes those of all an agent's behaviors.
    pub(super) fn forget(&mut self, slot: u32) {
        let navigators = self.posts.last_key_value().map_or(0, |(holder, _)| holder.0 + 1);
        (0..navigators).for_each(|navigator| self.remove((navigator, slot)));
    }

    /// The places at one quarry that are somebody's own, each with that one's behavior and handle.
    pub(super) fn owned_at(&self, aim: u32) -> impl Iterator<Item = (usize, AgentId, Point<D>)> {
        let taken = self.taken.range((aim, (0, 0))..=(aim, (usize::MAX, u32::MAX)));
        taken.filter_map(|(_, holder)| match self.posts.get(holder)?.1 {
            (agent, Post::Own(place)) => Some((holder.0, agent, place)),
            _ => None,
        })
    }
}

saved!(enum Post<D> { 0 => Own(place), 1 => Approach { place, within }, 2 => Queued, 3 => Hopeless, 4 => MovingUp });

impl<const D: usize> Saved for Posts<D> {
    fn write(&self, out: &mut Writer) {
        out.put(
            &self
                .posts
                .iter()
                .map(|(&(navigator, _), &entry)| (navigator as u8, entry))
                .collect::<Vec<_>>(),
        );
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let mut read = Self::default();
        for (navigator, entry @ (_, (agent, _))) in
            input.get::<Vec<(u8, (u32, (AgentId, Post<D>)))>>()?
        {
            read.insert((navigator.into(), agent.slot), entry);
        }
        Ok(read)
    }
}
