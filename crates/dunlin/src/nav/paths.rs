//! All agents' own paths, and the requests for them that wait.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::meshes::{Medium, NavMeshes};
use super::path::{AgentPath, could_gain, crosses};
use super::queue::{Holder, Priority, Queue, Ticket};
use super::requests::{FieldKey, Request};
use crate::agents::nav_state::Ending;
use crate::base::codec::{Reader, Saved, Writer};
use crate::base::error::Result;
use crate::base::limits::MAX_BEHAVIORS;
use crate::base::math::Point;
use crate::level::change::Change;

#[derive(Clone, Default)]
pub(super) struct Paths<const D: usize> {
    /// By navigator, then by slot. Snapshots share those that have not changed.
    paths: Vec<Vec<Option<Arc<AgentPath<D>>>>>,
    /// That of the latest path that was found.
    serial: u32,
    /// How many requests were ever queued.
    arrivals: u64,
    /// How many paths have each key.
    holders: BTreeMap<FieldKey, u32>,
    pub queue: Queue,
    /// The slots of those whose paths have changed since the last tick looked.
    pub changed: Vec<u32>,
}

impl<const D: usize> Paths<D> {
    #[inline]
    pub fn get(&self, (navigator, slot): Holder) -> Option<&AgentPath<D>> {
        self.paths.get(navigator)?.get(slot as usize)?.as_deref()
    }

    pub fn get_mut(&mut self, (navigator, slot): Holder) -> Option<&mut AgentPath<D>> {
        let path = self.paths.get_mut(navigator)?.get_mut(slot as usize)?.as_mut()?;
        self.changed.push(slot);
        Some(Arc::make_mut(path))
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    /// How many agents have a path with this key, or wait for one.
    pub fn holders(&self, key: FieldKey) -> u32 {
        self.holders.get(&key).copied().unwrap_or(0)
    }

    /// Queues a request for a goal that is `distance` away. One that replaces another keeps its age.
    pub fn enqueue(
        &mut self,
        request: Request<D>,
        key: FieldKey,
        priority: Priority,
        distance: f32,
    ) {
        let holder = request.holder();
        let old = self.take(holder);
        let earlier = old
            .as_ref()
            .and_then(|old| old.pending)
            .filter(|(_, ticket)| ticket.priority <= priority);
        let arrival = earlier.map_or(self.arrivals, |(_, ticket)| ticket.arrival);
        self.arrivals = self.arrivals.wrapping_add(1);
        let mut path = old.unwrap_or_else(|| Arc::new(AgentPath::new(key, request.destination)));
        let own = Arc::make_mut(&mut path);
        (own.key, own.pending) =
            (key, Some((request, Ticket { priority, arrival, distance: distance.to_bits() })));
        self.put(holder, path);
    }

    /// In place of the path that it has, and of its request.
    pub fn put(&mut self, holder @ (navigator, slot): Holder, path: Arc<AgentPath<D>>) {
        self.take(holder);
        self.enter(holder, &path);
        self.paths.resize_with(self.paths.len().max(navigator + 1), Vec::new);
        let paths = &mut self.paths[navigator];
        paths.resize_with(paths.len().max(slot as usize + 1), || None);
        paths[slot as usize] = Some(path);
        self.changed.push(slot);
    }

    /// Takes a path's request out of the queue.
    pub fn dequeue(&mut self, holder: Holder) -> Option<Request<D>> {
        let (request, ticket) = self.get_mut(holder)?.pending.take()?;
        self.queue.remove(ticket, holder);
        Some(request)
    }

    fn enter(&mut self, holder: Holder, path: &AgentPath<D>) {
        *self.holders.entry(path.key).or_insert(0) += 1;
        path.pending.into_iter().for_each(|(_, ticket)| self.queue.insert(ticket, holder));
    }

    /// Removes a path, with its request.
    pub fn take(&mut self, holder @ (navigator, slot): Holder) -> Option<Arc<AgentPath<D>>> {
        let path = self.paths.get_mut(navigator)?.get_mut(slot as usize)?.take()?;
        self.changed.push(slot);
        match self.holders.get_mut(&path.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.holders.remove(&path.key)),
        }
        path.pending.into_iter().for_each(|(_, ticket)| self.queue.remove(ticket, holder));
        Some(path)
    }

    /// Removes those of all an agent's behaviors.
    pub fn forget(&mut self, slot: u32) {
        (0..self.paths.len()).for_each(|navigator| drop(self.take((navigator, slot))));
    }

    /// Adds `by` to every position, and drops the requests that wait.
    pub fn shift(&mut self, by: Point<D>) {
        (self.holders, self.queue) = Default::default();
        for path in self.paths.iter_mut().flatten().flatten().map(Arc::make_mut) {
            Arc::make_mut(&mut path.waypoints).iter_mut().for_each(|own| own.at = own.at + by);
            path.destination.point = path.destination.point + by;
            (path.key, path.pending) = (FieldKey::new(path.key.owner, &path.destination), None);
            *self.holders.entry(path.key).or_insert(0) += 1;
        }
    }

    /// Marks the paths that the level's `changes` bear on.
    pub fn mark(&mut self, changes: &[Change], meshes: &NavMeshes) {
        for (slot, path) in self.paths.iter_mut().flat_map(|paths| (0..).zip(paths)) {
            let Some(path) = path.as_mut().filter(|path| !path.is_blocked) else { continue };
            let Some((radius, least_cost)) =
                meshes.medium(path.key.owner).map(Medium::radius_and_cost)
            else {
                Arc::make_mut(path).is_blocked = true;
                self.changed.push(slot);
                continue;
            };
            let (mut is_blocked, mut may_improve) = (false, path.may_improve);
            for change in changes {
                let region = change.region.map(|region| region.grown(radius * 1.1));
                is_blocked |=
                    change.closes && region.is_none_or(|region| crosses(&path.waypoints, &region));
                may_improve |= change.opens
                    && (path.ending != Ending::OnGoal
                        || region
                            .is_none_or(|region| could_gain(&path.waypoints, &region, least_cost)));
            }
            if is_blocked || may_improve != path.may_improve {
                let path = Arc::make_mut(path);
                (path.is_blocked, path.may_improve) = (is_blocked, may_improve);
                self.changed.push(slot);
            }
        }
    }
}

impl<const D: usize> Saved for Paths<D> {
    fn write(&self, out: &mut Writer) {
        let Self { paths, serial, arrivals, holders: _, queue: _, changed: _ } = self;
        out.put(paths).put(serial).put(arrivals);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let paths: Vec<Vec<Option<Arc<AgentPath<D>>>>> = input.list(MAX_BEHAVIORS)?;
        let mut read = Self { serial: input.get()?, arrivals: input.get()?, ..Self::default() };
        for (navigator, own) in paths.iter().enumerate() {
            for (slot, path) in (0..).zip(own) {
                path.iter().for_each(|path| read.enter((navigator, slot), path));
            }
        }
        Ok(Self { paths, ..read })
    }
}
