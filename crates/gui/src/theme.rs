//! The window's colours, type and spacing, in a dark and a light form.

use egui::{
    Color32, CornerRadius, FontFamily, FontId, Stroke, Style, SystemTheme, TextStyle, Theme,
    ThemePreference, Ui, ViewportCommand, epaint::AlphaFromCoverage, vec2,
};
use egui_phosphor::Variant;

const ICONS: &str = "icons";
const SOLID_ICONS: &str = "solid icons";

/// Colours by what they mean. Panels take theirs from here, so that both themes stay readable.
pub struct Colours {
    /// Behind the tabs and bars.
    pub window: Color32,
    pub panel: Color32,
    /// Behind text that can be edited.
    pub field: Color32,
    pub control: Color32,
    pub outline: Color32,
    /// The case around the screen.
    pub monitor: Color32,

    pub text: Color32,
    /// Addresses, column headings and other secondary text.
    pub dim: Color32,
    pub accent: Color32,
    /// A switch that is on, a machine that is running.
    pub on: Color32,
    pub warning: Color32,
    pub error: Color32,

    /// Behind the instruction that is next.
    pub current_line: Color32,
    /// Behind what is selected.
    pub selection: Color32,
    /// A byte or register that has just changed.
    pub changed: Color32,
    pub breakpoint: Color32,
    pub lap: Color32,
    /// The profile's bars.
    pub heat: Color32,
    pub main_bank: Color32,
    pub aux_bank: Color32,

    pub label: Color32,
    pub mnemonic: Color32,
    pub directive: Color32,
    pub number: Color32,
    pub string: Color32,
    pub comment: Color32,
}

const fn rgb(value: u32) -> Color32 {
    let [_, red, green, blue] = value.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

#[expect(
    clippy::unreadable_literal,
    reason = "colours are written as six digits"
)]
pub const DARK: Colours = Colours {
    window: rgb(0x14161B),
    panel: rgb(0x1D2027),
    field: rgb(0x16181E),
    control: rgb(0x2D323D),
    outline: rgb(0x343946),
    monitor: rgb(0x2B2F39),
    text: rgb(0xD9DDE6),
    dim: rgb(0x8A92A3),
    accent: rgb(0x6CB2FF),
    on: rgb(0x62D28A),
    warning: rgb(0xF0C060),
    error: rgb(0xFF7B7B),
    current_line: rgb(0x4A4220),
    selection: rgb(0x294A73),
    changed: rgb(0xFFA24D),
    breakpoint: rgb(0xF0524F),
    lap: rgb(0x4FD6D0),
    heat: rgb(0xE8703A),
    main_bank: rgb(0x6CB2FF),
    aux_bank: rgb(0xE58AE0),
    label: rgb(0xEBCB8B),
    mnemonic: rgb(0x7DB9FF),
    directive: rgb(0xC89BF5),
    number: rgb(0x8FD9B6),
    string: rgb(0xE8A37E),
    comment: rgb(0x858FA0),
};

#[expect(
    clippy::unreadable_literal,
    reason = "colours are written as six digits"
)]
pub const LIGHT: Colours = Colours {
    window: rgb(0xDFE3EA),
    panel: rgb(0xF2F4F7),
    field: rgb(0xFFFFFF),
    control: rgb(0xD6DBE4),
    outline: rgb(0xC6CBD6),
    monitor: rgb(0xDDD6C4),
    text: rgb(0x1F2430),
    dim: rgb(0x555D6D),
    accent: rgb(0x1662C4),
    on: rgb(0x157F3C),
    warning: rgb(0x946200),
    error: rgb(0xC42B2B),
    current_line: rgb(0xFFF0B0),
    selection: rgb(0xBFD9FB),
    changed: rgb(0xC75300),
    breakpoint: rgb(0xDB3530),
    lap: rgb(0x066661),
    heat: rgb(0xF08A4B),
    main_bank: rgb(0x1662C4),
    aux_bank: rgb(0xA82BA0),
    label: rgb(0x7D5600),
    mnemonic: rgb(0x1558B0),
    directive: rgb(0x7B36C0),
    number: rgb(0x0B7350),
    string: rgb(0xA8471A),
    comment: rgb(0x5F6878),
};

impl Colours {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    fn apply(&self, style: &mut Style) {
        let visuals = &mut style.visuals;
        visuals.panel_fill = self.window;
        visuals.window_fill = self.panel;
        visuals.window_stroke = Stroke::new(1.0, self.outline);
        visuals.extreme_bg_color = self.field;
        visuals.code_bg_color = self.control;
        visuals.weak_text_color = Some(self.dim);
        visuals.hyperlink_color = self.accent;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.selection.bg_fill = self.selection;
        visuals.selection.stroke.color = self.text;
        visuals.slider_trailing_fill = true;
        if !visuals.dark_mode {
            // The font is light, and its thin strokes fade on a pale ground.
            visuals.text_alpha_from_coverage = AlphaFromCoverage::Gamma(0.75);
        }
        // A blinking cursor would keep a paused window drawing.
        visuals.text_cursor.blink = false;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = self.text;
        widgets.noninteractive.bg_stroke.color = self.outline;
        widgets.inactive.fg_stroke.color = self.text;
        let lit = self.control.lerp_to_gamma(self.accent, 0.25);
        let states = [
            &mut widgets.inactive,
            &mut widgets.open,
            &mut widgets.hovered,
            &mut widgets.active,
        ];
        for (state, fill) in
            states
                .into_iter()
                .zip([self.control, self.control, lit, self.selection])
        {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            state.bg_stroke = Stroke::NONE;
            state.corner_radius = CornerRadius::same(4);
            state.expansion = 0.0;
        }
    }
}

pub fn icon_font(egui: &egui::Context, size: f32, solid: bool) -> FontId {
    let family = FontFamily::Name(if solid { SOLID_ICONS } else { ICONS }.into());
    // Fonts that were installed during a frame arrive with the next.
    if egui.fonts(|fonts| fonts.definitions().families.contains_key(&family)) {
        FontId::new(size, family)
    } else {
        FontId::proportional(size)
    }
}

/// Changes the theme, and the title bar with it.
pub fn choose(egui: &egui::Context, theme: ThemePreference) {
    if egui.options(|options| options.theme_preference) != theme {
        egui.set_theme(theme);
        egui.send_viewport_cmd(ViewportCommand::SetTheme(match theme {
            ThemePreference::Dark => SystemTheme::Dark,
            ThemePreference::Light => SystemTheme::Light,
            ThemePreference::System => SystemTheme::SystemDefault,
        }));
    }
}

/// Sets up both themes.
pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    for (name, variant) in [(ICONS, Variant::Regular), (SOLID_ICONS, Variant::Fill)] {
        fonts
            .font_data
            .insert(name.into(), variant.font_data().into());
        fonts.families.insert(
            FontFamily::Name(name.into()),
            vec![name.into(), "Hack".into()],
        );
    }
    // The proportional font has no icons, arrows or bullets, so it falls back on fonts that have.
    let proportional = fonts.families.entry(FontFamily::Proportional).or_default();
    proportional.insert(1, ICONS.into());
    proportional.push("Hack".into());
    context.set_fonts(fonts);

    for (theme, colours) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| {
            colours.apply(style);
            style
                .text_styles
                .insert(TextStyle::Monospace, FontId::monospace(12.0));
            style
                .text_styles
                .insert(TextStyle::Small, FontId::proportional(11.0));
            style
                .text_styles
                .insert(TextStyle::Heading, FontId::proportional(16.0));
            style.spacing.button_padding = vec2(6.0, 2.0);
            style.spacing.item_spacing = vec2(6.0, 4.0);
            // Scroll bars stay visible, to show that a list has more.
            style.spacing.scroll.dormant_handle_opacity = 0.35;
            style.spacing.tooltip_width = 380.0;
            style.interaction.selectable_labels = false;
        });
    }
}
