//! The gallery of built-in demos. Each one's picture is made by running it, on another thread.

use std::{
    sync::mpsc::{self, Receiver},
    thread,
};

use dhr_bundle::{DEMOS, Demo};
use dhr_debugger::Goal;
use dhr_ntsc::{HEIGHT, WIDTH};
use dhr_session::{Command, Options, Runner, Screen, Session};
use egui::{
    Align2, Button, Color32, ColorImage, CursorIcon, FontId, Frame, Id, Image, Label, RichText,
    ScrollArea, Sense, TextureHandle, TextureOptions, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use crate::{context::Context, dialogs, files, theme::Colours};

const CARD_WIDTH: f32 = 212.0;
const CARD_MARGIN: f32 = 8.0;
const TEXT_HEIGHT: f32 = 92.0;
/// How long a demo runs before each look, in tenths of a second. The look with the most detail is kept.
const LOOKS: [u64; 4] = [22, 4, 5, 6];

pub fn open(context: &mut Context) {
    let missing = DEMOS
        .iter()
        .filter(|demo| picture(context.egui, demo).is_none());
    let pictures = take_pictures(missing.collect(), context.egui.clone());
    context.dialog(move |ui, context| {
        for (demo, image) in pictures.try_iter() {
            let texture = ui
                .ctx()
                .load_texture(demo.name, image, TextureOptions::LINEAR);
            ui.data_mut(|data| data.insert_temp(picture_id(demo), texture));
        }
        gallery_ui(ui, context);
    });
}

fn picture_id(demo: &Demo) -> Id {
    Id::new(("demo picture", demo.name))
}

fn picture(egui: &egui::Context, demo: &Demo) -> Option<TextureHandle> {
    egui.data(|data| data.get_temp(picture_id(demo)))
}

/// The thread ends when the receiver is dropped.
fn take_pictures(
    demos: Vec<&'static Demo>,
    egui: egui::Context,
) -> Receiver<(&'static Demo, ColorImage)> {
    let (sender, receiver) = mpsc::channel();
    _ = thread::Builder::new().stack_size(16 << 20).spawn(move || {
        for demo in demos {
            if let Some(image) = take_picture(demo)
                && sender.send((demo, image)).is_err()
            {
                return;
            }
            egui.request_repaint();
        }
    });
    receiver
}

fn take_picture(demo: &Demo) -> Option<ColorImage> {
    let mut runner = Runner::new(
        Session::new(dhr_machine::Config::default()),
        Options::default(),
    );
    let mut screen = Screen::default();
    runner.finish(Command::Demo(demo.name.into())).ok()?;
    let tenth = runner
        .session
        .debugger
        .machine()
        .timing()
        .cycles_per_second()
        / 10;
    let looks = LOOKS.into_iter().map_while(|tenths| {
        runner
            .finish(Command::run(Goal::Cycles(tenths * tenth)))
            .ok()?;
        let view = runner.session.view();
        screen.show(&view.frame, view.machine.roms());
        Some(screen.rgba().to_vec())
    });
    let rgba = looks.max_by_key(|rgba| detail(rgba))?;
    Some(ColorImage::from_rgba_premultiplied([WIDTH, HEIGHT], &rgba))
}

/// How many dots differ from the one below.
fn detail(rgba: &[u8]) -> usize {
    let dots = rgba.as_chunks::<4>().0;
    dots.iter()
        .zip(&dots[WIDTH..])
        .filter(|(dot, below)| dot != below)
        .count()
}

fn gallery_ui(ui: &mut Ui, context: &mut Context) {
    let room = dialogs::room(ui);
    let pitch = CARD_WIDTH + 2.0 * CARD_MARGIN + 8.0;
    let columns = ((room.x / pitch) as usize).clamp(1, 5);
    ui.set_width(columns as f32 * pitch + 4.0);
    dialogs::title(ui, "Demos");
    let area = ScrollArea::vertical()
        .min_scrolled_height(room.y)
        .max_height(room.y);
    area.auto_shrink([false, true]).show(ui, |ui| {
        for row in DEMOS.chunks(columns) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
                for demo in row {
                    card(ui, demo, context);
                }
            });
        }
    });
}

fn card(ui: &mut Ui, demo: &'static Demo, context: &mut Context) {
    let colours = Colours::of(ui);
    let builder = UiBuilder::new().id_salt(demo.name).sense(Sense::click());
    let card = ui.scope_builder(builder, |ui| {
        let fill = if ui.response().contains_pointer() {
            colours.control
        } else {
            colours.window
        };
        let frame = Frame::NONE
            .fill(fill)
            .corner_radius(8)
            .inner_margin(CARD_MARGIN);
        frame.show(ui, |ui| ui.vertical(|ui| card_contents(ui, demo, context)));
    });
    let response = card.response.on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("Run {}", demo.title))
    });
    if response.on_hover_text(demo.credit).clicked() {
        context.send(Command::Demo(demo.name.into()));
        ui.close();
    }
}

fn card_contents(ui: &mut Ui, demo: &'static Demo, context: &mut Context) {
    ui.set_width(CARD_WIDTH);
    ui.spacing_mut().button_padding = vec2(4.0, 2.0);
    let (_, rect) = ui.allocate_space(vec2(CARD_WIDTH, CARD_WIDTH * 0.75));
    ui.set_min_height(TEXT_HEIGHT);
    ui.painter().rect_filled(rect, 4.0, Color32::BLACK);
    if let Some(texture) = picture(ui.ctx(), demo) {
        Image::new(&texture).corner_radius(4).paint_at(ui, rect);
    } else {
        let font = FontId::proportional(28.0);
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            icon::HOURGLASS,
            font,
            Color32::DARK_GRAY,
        );
    }
    let copy = Button::new(icon::PENCIL_SIMPLE).frame_when_inactive(false);
    let (_, copy) = egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(demo.title).size(14.0).strong()),
        |ui| {
            ui.add(copy)
                .on_hover_text("Save a copy of its source, and open that")
        },
    );
    if copy.clicked() {
        files::copy_demo(demo, context);
        ui.close();
    }
    ui.add(Label::new(RichText::new(demo.watch).size(12.0).weak()).wrap());
}
