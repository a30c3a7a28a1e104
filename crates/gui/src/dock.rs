//! Where each panel is, in each layout.

use std::collections::BTreeMap;

use egui::{Color32, CornerRadius, Margin, Stroke, Ui};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Style, TabViewer};
use strum::VariantArray;

use crate::{context::Tab, panels::PANELS, settings::Layout, theme::Colours};

/// Layouts as the settings file holds them, with each panel by its name.
pub type StoredLayouts = BTreeMap<Layout, DockState<String>>;

pub struct Dock {
    layouts: BTreeMap<Layout, DockState<Tab>>,
    /// Each layout's shape as it was stored when the window opened.
    first_shapes: BTreeMap<Layout, Shape>,
}

impl Dock {
    /// A layout that was not stored is the built-in one.
    pub fn new(stored: &StoredLayouts) -> Self {
        let find = |name: &String| {
            PANELS
                .iter()
                .map(|entry| entry.tab)
                .find(|tab| tab.0 == name)
        };
        let (mut layouts, mut first_shapes) = (BTreeMap::new(), BTreeMap::new());
        for &layout in Layout::VARIANTS {
            let state = match stored.get(&layout) {
                Some(stored) => stored.filter_map_tabs(find),
                None => built_in(layout),
            };
            first_shapes.insert(layout, Shape::of(&state));
            layouts.insert(layout, state);
        }
        Self {
            layouts,
            first_shapes,
        }
    }

    /// Writes the layouts that were rearranged in this window, and leaves the others as they are stored.
    pub fn store(&self, stored: &mut StoredLayouts) {
        for (&layout, state) in &self.layouts {
            let shape = Shape::of(state);
            if shape == self.first_shapes[&layout] {
                continue;
            }
            if shape == Shape::of(&built_in(layout)) {
                stored.remove(&layout);
            } else {
                stored.insert(layout, state.map_tabs(|tab| tab.0.to_owned()));
            }
        }
    }

    fn state(&mut self, layout: Layout) -> &mut DockState<Tab> {
        self.layouts
            .entry(layout)
            .or_insert_with(|| built_in(layout))
    }

    /// Brings a panel to the front. If `current` has no place for it, changes to a layout that has.
    pub fn reveal(&mut self, current: &mut Layout, tab: Tab) {
        for layout in std::iter::once(*current).chain(Layout::VARIANTS.iter().copied()) {
            let state = self.state(layout);
            add_to_group(state, tab);
            if let Some(place) = state.find_tab(&tab) {
                state.set_active_tab(place);
                *current = layout;
                return;
            }
        }
        self.state(*current).add_window(vec![tab]);
    }

    /// In every layout where `old` is in front and `new` is behind it, brings `new` to the front.
    pub fn prefer(&mut self, new: Tab, old: Tab) {
        for state in self.layouts.values_mut() {
            if let Some(place) = state.find_tab(&new)
                && in_front(state).any(|tab| tab == old)
            {
                state.set_active_tab(place);
            }
        }
    }

    pub fn close(&mut self, layout: Layout, tab: Tab) {
        let state = self.state(layout);
        if let Some(place) = state.find_tab(&tab) {
            state.remove_tab(place);
        }
    }

    pub fn reset(&mut self, layout: Layout) {
        self.layouts.insert(layout, built_in(layout));
    }

    pub fn visible(&mut self, layout: Layout) -> Vec<Tab> {
        in_front(self.state(layout)).collect()
    }

    pub fn focused(&mut self, layout: Layout) -> Option<Tab> {
        self.state(layout)
            .find_active_focused()
            .map(|(_, tab)| *tab)
    }

    /// Draws the tabs, and calls `panel` for each one that is in front.
    pub fn show(&mut self, ui: &mut Ui, layout: Layout, mut panel: impl FnMut(&mut Ui, Tab)) {
        let state = self.state(layout);
        // A lone screen needs no tab.
        if state.iter_all_tabs().map(|(_, tab)| *tab).eq([Tab::SCREEN]) {
            return panel(ui, Tab::SCREEN);
        }
        DockArea::new(state)
            .id(egui::Id::new(layout.to_string()))
            .style(style(ui))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Viewer(panel));
    }
}

/// Each has only the panels that its work needs. The others open on request.
fn built_in(layout: Layout) -> DockState<Tab> {
    let tabs = |names: &[&'static str]| names.iter().copied().map(Tab).collect();
    let mut state = DockState::new(vec![Tab::SCREEN]);
    let (tree, root) = (state.main_surface_mut(), NodeIndex::root());
    match layout {
        Layout::Play => {}
        Layout::Code => {
            let code = tabs(&["Source", "Disassembly", "Drives", "Manual"]);
            let tools = tabs(&["Console", "Pixel", "Breakpoints", "Build"]);
            let [screen, _] = tree.split_right(root, 0.5, code);
            tree.split_below(screen, 0.77, tools);
        }
        Layout::Debug => {
            let code = tabs(&["Source", "Disassembly", "Graphics"]);
            let tools = tabs(&["Console", "Pixel", "Breakpoints", "Calls", "Profile"]);
            let memory = tabs(&["Memory", "Watch", "Variables", "Symbols", "Memory map"]);
            let [screen, code] = tree.split_right(root, 0.35, code);
            tree.split_below(screen, 0.61, tools);
            let [code, registers] = tree.split_right(code, 0.76, tabs(&["Registers"]));
            tree.split_below(code, 0.6, memory);
            tree.split_below(registers, 0.27, tabs(&["Switches"]));
        }
        Layout::Art => {
            let art = tabs(&["Art", "Convert", "Graphics", "Source"]);
            let [screen, _] = tree.split_right(root, 0.39, art);
            tree.split_below(screen, 0.66, tabs(&["Console", "Pixel"]));
        }
        Layout::Timing => {
            let timing = tabs(&["Timeline", "Heat map", "Profile", "Sound"]);
            let [screen, _] = tree.split_below(root, 0.46, timing);
            let [_, code] = tree.split_right(screen, 0.3, tabs(&["Source", "Disassembly"]));
            tree.split_right(code, 0.775, tabs(&["Registers"]));
        }
    }
    state
}

/// Opens a closed panel behind another of its group, if the layout has one.
fn add_to_group(state: &mut DockState<Tab>, tab: Tab) {
    if state.find_tab(&tab).is_none()
        && let Some(entry) = PANELS.iter().find(|entry| entry.tab == tab)
        && let Some((surface, node, _)) = PANELS
            .iter()
            .filter(|other| other.group == entry.group)
            .find_map(|other| state.find_tab(&other.tab))
        && let Some(leaf) = state[surface][node].get_leaf_mut()
    {
        leaf.tabs.push(tab);
    }
}

fn in_front(state: &DockState<Tab>) -> impl Iterator<Item = Tab> {
    state
        .iter_leaves()
        .filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0).copied())
}

/// What the user can rearrange in a layout, without the sizes in pixels, which change with the window.
#[derive(PartialEq)]
struct Shape {
    splits: Vec<f32>,
    leaves: Vec<Vec<Tab>>,
}

impl Shape {
    fn of(state: &DockState<Tab>) -> Self {
        let splits = state.iter_all_nodes().filter_map(|(_, node)| match node {
            Node::Vertical(split) => Some(-split.fraction),
            Node::Horizontal(split) => Some(split.fraction),
            Node::Empty | Node::Leaf(_) => None,
        });
        Self {
            splits: splits.collect(),
            leaves: state
                .iter_leaves()
                .map(|(_, leaf)| leaf.tabs.clone())
                .collect(),
        }
    }
}

/// Whether a layout that was read from a file can be drawn.
pub fn is_valid(state: &DockState<String>) -> bool {
    let mut trees = state.iter_surfaces().map(egui_dock::Surface::node_tree);
    let Some(Some(main)) = trees.next() else {
        return false;
    };
    std::iter::once(main).chain(trees.flatten()).all(|tree| {
        let exists = |index| tree.iter().nth(index).is_some_and(|node| !node.is_empty());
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

struct Viewer<F>(F);

impl<F: FnMut(&mut Ui, Tab)> TabViewer for Viewer<F> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        tab.0.into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        (self.0)(ui, *tab);
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, tab.0));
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_built_in_layouts_have_every_panel_and_no_other() {
        let layouts: Vec<_> = Layout::VARIANTS.iter().copied().map(built_in).collect();
        let placed = layouts.iter().flat_map(DockState::iter_all_tabs);
        let placed: BTreeSet<_> = placed.map(|(_, tab)| tab.0).collect();
        assert_eq!(placed, PANELS.iter().map(|entry| entry.tab.0).collect());
    }

    #[test]
    fn a_panel_opens_in_its_group_or_else_in_another_layout() {
        let (mut dock, mut layout) = (Dock::new(&StoredLayouts::new()), Layout::Code);
        dock.reveal(&mut layout, Tab("Calls"));
        assert_eq!(layout, Layout::Code);
        assert!(dock.visible(layout).contains(&Tab("Calls")));
        dock.reveal(&mut layout, Tab::MEMORY);
        assert_eq!(layout, Layout::Debug);
    }
}
