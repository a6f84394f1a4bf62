//! Chooses what one frame of a session shows.

mod crowd;
mod overlays;

use super::playable::Playable;
use super::session::Session;
use crate::draw::{DrawList, Frame, TeamColors, kind_styles};
pub use crowd::{Label, place_of};

/// A larger crowd in the air casts no shadows.
const MOST_SHADOWS: usize = 5000;

/// The world, and the names to write over it.
pub fn frame<W: Playable>(session: &mut Session<W>) -> (DrawList, Vec<Label>) {
    let styles = kind_styles(&session.scene);
    let followed = session.in_hand().filter(|_| session.rig.follows);
    if let Some(agent) = followed.and_then(|agent| session.scene.world().state(agent).ok()) {
        session.rig.look_at(place_of(session, &agent, &styles));
    }
    let Session { scene, geometry, rig, overlays, .. } = &*session;
    let (now, population) =
        (session.tick() as f64 - 1.0 + session.phase, scene.world().population());
    let fixtures = W::fixtures(scene);
    let mut frame = Frame::new(geometry, rig.camera, &styles, population);
    frame.shut_links = &fixtures.shut_links;
    frame.teams = TeamColors::of(scene);
    frame.has_shadows &= population <= MOST_SHADOWS;
    // A shape that cannot be had is no reason to lose the frame.
    overlays::navigation(&mut frame, session).ok();
    if overlays.trails {
        session.trails.draw(&mut frame, scene, now);
    }
    let labels = crowd::draw(&mut frame, session, &styles);
    session.effects.draw(&mut frame);

    let (mut list, seconds) =
        (geometry.fixed.clone(), (now - session.geometry_tick as f64) as f32 * session.dt());
    list.layers.extend(geometry.moving(&fixtures, seconds).layers);
    for layer in &mut list.layers {
        layer.clip.max.y = layer.clip.max.y.min(overlays.ceiling);
    }
    list.layers.extend(frame.finish().layers);
    (list, labels)
}
