//! Draws the frames of a recording.

use super::framing;
use super::rasterizer::Framebuffer;
use super::recording::{RecordedFrame, Recording};
use super::renderer::Renderer;
use crate::draw::{FLASH_SECONDS, Frame};

/// In points. Shorter steps of a trail are joined, since each alone would round to nothing.
const MIN_TRAIL_STEP: f32 = 1.5;

/// A renderer whose camera holds these frames, for pictures whose longer side is `side` pixels.
pub fn renderer(recording: &Recording, frames: &[RecordedFrame], side: u32) -> Renderer {
    Renderer::new(recording.level.clone(), framing::bounds(recording, frames), side)
}

/// The last of the frames, with trails through the others.
pub fn render(
    renderer: &mut Renderer,
    recording: &Recording,
    frames: &[RecordedFrame],
) -> Framebuffer {
    let now = frames.last().expect("a run has a frame");
    let (geometry, camera) = (&renderer.geometry, renderer.camera);
    let mut frame = Frame::new(geometry, camera, &recording.styles, recording.agents.len());
    frame.teams = recording.teams.clone();
    frame.shut_links = &now.fixtures.shut_links;
    recording.explainer.guides.iter().chain(&now.marks).for_each(|mark| frame.mark(mark));
    for (index, (agent, pose)) in recording.agents.iter().zip(&now.poses).enumerate() {
        draw_trail(&mut frame, recording, frames, index, MIN_TRAIL_STEP / camera.scale);
        frame.agent(&pose.unpack(agent));
    }
    for past in frames {
        let age = past.seconds_left - now.seconds_left;
        // A pack catches its prey again at every turn, so those flashes must not stay.
        if age < FLASH_SECONDS || recording.level.tiles.is_none() {
            past.hits.iter().for_each(|&hit| frame.flash(hit, age));
        }
    }
    let mut list = geometry.moving(&now.fixtures, -now.seconds_left);
    list.layers.extend(frame.finish().layers);
    renderer.render(&list)
}

fn draw_trail(
    frame: &mut Frame,
    recording: &Recording,
    frames: &[RecordedFrame],
    agent: usize,
    min_step: f32,
) {
    let member = recording.agents[agent];
    let (mut from, steps) = (frames[0].poses[agent].position, frames.len() - 1);
    for (nth, past) in frames.iter().enumerate().skip(1) {
        let pose = &past.poses[agent];
        if pose.has_jumped || recording.wraps_between(from, pose.position) {
            from = pose.position;
        } else if nth == steps || from.distance(pose.position) >= min_step {
            let age = 1.0 - (nth as f32 - 0.5) / steps as f32;
            frame.trail(member.kind, member.team, [from, pose.position], age);
            from = pose.position;
        }
    }
}
