//! Draws a million boids to a PNG, straight from the buffer that they are computed in.
//!
//! Usage: `million [FILE [TICKS [BOIDS]]]`

mod picture;

use std::error::Error;

use dunlin::Spawn;
use dunlin_gpu::v30::{Flock, request_device, wgpu};
use dunlin_scene::{AnyScene, Loader};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().unwrap_or("million.png".into());
    let ticks: u32 = arguments.next().map_or(Ok(60), |text| text.parse())?;
    let count: usize = arguments.next().map_or(Ok(1_000_000), |text| text.parse())?;

    let AnyScene::TwoD(mut scene) = Loader::new().load("sky.toml", include_str!("sky.toml"))?
    else {
        return Err("the sky is in 2D".into());
    };
    let kind = |name| scene.kind_named(name).ok_or("the sky lacks a kind");
    let (starling, dunlin) = (kind("starling")?, kind("dunlin")?);

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (device, queue) = pollster::block_on(request_device(&instance))?;
    let mut flock = Flock::new(&device, &queue, scene.world_mut(), [starling, dunlin], count)?;
    flock.spawn(Spawn::anywhere(starling).with_speed(12.0), count - count / 4)?;
    flock.spawn(Spawn::anywhere(dunlin).with_speed(12.0), count / 4)?;
    for _ in 0..ticks {
        scene.step()?;
        flock.step(scene.world(), scene.dt())?;
        // A game's frames hold it to the device's pace. Here nothing else does.
        device.poll(wgpu::PollType::wait_indefinitely())?;
    }

    let mut batches = Vec::new();
    for kind in [starling, dunlin] {
        batches.push((flock.instances(kind)?, scene.kind_color(kind).unwrap_or([255; 3])));
    }
    let size = scene.size().ok_or("the sky has no size")?;
    picture::save(
        &device,
        &queue,
        &picture::draw(&device, &queue, flock.poses(), size, batches),
        &file,
    )?;
    println!("drew {} boids to {file}", flock.len());
    Ok(())
}
