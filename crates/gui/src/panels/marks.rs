//! The breakpoint, lap marker and PC beside a line of source or disassembly, and the clicks that set them.

use dhr_debugger::{Breakpoint, Goal, Position};
use dhr_session::{Command, Describe};
use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, vec2};

use super::rows::click_area;
use crate::context::Context;
use crate::theme::{Colours, DARK};

const LAP_WIDTH: f32 = 11.0;
pub const WIDTH: f32 = LAP_WIDTH + 13.0;

pub struct Marks<'a> {
    pub position: Position,
    pub breakpoints: Vec<&'a Breakpoint>,
    pub is_lap: bool,
    /// Whether the PC is here.
    pub is_next: bool,
}

impl Marks<'_> {
    /// Draws the marks at the left of `margin`. The rest of it sets a breakpoint too, and its response is returned.
    pub fn ui(&self, ui: &Ui, margin: Rect, context: &mut Context) -> Response {
        let (colours, painter) = (Colours::of(ui), ui.painter());
        let (lap_area, break_area) = margin.split_left_right_at_x(margin.left() + LAP_WIDTH);
        let faint = |colour: Color32| colour.gamma_multiply(0.4);

        let lap = click_area(ui, lap_area, || format!("Lap marker at {}", self.position))
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(if self.is_lap {
                "The lap marker: the time between arrivals here is shown on the screen. Click to remove it."
            } else {
                "Click to time laps from here"
            });
        if self.is_lap || lap.hovered() {
            flag(
                painter,
                lap_area.center(),
                if self.is_lap {
                    colours.lap
                } else {
                    faint(colours.lap)
                },
            );
        }
        if lap.clicked() {
            self.toggle_lap(context);
        }

        let response = click_area(ui, break_area, || {
            format!("Breakpoint at {}", self.position)
        });
        let centre = break_area.left_center() + vec2(6.0, 0.0);
        let enabled = || {
            self.breakpoints
                .iter()
                .filter(|breakpoint| breakpoint.enabled)
        };
        if enabled().any(|breakpoint| breakpoint.options.log.is_none()) {
            painter.circle_filled(centre, 5.0, colours.breakpoint);
        } else if enabled().next().is_some() {
            // One that prints and goes on is a diamond.
            let corners = [
                vec2(0.0, -5.5),
                vec2(5.5, 0.0),
                vec2(0.0, 5.5),
                vec2(-5.5, 0.0),
            ]
            .map(|corner| centre + corner);
            painter.add(Shape::convex_polygon(
                corners.into(),
                colours.breakpoint,
                Stroke::NONE,
            ));
        } else if !self.breakpoints.is_empty() {
            painter.circle_stroke(centre, 4.3, Stroke::new(1.4, colours.breakpoint));
        } else if response.hovered() {
            painter.circle_filled(centre, 5.0, faint(colours.breakpoint));
        }
        if self.is_next {
            let scale = if self.breakpoints.is_empty() {
                1.0
            } else {
                0.7
            };
            let corners = [vec2(-3.0, -4.5), vec2(5.0, 0.0), vec2(-3.0, 4.5)]
                .map(|corner| centre + corner * scale);
            painter.add(Shape::convex_polygon(
                corners.into(),
                DARK.warning,
                Stroke::new(0.7, DARK.field),
            ));
        }
        if response.clicked() {
            self.toggle_breakpoint(context);
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// The end of the margin's tooltip.
    pub fn hint(&self, ui: &mut Ui) {
        for breakpoint in &self.breakpoints {
            ui.label(breakpoint.describe());
        }
        ui.weak(if self.breakpoints.is_empty() {
            "Click to set a breakpoint"
        } else {
            "Click to remove the breakpoint"
        });
    }

    pub fn menu(&self, ui: &mut Ui, context: &mut Context) {
        if ui.button("Run to here").clicked() {
            context.send(Command::run(Goal::Until {
                position: self.position.clone(),
                arrivals: 1,
            }));
        }
        if ui
            .button(if self.breakpoints.is_empty() {
                "Set a breakpoint"
            } else {
                "Remove the breakpoint"
            })
            .clicked()
        {
            self.toggle_breakpoint(context);
        }
        if ui
            .button(if self.is_lap {
                "Remove the lap marker"
            } else {
                "Time laps from here"
            })
            .clicked()
        {
            self.toggle_lap(context);
        }
    }

    fn toggle_breakpoint(&self, context: &mut Context) {
        context.send(Command::ToggleBreak(self.position.clone()));
    }

    fn toggle_lap(&self, context: &mut Context) {
        context.send(Command::SetLap(
            (!self.is_lap).then(|| self.position.clone()),
        ));
    }
}

fn flag(painter: &Painter, centre: Pos2, colour: Color32) {
    let top = centre + vec2(-2.5, -5.5);
    painter.line_segment([top, top + vec2(0.0, 11.0)], Stroke::new(1.2, colour));
    painter.add(Shape::convex_polygon(
        vec![top, top + vec2(7.5, 3.2), top + vec2(0.0, 6.4)],
        colour,
        Stroke::NONE,
    ));
}
