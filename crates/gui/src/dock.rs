//! Which panel is where.

use egui::{Color32, CornerRadius, Margin, Stroke, Ui};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Style, TabViewer};
use serde::{Deserialize, Serialize};

use crate::theme::Colours;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub enum Tab {
    Screen,
    Source,
    Disassembly,
    Registers,
    Switches,
    Memory,
    Breakpoints,
    Profile,
    Calls,
    Console,
    Pixel,
    Drives,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Layout(DockState<Tab>);

impl Default for Layout {
    fn default() -> Self {
        let mut state = DockState::new(vec![Tab::Screen]);
        let tree = state.main_surface_mut();
        let [screen, source] =
            tree.split_right(NodeIndex::root(), 0.46, vec![Tab::Source, Tab::Disassembly]);
        tree.split_below(
            screen,
            0.71,
            vec![
                Tab::Console,
                Tab::Pixel,
                Tab::Breakpoints,
                Tab::Profile,
                Tab::Calls,
                Tab::Drives,
            ],
        );
        let [_, registers] = tree.split_below(source, 0.65, vec![Tab::Registers]);
        let [_, switches] = tree.split_right(registers, 0.27, vec![Tab::Switches]);
        tree.split_right(switches, 0.365, vec![Tab::Memory]);
        Self(state)
    }
}

impl Layout {
    /// Brings a panel to the front, opening it again if it was closed.
    pub fn reveal(&mut self, tab: Tab) {
        if let Some(place) = self.0.find_tab(&tab) {
            return self.0.set_active_tab(place);
        }
        let usual = Self::default();
        let mut neighbours = usual
            .0
            .iter_leaves()
            .filter(|(_, leaf)| leaf.tabs.contains(&tab))
            .flat_map(|(_, leaf)| &leaf.tabs);
        match neighbours.find_map(|neighbour| self.0.find_tab(neighbour)) {
            Some((surface, node, _)) => self.0[surface][node].append_tab(tab),
            None => _ = self.0.add_window(vec![tab]),
        }
    }

    pub fn close(&mut self, tab: Tab) {
        if let Some(place) = self.0.find_tab(&tab) {
            self.0.remove_tab(place);
        }
    }

    pub fn is_open(&self, tab: Tab) -> bool {
        self.0.find_tab(&tab).is_some()
    }

    pub fn is_in_front(&self, tab: Tab) -> bool {
        self.0
            .iter_leaves()
            .any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&tab))
    }

    pub fn focused(&mut self) -> Option<Tab> {
        self.0.find_active_focused().map(|(_, tab)| *tab)
    }

    /// Whether a layout read from a file can be drawn.
    pub fn is_sound(&self) -> bool {
        let mut trees = self.0.iter_surfaces().map(egui_dock::Surface::node_tree);
        trees.next().is_some_and(|main| main.is_some())
            && self
                .0
                .iter_surfaces()
                .filter_map(egui_dock::Surface::node_tree)
                .all(|tree| {
                    let exists =
                        |index| tree.iter().nth(index).is_some_and(|node| !node.is_empty());
                    tree.iter().enumerate().all(|(index, node)| match node {
                        Node::Empty => true,
                        Node::Leaf(leaf) => leaf.active.0 < leaf.tabs.len().max(1),
                        Node::Vertical(split) | Node::Horizontal(split) => {
                            (0.0..=1.0).contains(&split.fraction)
                                && exists(2 * index + 1)
                                && exists(2 * index + 2)
                        }
                    })
                })
    }

    /// Draws the tabs, and calls `panel` for each one that is in front.
    pub fn show(&mut self, ui: &mut Ui, panel: impl FnMut(&mut Ui, Tab)) {
        DockArea::new(&mut self.0)
            .style(style(ui))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Viewer(panel));
    }
}

struct Viewer<F>(F);

impl<F: FnMut(&mut Ui, Tab)> TabViewer for Viewer<F> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        tab.to_string().into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        (self.0)(ui, *tab);
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, *tab));
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

fn style(ui: &Ui) -> Style {
    let colours = Colours::of(ui);
    let mut style = Style::from_egui(ui.style());
    style.main_surface_border_stroke = Stroke::NONE;
    style.separator.width = 4.0;
    style.separator.extra = 60.0;
    style.separator.color_idle = colours.window;
    style.separator.color_hovered = colours.outline;
    style.separator.color_dragged = colours.accent;
    style.tab_bar.bg_fill = colours.window;
    style.tab_bar.hline_color = colours.panel;
    style.tab_bar.height = 22.0;

    let tab = &mut style.tab;
    // The window is cleared to the panels' colour. Painting it again would halve a software renderer's frame rate.
    tab.tab_body.bg_fill = Color32::TRANSPARENT;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.inner_margin = Margin::same(4);
    for (state, fill, text) in [
        (&mut tab.inactive, colours.window, colours.dim),
        (
            &mut tab.inactive_with_kb_focus,
            colours.window,
            colours.accent,
        ),
        (&mut tab.hovered, colours.control, colours.text),
        (&mut tab.active, colours.panel, colours.text),
        (&mut tab.active_with_kb_focus, colours.panel, colours.accent),
        (&mut tab.focused, colours.panel, colours.accent),
        (
            &mut tab.focused_with_kb_focus,
            colours.panel,
            colours.accent,
        ),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
        state.corner_radius = CornerRadius {
            nw: 5,
            ne: 5,
            sw: 0,
            se: 0,
        };
    }
    style
}
