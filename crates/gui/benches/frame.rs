//! Our own share of a window frame, with every panel in sight, a source of 10,000 lines and a full console.

use std::{collections::HashMap, fmt::Write, time::Instant};

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use dhr_debugger::Goal;
use dhr_gui::{
    context::{Panel, Shared},
    panels::{
        PANELS, Panels,
        console::{ConsolePanel, Kind},
        screen,
        source::SourcePanel,
    },
    settings::Settings,
};
use dhr_program::SourceFile;
use dhr_session::{Command, Options, RequestId, Runner, Session, Speed, View};
use egui::{
    CentralPanel, Event, Key, Modifiers, Pos2, RawInput, Rect, UiBuilder, Vec2, pos2, vec2,
};

/// Four panels across fill a display that is 1920 wide.
const PANEL: Vec2 = vec2(480.0, 360.0);

struct Window {
    shared: Shared,
    panels: Panels,
    texture: Vec<u8>,
}

impl Window {
    /// From input to triangles.
    fn frame(&mut self, view: &View, events: Vec<Event>) {
        let Self {
            shared,
            panels,
            texture,
        } = self;
        let egui = shared.egui.clone();
        let size = PANEL * vec2(4.0, PANELS.len().div_ceil(4) as f32);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            events,
            ..Default::default()
        };
        shared.view = view.clone();
        shared.video.update(view, &shared.settings);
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
        shared.out.clear();
        screen::fill_texture(&shared.video, &shared.settings.picture, texture);
        std::hint::black_box(egui.tessellate(output.shapes, output.pixels_per_point));
    }
}

/// Stopped half way through a profiled loop, with 100 breakpoints that never hold.
fn runner() -> Runner {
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
    let mut runner = Runner::new(
        Session::new(dhr_machine::Config::default()),
        Options::default(),
    );
    runner
        .finish(Command::Assemble {
            main,
            edited: HashMap::new(),
        })
        .unwrap();
    let breakpoints = (1200..1300).map(|label| format!("break L{label} if y == 1"));
    for line in breakpoints.chain(["profile on".into(), "until L1250 2".into()]) {
        runner.finish(Command::Line(line)).unwrap();
    }
    runner
}

fn frames(criterion: &mut Criterion) {
    let mut runner = runner();
    let mut window = Window {
        shared: Shared::new(
            egui::Context::default(),
            runner.session.view(),
            Settings::default(),
        ),
        panels: Panels::default(),
        texture: vec![0; 1120 * 384 * 4],
    };
    window.shared.visible = PANELS.iter().map(|entry| entry.tab).collect();
    dhr_gui::theme::install(&window.shared.egui);
    window.panels.get::<ConsolePanel>().print(
        Kind::Reply,
        &"6000: 00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F\n".repeat(10_000),
    );
    let view = runner.session.view();
    criterion.bench_function("frame/paused", |bench| {
        bench.iter(|| window.frame(&view, Vec::new()));
    });

    let pos = pos2(900.0, 180.0);
    for pressed in [true, false] {
        let click = Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        window.frame(&view, vec![Event::PointerMoved(pos), click]);
    }
    window.frame(&view, vec![Event::Text("!".into())]);
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };

    let mut keys = [Event::Text("x".into()), key(Key::Backspace)]
        .into_iter()
        .cycle();
    criterion.bench_function("frame/typing", |bench| {
        bench.iter(|| window.frame(&view, keys.next().into_iter().collect()));
    });

    let mut stepped = || {
        runner.finish(Command::Line("step".into())).unwrap();
        runner.session.view()
    };
    criterion.bench_function("frame/stepping", |bench| {
        bench.iter_batched_ref(
            &mut stepped,
            |view| window.frame(view, Vec::new()),
            BatchSize::PerIteration,
        );
    });
    runner.set_options(
        Options {
            speed: Speed::REAL,
            ..Options::default()
        },
        Instant::now(),
    );
    runner.submit(RequestId(0), Command::run(Goal::Forever), Instant::now());
    let mut advanced = || {
        runner.poll(runner.next_poll().unwrap());
        runner.session.view()
    };
    criterion.bench_function("frame/running", |bench| {
        bench.iter_batched_ref(
            &mut advanced,
            |view| window.frame(view, Vec::new()),
            BatchSize::PerIteration,
        );
    });
    assert!(
        !window.panels.get::<SourcePanel>().drafts().is_empty(),
        "the typing did not reach the text"
    );
}

criterion_group!(benches, frames);
criterion_main!(benches);
