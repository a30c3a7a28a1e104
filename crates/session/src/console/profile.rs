//! A profile as tables of text.

use std::fmt::Write;

use dhr_debugger::{Cost, ProfileReport};

pub(super) fn tables(report: &ProfileReport, rows: usize) -> String {
    let mut text = format!("{} cycles in all", report.total);
    let mut table = |headings: [&str; 3], costs: &[Cost], figure: fn(&Cost) -> u64| {
        let [count, other, name] = headings;
        _ = write!(
            text,
            "\n{:>12} {:>6} {count:>10} {other:>10}  {name}",
            "cycles", "share"
        );
        for cost in costs.iter().take(rows) {
            let share = 100.0 * cost.cycles as f64 / report.total.max(1) as f64;
            let (cycles, count, figure, name) =
                (cost.cycles, cost.count, figure(cost), name_of(cost));
            _ = write!(
                text,
                "\n{cycles:>12} {share:>5.1}% {count:>10} {figure:>10}  {name}"
            );
        }
    };
    let each = |cost: &Cost| cost.cycles / cost.count.max(1);
    if report.is_basic {
        table(["count", "each", "line"], &report.lines, each);
        return text;
    }
    if !report.subroutines.is_empty() {
        table(
            ["calls", "each", "subroutine, with what it calls"],
            &report.subroutines,
            each,
        );
    }
    table(
        ["count", "penalties", "code under a label"],
        &report.routines,
        |cost| cost.penalties,
    );
    let is_mostly_source =
        2 * report.lines.iter().map(|line| line.cycles).sum::<u64>() > report.total;
    let (name, costs) = if is_mostly_source {
        ("line", &report.lines)
    } else {
        ("instruction", &report.instructions)
    };
    table(["count", "penalties", name], costs, |cost| cost.penalties);
    text
}

fn name_of(cost: &Cost) -> String {
    if !cost.name.is_empty() {
        return cost.name.clone();
    }
    let place = match &cost.source {
        Some(line) if line.basic_number.is_some() => line.text().trim().into(),
        Some(line) => {
            let code = line.text().split(';').next().unwrap_or_default();
            format!(
                "{line:<20} {}",
                code.split_whitespace().collect::<Vec<_>>().join(" ")
            )
        }
        None => format!("${:04X}", cost.address),
    };
    if cost.crossings == 0 {
        place
    } else {
        format!("{place}  ({} for crossing pages)", cost.crossings)
    }
}
