//! A one-line field that shows a live value until it is typed in, and says what is wrong with what was typed.

use std::fmt::Display;

use egui::{
    Key, Popup, PopupKind, TextEdit, TextStyle, Ui, WidgetInfo, WidgetType, text::CCursor,
    text_selection::CCursorRange,
};

use crate::theme::Colours;

#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// Unique within its `Ui`. It is also what a screen reader calls it.
    pub name: &'a str,
    /// What is edited, which leaving the field sets as Enter does. With `None`, the field asks a question.
    pub value: Option<&'a str>,
    pub hint: &'a str,
    pub tooltip: &'a str,
    pub width: f32,
}

#[derive(Clone, Default)]
struct Draft {
    text: String,
    error: Option<String>,
}

impl Field<'_> {
    /// Gives the keyboard to the field of this name in the same `Ui`.
    pub fn focus(ui: &Ui, name: &str) {
        ui.memory_mut(|memory| memory.request_focus(ui.id().with(name)));
    }

    /// Returns what was entered, once `parse` has accepted it.
    pub fn show<T, E: Display>(
        self,
        ui: &mut Ui,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<T> {
        let (id, value) = (ui.id().with(self.name), self.value.unwrap_or_default());
        let kept = ui
            .data_mut(|data| data.remove_temp::<Option<Draft>>(id))
            .flatten();
        let is_fresh = kept.is_none();
        let mut draft = kept.unwrap_or_else(|| Draft {
            text: value.into(),
            error: None,
        });
        let edit = TextEdit::singleline(&mut draft.text)
            .id(id)
            .font(TextStyle::Monospace)
            .hint_text(self.hint);
        let mut edit = edit.desired_width(self.width).show(ui);
        let response = edit.response.on_hover_text(self.tooltip);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, self.name));
        if is_fresh && response.has_focus() {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(draft.text.chars().count()));
            edit.state.cursor.set_char_range(Some(all));
            edit.state.store(ui.ctx(), id);
        }
        draft.error.take_if(|_| response.changed());

        let [enter, escape] =
            [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key)));
        if response.lost_focus()
            && !escape
            && draft.text != value
            && (enter || self.value.is_some())
        {
            match parse(draft.text.trim()) {
                Ok(entered) => return Some(entered),
                Err(error) if enter => {
                    draft.error = Some(error.to_string());
                    response.request_focus();
                }
                Err(_) => return None,
            }
        }
        if let Some(error) = draft.error.as_ref().filter(|_| response.has_focus()) {
            let popup = Popup::from_response(&response)
                .kind(PopupKind::Tooltip)
                .width(280.0);
            popup.show(|ui| ui.colored_label(Colours::of(ui).error, error));
        }
        if response.has_focus() || self.value.is_none() && !escape {
            ui.data_mut(|data| data.insert_temp(id, Some(draft)));
        }
        None
    }
}
