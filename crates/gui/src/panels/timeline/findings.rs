//! What went wrong: a card for each missed frame, and for each line whose stores flicker or tear.

use dhr_debugger::timeline::{Pass, Suspect, Timeline};
use dhr_session::View;
use egui::{
    Color32, CursorIcon, Frame, Label, Margin, RichText, ScrollArea, Sense, Ui, WidgetInfo,
    WidgetType,
};

use super::words::{explain_fault, fault_colour};
use crate::{
    context::{Action, Context},
    panels::rows::{compact_text, grouped, place},
    theme::Colours,
};

/// Of each kind.
const MOST_CARDS: usize = 12;

/// Where a card leads.
#[derive(Clone, Copy)]
pub struct Target {
    pub moment: u64,
    /// A cycle of the frame that shows the trouble.
    pub seen_at: u64,
}

struct Card {
    title: &'static str,
    colour: Color32,
    place: String,
    detail: String,
    help: &'static str,
}

/// Gives the target of the card that was clicked.
pub fn ui(ui: &mut Ui, timeline: &Timeline, context: &mut Context) -> Option<Target> {
    let (colours, view, mut target) = (Colours::of(ui), context.view, None);
    let mut late: Vec<_> = timeline.passes.iter().filter(|it| it.is_late).collect();
    late.sort_by_key(|pass| std::cmp::Reverse(pass.over()));
    // The worst of the passes that one routine made late stands for them all.
    let routine = |pass: &Pass| pass.excess.as_ref().map(|excess| excess.name.clone());
    let mut causes: Vec<(&Pass, usize)> = Vec::new();
    for pass in late {
        match causes
            .iter_mut()
            .find(|(it, _)| routine(it) == routine(pass))
        {
            Some((_, count)) => *count += 1,
            None => causes.push((pass, 1)),
        }
    }

    if causes.is_empty() && timeline.suspects.is_empty() {
        ui.label(RichText::new("Nothing went wrong").color(colours.on));
        ui.weak("No frame was missed, and no store flickered or tore.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for &(pass, count) in causes.iter().take(MOST_CARDS) {
            if missed_card(pass, count, colours).ui(ui) {
                let deadline = pass.overrun.as_ref().map_or(pass.cycles.end, |it| it.start);
                let moment = pass
                    .excess
                    .as_ref()
                    .map_or(deadline, |excess| excess.called_at);
                target = Some(Target {
                    moment,
                    seen_at: moment,
                });
            }
        }
        for suspect in timeline.suspects.iter().take(MOST_CARDS) {
            if suspect_card(suspect, colours, view).ui(ui) {
                target = Some(Target {
                    moment: suspect.latest.by.start,
                    seen_at: suspect.latest.seen_at,
                });
                (context.out).push(Action::show(suspect.pc, suspect.source.as_ref()));
            }
        }
    });
    target
}

fn missed_card(pass: &Pass, count: usize, colours: &Colours) -> Card {
    let cause = pass.excess.as_ref().map(|excess| {
        format!(
            "{} took {} more than usual.",
            excess.name,
            grouped(excess.cycles)
        )
    });
    let others = (count > 1).then(|| format!("The worst of {count}."));
    let sentences: Vec<_> = cause.into_iter().chain(others).collect();
    Card {
        title: "Missed frame",
        colour: colours.error,
        place: format!("{} cycles over", grouped(pass.over().unwrap_or_default())),
        detail: sentences.join("\n"),
        help: "The work was not done when blanking began, so the picture came a frame late.",
    }
}

fn suspect_card(suspect: &Suspect, colours: &Colours, view: &View) -> Card {
    let source = suspect.source.as_ref();
    let routine = (suspect.routine).map(|at| format!(" in {}", view.symbols.name_or_number(at)));
    let times = match suspect.count {
        1 => "Once".into(),
        count => format!("{} times", grouped(count as u64)),
    };
    let text = source.map(|line| compact_text(line) + "\n");
    Card {
        title: suspect.fault.name(),
        colour: fault_colour(suspect.fault, colours),
        place: place(suspect.pc, source),
        detail: format!(
            "{}{times}{}.",
            text.unwrap_or_default(),
            routine.unwrap_or_default()
        ),
        help: explain_fault(suspect.fault),
    }
}

impl Card {
    /// True if it was clicked.
    fn ui(self, ui: &mut Ui) -> bool {
        let (colours, name) = (Colours::of(ui), format!("{} {}", self.title, self.place));
        let margin = Margin {
            left: 10,
            ..Margin::same(5)
        };
        let mut frame = Frame::NONE.corner_radius(4).inner_margin(margin).begin(ui);
        let inside = &mut frame.content_ui;
        inside.set_width(inside.available_width());
        inside.style_mut().interaction.selectable_labels = false;
        inside.spacing_mut().item_spacing.y = 1.0;
        inside.horizontal(|ui| {
            ui.label(RichText::new(self.title).color(self.colour));
            ui.add(Label::new(self.place).truncate());
        });
        for line in self.detail.lines() {
            inside.add(Label::new(RichText::new(line).size(11.5).weak()).truncate());
        }
        let rect = frame.allocate_space(ui).rect;
        let response = ui.interact(rect, ui.next_auto_id().with(&name), Sense::click());
        frame.frame.fill = if response.hovered() {
            colours.control
        } else {
            colours.field
        };
        frame.paint(ui);
        (ui.painter()).rect_filled(rect.with_max_x(rect.left() + 3.0), 1.5, self.colour);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        let help = format!("{} Click to go to that moment.", self.help);
        response.on_hover_text(help).clicked()
    }
}
