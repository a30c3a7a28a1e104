//! The look of a picture tube. A shader draws the scan lines and phosphor stripes, and a blurred copy of the picture
//! is added over them as glow.

mod glow;

use egui::{PaintCallbackInfo, Painter, Rect};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait, wgpu};
pub use glow::Glow;

/// The shader and the picture that it reads. egui's renderer keeps it among its callback resources.
pub struct Shader {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl Shader {
    pub fn new(
        device: &wgpu::Device,
        picture: &wgpu::TextureView,
        target: wgpu::TextureFormat,
    ) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("tube.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("picture tube"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(target.into())],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview: None,
            cache: None,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(picture),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&sampler),
                },
            ],
        });
        Self { pipeline, bindings }
    }
}

/// Draws the picture in `rect` through the shader.
pub fn paint(painter: &Painter, rect: Rect) {
    painter.add(Callback::new_paint_callback(rect, Paint));
}

struct Paint;

impl CallbackTrait for Paint {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(shader) = resources.get::<Shader>() {
            pass.set_pipeline(&shader.pipeline);
            pass.set_bind_group(0, &shader.bindings, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
