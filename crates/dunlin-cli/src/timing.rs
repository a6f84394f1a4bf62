//! The median time of a tick, in bounded memory however long the run.

use std::time::Duration;

const MAX_SAMPLES: usize = 1 << 16;

/// The times of every `stride`-th tick. The stride doubles whenever the samples fill up.
pub struct TickTimes {
    samples: Vec<Duration>,
    stride: u64,
    ticks: u64,
}

impl TickTimes {
    pub fn new() -> Self {
        Self { samples: Vec::new(), stride: 1, ticks: 0 }
    }

    pub fn record(&mut self, time: Duration) {
        if self.ticks.is_multiple_of(self.stride) {
            self.samples.push(time);
        }
        self.ticks += 1;
        if self.samples.len() == MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.stride *= 2;
        }
    }

    pub fn median(mut self) -> Option<Duration> {
        self.samples.sort_unstable();
        self.samples.get(self.samples.len() / 2).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_its_median_in_few_samples() {
        let mut times = TickTimes::new();
        (0..1_000_000).for_each(|tick| times.record(Duration::from_nanos(tick)));
        assert!(times.samples.len() < MAX_SAMPLES);
        assert!(times.median().unwrap().as_nanos().abs_diff(500_000) <= 16);
    }
}
