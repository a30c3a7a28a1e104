//! The one table of what the user can do. Menus, the toolbar, keys, tooltips and the page of shortcuts all read it.

use dhr_debugger::{Activity, Command, Goal, Stop};
use dhr_machine::CYCLES_PER_FRAME;
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui, ViewportCommand, gui_zoom};

use super::{Workbench, dialogs::Dialog, files::Purpose, menus};
use crate::{
    dock::{Layout, Tab},
    panels::Context,
    worker::Speed,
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
    /// Its text in the toolbar, if it is there.
    pub button: Option<&'static str>,
    pub is_enabled: fn(&Workbench) -> bool,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Do(fn(&mut Workbench)),
    Toggle(fn(&mut Workbench) -> &mut bool),
    Submenu(fn(&mut Workbench, &mut Ui)),
    /// A submenu that stays open while things in it are changed.
    Form(fn(&mut Workbench, &mut Ui)),
    /// Entries that go in the menu itself.
    Entries(fn(&mut Workbench, &mut Ui)),
}

const fn control(name: &'static str, help: &'static str, effect: Effect) -> Control {
    Control {
        name,
        help,
        effect,
        shortcut: None,
        button: None,
        is_enabled: |_| true,
    }
}

const fn item(name: &'static str, help: &'static str, act: fn(&mut Workbench)) -> Control {
    control(name, help, Effect::Do(act))
}

const fn toggle(
    name: &'static str,
    help: &'static str,
    flag: fn(&mut Workbench) -> &mut bool,
) -> Control {
    control(name, help, Effect::Toggle(flag))
}

const fn submenu(name: &'static str, entries: fn(&mut Workbench, &mut Ui)) -> Control {
    control(name, "", Effect::Submenu(entries))
}

const fn form(name: &'static str, entries: fn(&mut Workbench, &mut Ui)) -> Control {
    control(name, "", Effect::Form(entries))
}

impl Control {
    const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self {
            shortcut: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    const fn button(self, text: &'static str) -> Self {
        Self {
            button: Some(text),
            ..self
        }
    }

    const fn when(self, is_enabled: fn(&Workbench) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn perform(&self, workbench: &mut Workbench) {
        match self.effect {
            Effect::Do(act) => act(workbench),
            Effect::Toggle(flag) => *flag(workbench) ^= true,
            Effect::Submenu(_) | Effect::Form(_) | Effect::Entries(_) => {}
        }
    }
}

pub fn all() -> impl Iterator<Item = &'static Control> {
    MENUS.iter().flat_map(|menu| menu.groups).copied().flatten()
}

impl Workbench {
    /// Takes the controls whose keys were pressed out of this frame's input, in order.
    pub(super) fn take_shortcuts(&self) -> Vec<&'static Control> {
        let mut pressed = Vec::new();
        let mut events = self
            .egui
            .input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } = *event
            else {
                return true;
            };
            let fits = |keys: KeyboardShortcut| {
                keys.logical_key == key && modifiers.matches_logically(keys.modifiers)
            };
            let fitting = all()
                .filter(|control| control.shortcut.is_some_and(fits) && (control.is_enabled)(self));
            // Some layouts need Shift for a digit, so one that is not asked for is overlooked if nothing asks for it.
            let control =
                fitting.max_by_key(|control| control.shortcut.map(|keys| keys.modifiers.shift));
            pressed.extend(control);
            control.is_none()
        });
        self.egui.input_mut(|input| input.events = events);
        pressed
    }

    fn run(&self, goal: Goal) {
        self.send(Command::Run(goal));
    }

    /// In C a step is a line, unless it is the disassembly that is being read.
    fn step(&self, into: bool) {
        let line = self
            .view
            .symbols
            .source_at(&self.view.machine, self.view.machine.registers().pc);
        let is_c = line.is_some_and(|line| {
            line.file()
                .path
                .extension()
                .is_some_and(|extension| extension == "c" || extension == "h")
        });
        self.run(match (is_c && self.layout.is_in_front(Tab::Source), into) {
            (true, _) => Goal::Line { into },
            (false, true) => Goal::Steps(1),
            (false, false) => Goal::Over,
        });
    }

    /// A machine that the user paused stays so, for stepping through the start. One whose program had ended runs again.
    fn reboot(&self, command: Command) {
        self.send(command);
        if matches!(
            self.view.activity,
            Activity::Stopped(
                Stop::Brk | Stop::Returned | Stop::MissingRom(_) | Stop::MissingProDos
            )
        ) {
            self.run(Goal::FromStart);
        }
    }

    fn has_past(&self) -> bool {
        self.view.machine.cycles() > *self.view.history.start()
    }

    fn has_source(&self) -> bool {
        self.view.main_source.is_some()
    }
}

pub static MENUS: &[Menu] = &[
    Menu {
        name: "File",
        groups: FILE,
    },
    Menu {
        name: "Edit",
        groups: EDIT,
    },
    Menu {
        name: "Run",
        groups: RUN,
    },
    Menu {
        name: "Machine",
        groups: MACHINE,
    },
    Menu {
        name: "View",
        groups: VIEW,
    },
    Menu {
        name: "Demos",
        groups: &[&[control("", "", Effect::Entries(menus::demos))]],
    },
    Menu {
        name: "Help",
        groups: HELP,
    },
];

#[rustfmt::skip]
const FILE: &[&[Control]] = &[
    &[
        item("New source", "Start an empty Merlin source", |w| { w.panels.source.new_file(); w.reveal(Tab::Source); })
            .key(CTRL, Key::N),
        item("Open…", "Open a dump, source, binary, picture, disk or snapshot. Dropping it here does the same",
            |w| w.choose(Purpose::Open)).key(CTRL, Key::O).button("Open"),
        submenu("Open recent", menus::recent).when(|w| !w.settings.recent.is_empty()),
        item("Attach symbols…", "Labels and lines for a program built elsewhere: from ld65, ACME, VICE or Merlin source",
            |w| w.choose(Purpose::Symbols)),
    ],
    &[
        item("Save source", "Save the source that is in front",
            |w| w.panels.source.save(&mut Context { view: &w.view, out: &mut w.actions })).key(CTRL, Key::S),
        item("Save source as…", "Save the source that is in front under a new name",
            |w| w.choose(Purpose::SaveSource)).key(CTRL_SHIFT, Key::S),
        submenu("Export program", menus::exports).when(Workbench::has_source),
    ],
    &[
        item("Save screenshot…", "A 560 x 384 PNG of the screen", |w| w.choose(Purpose::Screenshot))
            .key(CTRL_SHIFT, Key::I),
        item("Save DHR picture…", "The double hi-res page as a 16 KB file", |w| w.choose(Purpose::Picture)),
        item("Record GIF…", "Record the screen as an animated GIF", |w| w.choose(Purpose::Record))
            .key(CTRL_SHIFT, Key::R).when(|w| !w.view.recording),
        item("Finish recording", "End the GIF and save it", |w| w.send(Command::Record(None)))
            .key(CTRL_SHIFT, Key::R).when(|w| w.view.recording),
    ],
    &[
        item("Save snapshot…", "The whole machine in a file, to open later", |w| w.choose(Purpose::Snapshot)),
        item("Quick save", "Keep a snapshot without naming it", Workbench::quick_save).key(PLAIN, Key::F2),
        item("Quick load", "Return to the quick snapshot", Workbench::quick_load).key(SHIFT, Key::F2),
    ],
    &[item("Quit", "Close the window. Disks are saved, and unsaved source is asked about", Workbench::quit)
        .key(CTRL, Key::Q)],
];

#[rustfmt::skip]
const EDIT: &[&[Control]] = &[
    &[
        item("Paste", "A Monitor dump is loaded, source opens in the editor, and other text is typed",
            |w| w.egui.send_viewport_cmd(ViewportCommand::RequestPaste)).key(CTRL, Key::V),
        item("Find in source", "Search the source that is in front", |w| { w.panels.source.find(); w.reveal(Tab::Source); })
            .key(CTRL, Key::F),
    ],
    &[
        item("Copy screen as picture", "Put the picture on the clipboard", Workbench::copy_picture).key(CTRL_SHIFT, Key::P),
        item("Copy screen as text", "Put the text page on the clipboard", Workbench::copy_text).key(CTRL_SHIFT, Key::T),
    ],
];

#[rustfmt::skip]
const RUN: &[&[Control]] = &[
    &[
        item("Assemble and run", "Assemble the source, unsaved edits included, and start it",
            |w| w.panels.source.assemble(&mut Context { view: &w.view, out: &mut w.actions }))
            .key(PLAIN, Key::F7).button("Assemble"),
        item("Restart", "Open the program again and start it from the beginning", |w| w.send(Command::Restart))
            .key(SHIFT, Key::F5).button("Restart"),
    ],
    &[
        item("Run", "Carry on from here", |w| w.run(Goal::Forever))
            .key(PLAIN, Key::F5).button("⏵ Run").when(Workbench::is_stopped),
        item("Pause", "Stop the machine, or a search", |w| w.send(Command::Pause))
            .key(PLAIN, Key::F5).button("⏸ Pause").when(|w| !w.is_stopped()),
        item("Step", "One instruction, or one line of C", |w| w.step(true)).key(PLAIN, Key::F11).button("Step"),
        item("Step over", "One instruction, or a whole subroutine", |w| w.step(false))
            .key(PLAIN, Key::F10).button("Over"),
        item("Step out", "Until this subroutine returns", |w| w.run(Goal::Out)).key(SHIFT, Key::F11).button("Out"),
        item("Run to cursor", "Until the line that is selected in Source or Disassembly",
            |w| if let Some(spot) = w.cursor_spot() { w.run(Goal::Until { spot, arrivals: 1 }) })
            .key(PLAIN, Key::F8).button("To cursor").when(|w| w.cursor_spot().is_some()),
        item("Next frame", "Until the beam has finished a picture", |w| w.run(Goal::NextFrame))
            .key(PLAIN, Key::F6).button("Frame"),
    ],
    &[
        item("Step back", "Undo one instruction", |w| w.send(Command::Back(1)))
            .key(CTRL, Key::F11).button("⏴ Back").when(Workbench::has_past),
        item("Step back over", "Undo one instruction, or a whole subroutine", |w| w.send(Command::BackOver))
            .key(CTRL, Key::F10).button("⏴ Over").when(Workbench::has_past),
        item("Step back out", "Go back to the call of this subroutine", |w| w.send(Command::BackOut))
            .key(CTRL_SHIFT, Key::F11).button("⏴ Out").when(Workbench::has_past),
        item("Previous frame", "Go back a sixtieth of a second",
            |w| w.send(Command::Seek(w.view.machine.cycles().saturating_sub(CYCLES_PER_FRAME).max(*w.view.history.start()))))
            .key(CTRL, Key::F6).when(Workbench::has_past),
        item("Rewind", "Run backwards to the previous breakpoint or watchpoint", |w| w.send(Command::Rewind))
            .key(CTRL, Key::F5).button("⏪ Rewind").when(Workbench::has_past),
    ],
    &[
        item("Stop at DH.PLOT", "Run to the first instruction of the plot routine, ready to step through it",
            Workbench::stop_at_plot).key(PLAIN, Key::F3).when(|w| w.plot_routine().is_some()),
        item("Toggle breakpoint", "At the line that is selected in Source or Disassembly",
            |w| if let Some(spot) = w.cursor_spot() { w.send(Command::ToggleBreak(spot)) })
            .key(PLAIN, Key::F9).when(|w| w.cursor_spot().is_some()),
    ],
    &[
        submenu("Speed", menus::speeds),
        item("Slower", "Down to two instructions a second", |w| w.speed = w.speed.slower()).key(CTRL, Key::PageDown),
        item("Faster", "Up to as fast as this computer can go", |w| w.speed = w.speed.faster()).key(CTRL, Key::PageUp),
        item("Real speed", "1.02 MHz", |w| w.speed = Speed::REAL).key(CTRL, Key::Num1),
    ],
];

#[rustfmt::skip]
const MACHINE: &[&[Control]] = &[
    &[
        item("Reset", "Ctrl-Reset. Hold the left Alt as well for Open Apple", |w| w.reboot(Command::Reset))
            .key(PLAIN, Key::F12).button("Reset"),
        item("Power cycle", "Turn the machine off and on. Disks stay in their drives", |w| w.reboot(Command::PowerCycle))
            .key(SHIFT, Key::F12).button("Power"),
    ],
    &[
        item("Drives", "Insert, eject and make disks", |w| w.reveal(Tab::Drives)),
        toggle("Full speed while a drive spins", "Load at once, not at the drive's pace", |w| &mut w.settings.fast_disk),
        submenu("ROMs", menus::roms),
    ],
    &[
        toggle("Sound", "Play the speaker", |w| &mut w.settings.sound).key(CTRL_SHIFT, Key::M),
        form("Volume", menus::volume),
    ],
    &[
        toggle("Caps Lock", "Most Apple II programs expect capitals", |w| &mut w.settings.caps_lock),
        toggle("Give the Apple every Ctrl key", "Ctrl+O, Ctrl+S, Ctrl+V and the like as well; their menu entries still work",
            |w| &mut w.settings.all_control_keys),
        submenu("Joystick", menus::joystick),
    ],
];

#[rustfmt::skip]
const VIEW: &[&[Control]] = &[
    &[
        toggle("Overlay", "Cycles, speed and the lap, over the screen", |w| &mut w.settings.picture.overlay)
            .key(PLAIN, Key::F4),
        toggle("Beam's view", "While paused, what the beam has drawn so far and where it is", |w| &mut w.panels.screen.beam)
            .key(SHIFT, Key::F4),
        form("Picture", |w, ui| w.settings.picture.ui(ui)),
    ],
    &[
        form("Panels", menus::panels),
        toggle("Screen alone", "Hide the other panels", |w| &mut w.screen_alone).key(CTRL_SHIFT, Key::A),
        item("Reset layout", "Put every panel back where it started",
            |w| (w.layout, w.screen_alone) = (Layout::default(), false)),
    ],
    &[
        submenu("Theme", menus::themes),
        item("Zoom in", "Make everything larger", |w| gui_zoom::zoom_in(&w.egui)).key(CTRL, Key::Equals),
        item("Zoom out", "Make everything smaller", |w| gui_zoom::zoom_out(&w.egui)).key(CTRL, Key::Minus),
        item("Actual size", "Undo the zoom", |w| w.egui.set_zoom_factor(1.0)).key(CTRL, Key::Num0),
        item("Full screen", "Fill the display, or stop doing so", |w| {
            let full = w.egui.input(|input| input.viewport().fullscreen == Some(true));
            w.egui.send_viewport_cmd(ViewportCommand::Fullscreen(!full));
        }).key(CTRL_SHIFT, Key::F),
    ],
];

#[rustfmt::skip]
const HELP: &[&[Control]] = &[&[
    item("Shortcuts", "Every key", |w| w.dialog = Some(Dialog::Shortcuts)).key(PLAIN, Key::F1),
    item("Console commands", "List them in the console",
        |w| { w.send(Command::Line("help".into())); w.reveal(Tab::Console); }),
    item("About", "The version and credits", |w| w.dialog = Some(Dialog::About)),
]];
