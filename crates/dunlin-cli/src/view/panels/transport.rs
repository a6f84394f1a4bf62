//! Pause, single steps, the speed, and the time line.

use eframe::egui::{Button, Key, Slider, Ui, WidgetInfo, vec2};

use super::widgets::pressed;
use crate::view::playable::Playable;
use crate::view::session::Session;
use crate::view::source::Source;

/// In points, for the time beside the line.
const CLOCK_WIDTH: f32 = 150.0;

pub fn show<W: Playable>(ui: &mut Ui, session: &mut Session<W>, source: &mut Source) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let button = |ui: &mut Ui, text: &str, hint: &str, key: Key| {
            let response = ui.add(Button::new(text).min_size(vec2(54.0, 0.0))).on_hover_text(hint);
            // A button with the focus takes the space bar for a click.
            response.clicked() || (pressed(ui, key) && !response.has_focus())
        };
        if button(ui, if session.is_paused { "Run" } else { "Pause" }, "Space", Key::Space) {
            session.is_paused ^= true;
        }
        if button(ui, "Back", "One moment back (,)", Key::Comma) {
            session.seek(session.tick().saturating_sub(1));
        }
        if button(ui, "Step", "One tick on (.)", Key::Period) {
            session.is_paused = true;
            source.notice = session.step().err().map(|error| error.to_string());
        }
        ui.add(
            Slider::new(&mut session.speed, 0.05..=20.0)
                .logarithmic(true)
                .max_decimals(2)
                .suffix("×"),
        )
        .on_hover_text("Speed");
        ui.separator();

        let (mut tick, last) = (session.tick(), session.last_tick());
        ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH).max(50.0);
        let line =
            ui.add(Slider::new(&mut tick, 0..=last.max(1)).show_value(false).smart_aim(false));
        line.widget_info(|| WidgetInfo::slider(true, tick as f64, "Time"));
        if line.changed() || line.drag_started() {
            session.seek(tick);
        }
        ui.monospace(match (W::ON_TILES, session.tick()) {
            (true, turn) => format!("turn {turn}"),
            (false, tick) => {
                format!("{:.2} s, tick {tick}", tick as f64 / session.scene.tick_rate())
            }
        });
    });
    ui.add_space(2.0);
}
