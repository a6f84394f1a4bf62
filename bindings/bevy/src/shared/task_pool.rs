//! Stepping on Bevy's threads.

use dunlin::JobSystem;

use super::bevy::bevy_tasks::{ComputeTaskPool, TaskPool};

/// It looks the pool up late, so that a simulation made before `TaskPoolPlugin` does not set it up.
pub struct ComputePool;

impl JobSystem for ComputePool {
    fn threads(&self) -> usize {
        ComputeTaskPool::try_get().map_or(1, |pool| pool.thread_num())
    }

    fn run(&self, workers: usize, work: &(dyn Fn(usize) + Sync)) {
        ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
            for worker in 0..workers {
                scope.spawn(async move { work(worker) });
            }
        });
    }
}
