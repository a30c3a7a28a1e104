//! A map of all memory, coloured by what was read, written and executed in the last second.

use std::{sync::Arc, time::Duration};

use dhr_debugger::timeline::{Heat, Uses};
use dhr_machine::{Bank, Location};
use dhr_session::{Query, Reply};
use egui::{
    Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{
    legend,
    refresh::Refresh,
    rows::{grouped, widen},
    texture::Texture,
};
use crate::{
    context::{Action, Context, Panel},
    theme::{Colours, DARK},
};

const INTERVAL: Duration = Duration::from_millis(200);
/// For the addresses to the left of a map, and its name above.
const MARGIN: f32 = 38.0;
const CAPTION: f32 = 17.0;
/// How far a byte that was used can be from the pointer, in rows and columns, and still be meant.
const REACH: i32 = 2;

/// These add up to white, so that the uses of one byte can be mixed.
const READ: [u8; 3] = [30, 110, 255];
const WRITTEN: [u8; 3] = [255, 60, 40];
const EXECUTED: [u8; 3] = [40, 235, 90];

/// A row for each page, and a column for each byte of it.
struct Map {
    name: &'static str,
    bank: Bank,
    /// For RAM, the language card's bank that is shown in the place of `$C000-$CFFF`.
    bank_1: Option<Bank>,
    first_page: u8,
}

const MAPS: [Map; 3] = [
    Map {
        name: "Main",
        bank: Bank::Main,
        bank_1: Some(Bank::Main1),
        first_page: 0,
    },
    Map {
        name: "Auxiliary",
        bank: Bank::Aux,
        bank_1: Some(Bank::Aux1),
        first_page: 0,
    },
    Map {
        name: "Switches, cards and ROM",
        bank: Bank::Rom,
        bank_1: None,
        first_page: 0xC0,
    },
];

#[derive(Default)]
pub struct HeatPanel {
    heat: Option<Arc<Heat>>,
    refresh: Refresh,
    /// Counts the answers.
    serial: u64,
    textures: [Texture<u64>; 3],
}

impl Panel for HeatPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let frames = context.view.machine.timing().hertz().into();
        (self.refresh).ask(Query::Heat(frames), INTERVAL, false, context);
        let Some(heat) = &self.heat else { return };
        ui.horizontal(|ui| {
            ui.label("Each byte in the last second, brighter the more often it was");
            let keys = [("read", READ), ("written", WRITTEN), ("executed", EXECUTED)];
            legend::ui(
                ui,
                &keys.map(|(name, [r, g, b])| (name, Color32::from_rgb(r, g, b))),
            );
        });
        let places = places(ui.available_rect_before_wrap());
        for ((map, rect), texture) in MAPS.iter().zip(places).zip(&mut self.textures) {
            texture.paint(ui, rect, self.serial, |_| map.image(heat));
            map.ui(ui, rect, heat, context);
        }
    }

    fn receive(&mut self, reply: &Reply) {
        if let Reply::Heat(heat) = reply {
            self.heat = Some(heat.clone());
            self.serial += 1;
            self.refresh.answered();
        }
    }
}

/// The three maps side by side, or in a panel that is not wide with the last below the first.
fn places(room: Rect) -> [Rect; 3] {
    let corner = room.min + vec2(MARGIN, CAPTION);
    let is_wide = room.width() > 2.2 * room.height();
    let size = if is_wide {
        vec2(room.width() / 3.0 - MARGIN, room.height() - CAPTION)
    } else {
        vec2(
            room.width() / 2.0 - MARGIN,
            (room.height() - 2.0 * CAPTION) / 1.25,
        )
    };
    let size = size.max(vec2(1.0, 1.0));
    let across = vec2(size.x + MARGIN, 0.0);
    let last = if is_wide {
        Rect::from_min_size(corner + 2.0 * across, size)
    } else {
        Rect::from_min_size(
            corner + vec2(0.0, size.y + CAPTION),
            vec2(size.x, size.y / 4.0),
        )
    };
    [
        Rect::from_min_size(corner, size),
        Rect::from_min_size(corner + across, size),
        last,
    ]
}

impl Map {
    fn pages(&self) -> usize {
        256 - usize::from(self.first_page)
    }

    fn location(&self, page: u8, byte: u8) -> Location {
        match (u16::from_be_bytes([page, byte]), self.bank_1) {
            (address @ 0xC000..0xD000, Some(bank_1)) => Location::new(bank_1, address + 0x1000),
            (address, _) => Location::new(self.bank, address),
        }
    }

    fn image(&self, heat: &Heat) -> ColorImage {
        let mut image = ColorImage::filled([256, self.pages()], DARK.window);
        for (row, page) in image.pixels.chunks_mut(256).zip(self.first_page..=255) {
            for (pixel, &uses) in row.iter_mut().zip(heat.page(self.location(page, 0))) {
                if uses != Uses::default() {
                    *pixel = colour(uses);
                }
            }
        }
        image
    }

    fn ui(&self, ui: &Ui, rect: Rect, heat: &Heat, context: &mut Context) {
        let (painter, dim) = (ui.painter(), Colours::of(ui).dim);
        let (above, font) = (rect.min - vec2(0.0, 2.0), FontId::proportional(11.0));
        painter.text(above, Align2::LEFT_BOTTOM, self.name, font, dim);
        for page in (self.first_page..=255).step_by(0x20) {
            let down = f32::from(page - self.first_page) / self.pages() as f32;
            let at = rect.lerp_inside([0.0, down]);
            let (text, font) = (format!("{page:02X}00"), FontId::monospace(10.0));
            painter.text(at - vec2(3.0, 0.0), Align2::RIGHT_TOP, text, font, dim);
            painter.hline(rect.x_range(), at.y, (1.0, Color32::from_white_alpha(10)));
        }

        let response = ui.interact(rect, ui.id().with(self.name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, self.name));
        let Some(pointer) = response.hover_pos() else {
            return;
        };
        let at = self.pointed_at(pointer, rect, heat);
        let response = response.on_hover_ui_at_pointer(|ui| {
            widen(ui);
            let name = context.view.symbols.name_of(at.address(), false);
            let name = name.filter(|_| at.bank() != Bank::Aux);
            ui.monospace(format!("{at} {}", name.unwrap_or_default()));
            let uses = heat.at(at);
            let [reads, writes, executions] =
                [uses.reads, uses.writes, uses.executions].map(|count| grouped(count.into()));
            ui.label(format!(
                "{reads} read, {writes} written, {executions} executed"
            ));
        });
        if response.clicked() {
            let view = context.view;
            context.out.push(if heat.at(at).executions == 0 {
                Action::ShowMemory(at.into())
            } else {
                let source = view.symbols.source_at(&view.machine, at.address());
                Action::show(at.address(), source.as_ref())
            });
        }
    }

    /// A byte is about a point in size, so the nearest one that was used is taken to be meant.
    fn pointed_at(&self, pointer: Pos2, rect: Rect, heat: &Heat) -> Location {
        let place = (pointer - rect.min) / rect.size() * vec2(256.0, self.pages() as f32);
        let at = |(across, down): (i32, i32)| {
            let row = (place.y as i32 + down).clamp(0, self.pages() as i32 - 1);
            let byte = (place.x as i32 + across).clamp(0, 255);
            self.location(self.first_page + row as u8, byte as u8)
        };
        let around = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y)));
        let used = around.filter(|&step| heat.at(at(step)) != Uses::default());
        at(used.min_by_key(|(x, y)| x * x + y * y).unwrap_or_default())
    }
}

/// One use must be visible, and a million not much brighter than a thousand.
fn colour(uses: Uses) -> Color32 {
    let mut sum = [0; 3];
    for (count, full) in [
        (uses.reads, READ),
        (uses.writes, WRITTEN),
        (uses.executions, EXECUTED),
    ] {
        let percent = count
            .checked_ilog2()
            .map_or(0, |log| (45 + 5 * log).min(100));
        for (sum, full) in sum.iter_mut().zip(full) {
            *sum += u32::from(full) * percent / 100;
        }
    }
    let [red, green, blue] = sum.map(|sum| sum.min(255) as u8);
    Color32::from_rgb(red, green, blue)
}
