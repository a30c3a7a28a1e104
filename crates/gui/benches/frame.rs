//! Our own share of a window frame, with every panel in sight: on a source of 10,000 lines, and on a game.

use std::{
    collections::HashMap,
    fmt::Write,
    time::{Duration, Instant},
};

use criterion::{Criterion, criterion_group, criterion_main};
use dhr_debugger::Goal;
use dhr_gui::{
    context::{Action, Panel, Shared},
    manual,
    panels::{
        PANELS, Panels,
        art::ArtPanel,
        console::{ConsolePanel, Kind},
        convert::{ConvertPanel, Source},
        manual::ManualPanel,
        screen,
        source::SourcePanel,
    },
    settings::Settings,
};
use dhr_program::SourceFile;
use dhr_session::{Command, Options, Reply, RequestId, Runner, Session};
use egui::{
    CentralPanel, Event, Key, Modifiers, Pos2, RawInput, Rect, UiBuilder, Vec2, pos2, vec2,
};

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/game");

/// Four panels across fill a display that is 1920 wide.
const PANEL: Vec2 = vec2(480.0, 360.0);

struct Window {
    runner: Runner,
    /// The answers to what the panels asked for in the last frame.
    replies: Vec<Reply>,
    shared: Shared,
    panels: Panels,
    texture: Vec<u8>,
}

impl Window {
    /// With a full console, the manual's longest page, a sprite in Art and a picture in Convert.
    fn new(program: Command, lines: impl IntoIterator<Item = String>) -> Self {
        let session = Session::new(dhr_machine::Config::default());
        let mut runner = Runner::new(session, Options::default());
        for command in std::iter::once(program).chain(lines.into_iter().map(Command::Line)) {
            runner.finish(command).unwrap();
        }
        let mut shared = Shared::new(
            egui::Context::default(),
            runner.session.view(),
            Settings::default(),
        );
        shared.visible = PANELS.iter().map(|entry| entry.tab).collect();
        dhr_gui::theme::install(&shared.egui);

        let (mut panels, context) = (Panels::default(), &mut shared.context());
        let dump = "6000: 00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F\n".repeat(10_000);
        panels.get::<ConsolePanel>().print(Kind::Reply, &dump);
        let page = manual::follow_link(0, "console.md").unwrap();
        panels.get::<ManualPanel>().go_to(page);
        let (sprite, picture) = (
            format!("{ART}/dynamole-monsters.png"),
            format!("{ART}/dynamole-title.png"),
        );
        panels.get::<ArtPanel>().open_file(sprite.into(), context);
        panels
            .get::<ConvertPanel>()
            .open(Source::File(picture.into()), context);
        Self {
            runner,
            replies: Vec::new(),
            shared,
            panels,
            texture: vec![0; 1120 * 384 * 4],
        }
    }

    /// Gives the time from input to triangles. What the machine's thread would do is not counted.
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        for action in std::mem::take(&mut self.shared.out) {
            match action {
                Action::Debugger(query @ Command::Show(_)) => self.ask(query),
                Action::Complain(text) => panic!("{text}"),
                _ => {}
            }
        }
        let view = self.runner.session.view();
        let start = Instant::now();
        self.shared.view = view;
        self.draw(events);
        start.elapsed()
    }

    fn ask(&mut self, query: Command) {
        self.runner.submit(RequestId(1), query, Instant::now());
        for event in self.runner.take_events() {
            if let dhr_session::Event::Answered { result, .. } = event {
                self.replies.push(result.unwrap().reply);
            }
        }
    }

    fn draw(&mut self, events: Vec<Event>) {
        let Self { shared, panels, .. } = self;
        for reply in self.replies.drain(..) {
            panels
                .iter_mut()
                .for_each(|(_, panel)| panel.receive(&reply));
        }
        let egui = shared.egui.clone();
        let size = PANEL * vec2(4.0, PANELS.len().div_ceil(4) as f32);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            events,
            ..Default::default()
        };
        shared.video.update(&shared.view, &shared.settings);
        let output = egui.run(input, |egui| {
            CentralPanel::default().show(egui, |ui| {
                for (index, (tab, panel)) in panels.iter_mut().enumerate() {
                    let corner = PANEL * vec2((index % 4) as f32, (index / 4) as f32);
                    let place = UiBuilder::new()
                        .id_salt(tab)
                        .max_rect(Rect::from_min_size(corner.to_pos2(), PANEL));
                    panel.update(&mut shared.context());
                    panel.ui(&mut ui.new_child(place), &mut shared.context());
                }
            });
        });
        screen::fill_texture(&shared.video, &shared.settings.picture, &mut self.texture);
        std::hint::black_box(egui.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Times a frame after each call of `prepare`, which gives the frame's input.
    fn bench(
        &mut self,
        criterion: &mut Criterion,
        name: &str,
        mut prepare: impl FnMut(&mut Runner) -> Vec<Event>,
    ) {
        let mut frame = |_| {
            let events = prepare(&mut self.runner);
            self.frame(events)
        };
        criterion.bench_function(name, |bench| {
            bench.iter_custom(|count| (0..count).map(&mut frame).sum());
        });
    }

    fn bench_motion(&mut self, criterion: &mut Criterion, group: &str) {
        self.bench(criterion, &format!("{group}/paused"), |_| Vec::new());
        self.bench(criterion, &format!("{group}/stepping"), |runner| {
            runner.finish(Command::Line("step".into())).unwrap();
            Vec::new()
        });
        let real_speed = Options {
            speed: dhr_session::Speed::REAL,
            ..Options::default()
        };
        self.runner.set_options(real_speed, Instant::now());
        self.runner
            .submit(RequestId(0), Command::run(Goal::Forever), Instant::now());
        self.bench(criterion, &format!("{group}/running"), |runner| {
            runner.poll(runner.next_poll().unwrap());
            Vec::new()
        });
    }
}

/// Stopped half way through a profiled loop, with 100 breakpoints that never hold.
fn long_source(criterion: &mut Criterion) {
    let mut text = " ORG $2000\n".to_owned();
    for label in 0..2500 {
        writeln!(
            text,
            "L{label} LDA $1000,X ;fetch number {label}\n ADC #{} ;add\n STA $06 ;keep\n INX",
            label % 256
        )
        .unwrap();
    }
    let main = SourceFile {
        path: "LONG.S".into(),
        built_in: true,
        text: (text + " JMP L0\n").into(),
    };
    let breakpoints = (1200..1300).map(|label| format!("break L{label} if y == 1"));
    let lines = breakpoints.chain(["profile on".into(), "until L1250 2".into()]);
    let mut window = Window::new(
        Command::Assemble {
            main,
            edited: HashMap::new(),
        },
        lines,
    );

    let (pos, modifiers) = (pos2(900.0, 180.0), Modifiers::NONE);
    window.frame(Vec::new());
    for pressed in [true, false] {
        let button = egui::PointerButton::Primary;
        let click = Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        };
        window.frame(vec![Event::PointerMoved(pos), click]);
    }
    window.frame(vec![Event::Text("!".into())]);
    assert!(
        !window.panels.get::<SourcePanel>().drafts().is_empty(),
        "the typing did not reach the text"
    );
    let backspace = Event::Key {
        key: Key::Backspace,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let mut keys = [Event::Text("x".into()), backspace].into_iter().cycle();
    window.bench(criterion, "long/typing", |_| {
        keys.next().into_iter().collect()
    });
    window.bench_motion(criterion, "long");
}

/// In the first cave, with music, a profile and watches.
fn game(criterion: &mut Criterion) {
    let lines = [
        "run 300 frames",
        "type \" \"",
        "profile on",
        "run 120 frames",
        "display NOW",
        "display LEVEL",
        "display 80.8F",
    ];
    let mut window = Window::new(Command::Demo("dynamole".into()), lines.map(String::from));
    window.bench_motion(criterion, "game");
}

criterion_group!(benches, long_source, game);
criterion_main!(benches);
