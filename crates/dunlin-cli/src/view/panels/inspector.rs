//! The selected agent, the overlays, and the cost of a tick.

use dunlin::{AgentId, Error};
use dunlin_scene::Scene;
use eframe::egui::{
    Align2, Color32, FontId, Grid, Key, Rect, Sense, Slider, Ui, WidgetInfo, WidgetType, vec2,
};
use glam::Vec3;

use super::widgets::{badge, color, pressed};
use crate::draw::color_of;
use crate::draw::palette::{self, BACKGROUND, OBSTACLE_EDGE, Rgb};
use crate::summary::counted;
use crate::view::playable::Playable;
use crate::view::session::Session;

pub fn show<W: Playable>(ui: &mut Ui, session: &mut Session<W>) {
    heading(ui, "Show");
    overlays(ui, session);
    ui.separator();
    costs(ui, session);
    ui.separator();
    session.selected = session.selected.filter(|_| !pressed(ui, Key::Escape));
    let Some(agent) = session.selected else {
        heading(ui, "Agent");
        ui.weak("Click one to see its state, what it sees, its route and its forces.");
        return;
    };
    if describe(ui, &session.scene, agent).is_ok()
        && (ui.button("Remove").clicked() || pressed(ui, Key::Delete))
    {
        session.edit().dismiss(agent).ok();
    }
    session.forget_the_gone();
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.strong(text);
}

fn overlays<W: Playable>(ui: &mut Ui, session: &mut Session<W>) {
    let shown = &mut session.overlays;
    let boxes = [
        ("Trails", &mut shown.trails, true),
        ("Paths", &mut shown.paths, !W::ON_TILES),
        ("Names", &mut shown.names, true),
        ("Cones", &mut shown.cones, true),
        ("Feelers", &mut shown.feelers, !W::ON_TILES),
        ("Forces", &mut shown.forces, !W::ON_TILES),
        ("Routes", &mut shown.routes, true),
        ("Flow", &mut shown.flows, true),
        ("Mesh", &mut shown.meshes, !W::ON_TILES),
    ];
    Grid::new("overlays").show(ui, |ui| {
        for (nth, (name, is_on, _)) in boxes.into_iter().filter(|entry| entry.2).enumerate() {
            ui.checkbox(is_on, name);
            if nth % 3 == 2 {
                ui.end_row();
            }
        }
    });
    if session.geometry.level.ground.is_some() {
        let bounds = session.geometry.space.bounds;
        let (low, high) = (bounds.min.y, bounds.max.y);
        let mut ceiling = shown.ceiling.min(high);
        if ui
            .add(Slider::new(&mut ceiling, low..=high).show_value(false).text("Cut away above"))
            .changed()
        {
            shown.ceiling = if ceiling < high { ceiling + (high - low) * 1e-3 } else { f32::MAX };
        }
    }
}

fn costs<W: Playable>(ui: &mut Ui, session: &Session<W>) {
    let (agents, total) =
        (session.scene.world().population(), session.costs.iter().map(|cost| cost.1).sum::<f64>());
    heading(ui, &format!("A tick of {}", counted(agents as u64, "agent")));
    for &(stage, seconds) in &session.costs {
        bar(
            ui,
            stage,
            &format!("{:.3} ms", seconds * 1e3),
            (seconds / total) as f32,
            OBSTACLE_EDGE,
        );
    }
    ui.label(format!(
        "{:.3} ms, or {:.0} ns an agent",
        total * 1e3,
        total * 1e9 / agents.max(1) as f64
    ));
    if let Some(waiting) = session.scene.world().planner_queue() {
        ui.label(format!("{} in the planner's queue", counted(waiting as u64, "route")));
    }
    if total * session.scene.tick_rate() * session.speed > 1.0 {
        ui.colored_label(Color32::YELLOW, "That is too much for this speed.");
    }
}

/// `share` is from 0 to 1.
fn bar(ui: &mut Ui, name: &str, figure: &str, share: f32, rgb: Rgb) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name}: {figure}")));
    let (painter, font, ink) =
        (ui.painter(), FontId::proportional(12.0), ui.visuals().strong_text_color());
    let filled = |width: f32| Rect::from_min_size(rect.min, vec2(width, rect.height()));
    painter.rect_filled(rect, 2, color(BACKGROUND));
    painter.rect_filled(
        filled(rect.width() * share.clamp(0.0, 1.0).max(0.0)),
        2,
        color(palette::mix(BACKGROUND, rgb, 0.4)),
    );
    painter.rect_filled(filled(4.0), 0, color(rgb));
    painter.text(rect.left_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, name, font.clone(), ink);
    painter.text(rect.right_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER, figure, font, ink);
}

fn name_of<W: Playable>(scene: &Scene<W>, agent: AgentId) -> String {
    let kind =
        scene.world().state(agent).ok().and_then(|agent| scene.kinds().nth(agent.kind.index()));
    let unnamed = || format!("{} {}", kind.map_or("agent", |(_, name)| name), agent.index());
    scene.agent_name(agent).map_or_else(unnamed, String::from)
}

fn describe<W: Playable>(ui: &mut Ui, scene: &Scene<W>, id: AgentId) -> Result<(), Error> {
    let world = scene.world();
    let (agent, insight, way) = (world.state(id)?, world.insight(id)?, world.way(id)?);
    ui.horizontal(|ui| {
        badge(ui, agent.kind.index(), color_of(scene, agent.kind));
        ui.strong(name_of(scene, id));
    });
    let digits = if W::ON_TILES { 0 } else { 2 };
    let position: Vec<_> = agent.tile.unwrap_or(agent.position)[..W::AXES]
        .iter()
        .map(|part| format!("{part:.digits$}"))
        .collect();
    let mut seen = vec![0; scene.kinds().count()];
    insight
        .seen
        .iter()
        .filter_map(|&other| world.state(other).ok())
        .for_each(|other| seen[other.kind.index()] += 1);
    let seen = scene.kinds().zip(seen).filter(|(_, count)| *count > 0);
    let seen: Vec<_> = seen.map(|((_, name), count)| format!("{count} {name}")).collect();
    let length: f32 = way.windows(2).map(|leg| Vec3::from(leg[0]).distance(leg[1].into())).sum();
    let team = scene.teams().find(|&(team, _)| team == agent.team);
    let rows = [
        (
            "status",
            if world.drive_of(id)?.is_some() { "driven" } else { agent.status.name() }.into(),
        ),
        ("team", team.map_or("none", |(_, name)| name).into()),
        ("state", agent.awareness.name().into()),
        ("position", position.join(", ")),
        ("speed", format!("{:.2}", Vec3::from(agent.velocity).length())),
        ("sees", if seen.is_empty() { "nobody".into() } else { seen.join(", ") }),
        (
            "in mind",
            insight.noticed.map_or("nobody".into(), |(other, age)| {
                format!("{}, {age:.1} ago", name_of(scene, other))
            }),
        ),
        ("route", if way.is_empty() { "none".into() } else { format!("{length:.1} to go") }),
    ];
    Grid::new("agent").num_columns(2).show(ui, |ui| {
        for (name, text) in rows {
            ui.weak(name);
            ui.add(eframe::egui::Label::new(text).truncate());
            ui.end_row();
        }
    });
    let behaviors = Vec::from_iter(insight.forces.iter().map(|force| force.0));
    for &(behavior, share) in &insight.forces {
        let rgb = palette::of_behavior(&behaviors, behavior);
        let figure = share
            .map_or("no opinion".into(), |share| format!("{:.0}% of its force", share * 100.0));
        bar(ui, behavior, &figure, share.unwrap_or(0.0), rgb);
    }
    Ok(())
}
