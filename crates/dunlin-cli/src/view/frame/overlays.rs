//! The reasons for what agents do, drawn over the world.

use dunlin::{DebugRole, Error};
use glam::Vec3;

use crate::picture::colors::{self, FEELER, GLASS};
use crate::simulation::{State, Vector};
use crate::view::draw::{KindLook, Pen, color_of_behavior, tint};
use crate::view::playable::Playable;
use crate::view::session::Session;

/// Points between the arrows of a field.
const FLOW_SPACING: f32 = 24.0;
/// The most lines to those whom the selected agent sees.
const MOST_SEEN: usize = 100;

/// Draws one agent's reasons: all of them if it is selected, or else those that are asked for.
pub fn explain<W: Playable>(
    pen: &mut Pen,
    session: &Session<W>,
    agent: &State,
    look: &KindLook,
) -> Result<(), Error> {
    let (world, wanted) = (session.scene.world(), &session.overlays);
    let is_selected = session.selected == Some(agent.id);
    let reasons = world.reasons(agent.id)?;
    for shape in &reasons.shapes {
        let is_wanted = match shape.role {
            DebugRole::Path | DebugRole::Region => continue,
            DebugRole::Aim if shape.behavior == "navigate" => continue,
            DebugRole::View(_) | DebugRole::LastKnown(_) => wanted.cones || look.shows_watch,
            DebugRole::Feeler | DebugRole::BlockedFeeler => wanted.feelers,
            _ => wanted.forces,
        };
        if is_wanted || is_selected {
            pen.shape(
                shape.figure,
                shape.role,
                color_of_behavior(reasons.behaviors.iter().copied(), shape.behavior),
            );
        }
    }
    if (wanted.cones || is_selected) && !look.build.watches {
        let color = tint(colors::of_state(agent.awareness), if is_selected { 0.8 } else { 0.45 });
        pen.cone(agent.position, agent.heading, &world.measures(agent.kind)?, color);
    }
    if wanted.routes || is_selected {
        pen.batch.polyline(
            &world.way(agent.id)?,
            tint(look.color, if is_selected { 0.95 } else { 0.5 }),
            1.8,
        );
    }
    if is_selected {
        let (here, sight) = (Vec3::from(agent.position), world.measures(agent.kind)?.sight);
        let seen =
            world.insight(agent.id)?.seen.into_iter().filter_map(|other| world.state(other).ok());
        // One that is further off is seen across a wrapping edge.
        let near = seen.filter(|other| here.distance(other.position.into()) < sight * 2.0);
        pen.batch.stroke(
            near.take(MOST_SEEN).map(|other| [agent.position, other.position]),
            tint(FEELER, 0.25),
            1.0,
        );
    }
    Ok(())
}

/// Draws the paths and regions of this agent's kind.
pub fn guide<W: Playable>(
    pen: &mut Pen,
    world: &W,
    agent: &State,
    look: &KindLook,
) -> Result<(), Error> {
    let shapes = world.reasons(agent.id)?.shapes.into_iter();
    let guides = shapes.filter(|shape| matches!(shape.role, DebugRole::Path | DebugRole::Region));
    guides.for_each(|shape| pen.shape(shape.figure, shape.role, look.color));
    Ok(())
}

/// Draws the fields, and the mesh of the chosen kind or else of the first that has one.
pub fn navigation<W: Playable>(pen: &mut Pen, session: &Session<W>) -> Result<(), Error> {
    let (world, mut shapes) = (session.scene.world(), Vec::new());
    if session.overlays.meshes {
        for (kind, _) in session.kinds.get(session.tools.kind).into_iter().chain(&session.kinds) {
            if shapes.is_empty() {
                shapes = world.mesh(*kind)?;
            }
        }
    }
    if session.overlays.flows {
        // Doubling keeps the arrows in their places while the user zooms and pans.
        let spacing = pen.length_of(FLOW_SPACING).log2().round().exp2();
        let spacing = if W::ON_TILES { spacing.max(1.0) } else { spacing };
        shapes.extend(world.flows(&lattice(session, spacing), spacing * 0.7)?);
    }
    shapes.into_iter().for_each(|shape| pen.shape(shape.figure, shape.role, GLASS));
    Ok(())
}

/// Points in view: on the plane, on each floor, or through the air.
fn lattice<W: Playable>(session: &Session<W>, spacing: f32) -> Vec<Vector> {
    let (camera, level) = (&session.camera, &session.level);
    let reach = Vec3::splat(camera.canvas.size().max_elem() / camera.scale() / 2.0);
    let (mut min, mut max) = (camera.center - reach, camera.center + reach);
    if level.setting.region().is_some() || camera.is_3d {
        (min, max) = (min.max(level.region.min.into()), max.min(level.region.max.into()));
    }
    let sparse = if camera.is_3d { [1.0, 3.0, 1.0] } else { [1.0; 3] }.map(|times| times * spacing);
    let along = |axis: usize| {
        let steps =
            (min[axis] / sparse[axis]).ceil() as i64..=(max[axis] / sparse[axis]).floor() as i64;
        steps.map(|step| step as f32 * sparse[axis]).collect::<Vec<_>>()
    };
    let (xs, mut ys, zs) = (along(0), along(1), if camera.is_3d { along(2) } else { vec![0.0] });
    ys.extend(level.setting.ground.iter().flat_map(|_| [min.y, max.y]));
    let mut points = Vec::new();
    for (&x, &z) in xs.iter().flat_map(|x| zs.iter().map(move |z| (x, z))) {
        let column = ys.iter().filter_map(|&y| match &level.setting.ground {
            Some(ground) => ground
                .nearest([x, y, z])
                .ok()
                .filter(|floor| (floor[0] - x).hypot(floor[2] - z) < spacing * 0.01),
            None => Some([x, y, z]),
        });
        points.extend(column);
    }
    points.dedup();
    points
}
