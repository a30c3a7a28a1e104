//! One panel in front of a real runner, with its commands carried out between frames.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use dhr_gui::{
    context::{Action, Context, Panel, Shared},
    settings::Settings,
};
use dhr_session::{Command, Options, Runner, Session, View};
use egui::{Color32, Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2};
use egui_kittest::{Harness, kittest::Queryable};
use tempfile::TempDir;

pub struct State<P> {
    pub panel: P,
    shared: Shared,
}

pub struct Rig<P> {
    pub harness: Harness<'static, State<P>>,
    pub runner: Runner,
    /// What the panel has asked of the window, and what the runner refused.
    pub actions: Vec<Action>,
    pub clipboard: String,
    folder: TempDir,
}

/// A piece of text on the screen.
pub struct Painted {
    pub text: String,
    pub rect: Rect,
    pub colour: Color32,
}

impl<P: Panel + Default> Rig<P> {
    pub fn new(size: impl Into<Vec2>) -> Self {
        let mut runner = Runner::new(
            Session::new(dhr_machine::Config::default()),
            Options::default(),
        );
        let state = State {
            panel: P::default(),
            shared: Shared::new(
                egui::Context::default(),
                runner.session.view(),
                Settings::default(),
            ),
        };
        let frame = |ui: &mut egui::Ui, State { panel, shared }: &mut State<P>| {
            shared.egui = ui.ctx().clone();
            panel.update(&mut shared.context());
            panel.ui(ui, &mut shared.context());
        };
        let harness = Harness::builder()
            .with_size(size)
            .with_step_dt(0.1)
            .build_ui_state(frame, state);
        dhr_gui::theme::install(&harness.ctx);
        Self {
            harness,
            runner,
            actions: Vec::new(),
            clipboard: String::new(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes files and opens the first, which is left stopped at its first instruction.
    pub fn open(mut self, files: &[(&str, &str)]) -> Self {
        for (name, text) in files {
            fs::write(self.path(name), text).unwrap();
        }
        self.execute(Command::Open(vec![self.path(files[0].0)]));
        self
    }

    pub fn console(&mut self, line: &str) {
        self.runner.finish(Command::Line(line.into())).unwrap();
        self.settle();
    }

    pub fn execute(&mut self, command: Command) {
        self.harness
            .state_mut()
            .shared
            .out
            .push(Action::Debugger(command));
        self.settle();
    }

    /// Calls the panel as the window's menus do.
    pub fn call<T>(&mut self, method: impl FnOnce(&mut P, &mut Context) -> T) -> T {
        let State { panel, shared } = self.harness.state_mut();
        let result = method(panel, &mut shared.context());
        self.settle();
        result
    }

    /// Answers the file dialog that the panel has just asked for.
    pub fn choose(&mut self, path: PathBuf) {
        let Some(Action::Choose(_, then)) = self.actions.pop() else {
            panic!("the panel has not asked for a file");
        };
        self.call(|_, context| then(vec![path], context));
    }

    pub fn view(&self) -> &View {
        &self.harness.state().shared.view
    }

    pub fn settle(&mut self) {
        for _ in 0..4 {
            for action in std::mem::take(&mut self.harness.state_mut().shared.out) {
                match action {
                    Action::Debugger(command) => match self.runner.finish(command) {
                        Ok(answer) => self.harness.state_mut().panel.receive(&answer.reply),
                        Err(error) => self.actions.push(Action::Complain(error.to_string())),
                    },
                    Action::Panel(_, call) => {
                        let State { panel, shared } = self.harness.state_mut();
                        call(panel, &mut shared.context());
                    }
                    other => self.actions.push(other),
                }
            }
            self.harness.state_mut().shared.view = self.runner.session.view();
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    /// Lets time pass, for tooltips to appear and for clicks not to be double.
    fn wait(&mut self) {
        self.harness.run_steps(8);
    }

    /// For what another thread does.
    #[track_caller]
    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting");
            self.settle();
        }
    }

    pub fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.event(Event::Text(text.into()));
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// The middle of the widget that a screen reader calls this.
    #[track_caller]
    pub fn widget(&self, name: &str) -> Pos2 {
        self.harness.get_by_label(name).rect().center()
    }

    pub fn has_widget(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.widget(name), PointerButton::Primary);
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.hover(pos);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.hover(pos);
            self.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }

    pub fn hover(&mut self, pos: Pos2) {
        self.harness.event(Event::PointerMoved(pos));
        self.wait();
    }

    /// Types over what a field holds, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) {
        self.click(field);
        self.press(Modifiers::COMMAND, Key::A);
        self.type_text(text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn painted(&self) -> Vec<Painted> {
        let texts =
            self.harness
                .output()
                .shapes
                .iter()
                .filter_map(|clipped| match &clipped.shape {
                    Shape::Text(shape) => Some((shape, clipped.clip_rect)),
                    _ => None,
                });
        let painted = texts.filter_map(|(shape, clip)| {
            let rect = shape.galley.rect.translate(shape.pos.to_vec2());
            let colour = shape.galley.job.sections.first()?.format.color;
            clip.intersects(rect).then(|| Painted {
                text: shape.galley.text().into(),
                rect,
                colour,
            })
        });
        painted.collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.painted()
            .iter()
            .any(|painted| painted.text.contains(text))
    }

    /// The first piece of text that has this in it.
    #[track_caller]
    pub fn find(&self, text: &str) -> Painted {
        let all: Vec<_> = self
            .painted()
            .into_iter()
            .map(|painted| painted.text)
            .collect();
        let found = self
            .painted()
            .into_iter()
            .find(|painted| painted.text.contains(text));
        found.unwrap_or_else(|| panic!("{text:?} is not among {all:#?}"))
    }

    /// Where these characters are, in a fixed-width text.
    #[track_caller]
    pub fn position_of(&self, text: &str) -> Pos2 {
        let found = self.find(text);
        let column = found.text.find(text).unwrap() as f32 + text.len() as f32 / 2.0;
        found
            .rect
            .lerp_inside([column / found.text.len() as f32, 0.5])
    }

    /// All the words that are level with a piece of text, from left to right.
    #[track_caller]
    pub fn row(&self, text: &str) -> String {
        let y = self.find(text).rect.center().y;
        let mut level: Vec<_> = self
            .painted()
            .into_iter()
            .filter(|painted| (painted.rect.center().y - y).abs() < 4.0)
            .collect();
        level.sort_by(|a, b| a.rect.left().total_cmp(&b.rect.left()));
        level
            .iter()
            .flat_map(|painted| painted.text.split_whitespace())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The lines that the panel has asked to have shown.
    pub fn lines_shown(&self) -> Vec<String> {
        let lines = self.actions.iter().filter_map(|action| match action {
            Action::ShowSource(line) => Some(line.to_string()),
            Action::ShowPlace(program, place) => {
                let name = program.files[place.file].path.file_name()?;
                Some(format!("{}:{}", name.display(), place.line))
            }
            _ => None,
        });
        lines.collect()
    }

    pub fn complained_of(&self, text: &str) -> bool {
        self.actions
            .iter()
            .any(|action| matches!(action, Action::Complain(message) if message.contains(text)))
    }
}

/// Fills three bytes at `$2000` with `$2A` through a subroutine, and stops at a `BRK`.
pub const FILL: [(&str, &str); 1] = [(
    "FILL.S",
    "POINTER   EQU  $06
          ORG  $6000
START     LDA  #$20
          STA  POINTER+1
          LDY  #2
AGAIN     JSR  STORE
          DEY
          BPL  AGAIN
          STA  $C055
          BRK
STORE     LDA  #$2A
          STA  (POINTER),Y
          RTS
TABLE     DFB  $A9,$01
",
)];
