//! An instanced draw of poses into a texture, and that texture as a file.

use std::error::Error;
use std::fs::File;
use std::io::BufWriter;
use std::ops::Range;

use dunlin_gpu::v30::{Flock2, wgpu};

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 1920, height: 1080, depth_or_array_layers: 1 };
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn pipeline(device: &wgpu::Device, world: [f32; 2], color: [u8; 3]) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("birds.wgsl"));
    let [red, green, blue] = color.map(|part| f64::from(part) / 255.0);
    let [width, height] = world.map(f64::from);
    let constants = &[
        ("world_width", width),
        ("world_height", height),
        ("red", red),
        ("green", green),
        ("blue", blue),
    ];
    let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    // The position and the heading.
    let attributes = &[(0, 0), (1, 16)].map(|(shader_location, offset)| wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Float32x2,
        offset,
        shader_location,
    });
    let poses = wgpu::VertexBufferLayout {
        array_stride: Flock2::POSE_SIZE,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: compilation_options.clone(),
            buffers: &[Some(poses)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options,
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Each batch is some instances and their color. The picture shows a `world` of this size.
pub fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    poses: &wgpu::Buffer,
    world: [f32; 2],
    batches: Vec<(Range<u32>, [u8; 3])>,
) -> wgpu::Texture {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let night = wgpu::Color { r: 0.03, g: 0.04, b: 0.07, a: 1.0 };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &texture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(night), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    pass.set_vertex_buffer(0, poses.slice(..));
    for (instances, color) in batches {
        pass.set_pipeline(&pipeline(device, world, color));
        pass.draw(0..3, instances);
    }
    drop(pass);
    queue.submit([encoder.finish()]);
    texture
}

pub fn save(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    file: &str,
) -> Result<(), Box<dyn Error>> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(SIZE.width * SIZE.height * 4),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE.width * 4), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        SIZE,
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;

    let mut png = png::Encoder::new(BufWriter::new(File::create(file)?), SIZE.width, SIZE.height);
    png.set_color(png::ColorType::Rgba);
    png.set_compression(png::Compression::Fast);
    let mut writer = png.write_header()?;
    writer.write_image_data(&buffer.get_mapped_range(..)?)?;
    Ok(writer.finish()?)
}
