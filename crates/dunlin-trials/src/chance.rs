//! Random choices. The pinned checksums depend on each, so they come from no library.

/// A seeded sequence of choices.
#[derive(Clone, Copy, Debug)]
pub struct Chance(pub u64);

impl Chance {
    /// From 0 up to, but not including, `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((self.0 >> 32) * u64::from(count)) >> 32) as u32
    }

    /// True once in about `count` times.
    pub fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 20) as f32 / (1 << 20) as f32
    }

    pub(crate) fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        let nth = self.below(items.len() as u32) as usize;
        (nth < items.len()).then(|| items.swap_remove(nth))
    }
}
