//! The edits that know about fields: typing, Enter, Tab and commenting out.

use dhr_merlin::Token;

use super::{
    buffer::Buffer,
    style::{Style, opcode_kind},
    syntax::Language,
};

/// At the end of a line of Merlin source, a space goes on to the next field and `;` to the comment's column. A local
/// label or a `*` comment that is started on an indented line moves to the first column.
pub fn type_text(buffer: &mut Buffer, style: Style, text: &str) {
    let range = buffer.line_range(buffer.caret_line());
    let is_at_end = buffer.selection().range() == (range.end..range.end);
    if style.language == Language::Merlin
        && is_at_end
        && let Some(line) = continued(&buffer.text()[range.clone()], style, text)
    {
        buffer.replace(range, &line);
    } else {
        buffer.type_text(text);
    }
}

/// The line after `text` is typed at its end, if that is more than adding the text.
fn continued(line: &str, style: Style, text: &str) -> Option<String> {
    let last_token = |line: &str| dhr_merlin::highlight(line).last().map(|(_, token)| token);
    let ends_in_space = line.ends_with([' ', '\t']);
    match text {
        ":" | "]" | "*" if line.trim().is_empty() => Some(text.into()),
        " " if !ends_in_space => {
            let is_label =
                !line.contains([' ', '\t']) && opcode_kind(line) != Some(Token::Mnemonic);
            let line = if is_label {
                line.to_owned()
            } else {
                arranged_if_opcode(line, style)?
            };
            let field = match last_token(&line) {
                None | Some(Token::Label) => 0,
                Some(Token::Mnemonic | Token::Directive | Token::Macro) => 1,
                _ => return None,
            };
            Some(format!("{line}{}", style.gap(&line, field)))
        }
        ";" if ends_in_space
            && last_token(line) != Some(Token::Comment)
            && !line.trim().is_empty() =>
        {
            let code = line.trim_end();
            let line = format!("{code}{};", style.gap(code, 2));
            (last_token(&line) == Some(Token::Comment)).then_some(line)
        }
        _ => None,
    }
}

/// The arranged line, if its last word is its opcode.
fn arranged_if_opcode(line: &str, style: Style) -> Option<String> {
    let arranged = style.arrange(line);
    let (range, token) = dhr_merlin::highlight(&arranged).last()?;
    let is_opcode = matches!(token, Token::Mnemonic | Token::Directive | Token::Macro);
    (is_opcode && range.end == arranged.len()).then_some(arranged)
}

/// Enter. A new line of Merlin source starts at the opcode's column, and other languages keep the indent.
pub fn new_line(buffer: &mut Buffer, style: Style) {
    let selected = buffer.selection().range();
    let start = buffer.line_range(buffer.line_at(selected.start)).start;
    let is_at_end = selected.end == buffer.line_range(buffer.line_at(selected.end)).end;
    let before = &buffer.text()[start..selected.start];
    let indent = match style.language {
        // With the caret in the indent, the rest of the line keeps its column.
        _ if before.trim().is_empty() && !is_at_end => before.into(),
        Language::Merlin => style.gap("", 0),
        _ => before[..before.len() - before.trim_start().len()].into(),
    };
    // Only a line that has just been typed is tidied.
    let mut old = before.to_owned();
    if before.trim().is_empty() || buffer.was_just_edited() {
        old = before.trim_end().into();
        if style.language == Language::Merlin
            && is_at_end
            && is_indented(&style.arrange(before)) != is_indented(before)
        {
            old = style.arrange(before);
        }
    }
    buffer.replace(start..selected.end, &format!("{old}\n{indent}"));
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// Backspace on a line that is only an indent removes all of it, ready for a label. False if it is not such a line.
pub fn remove_indent(buffer: &mut Buffer, style: Style) -> bool {
    let range = buffer.line_range(buffer.caret_line());
    let is_indent = style.language == Language::Merlin
        && buffer.selection().range() == (range.end..range.end)
        && !range.is_empty()
        && buffer.text()[range.clone()].trim().is_empty();
    if is_indent {
        buffer.replace(range, "");
    }
    is_indent
}

/// Tab on several lines, or Shift+Tab. Merlin source is put into its columns, and other languages are shifted.
pub fn indent_lines(buffer: &mut Buffer, style: Style, outdent: bool) {
    let indent = style.tab(0);
    change_lines(buffer, |line| match style.language {
        // Text that is already there is only spaced: its labels stay labels, whatever their names.
        Language::Merlin => {
            let arranged = style.arrange(line);
            if is_indented(&arranged) == is_indented(line) || arranged.is_empty() {
                arranged
            } else {
                line.into()
            }
        }
        _ if outdent => line
            .strip_prefix(&indent)
            .unwrap_or(line.trim_start())
            .into(),
        _ => format!("{indent}{line}"),
    });
}

/// Comments out the selected lines, or brings them back if all of them are comments.
pub fn toggle_comment(buffer: &mut Buffer, language: Language) {
    let mark = language.line_comment();
    let lines = buffer.text()[buffer.selected_lines()].lines();
    let are_comments = lines
        .filter(|line| !line.trim().is_empty())
        .all(|line| line.starts_with(mark));
    change_lines(buffer, |line| match line.strip_prefix(mark) {
        _ if line.trim().is_empty() => line.into(),
        Some(code) if are_comments => code.into(),
        _ => format!("{mark}{line}"),
    });
}

/// One step for undo. Lines that were selected stay selected.
fn change_lines(buffer: &mut Buffer, change: impl Fn(&str) -> String) {
    let (range, had_selection) = (buffer.selected_lines(), !buffer.selected().is_empty());
    let lines: Vec<_> = buffer.text()[range.clone()]
        .split('\n')
        .map(change)
        .collect();
    let text = lines.join("\n");
    buffer.replace(range.clone(), &text);
    if had_selection {
        buffer.select(range.start..range.start + text.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text after `keys` are typed at the end of `text`.
    fn typed(text: &str, keys: &str) -> String {
        let mut buffer = Buffer::new(text.into());
        buffer.move_caret(text.len(), false);
        for key in keys.chars() {
            let style = Style::of(Language::Merlin, buffer.text());
            match key {
                '\n' => new_line(&mut buffer, style),
                _ => type_text(&mut buffer, style, &key.to_string()),
            }
        }
        buffer.text().into()
    }

    #[test]
    fn source_typed_with_single_spaces_falls_into_columns() {
        let keys = "ORG $6000\nSTART LDA #' ' ;a b; c\n:LOOP DEX ;down\n\n* A  note\nASC \"A ;B\" \nEND RTS";
        let expected = "          ORG  $6000
START     LDA  #' '         ;a b; c
:LOOP     DEX               ;down

* A  note
          ASC  \"A ;B\"
          END  RTS";
        assert_eq!(typed("", keys), expected);
    }

    #[test]
    fn new_lines_follow_the_files_own_spacing() {
        assert_eq!(typed("    NOP", "\nA LDA #1"), "    NOP\nA   LDA  #1");
        assert_eq!(typed("\tNOP", "\nA LDA #1 ;x"), "\tNOP\nA\tLDA\t#1\t;x");
        assert_eq!(typed(" NOP", "\nLDA #1"), " NOP\n LDA #1");
    }

    #[test]
    fn tab_on_a_selection_restores_the_columns_and_keeps_the_labels() {
        let mut buffer = Buffer::new("TOP LDA #1 ;one\n   RTS\n* A  B\nINC\n".into());
        buffer.select(0..buffer.text().len());
        indent_lines(&mut buffer, Style::of(Language::Merlin, ""), false);
        assert_eq!(
            buffer.text(),
            "TOP       LDA  #1           ;one\n          RTS\n* A  B\nINC\n"
        );
    }

    #[test]
    fn commenting_twice_changes_nothing() {
        let mut buffer = Buffer::new("* note\n\nA RTS\nB".into());
        buffer.select(2..10);
        toggle_comment(&mut buffer, Language::Merlin);
        assert_eq!(buffer.text(), "** note\n\n*A RTS\nB");
        toggle_comment(&mut buffer, Language::Merlin);
        assert_eq!(buffer.text(), "* note\n\nA RTS\nB");
    }
}
