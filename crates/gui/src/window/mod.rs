//! The event loop. It draws only when something has changed, and sleeps otherwise.

mod graphics;

use std::{sync::Arc, time::Instant};

use egui::{ViewportId, ViewportInfo};
use egui_winit::ActionRequested;
use graphics::Graphics;
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::{Key, ModifiersState, NamedKey},
    window::{Icon, Window, WindowAttributes, WindowId},
};

use crate::{
    NAME,
    workbench::{Launch, Workbench},
};

/// The dock cannot lay out a tiny window.
const SMALLEST: [u16; 2] = [640, 400];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "There is no display to open a window on. Start this from a desktop, or with DISPLAY or WAYLAND_DISPLAY set; \
         `dhr run` is the same machine without a window.\nCause: {0}"
    )]
    NoDisplay(String),
    #[error(
        "The window needs a Vulkan, OpenGL, Direct3D 12 or Metal driver. Install the one for your graphics card, or \
         on Debian and Ubuntu the package mesa-vulkan-drivers; `dhr run` is the same machine without a window.\n\
         Cause: {0}"
    )]
    NoGraphics(#[from] pixels::Error),
}

/// Returns when the window has been closed.
pub fn run(launch: Launch) -> Result<(), Error> {
    let no_display = |error: winit::error::EventLoopError| Error::NoDisplay(error.to_string());
    let mut builder = EventLoop::<Instant>::with_user_event();
    // On Wayland winit hears of neither dropped files nor minimising, so X11 comes first where there are both.
    #[cfg(target_os = "linux")]
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    let event_loop = builder.build().map_err(no_display)?;
    let (egui, proxy) = (egui::Context::default(), event_loop.create_proxy());
    egui.set_request_repaint_callback(move |request| {
        if let Some(when) = Instant::now().checked_add(request.delay) {
            _ = proxy.send_event(when);
        }
    });
    // The machine is already starting while the graphics driver does.
    let workbench = Workbench::new(&egui, launch);
    let mut host = Host {
        egui,
        workbench,
        open: None,
        redraw_due: None,
        failure: None,
    };
    event_loop.run_app(&mut host).map_err(no_display)?;
    host.failure.map_or(Ok(()), Err)
}

struct Host {
    egui: egui::Context,
    workbench: Workbench,
    open: Option<Open>,
    redraw_due: Option<Instant>,
    failure: Option<Error>,
}

struct Open {
    window: Arc<Window>,
    graphics: Graphics,
    input: egui_winit::State,
    modifiers: ModifiersState,
    occluded: bool,
}

impl Host {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Open, Error> {
        let window = event_loop
            .create_window(attributes(event_loop, self.workbench.window_size()))
            .map_err(|error| Error::NoDisplay(error.to_string()))?;
        let window = Arc::new(window);
        let graphics = Graphics::new(window.clone())?;
        self.workbench
            .set_picture_texture(graphics.picture_texture());
        let (scale, side) = (
            Some(window.scale_factor() as f32),
            Some(graphics.largest_texture()),
        );
        let input = egui_winit::State::new(
            self.egui.clone(),
            ViewportId::ROOT,
            &window,
            scale,
            window.theme(),
            side,
        );
        window.request_redraw();
        Ok(Open {
            window,
            graphics,
            input,
            modifiers: ModifiersState::empty(),
            occluded: false,
        })
    }

    /// However slow the frames, a key must go where the click or shortcut before it has put the focus, and Enter must
    /// come after the text that it enters.
    fn must_catch_up(&self, next: &Key) -> bool {
        self.open
            .iter()
            .flat_map(|open| &open.input.egui_input().events)
            .any(|event| match event {
                egui::Event::PointerButton { .. } => true,
                egui::Event::Text(_) => *next == NamedKey::Enter,
                egui::Event::Key {
                    key,
                    modifiers,
                    pressed: true,
                    ..
                } => modifiers.command || *key == egui::Key::Escape,
                _ => false,
            })
    }

    fn redraw(&mut self) {
        let Some(Open {
            window,
            graphics,
            input,
            occluded,
            ..
        }) = &mut self.open
        else {
            return;
        };
        let mut output = self.egui.run(input.take_egui_input(window), |egui| {
            self.workbench.ui(egui)
        });
        input.handle_platform_output(window, output.platform_output);

        let commands = output
            .viewport_output
            .remove(&ViewportId::ROOT)
            .into_iter()
            .flat_map(|root| root.commands);
        let mut requests = Vec::new();
        egui_winit::process_viewport_commands(
            &self.egui,
            &mut ViewportInfo::default(),
            commands,
            window,
            &mut requests,
        );
        if requests.contains(&ActionRequested::Paste) {
            let text = input
                .clipboard_text()
                .map(|text| egui::Event::Paste(text.replace("\r\n", "\n")));
            input.egui_input_mut().events.extend(text);
            window.request_redraw();
        }
        input
            .egui_input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .fullscreen = Some(window.fullscreen().is_some());

        let minimised = window.is_minimized() == Some(true);
        self.workbench.set_minimised(minimised);
        let shapes = (!minimised && !*occluded)
            .then(|| self.egui.tessellate(output.shapes, output.pixels_per_point));
        self.workbench.draw_picture(graphics.picture_mut());
        let background = self.egui.style().visuals.window_fill;
        let drawn = graphics.draw(
            background,
            shapes,
            &output.textures_delta,
            output.pixels_per_point,
        );
        self.workbench
            .report_drawing(drawn.map_err(|error| error.to_string()));
    }
}

/// The user event is the moment at which egui wants to be drawn again.
impl ApplicationHandler<Instant> for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.failure = Some(error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, when: Instant) {
        self.redraw_due = Some(self.redraw_due.map_or(when, |due| due.min(when)));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::KeyboardInput { event, .. } = &event
            && event.state.is_pressed()
            && self.must_catch_up(&event.logical_key)
        {
            // One frame acts on the input, and the next moves the focus.
            self.redraw();
            self.redraw();
        }
        let Some(open) = &mut self.open else { return };
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::CloseRequested => {
                // There may be something to ask.
                open.window.set_minimized(false);
                self.workbench.quit();
            }
            // Some systems ask a minimised window for no more frames.
            WindowEvent::Resized(_) | WindowEvent::Focused(_) => {
                self.workbench
                    .set_minimised(open.window.is_minimized() == Some(true));
            }
            WindowEvent::Occluded(occluded) => open.occluded = *occluded,
            WindowEvent::ModifiersChanged(modifiers) => open.modifiers = modifiers.state(),
            // egui would take Tab and the clipboard's keys for itself.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } if !(*is_synthetic && event.state.is_pressed())
                && self.workbench.key(event, open.modifiers) =>
            {
                return;
            }
            _ => {}
        }
        if open.input.on_window_event(&open.window, &event).repaint {
            open.window.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_some() || self.workbench.has_quit() {
            return event_loop.exit();
        }
        if let (Some(_), Some(open)) = (
            self.redraw_due.take_if(|due| *due <= Instant::now()),
            &self.open,
        ) {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(
            self.redraw_due
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The clipboard and the surface must go before the display does.
        if let Some(Open { window, .. }) = self.open.take() {
            let is_plain = !window.is_maximized()
                && window.fullscreen().is_none()
                && window.is_minimized() != Some(true);
            self.workbench.close(is_plain.then(|| {
                window
                    .inner_size()
                    .to_logical::<u16>(window.scale_factor())
                    .into()
            }));
        }
    }
}

fn attributes(event_loop: &ActiveEventLoop, size: [u16; 2]) -> WindowAttributes {
    let mut size = LogicalSize::new(
        f64::from(size[0].max(SMALLEST[0])),
        f64::from(size[1].max(SMALLEST[1])),
    );
    if let Some(monitor) = event_loop.primary_monitor() {
        let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
        size = LogicalSize::new(size.width.min(room.width), size.height.min(room.height));
    }
    let attributes = Window::default_attributes()
        .with_title(NAME)
        .with_inner_size(size)
        .with_min_inner_size(LogicalSize::<u16>::from(SMALLEST))
        .with_window_icon(icon());
    // The desktop finds the window's entry, and so its icon, by this name.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
        attributes,
        "dhr-workbench",
        "dhr-workbench",
    );
    attributes
}

fn icon() -> Option<Icon> {
    let file = std::io::Cursor::new(include_bytes!("../../../../assets/icon/128x128.png"));
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    let mut rgba = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut rgba).ok()?;
    Icon::from_rgba(rgba, frame.width, frame.height).ok()
}
