//! Things with handles that go stale when the thing is removed.

/// A handle is a slot and its generation. Slots count up from 0, and are given out again.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// What is in a slot, and its generation.
    pub fn at(&self, slot: u32) -> Option<(u32, &T)> {
        let (generation, item) = self.slots.get(slot as usize)?;
        Some((*generation, item.as_ref()?))
    }

    pub fn get(&self, slot: u32, generation: u32) -> Option<&T> {
        self.at(slot).filter(|found| found.0 == generation).map(|found| found.1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        (0..self.slots.len() as u32)
            .filter_map(|slot| self.at(slot).map(|(generation, item)| (slot, generation, item)))
    }

    pub fn insert(&mut self, item: T) -> (u32, u32) {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        self.replace(slot, item);
        (slot, self.slots[slot as usize].0)
    }

    /// The slot must have been given out.
    pub fn replace(&mut self, slot: u32, item: T) -> Option<T> {
        self.slots[slot as usize].1.replace(item)
    }

    pub fn remove(&mut self, slot: u32, generation: u32) -> Option<T> {
        self.get(slot, generation)?;
        self.free.push(slot);
        std::mem::replace(&mut self.slots[slot as usize], (generation.wrapping_add(1), None)).1
    }
}
