//! The event loop. It draws only when something has changed, and sleeps otherwise.

mod graphics;
#[cfg(target_os = "macos")]
mod macos;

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

use crate::{NAME, context::Action, keyboard::Stroke, launch::Launch, workbench::Workbench};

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
    let mut builder = EventLoop::<Wake>::with_user_event();
    // On Wayland winit hears of neither dropped files nor minimising, so X11 comes first where there are both.
    #[cfg(target_os = "linux")]
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    // The default menu's Quit ends the program without asking about unsaved work. Cmd+Q is our own shortcut.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build().map_err(no_display)?;
    let (egui, proxy) = (egui::Context::default(), event_loop.create_proxy());
    egui.set_request_repaint_callback(move |request| {
        if let Some(when) = Instant::now().checked_add(request.delay) {
            _ = proxy.send_event(Wake::RedrawAt(when));
        }
    });
    let proxy = event_loop.create_proxy();
    if let Err(error) = ctrlc::set_handler(move || _ = proxy.send_event(Wake::Signal)) {
        eprintln!("Disks will not be saved if this program is stopped by a signal: {error}");
    }
    #[cfg(target_os = "macos")]
    {
        let proxy = event_loop.create_proxy();
        macos::on_open_files(move |paths| _ = proxy.send_event(Wake::OpenFiles(paths)));
    }
    // The machine is already starting while the graphics driver does.
    let workbench = Workbench::new(&egui, launch);
    let mut app = App {
        egui,
        workbench,
        open: None,
        redraw_due: None,
        failed_frames: 0,
        failure: None,
    };
    event_loop.run_app(&mut app).map_err(no_display)?;
    app.failure.map_or(Ok(()), Err)
}

/// Why another thread wakes the event loop.
enum Wake {
    RedrawAt(Instant),
    /// TERM, HUP or INT.
    Signal,
    #[cfg(target_os = "macos")]
    OpenFiles(Vec<std::path::PathBuf>),
}

struct App {
    egui: egui::Context,
    workbench: Workbench,
    open: Option<OpenWindow>,
    redraw_due: Option<Instant>,
    /// How many frames in a row could not be drawn.
    failed_frames: u32,
    failure: Option<Error>,
}

struct OpenWindow {
    window: Arc<Window>,
    graphics: Graphics,
    input: egui_winit::State,
    modifiers: ModifiersState,
    occluded: bool,
}

impl App {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<OpenWindow, Error> {
        let window = event_loop
            .create_window(attributes(
                event_loop,
                self.workbench.settings().window_size,
            ))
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
        Ok(OpenWindow {
            window,
            graphics,
            input,
            modifiers: ModifiersState::empty(),
            occluded: false,
        })
    }

    /// Whether earlier input must be drawn before the next key is routed. A click or shortcut may move the focus, and
    /// Enter must follow the text that it enters.
    fn must_draw_first(&self, next: &Key) -> bool {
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
        let Some(OpenWindow {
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
            self.workbench.ui(egui);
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
            if text.is_none() {
                self.workbench.paste_image();
            }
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
        match drawn {
            Ok(()) => self.failed_frames = 0,
            Err(error) => self.report_failed_frame(&error),
        }
    }

    /// A lost surface usually comes back by the next frame, so only a run of failures is reported.
    fn report_failed_frame(&mut self, error: &pixels::Error) {
        self.egui.request_repaint_after_secs(0.1);
        self.failed_frames += 1;
        if self.failed_frames == 10 {
            let message =
                format!("The window could not be drawn for a while, but no work was lost. {error}");
            eprintln!("{message}");
            self.workbench.perform(Action::Complain(message));
        }
    }
}

impl ApplicationHandler<Wake> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.failure = Some(error),
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::RedrawAt(when) => {
                self.redraw_due = Some(self.redraw_due.map_or(when, |due| due.min(when)));
            }
            Wake::Signal => event_loop.exit(),
            #[cfg(target_os = "macos")]
            Wake::OpenFiles(paths) => {
                self.workbench
                    .perform(Action::Debugger(dhr_session::Command::Open(paths)));
                self.egui.request_repaint();
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::KeyboardInput { event, .. } = &event
            && event.state.is_pressed()
            && self.must_draw_first(&event.logical_key)
        {
            // One frame acts on the input, and the next moves the focus.
            self.redraw();
            self.redraw();
        }
        let Some(open) = &mut self.open else { return };
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::CloseRequested => {
                // The user must be able to see any question about unsaved work.
                open.window.set_minimized(false);
                self.workbench.perform(Action::Quit);
                open.window.request_redraw();
            }
            // Some systems ask a minimised window for no more frames.
            WindowEvent::Resized(_) | WindowEvent::Focused(_) => {
                if event == WindowEvent::Focused(false) {
                    self.workbench.release_keys();
                }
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
                && self.workbench.key(&Stroke::new(event, open.modifiers)) =>
            {
                return;
            }
            // egui pastes only text.
            WindowEvent::KeyboardInput { event, .. }
                if is_paste(event, open.modifiers) && open.input.clipboard_text().is_none() =>
            {
                self.workbench.paste_image();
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
        if let Some(open) = &self.open
            && self.redraw_due.is_some_and(|due| due <= Instant::now())
        {
            self.redraw_due = None;
            open.window.request_redraw();
        }
        event_loop.set_control_flow(
            self.redraw_due
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The clipboard and the surface must go before the display does.
        if let Some(OpenWindow { window, .. }) = self.open.take() {
            let is_plain = !window.is_maximized()
                && window.fullscreen().is_none()
                && window.is_minimized() != Some(true);
            if is_plain {
                let size = window.inner_size().to_logical::<u16>(window.scale_factor());
                self.workbench.settings().window_size = size.into();
            }
        }
        // On macOS the event loop may never return.
        self.workbench.shut_down();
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
    let file = include_bytes!("../../../../assets/icon/128x128.png");
    let image = image::load_from_memory(file).ok()?.into_rgba8();
    Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok()
}

fn is_paste(event: &winit::event::KeyEvent, modifiers: ModifiersState) -> bool {
    let is_v = event
        .logical_key
        .to_text()
        .is_some_and(|key| key.eq_ignore_ascii_case("v"));
    event.state.is_pressed() && is_v && (modifiers.control_key() || modifiers.super_key())
}
