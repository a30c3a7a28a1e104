//! Drawing. pixels owns the surface and the Apple's picture, which egui shows as one of its textures.

use std::sync::Arc;

use dhr_ntsc::{HEIGHT, WIDTH};
use egui::{ClippedPrimitive, Color32, TextureId, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::{dpi::PhysicalSize, window::Window};

use crate::crt;

/// With sRGB formats the picture would be converted twice, and darkened.
const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct Graphics {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    renderer: Renderer,
    picture: TextureId,
    size: PhysicalSize<u32>,
}

impl Graphics {
    pub fn new(window: Arc<Window>) -> Result<Self, pixels::Error> {
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());

        let pixels = PixelsBuilder::new(2 * WIDTH as u32, 2 * HEIGHT as u32, surface)
            .texture_format(PICTURE_FORMAT)
            .surface_texture_format(SURFACE_FORMAT)
            .build()?;
        // By default a driver's error is a panic.
        pixels.device().on_uncaptured_error(Arc::new(|error| {
            eprintln!("The graphics driver reports: {error}");
        }));
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        let mut renderer = Renderer::new(pixels.device(), SURFACE_FORMAT, options);
        let view = pixels
            .texture()
            .create_view(&wgpu::TextureViewDescriptor::default());
        let picture =
            renderer.register_native_texture(pixels.device(), &view, wgpu::FilterMode::Linear);
        let shader = crt::Shader::new(pixels.device(), &view, SURFACE_FORMAT);
        renderer.callback_resources.insert(shader);
        Ok(Self {
            window,
            pixels,
            renderer,
            picture,
            size,
        })
    }

    pub fn picture_texture(&self) -> TextureId {
        self.picture
    }

    pub fn picture_mut(&mut self) -> &mut [u8] {
        self.pixels.frame_mut()
    }

    pub fn largest_texture(&self) -> usize {
        self.pixels.device().limits().max_texture_dimension_2d as usize
    }

    /// Without `shapes` nothing is drawn, but the textures are kept up to date.
    pub fn draw(
        &mut self,
        background: Color32,
        shapes: Option<Vec<ClippedPrimitive>>,
        textures: &TexturesDelta,
        pixels_per_point: f32,
    ) -> Result<(), pixels::Error> {
        for (id, delta) in &textures.set {
            self.renderer
                .update_texture(self.pixels.device(), self.pixels.queue(), *id, delta);
        }
        let result = shapes.map_or(Ok(()), |shapes| {
            self.render(background, &shapes, pixels_per_point)
        });
        for id in &textures.free {
            self.renderer.free_texture(id);
        }
        result
    }

    fn render(
        &mut self,
        background: Color32,
        shapes: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) -> Result<(), pixels::Error> {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        if size != self.size {
            self.pixels.resize_surface(size.width, size.height)?;
            self.size = size;
        }
        let [r, g, b, a] = background.to_normalized_gamma_f32().map(f64::from);
        let screen = ScreenDescriptor {
            size_in_pixels: size.into(),
            pixels_per_point,
        };
        self.pixels.render_with(|encoder, target, context| {
            self.renderer
                .update_buffers(&context.device, &context.queue, encoder, shapes, &screen);
            let attachment = wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            };
            let pass = wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            };
            self.renderer.render(
                &mut encoder.begin_render_pass(&pass).forget_lifetime(),
                shapes,
                &screen,
            );
            Ok(())
        })
    }
}
