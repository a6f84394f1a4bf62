//! The flock of the engine's own benchmark on the fastest adapter, beside the engine on all cores.
//!
//! Usage: `benchmark [TICKS [BOIDS]...]`. The default is 22 ticks of 100,000, 1 million and 10 million.

use std::error::Error;
use std::time::Instant;

use dunlin::{Alignment, Bounds, Cohesion, Kind, KindId, Separation, Spawn, World};
use dunlin_gpu::v30::{self as gpu, Flock, request_device, wgpu};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DT: f32 = 1.0 / 60.0;
const RANGE: f32 = 5.0;
const NEIGHBORS: f32 = 20.0;
/// The median of so many runs is given. The two sides take turns.
const RUNS: usize = 5;

fn world_of<const D: usize>(count: usize) -> Result<(World<D>, KindId)> {
    let view = std::f32::consts::PI * RANGE.powi(D as i32) * if D == 2 { 1.0 } else { 4.0 / 3.0 };
    let side = (count as f32 * view / NEIGHBORS).powf(1.0 / D as f32);
    let mut world = World::new(Bounds::wrap([side; D]))?;
    world.set_threads(
        std::thread::available_parallelism()?.get().min(dunlin::limits::MAX_THREADS),
    )?;
    let kind = Kind::new().with_max_speed(4.0).with_max_force(8.0).with_view_range(RANGE);
    let kind = kind.with_behavior(Separation::new().with_radius(2.0));
    let kind =
        world.add_kind(kind.with_behavior(Alignment::new()).with_behavior(Cohesion::new()))?;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..count {
        let position = [(); D].map(|()| random.f32() * side);
        world.spawn(
            Spawn::at(kind, position).with_velocity([(); D].map(|()| random.f32() * 4.0 - 2.0)),
        )?;
    }
    Ok((world, kind))
}

/// Milliseconds a step. The first step is left out: it sorts from scratch, and a driver may compile then.
fn time(ticks: u32, mut steps: impl FnMut(u32) -> Result<()>) -> Result<f64> {
    steps(1)?;
    let start = Instant::now();
    steps(ticks)?;
    Ok(start.elapsed().as_secs_f64() * 1e3 / f64::from(ticks))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn compare<const D: usize>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    ticks: u32,
    count: usize,
) -> Result<String> {
    let (mut world, kind) = world_of::<D>(count)?;
    let (start, mut on_gpu, mut on_cpu) = (world.snapshot(), Vec::new(), Vec::new());
    // One tick only shows that it runs.
    for _ in 0..if ticks > 1 { RUNS } else { 1 } {
        world.restore(&start);
        let mut flock = match Flock::new(device, queue, &mut world, [kind], count) {
            Err(error @ gpu::Error::DeviceLimit { .. }) => return Ok(format!("refused: {error}")),
            flock => flock?,
        };
        // From the first call until the device has finished, so the host's part counts too.
        on_gpu.push(time(ticks, |steps| {
            (0..steps).try_for_each(|_| flock.step(&world, DT))?;
            Ok(device.poll(wgpu::PollType::wait_indefinitely()).map(drop)?)
        })?);
        world.restore(&start);
        on_cpu.push(time(ticks, |steps| Ok((0..steps).try_for_each(|_| world.step(DT))?))?);
    }
    let (gpu, cpu, threads) = (median(on_gpu), median(on_cpu), world.threads());
    Ok(format!(
        "{gpu:9.3} ms a step; the engine {cpu:9.3} ms on {threads} threads; {:.2} times as fast",
        cpu / gpu
    ))
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let ticks = arguments
        .next()
        .map_or(Ok(22), |text| text.parse::<std::num::NonZeroU32>().map(u32::from))?;
    let mut counts =
        arguments.map(|text| text.parse()).collect::<std::result::Result<Vec<usize>, _>>()?;
    if counts.is_empty() {
        counts = vec![100_000, 1_000_000, 10_000_000];
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (device, queue) = pollster::block_on(request_device(&instance))?;
    let wgpu::AdapterInfo { name, device_type, backend, .. } = device.adapter_info();
    println!("{name} ({device_type:?}, {backend})");
    if cfg!(debug_assertions) {
        println!("Without --release the engine is many times slower, and the ratios mean nothing.");
    }
    for count in counts {
        println!("2D {count:>10}: {}", compare::<2>(&device, &queue, ticks, count)?);
        println!("3D {count:>10}: {}", compare::<3>(&device, &queue, ticks, count)?);
    }
    Ok(())
}
