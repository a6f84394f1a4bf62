//! What a world steps with. No result depends on any of it.

use std::sync::{Mutex, MutexGuard};

use super::scratch::{Scratch, SerialScratch};
use crate::base::jobs::{Threads, Workers, lock};
use crate::base::math::Simd;
use crate::base::stopwatch::{Clock, Stopwatch};

pub(crate) struct Runtime<const D: usize> {
    pub threads: Threads,
    pub simd: Simd,
    /// With the times of the last step.
    pub stopwatch: Stopwatch,
    /// For each worker.
    scratch: Vec<Mutex<Scratch<D>>>,
    pub(super) serial: SerialScratch<D>,
}

/// The workers of one tick, each with its scratch space.
pub(super) struct Pool<'a, const D: usize> {
    pub workers: Workers<'a>,
    pub simd: Simd,
    pub clock: Option<Clock>,
    scratch: &'a [Mutex<Scratch<D>>],
}

impl<const D: usize> Runtime<D> {
    pub fn new() -> Self {
        Self {
            threads: Threads::DEFAULT,
            simd: Simd::best(),
            stopwatch: Stopwatch::default(),
            scratch: Vec::new(),
            serial: SerialScratch::default(),
        }
    }

    pub(super) fn start_stopwatch(&self) -> Stopwatch {
        Stopwatch::started(self.stopwatch.clock)
    }

    /// Runs `stages` with as many workers as so many `agents` are worth.
    pub(super) fn with_pool(&mut self, agents: usize, stages: impl FnOnce(&Pool<D>) + Send) {
        let (simd, clock, scratch) = (self.simd, self.stopwatch.clock, &mut self.scratch);
        self.threads.with_workers(agents, |workers| {
            scratch.resize_with(scratch.len().max(workers.count), Mutex::default);
            stages(&Pool { workers, simd, clock, scratch });
        });
    }
}

impl<const D: usize> Pool<'_, D> {
    /// Does `work` for each of `tasks`, in parallel.
    pub fn each<T: Send>(
        &self,
        tasks: impl Iterator<Item = T>,
        work: impl Fn(&mut Scratch<D>, T) + Sync,
    ) {
        self.workers.each(tasks, |worker, task| work(&mut lock(&self.scratch[worker]), task));
    }

    /// That of each worker, to collect what it has left there.
    pub fn scratches(&self) -> impl Iterator<Item = MutexGuard<'_, Scratch<D>>> {
        self.scratch.iter().map(lock)
    }

    pub fn take_stopwatches(&self) -> impl Iterator<Item = Stopwatch> {
        self.scratches().map(|mut scratch| std::mem::take(&mut scratch.stopwatch))
    }
}
