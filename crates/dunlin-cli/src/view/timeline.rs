//! The moments that a session can go back to. Older ones are kept ever more sparsely.

/// The most moments, and the most agents in all of them, at some 400 bytes each.
const MOST_MOMENTS: usize = 1000;
const MOST_AGENTS: usize = 2_000_000;
const FEWEST_MOMENTS: usize = 4;

pub struct Timeline<T> {
    /// With their ticks, in order. There is always a first.
    moments: Vec<(u64, T)>,
}

impl<T> Timeline<T> {
    pub fn new(tick: u64, first: T) -> Self {
        Self { moments: vec![(tick, first)] }
    }

    /// What came at or after `tick` is no longer the future. The first moment is never replaced.
    pub fn record(&mut self, tick: u64, moment: T, agents: usize) {
        self.moments.truncate(self.moments.partition_point(|old| old.0 < tick).max(1));
        self.moments.push((tick, moment));
        let room = (MOST_AGENTS / agents.max(1)).clamp(FEWEST_MOMENTS, MOST_MOMENTS);
        while self.moments.len() > room {
            // The one whose loss leaves the least gap, for its age.
            let gap = |nth: usize| {
                let [before, after] = [nth - 1, nth + 1].map(|nth| self.moments[nth].0);
                (after - before) as f64 / (tick - after + 1) as f64
            };
            let inner = 1..self.moments.len() - 1;
            let Some(nth) = inner.min_by(|&one, &other| gap(one).total_cmp(&gap(other))) else {
                return;
            };
            self.moments.remove(nth);
        }
    }

    pub fn first(&self) -> &T {
        &self.moments[0].1
    }

    pub fn last_tick(&self) -> u64 {
        self.moments.last().map_or(0, |moment| moment.0)
    }

    /// The last moment that is not after `tick`.
    pub fn at(&self, tick: u64) -> &T {
        &self.moments[self.moments.partition_point(|moment| moment.0 <= tick).max(1) - 1].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_start_every_recent_tick_and_no_long_gap() {
        let mut timeline = Timeline::new(0, 0);
        (1..=20_000).for_each(|tick| timeline.record(tick, tick, 4_000));
        assert_eq!((timeline.moments.len(), *timeline.first()), (500, 0));
        assert!((0..=20_000).all(|tick| (tick - timeline.at(tick)) * 20 <= 20_000 - tick));

        timeline.record(700, 1, 4_000);
        assert_eq!((timeline.last_tick(), *timeline.at(5_000)), (700, 1));
    }
}
