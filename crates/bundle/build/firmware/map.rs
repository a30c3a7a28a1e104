//! The map: what is at each address of the system ROM, and how much room is left.

use dhr_program::{Program, SymbolKind};

use super::packing::{Area, JUMP_SIZE, Section};

struct Row {
    start: usize,
    size: usize,
    contents: String,
}

pub fn write(program: &Program, sections: &[Section], starts: &[usize]) -> String {
    let mut rows = Vec::new();
    for (section, &start) in sections.iter().zip(starts) {
        let Section { name, size, .. } = section;
        let label = (program.symbols.iter())
            .find(|symbol| symbol.kind == SymbolKind::Label && usize::from(symbol.value) == start)
            .map_or("", |symbol| &symbol.name);
        rows.push(Row {
            start,
            size: *size,
            contents: format!("{label:16} {name}"),
        });
        let moved = section.entries.iter().filter(|at| at.needs_jump(start));
        rows.extend(moved.map(|entry| Row {
            start: entry.address,
            size: JUMP_SIZE,
            contents: format!("{:16} JMP ${:04X}", entry.label, start + entry.offset),
        }));
    }
    rows.sort_by_key(|row| row.start);

    let (mut lines, mut free, mut end) = (Vec::new(), Vec::new(), 0xC100);
    for row in rows {
        if end < row.start {
            lines.push(format!("${end:04X} {:5}  free", row.start - end));
            free.extend(end..row.start);
        }
        lines.push(format!(
            "${:04X} {:5}  {}",
            row.start, row.size, row.contents
        ));
        end = end.max(row.start + row.size);
    }
    for area in Area::ALL {
        let count = free.iter().filter(|&&at| area.contains(at)).count();
        lines.push(format!("{area:?}: {count} bytes free"));
    }
    lines.join("\n") + "\n"
}
