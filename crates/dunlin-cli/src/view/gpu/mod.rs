//! Draws batches with OpenGL: all the agents in one instanced call, and likewise all the lines.

mod pipeline;

use std::sync::{Arc, Mutex};

use bytemuck::cast_slice;
use eframe::egui::{PaintCallback, PaintCallbackInfo};
use eframe::egui_glow::CallbackFn;
use eframe::glow::{self, Context};

use super::camera::Camera;
use super::draw::{Batch, Depth, Look, PASSES, Pass};
use crate::picture::glyph::GLYPHS;
use pipeline::{Buffer, Layout, Shader};

/// In the order in which a batch is drawn. They match the items of [`Batch`].
static LAYOUTS: [Layout; 3] = [
    Layout { source: include_str!("shaders/faces.glsl"), floats: &[3], is_instanced: false },
    Layout { source: include_str!("shaders/lines.glsl"), floats: &[3, 3, 1], is_instanced: true },
    Layout {
        source: include_str!("shaders/sprites.glsl"),
        floats: &[3, 3, 3, 2],
        is_instanced: true,
    },
];

/// How strongly agents show through what hides them.
const HIDDEN_OPACITY: f32 = 0.35;

pub struct Gpu {
    shaders: Vec<Shader>,
    /// For each pass: a buffer for each layout, and the batch that they hold.
    slots: Vec<(Vec<Buffer>, Arc<Batch>)>,
}

impl Gpu {
    pub fn new(gl: &Context) -> Result<Self, String> {
        let shaders =
            LAYOUTS.iter().map(|layout| Shader::new(gl, layout)).collect::<Result<_, _>>()?;
        let buffers =
            || LAYOUTS.iter().map(|layout| Buffer::new(gl, layout)).collect::<Result<_, _>>();
        let slots = (0..PASSES).map(|_| buffers().map(|buffers| (buffers, Arc::default())));
        Ok(Self { shaders, slots: slots.collect::<Result<_, _>>()? })
    }

    fn paint(
        &mut self,
        gl: &Context,
        passes: &[Pass],
        camera: &Camera,
        look: &Look,
        info: &PaintCallbackInfo,
    ) {
        let (viewport, point) = (info.viewport_in_pixels(), info.pixels_per_point);
        let uniforms: [(&str, &[f32]); 8] = [
            ("matrix", &camera.matrix().to_cols_array()),
            ("center", &camera.center.to_array()),
            ("eye", &camera.eye().to_array()),
            ("pixels", &[viewport.width_px as f32, viewport.height_px as f32]),
            ("scale", &[camera.scale() * point]),
            ("point", &[point]),
            ("least_radius", &[look.least_radius]),
            ("corners", GLYPHS.as_flattened().as_flattened()),
        ];
        self.shaders.iter().for_each(|shader| shader.bind(gl, &uniforms));
        pipeline::clear(gl, look.background);
        for (Pass { batch, depth, window }, (buffers, held)) in passes.iter().zip(&mut self.slots) {
            // The level stays in its buffers until it changes.
            if !Arc::ptr_eq(batch, held) {
                let items = [
                    cast_slice(&batch.corners),
                    cast_slice(&batch.lines),
                    cast_slice(&batch.sprites),
                ];
                buffers.iter_mut().zip(items).for_each(|(buffer, bytes)| buffer.fill(gl, bytes));
                *held = batch.clone();
            }
            let rounds: &[_] = match depth {
                _ if !camera.is_3d => &[(glow::ALWAYS, false, 1.0)],
                Depth::Solid => &[(glow::LEQUAL, true, 1.0)],
                Depth::Sheer => &[(glow::LEQUAL, false, 1.0)],
                Depth::Glowing => {
                    &[(glow::GREATER, false, HIDDEN_OPACITY), (glow::LEQUAL, true, 1.0)]
                }
            };
            for &(test, writes, opacity) in rounds {
                pipeline::set_depth(gl, test, writes);
                for (shader, buffer) in
                    self.shaders.iter().zip(&*buffers).filter(|pair| !pair.1.is_empty())
                {
                    shader.bind(
                        gl,
                        &[("opacity", &[opacity]), ("least", &window.min), ("most", &window.max)],
                    );
                    buffer.draw(gl);
                }
            }
        }
    }
}

/// What egui runs when it comes to the canvas.
pub fn callback(
    gpu: Arc<Mutex<Gpu>>,
    passes: [Pass; PASSES],
    camera: Camera,
    look: Look,
) -> PaintCallback {
    let paint = CallbackFn::new(move |info, painter| {
        if let Ok(mut gpu) = gpu.lock() {
            gpu.paint(painter.gl(), &passes, &camera, &look, &info);
        }
    });
    PaintCallback { rect: camera.canvas, callback: Arc::new(paint) }
}
