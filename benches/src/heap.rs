//! Counts what the program allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

pub static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;
static IS_COUNTED: AtomicBool = AtomicBool::new(true);

struct Switch;

#[global_allocator]
static SWITCH: Switch = Switch;

fn allocator() -> &'static dyn GlobalAlloc {
    if IS_COUNTED.load(Relaxed) { HEAP } else { &System }
}

// SAFETY: Each call is passed on as it came, and both ways end in `System`, so either may free what the other gave.
unsafe impl GlobalAlloc for Switch {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator().alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator().alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { allocator().realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { allocator().dealloc(block, layout) }
    }
}

/// For timing several threads, which would otherwise wait for each other at the counters.
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    IS_COUNTED.store(false, Relaxed);
    let result = work();
    IS_COUNTED.store(true, Relaxed);
    result
}

pub fn held_bytes() -> f64 {
    let stats = HEAP.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}
