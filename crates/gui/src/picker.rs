//! A list that narrows as the user types, for the command palette and the editor's lists of places.

use egui::{Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use crate::{context::Context, panels::rows::Grid, theme::Colours};

const VISIBLE_ROWS: usize = 13;

pub struct Entry {
    pub name: String,
    /// Shown at the right, and searched too.
    pub note: String,
    /// More words to find it by.
    pub keywords: &'static str,
    pub run: Box<dyn Fn(&mut Context)>,
}

impl Entry {
    pub fn new(
        name: impl Into<String>,
        note: impl Into<String>,
        run: impl Fn(&mut Context) + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            note: note.into(),
            keywords: "",
            run: Box::new(run),
        }
    }

    /// Lower is better. `None` unless every word of the query, which is in lower case, is in the name or note.
    fn rank(&self, query: &str) -> Option<u8> {
        let (name, note) = (
            self.name.to_lowercase(),
            format!("{} {}", self.note, self.keywords).to_lowercase(),
        );
        let mut words = query.split_whitespace();
        if name == query {
            Some(0)
        } else if name.starts_with(query) {
            Some(1)
        } else if words.clone().all(|word| name.contains(word)) {
            Some(2)
        } else {
            words
                .all(|word| name.contains(word) || note.contains(word))
                .then_some(3)
        }
    }
}

pub struct Picker {
    hint: &'static str,
    entries: Vec<Entry>,
    /// Makes one more entry out of whatever was typed. It comes first if that is a number, and otherwise last.
    from_query: fn(&str) -> Option<Entry>,
    query: String,
    /// Indices into `entries`, best first.
    matches: Vec<usize>,
    selected: usize,
}

impl Picker {
    pub fn new(hint: &'static str, entries: Vec<Entry>) -> Self {
        Self {
            hint,
            matches: (0..entries.len()).collect(),
            entries,
            from_query: |_| None,
            query: String::new(),
            selected: 0,
        }
    }

    pub fn or_else(self, from_query: fn(&str) -> Option<Entry>) -> Self {
        Self { from_query, ..self }
    }

    pub fn open(mut self, context: &mut Context) {
        context.dialog(move |ui, context| self.ui(ui, context));
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.set_width((ui.ctx().content_rect().width() - 80.0).min(620.0));
        let take = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, enter) = (
            take(Key::ArrowUp),
            take(Key::ArrowDown),
            take(Key::Enter) > 0,
        );
        let field = TextEdit::singleline(&mut self.query).hint_text(self.hint);
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
        field.request_focus();
        if field.changed() {
            self.search();
        }

        let last = (self.from_query)(self.query.trim());
        let mut shown: Vec<_> = self
            .matches
            .iter()
            .map(|&index| &self.entries[index])
            .chain(&last)
            .collect();
        if last.is_some() && self.query.trim().parse::<usize>().is_ok() {
            shown.rotate_right(1);
        }
        self.selected = (self.selected + down)
            .saturating_sub(up)
            .min(shown.len().saturating_sub(1));
        let has_moved = field.changed() || up + down > 0;
        let clicked = list(ui, &shown, self.selected, has_moved);
        let chosen = if enter { Some(self.selected) } else { clicked };
        if let Some(entry) = chosen.and_then(|index| shown.get(index)) {
            (entry.run)(context);
            field.surrender_focus();
            ui.close();
        }
    }

    fn search(&mut self) {
        let query = self.query.trim().to_lowercase();
        let entries = self.entries.iter().enumerate();
        let mut ranked: Vec<_> = entries
            .filter_map(|(index, entry)| Some((entry.rank(&query)?, index)))
            .collect();
        ranked.sort_unstable();
        self.matches = ranked.into_iter().map(|(_, index)| index).collect();
        self.selected = 0;
    }
}

/// Returns the row that was clicked. The list keeps its height, so that the dialog stays still.
fn list(
    ui: &mut Ui,
    entries: &[&Entry],
    selected: usize,
    scroll_to_selected: bool,
) -> Option<usize> {
    let colours = Colours::of(ui);
    let grid = Grid {
        row_height: 22.0,
        ..Grid::of(ui)
    };
    let height =
        (VISIBLE_ROWS as f32 * grid.row_height).min(ui.ctx().content_rect().height() - 140.0);
    ui.set_min_height(height);
    if entries.is_empty() {
        return None;
    }
    let mut area = ScrollArea::vertical().max_height(height);
    if scroll_to_selected {
        area = area
            .vertical_scroll_offset(((selected + 2) as f32 * grid.row_height - height).max(0.0));
    }
    let mut clicked = None;
    grid.list(ui, area, entries.len(), |ui, index| {
        let Entry { name, note, .. } = entries[index];
        let (row, response) = grid.button(ui, || name.clone());
        if index == selected {
            row.fill(colours.selection);
        }
        let end = row.columns().saturating_sub(2);
        let note_start = end.saturating_sub(note.chars().count()).max(end / 2);
        row.fitted(1..note_start - 1, name, colours.text);
        row.fitted(note_start..end, note, colours.dim);
        if response.clicked() {
            clicked = Some(index);
        }
    });
    clicked
}
