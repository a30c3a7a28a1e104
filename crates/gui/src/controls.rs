//! The table of what the user can do. The menus, toolbar, keys, command palette and list of shortcuts all read it.

use dhr_debugger::{Goal, Motion};
use dhr_session::{Command, Speed, View};
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui, ViewportCommand, gui_zoom};
use egui_phosphor::regular as icon;

use crate::{
    context::{Action, Context, Tab, is_stopped},
    dialogs, files, gallery, menus, palette,
    panels::{art, build::BuildPanel, screen, source::SourcePanel},
    picker::Entry,
    running::{
        has_past, plot_routine, power_cycle, previous_frame, reset, run, step, step_back,
        stop_at_plot,
    },
    settings::Layout,
};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

pub struct Menu {
    pub name: &'static str,
    /// A line is drawn between groups.
    pub groups: &'static [&'static [Control]],
}

pub struct Control {
    pub name: &'static str,
    pub help: &'static str,
    pub effect: Effect,
    pub shortcut: Option<KeyboardShortcut>,
    pub icon: &'static str,
    pub is_enabled: fn(&View) -> bool,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Do(fn(&mut Context)),
    Toggle(for<'a> fn(&'a mut Context) -> &'a mut bool),
    Submenu(fn(&mut Ui, &mut Context)),
    /// A submenu that stays open while things in it are changed.
    Form(fn(&mut Ui, &mut Context)),
}

const fn control(name: &'static str, help: &'static str, effect: Effect) -> Control {
    Control {
        name,
        help,
        effect,
        shortcut: None,
        icon: "",
        is_enabled: |_| true,
    }
}

const fn item(name: &'static str, help: &'static str, act: fn(&mut Context)) -> Control {
    control(name, help, Effect::Do(act))
}

const fn toggle(
    name: &'static str,
    help: &'static str,
    flag: for<'a> fn(&'a mut Context) -> &'a mut bool,
) -> Control {
    control(name, help, Effect::Toggle(flag))
}

const fn submenu(name: &'static str, entries: fn(&mut Ui, &mut Context)) -> Control {
    control(name, "", Effect::Submenu(entries))
}

const fn form(name: &'static str, entries: fn(&mut Ui, &mut Context)) -> Control {
    control(name, "", Effect::Form(entries))
}

impl Control {
    const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self {
            shortcut: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    const fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    const fn when(self, is_enabled: fn(&View) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn perform(&self, context: &mut Context) {
        match self.effect {
            Effect::Do(act) => act(context),
            Effect::Toggle(flag) => *flag(context) ^= true,
            Effect::Submenu(_) | Effect::Form(_) => {}
        }
        context.egui.request_repaint();
    }

    /// The shortcut as this system writes it, or an empty string.
    pub fn keys(&self, egui: &egui::Context) -> String {
        self.shortcut
            .map(|shortcut| egui.format_shortcut(&shortcut))
            .unwrap_or_default()
    }
}

pub fn all() -> impl Iterator<Item = &'static Control> {
    MENUS.iter().flat_map(|menu| menu.groups).copied().flatten()
}

pub fn named(name: &str) -> &'static Control {
    all()
        .find(|control| control.name == name)
        .expect("the control is in the table")
}

/// Removes the key presses that are shortcuts from this frame's input, and returns their controls in order.
pub fn take_shortcuts(egui: &egui::Context, view: &View) -> Vec<&'static Control> {
    let mut pressed = Vec::new();
    egui.input_mut(|input| {
        input.events.retain(|event| {
            let control = shortcut_for(event, view);
            pressed.extend(control);
            control.is_none()
        });
    });
    pressed
}

fn shortcut_for(event: &Event, view: &View) -> Option<&'static Control> {
    let Event::Key {
        key,
        modifiers,
        pressed: true,
        ..
    } = *event
    else {
        return None;
    };
    let matches = |keys: KeyboardShortcut| {
        keys.logical_key == key && modifiers.matches_logically(keys.modifiers)
    };
    // Some keyboards need Shift for a digit, so a shortcut without Shift matches too. One with Shift is preferred.
    all()
        .filter(|control| control.shortcut.is_some_and(matches) && (control.is_enabled)(view))
        .max_by_key(|control| control.shortcut.map(|keys| keys.modifiers.shift))
}

fn use_layout(context: &mut Context, layout: Layout) {
    context.out.push(Action::UseLayout(layout));
}

fn edit(context: &mut Context, call: fn(&mut SourcePanel)) {
    context.with_panel(move |source, _| call(source));
    context.reveal(Tab::SOURCE);
}

fn toggle_full_screen(context: &mut Context) {
    let is_full = context
        .egui
        .input(|input| input.viewport().fullscreen == Some(true));
    context
        .egui
        .send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
}

fn show_shortcuts(context: &mut Context) {
    let tables = MENUS.iter().map(|menu| {
        let controls = menu.groups.iter().copied().flatten();
        let rows = controls.filter(|control| control.shortcut.is_some());
        dialogs::KeyTable {
            title: menu.name,
            rows: rows
                .map(|control| (control.keys(context.egui), control.name))
                .collect(),
        }
    });
    let tables: Vec<_> = tables.collect();
    context.dialog(move |ui, _| dialogs::shortcuts(ui, &tables));
}

fn show_palette(context: &mut Context) {
    let commands =
        all().filter(|control| matches!(control.effect, Effect::Do(_) | Effect::Toggle(_)));
    let enabled = commands.filter(|control| (control.is_enabled)(context.view));
    let entries = enabled.map(|control| Entry {
        keywords: control.help,
        ..Entry::new(control.name, control.keys(context.egui), |context| {
            control.perform(context);
        })
    });
    palette::open(entries.collect(), context);
}

#[rustfmt::skip]
pub static MENUS: &[Menu] = &[
    Menu { name: "File", groups: FILE },
    Menu { name: "Edit", groups: EDIT },
    Menu { name: "Run", groups: RUN },
    Menu { name: "Machine", groups: MACHINE },
    Menu { name: "View", groups: VIEW },
    Menu { name: "Help", groups: HELP },
];

#[rustfmt::skip]
const FILE: &[&[Control]] = &[
    &[
        item("New source", "Start an empty Merlin source", |c| edit(c, SourcePanel::new_file))
            .key(CTRL, Key::N).icon(icon::FILE_PLUS),
        item("New art…", "Draw a sprite, tiles, a font or a picture", art::new_art).icon(icon::PAINT_BRUSH),
        item("New BASIC program", "Start an empty Applesoft listing", |c| edit(c, SourcePanel::new_basic_file)),
        submenu("New project", crate::projects::menu).icon(icon::FOLDER_PLUS),
        item("Open…", "Open a dump, source, binary, image, disk or snapshot. Dropping it here does the same",
            files::open).key(CTRL, Key::O).icon(icon::FOLDER_OPEN),
        submenu("Open recent", menus::recent),
        item("Demos…", "Choose one of the built-in programs", gallery::open)
            .key(CTRL_SHIFT, Key::D).icon(icon::SQUARES_FOUR),
        item("Attach symbols…", "Labels and lines for a program built elsewhere: from ld65, ACME, VICE or Merlin source",
            files::attach_symbols),
    ],
    &[
        item("Save", "Save the file that is in front", |c| c.out.push(Action::Save))
            .key(CTRL, Key::S).icon(icon::FLOPPY_DISK),
        item("Save source as…", "Save the source that is in front under a new name",
            |c| c.with_panel(SourcePanel::ask_where_to_save)).key(CTRL_SHIFT, Key::S),
        submenu("Export program", menus::exports).when(|view| view.symbols.programs().next().is_some()),
        item("Export disassembly…", "The dump or binary that was loaded, as Merlin source with your names in it",
            |c| files::export_disassembly(None, c)).when(|view| view.has_dump),
        item("Export coverage…", "How often each line has run since profiling began, as lcov", files::export_coverage)
            .when(|view| view.profile.is_some()),
        item("Save trace…", "The last 100,000 instructions, with the registers before each", files::save_trace)
            .when(has_past),
    ],
    &[
        item("Save screenshot…", "A 560 x 384 PNG of the screen", files::save_screenshot)
            .key(CTRL_SHIFT, Key::I).icon(icon::CAMERA),
        item("Save DHR picture…", "The double hi-res page as a 16 KB file", files::save_picture),
        item("Record GIF…", "Record the screen as an animated GIF", files::record)
            .key(CTRL_SHIFT, Key::R).icon(icon::RECORD).when(|view| !view.recording),
        item("Finish recording", "End the GIF and save it", |c| c.send(Command::Record(None)))
            .key(CTRL_SHIFT, Key::R).icon(icon::STOP_CIRCLE).when(|view| view.recording),
    ],
    &[
        item("Save snapshot…", "The whole machine in a file, to open later", files::save_snapshot),
        item("Quick save", "Keep a snapshot without naming it", |c| c.out.push(Action::QuickSave)).key(PLAIN, Key::F2),
        item("Quick load", "Return to the quick snapshot", |c| c.out.push(Action::QuickLoad)).key(SHIFT, Key::F2),
    ],
    &[item("Quit", "Close the window. Disks are saved, and unsaved work is asked about", |c| c.out.push(Action::Quit))
        .key(CTRL, Key::Q)],
];

#[rustfmt::skip]
const EDIT: &[&[Control]] = &[
    &[
        item("Paste", "A Monitor dump or BASIC listing is loaded, source opens in the editor, an image is converted, and other text is typed",
            |c| c.egui.send_viewport_cmd(ViewportCommand::RequestPaste)).key(CTRL, Key::V).icon(icon::CLIPBOARD_TEXT),
        item("Find in source", "Search the source that is in front", |c| edit(c, SourcePanel::find))
            .key(CTRL, Key::F).icon(icon::MAGNIFYING_GLASS),
        item("Go to line…", "In the source that is in front", SourcePanel::go_to_line).key(CTRL_SHIFT, Key::L),
        item("Outline…", "Go to a label in the source that is in front", |c| c.with_panel(SourcePanel::outline))
            .key(CTRL_SHIFT, Key::O).icon(icon::LIST_BULLETS),
        item("Find references…", "The lines that define or use the label at the caret",
            |c| c.with_panel(SourcePanel::references)).key(CTRL_SHIFT, Key::U),
        item("Comment or uncomment", "The selected lines of source", |c| edit(c, SourcePanel::toggle_comment))
            .key(CTRL, Key::Slash),
    ],
    &[
        item("Copy screen as picture", "Put the picture on the clipboard", files::copy_picture).key(CTRL_SHIFT, Key::B),
        item("Copy screen as text", "Put the text page on the clipboard", files::copy_text).key(CTRL_SHIFT, Key::T),
    ],
];

#[rustfmt::skip]
const RUN: &[&[Control]] = &[
    &[
        item("Assemble and run", "Assemble the source, unsaved edits included, and start it",
            |c| c.with_panel(SourcePanel::assemble)).key(PLAIN, Key::F7).icon(icon::HAMMER),
        item("Run the build command", "Save, and run the command in the Build panel",
            |c| c.with_panel(BuildPanel::save_and_build)).key(SHIFT, Key::F7),
        item("Restart", "Open the program again and start it from the beginning", |c| c.send(Command::Restart))
            .key(SHIFT, Key::F5).icon(icon::ARROW_COUNTER_CLOCKWISE),
    ],
    &[
        item("Run", "Carry on from here", |c| run(c, Goal::Forever))
            .key(PLAIN, Key::F5).icon(icon::PLAY).when(is_stopped),
        item("Pause", "Stop the machine, or a search", |c| c.send(Command::Pause))
            .key(PLAIN, Key::F5).icon(icon::PAUSE).when(|view| !is_stopped(view)),
        item("Step", "One instruction, line of C or BASIC statement", |c| step(c, true))
            .key(PLAIN, Key::F11).icon(icon::ARROW_RIGHT),
        item("Step over", "One instruction, or a whole subroutine", |c| step(c, false))
            .key(PLAIN, Key::F10).icon(icon::ARROW_ARC_RIGHT),
        item("Step out", "Until this subroutine returns", |c| run(c, Goal::Out))
            .key(SHIFT, Key::F11).icon(icon::ARROW_ELBOW_UP_RIGHT),
        item("Run to cursor", "Until the line that is selected in Source or Disassembly",
            |c| c.out.push(Action::RunToCursor)).key(PLAIN, Key::F8).icon(icon::ARROW_LINE_RIGHT),
        item("Next frame", "Until the beam has finished a picture", |c| run(c, Goal::NextFrame))
            .key(PLAIN, Key::F6).icon(icon::FILM_STRIP),
    ],
    &[
        item("Step back", "Undo one instruction", |c| step_back(c, true))
            .key(CTRL, Key::F11).icon(icon::ARROW_LEFT).when(has_past),
        item("Step back over", "Undo one instruction, or a whole subroutine", |c| step_back(c, false))
            .key(CTRL, Key::F10).icon(icon::ARROW_ARC_LEFT).when(has_past),
        item("Step back out", "Go back to the call of this subroutine", |c| c.send(Command::Move(Motion::BackOut)))
            .key(CTRL_SHIFT, Key::F11).icon(icon::ARROW_ELBOW_UP_LEFT).when(has_past),
        item("Previous frame", "Go back by one picture", previous_frame).key(CTRL, Key::F6).when(has_past),
        item("Rewind", "Run backwards to the previous breakpoint or watchpoint", |c| c.send(Command::Move(Motion::Rewind)))
            .key(CTRL, Key::F5).icon(icon::REWIND).when(has_past),
    ],
    &[
        item("Stop at DH.PLOT", "Run to the first instruction of the plot routine, ready to step through it",
            stop_at_plot).key(PLAIN, Key::F3).icon(icon::CROSSHAIR).when(|view| plot_routine(view).is_some()),
        item("Toggle breakpoint", "At the line that is selected in Source or Disassembly",
            |c| c.out.push(Action::ToggleBreakpoint)).key(PLAIN, Key::F9),
    ],
    &[
        submenu("Speed", menus::speeds).icon(icon::GAUGE),
        item("Slower", "Down to two instructions a second", |c| c.settings.speed = c.settings.speed.slower())
            .key(CTRL, Key::PageDown),
        item("Faster", "Up to as fast as this computer can go", |c| c.settings.speed = c.settings.speed.faster())
            .key(CTRL, Key::PageUp),
        item("Real speed", "1.02 MHz", |c| c.settings.speed = Speed::REAL).key(CTRL_SHIFT, Key::N),
    ],
];

#[rustfmt::skip]
const MACHINE: &[&[Control]] = &[
    &[
        item("Reset", "Ctrl-Reset. Hold the left Alt as well for Open Apple", reset)
            .key(PLAIN, Key::F12).icon(icon::LIGHTNING),
        item("Power cycle", "Turn the machine off and on. Disks stay in their drives", power_cycle)
            .key(SHIFT, Key::F12).icon(icon::POWER),
    ],
    &[
        submenu("Drives", menus::drives).icon(icon::HARD_DRIVES),
        toggle("Full speed while a drive spins", "Load at once, not at the drive's pace", |c| &mut c.settings.fast_disk),
        submenu("ROMs", menus::roms).icon(icon::CPU),
        item("Cards and frame rate…", "Mockingboard, mouse, clock, RGB card and 50 Hz", crate::machine_dialog::open)
            .icon(icon::CIRCUITRY),
        submenu("ProDOS", menus::prodos).icon(icon::HARD_DRIVES),
    ],
    &[
        toggle("Sound", "Play the machine's sound", |c| &mut c.settings.sound).key(CTRL_SHIFT, Key::M)
            .icon(icon::SPEAKER_HIGH),
        form("Volume", menus::volume).icon(icon::SPEAKER_HIGH),
    ],
    &[
        toggle("Caps Lock", "Most Apple II programs expect capitals", |c| &mut c.settings.caps_lock),
        toggle("Backspace is Delete", "Send $7F, as the IIe's Delete key does, in place of the left arrow",
            |c| &mut c.settings.backspace_is_delete),
        toggle("Give the Apple every Ctrl key", "Ctrl+O, Ctrl+S, Ctrl+V and the like as well; their menu entries still work",
            |c| &mut c.settings.all_control_keys),
        submenu("Joystick", menus::joystick).icon(icon::JOYSTICK),
    ],
];

#[rustfmt::skip]
const VIEW: &[&[Control]] = &[
    &[
        item("Play layout", "The screen alone", |c| use_layout(c, Layout::Play))
            .key(CTRL, Key::Num1).icon(icon::GAME_CONTROLLER),
        item("Code layout", "The screen beside the editor", |c| use_layout(c, Layout::Code))
            .key(CTRL, Key::Num2).icon(icon::CODE),
        item("Debug layout", "With the registers, switches and memory", |c| use_layout(c, Layout::Debug))
            .key(CTRL, Key::Num3).icon(icon::BUG),
        item("Art layout", "Pictures, sprites and tiles", |c| use_layout(c, Layout::Art))
            .key(CTRL, Key::Num4).icon(icon::PAINT_BRUSH),
        item("Timing layout", "Where the last frames went, against the beam", |c| use_layout(c, Layout::Timing))
            .key(CTRL, Key::Num5).icon(icon::CHART_BAR_HORIZONTAL),
        form("Panels", menus::panels),
        item("Reset layout", "Put this layout's panels back where they started", |c| c.out.push(Action::ResetLayout)),
    ],
    &[
        form("Picture", screen::picture_settings).icon(icon::MONITOR),
        toggle("CRT look", "Scan lines, phosphor stripes and glow, as on a picture tube", |c| &mut c.settings.picture.crt)
            .key(CTRL, Key::F4).icon(icon::TELEVISION_SIMPLE),
        toggle("Overlay", "Cycles, speed and the lap, below the picture", |c| &mut c.settings.picture.overlay)
            .key(PLAIN, Key::F4),
        toggle("Beam's view", "While paused, what the beam has drawn so far and where it is", |c| &mut c.video.beam)
            .key(SHIFT, Key::F4),
    ],
    &[
        submenu("Theme", menus::themes).icon(icon::CIRCLE_HALF),
        item("Zoom in", "Make everything larger", |c| gui_zoom::zoom_in(c.egui)).key(CTRL, Key::Equals),
        item("Zoom out", "Make everything smaller", |c| gui_zoom::zoom_out(c.egui)).key(CTRL, Key::Minus),
        item("Actual size", "Undo the zoom", |c| c.egui.set_zoom_factor(1.0)).key(CTRL, Key::Num0),
        item("Full screen", "Fill the display, or stop doing so", toggle_full_screen)
            .key(CTRL_SHIFT, Key::F).icon(icon::CORNERS_OUT),
    ],
];

#[rustfmt::skip]
const HELP: &[&[Control]] = &[&[
    item("Manual", "The tutorial and the reference, beside the screen", |c| c.reveal(Tab::MANUAL))
        .key(SHIFT, Key::F1).icon(icon::BOOK_OPEN),
    item("Command palette…", "Find any command, panel, demo, label or topic by typing", show_palette)
        .key(CTRL_SHIFT, Key::P).icon(icon::COMMAND),
    item("Shortcuts", "Every key", show_shortcuts).key(PLAIN, Key::F1).icon(icon::KEYBOARD),
    item("Console commands", "List them in the console",
        |c| { c.send(Command::Line("help".into())); c.reveal(Tab::CONSOLE); }).icon(icon::TERMINAL),
    item("About", "The version and credits", |c| c.dialog(|ui, _| dialogs::about(ui))).icon(icon::INFO),
]];
