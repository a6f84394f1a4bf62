//! A scene's noises, and the ticks in which they sound.

/// It keeps no state, so a world that was saved or copied hears the same.
pub(crate) struct Noise {
    /// In 2D and on tiles its z is 0. A tile's numbers are exact.
    pub position: [f32; 3],
    pub range: f32,
    /// In ticks, which need not be whole: rounding `every` would drift.
    pub first: f64,
    pub every: Option<f64>,
}

impl Noise {
    /// Whether `tick` is the nearest to one of its times.
    #[expect(clippy::disallowed_methods, reason = "one side is not zero")]
    pub fn sounds_at(&self, tick: u64) -> bool {
        let times_before = |moment: f64| match self.every {
            _ if moment <= self.first => 0.0,
            Some(every) => ((moment - self.first) / every.max(1.0)).ceil(),
            None => 1.0,
        };
        times_before(tick as f64 + 0.5) > times_before(tick as f64 - 0.5)
    }
}
