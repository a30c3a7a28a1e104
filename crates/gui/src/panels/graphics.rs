//! Memory as graphics: both pages side by side, or any range as shapes or a screen.

use dhr_art::memory::{Byte, Format, LINES, Layout};
use dhr_debugger::{Address, Region};
use dhr_machine::{Bank, Display, Frame, Mode, Page, Pixel};
use dhr_ntsc::{Look, WIDTH};
use dhr_picture::{Picture, RgbaImage};
use dhr_session::{Screen, View};
use egui::{
    Align2, ComboBox, DragValue, FontId, Rect, Response, Sense, Sides, TopBottomPanel, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::{
    field::Field,
    rows::footer,
    texture::{Texture, colour_image, filling},
};
use crate::{
    chooser::Question,
    context::{Action, Context, Panel},
    files,
    theme::Colours,
};

const SCREEN: Vec2 = vec2(WIDTH as f32, 2.0 * LINES as f32);
const CAPTION: f32 = 18.0;

const FORMATS: [(Format, &str); 4] = [
    (Format::Double, "Double hi-res bytes"),
    (Format::BothBanks, "Double hi-res, both banks"),
    (Format::HiRes, "Hi-res bytes"),
    (Format::Pixels, "A hex digit a pixel"),
];

#[derive(Default)]
pub struct GraphicsPanel {
    shows_range: bool,
    is_mono: bool,
    pages: Pages,
    range: Range,
    /// The byte under the pointer in the last frame.
    pointed: Option<Address>,
}

#[derive(Default)]
struct Pages {
    /// In place of the one that the switches select.
    mode: Option<Mode>,
    screens: [Screen; 2],
    signal: dhr_ntsc::Settings,
    textures: [Texture<Vec<u8>>; 2],
}

struct Range {
    region: Region,
    layout: Layout,
    /// Scrolling that has not yet added up to a row of shapes, in points.
    pending_scroll: f32,
    texture: Texture<Seen>,
}

impl Default for Range {
    fn default() -> Self {
        Self {
            region: Region {
                start: 0x6000.into(),
                end: 0xFFFF,
            },
            layout: Layout {
                format: Format::Double,
                is_page: false,
                width: 4,
                height: 16,
                indent: 0,
                zoom: 2,
            },
            pending_scroll: 0.0,
            texture: Texture::default(),
        }
    }
}

impl Panel for GraphicsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let (view, mut signal) = (context.view, context.settings.picture.signal);
        if self.is_mono {
            signal.look = Look::White;
        }
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.shows_range, false, "Both pages");
            ui.selectable_value(&mut self.shows_range, true, "Any range");
            ui.separator();
            if self.shows_range {
                self.range.controls_ui(ui, view);
            } else {
                self.pages.controls_ui(ui);
            }
            ui.checkbox(&mut self.is_mono, "Dots")
                .on_hover_text("Show each bit in black or white");
        });
        TopBottomPanel::bottom("graphics status")
            .frame(footer())
            .show_inside(ui, |ui| {
                let text = match self.pointed {
                    Some(at) => format!(
                        "{at} holds ${:02X}. Click to show it in Memory.",
                        at.peek(&view.machine)
                    ),
                    None => String::new(),
                };
                let save = format!("{} Save as PNG…", icon::CAMERA);
                if Sides::new()
                    .show(ui, |ui| ui.weak(text), |ui| ui.button(save))
                    .1
                    .clicked()
                {
                    let image = if self.shows_range {
                        self.range.seen(view, signal).image()
                    } else {
                        self.pages.image()
                    };
                    let question = Question::save("Save the graphics", "memory.png");
                    files::save_as(
                        question,
                        dhr_host::Kind::PNG,
                        dhr_picture::encode_png(&image),
                        context,
                    );
                }
            });

        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Memory as graphics"));
        self.pointed = if self.shows_range {
            self.range.ui(ui, &response, view, signal)
        } else {
            self.pages.ui(ui, room, &response, view, signal)
        };
        if let Some(address) = self.pointed.filter(|_| response.clicked()) {
            context.out.push(Action::ShowMemory(address));
        }
    }
}

impl Pages {
    fn controls_ui(&mut self, ui: &mut Ui) {
        let name = |mode: Option<Mode>| mode.map_or("as the switches say", Mode::name);
        ComboBox::from_id_salt("mode")
            .selected_text(name(self.mode))
            .show_ui(ui, |ui| {
                for mode in [None].into_iter().chain(Mode::COMMON.map(Some)) {
                    ui.selectable_value(&mut self.mode, mode, name(mode));
                }
            });
    }

    /// Gives the byte under the pointer.
    fn ui(
        &mut self,
        ui: &Ui,
        room: Rect,
        response: &Response,
        view: &View,
        signal: dhr_ntsc::Settings,
    ) -> Option<Address> {
        if std::mem::replace(&mut self.signal, signal) != signal {
            self.screens = [(); 2].map(|()| Screen::new(signal));
        }
        let (shown, colours) = (view.machine.display(), Colours::of(ui));
        let halves = room.split_left_right_at_fraction(0.5);
        let mut pointed = None;
        for (index, (page, half)) in [(Page::One, halves.0), (Page::Two, halves.1)]
            .into_iter()
            .enumerate()
        {
            let display = self
                .mode
                .map_or(Display { page, ..shown }, |mode| Display::new(mode, page));
            let screen = &mut self.screens[index];
            screen.show(&Frame::still(&view.machine, display), view.machine.roms());
            let rect = filling(SCREEN, half.shrink2(vec2(3.0, CAPTION)));
            self.textures[index].paint(ui, rect, screen.rgba().into(), |rgba| {
                egui::ColorImage::from_rgba_premultiplied([WIDTH, LINES], rgba)
            });
            let (note, shade) = if page == shown.page {
                (", on display", colours.accent)
            } else {
                ("", colours.dim)
            };
            let caption = format!("Page {}{note}", page as u8);
            ui.painter().text(
                rect.left_top() - vec2(0.0, 3.0),
                Align2::LEFT_BOTTOM,
                caption,
                FontId::proportional(12.0),
                shade,
            );
            if let Some([dot, line]) = dot_under_pointer(response, rect, [WIDTH, LINES]) {
                let pixel = Pixel::at(display, dot as u16, line as u16);
                pointed = pixel.parts().next().map(|(at, _)| at.into());
            }
        }
        pointed
    }

    fn image(&self) -> RgbaImage {
        let pages = self
            .screens
            .each_ref()
            .map(|screen| screen.rgba().as_chunks::<4>().0);
        RgbaImage::from_fn(2 * WIDTH as u32, 2 * LINES as u32, |x, y| {
            let (x, line) = (x as usize, y as usize / 2);
            pages[x / WIDTH][line * WIDTH + x % WIDTH].into()
        })
    }
}

impl Range {
    fn controls_ui(&mut self, ui: &mut Ui, view: &View) {
        let shown = if self.region.end == 0xFFFF {
            self.region.start.to_string()
        } else {
            self.region.to_string()
        };
        let field = Field {
            name: "Range",
            value: Some(&shown),
            hint: "",
            tooltip: "A label, an address or a range, such as HERO, aux/4000 or 6000.60FF",
            width: 110.0,
        };
        if let Some(region) = field.show(ui, |text| view.symbols.region(text)) {
            let end = if region.end == region.start.offset {
                0xFFFF
            } else {
                region.end
            };
            self.region = Region { end, ..region };
        }
        let layout = &mut self.layout;
        let chosen = FORMATS.iter().find(|(format, _)| *format == layout.format);
        ComboBox::from_id_salt("format")
            .selected_text(chosen.map_or("", |it| it.1))
            .show_ui(ui, |ui| {
                for (format, name) in FORMATS {
                    ui.selectable_value(&mut layout.format, format, name);
                }
            });
        if matches!(layout.format, Format::BothBanks | Format::HiRes) {
            ui.checkbox(&mut layout.is_page, "Screen")
                .on_hover_text("The rows are interleaved, as on a hi-res page");
        } else {
            layout.is_page = false;
        }
        if !layout.is_page {
            let (widest, cycle) = (layout.format.widest(), layout.format.colour_cycle());
            for (name, value, range, help) in [
                (
                    "Width",
                    &mut layout.width,
                    1..=widest,
                    "Of one shape, in bytes",
                ),
                (
                    "Height",
                    &mut layout.height,
                    1..=LINES,
                    "Of one shape, in rows",
                ),
                (
                    "Shift",
                    &mut layout.indent,
                    0..=cycle - 1,
                    "The byte column that a shape starts in, which turns its colours",
                ),
                ("Zoom", &mut layout.zoom, 1..=4, "Show fewer shapes, larger"),
            ] {
                let label = ui.label(name);
                ui.add(DragValue::new(value).range(range).speed(0.1))
                    .labelled_by(label.id)
                    .on_hover_text(help);
            }
        }
    }

    /// Gives the byte under the pointer.
    fn ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: &View,
        signal: dhr_ntsc::Settings,
    ) -> Option<Address> {
        if response.hovered() {
            self.scroll(ui.input(|input| input.smooth_scroll_delta.y));
        }
        let rect = filling(SCREEN, response.rect);
        self.texture
            .paint(ui, rect, self.seen(view, signal), |seen| {
                colour_image(&seen.image())
            });
        let [dot, line] = dot_under_pointer(response, rect, self.layout.visible())?;
        self.address(self.layout.byte_at(dot, line)?)
    }

    fn scroll(&mut self, points: f32) {
        const POINTS_PER_ROW: f32 = 40.0;
        self.pending_scroll -= points;
        let rows = (self.pending_scroll / POINTS_PER_ROW).round();
        self.pending_scroll -= rows * POINTS_PER_ROW;
        let moved =
            i64::from(self.region.start.offset) + rows as i64 * self.layout.row_length() as i64;
        if let Ok(offset) = u16::try_from(moved)
            && offset <= self.region.end
        {
            self.region.start.offset = offset;
        }
    }

    fn address(&self, byte: Byte) -> Option<Address> {
        let offset = u16::try_from(usize::from(self.region.start.offset) + byte.offset).ok()?;
        let bank = match byte.is_aux {
            Some(is_aux) => Some(if is_aux { Bank::Aux } else { Bank::Main }),
            None => self.region.start.bank,
        };
        (offset <= self.region.end).then_some(Address { bank, offset })
    }

    fn seen(&self, view: &View, signal: dhr_ntsc::Settings) -> Seen {
        let peek = |byte| Some(self.address(byte)?.peek(&view.machine));
        Seen {
            picture: self.layout.picture(peek),
            visible: self.layout.visible(),
            signal,
        }
    }
}

/// All that decides how a range looks.
#[derive(PartialEq)]
struct Seen {
    picture: Picture,
    visible: [usize; 2],
    signal: dhr_ntsc::Settings,
}

impl Seen {
    fn image(&self) -> RgbaImage {
        let (screen, [dots, lines]) = (self.picture.render(self.signal), self.visible);
        RgbaImage::from_fn(dots as u32, 2 * lines as u32, |x, y| screen[(x, y)])
    }
}

/// The dot and the line of a picture of this size that fills `rect`.
fn dot_under_pointer(
    response: &Response,
    rect: Rect,
    [dots, lines]: [usize; 2],
) -> Option<[usize; 2]> {
    let at = response.hover_pos().filter(|&at| rect.contains(at))?;
    let share = (at - rect.min) / rect.size();
    Some(
        [(share.x, dots), (share.y, lines)]
            .map(|(share, size)| ((share * size as f32) as usize).min(size - 1)),
    )
}
