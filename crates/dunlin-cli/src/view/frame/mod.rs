//! Lists what one frame of a session shows.

mod crowd;
mod overlays;
mod place;

use dunlin::Edges;

use super::draw::{Batch, Depth, Frame, Look, Pass, Pen, looks};
use super::playable::Playable;
use super::session::Session;
use crate::picture::region::Region;
use crowd::Crowd;
pub use place::place_of;

/// In points. Agents are drawn at least this large, unless a crowd would then be a blot.
const LEAST_RADIUS: f32 = 4.5;

const EVERYWHERE: Region = Region { min: [f32::MIN; 3], max: [f32::MAX; 3] };

pub fn frame<W: Playable>(session: &mut Session<W>) -> Frame {
    let looks = looks(&session.scene);
    let followed = session
        .player
        .map(|player| player.agent)
        .or(session.selected)
        .filter(|_| session.camera.follows);
    if let Some(agent) = followed.and_then(|agent| session.scene.world().state(agent).ok()) {
        (session.camera.center, session.camera.is_fitted) =
            (place_of(session, &agent, &looks).into(), false);
    }
    let Session { scene, level, camera, overlays, .. } = &*session;
    let now = session.tick() as f64 - 1.0 + session.phase;
    let mut crowd = Crowd {
        agents: Batch::default(),
        under: Pen::new(*camera),
        over: Pen::new(*camera),
        labels: Vec::new(),
    };
    // A shape that cannot be had is no reason to lose the frame.
    overlays::navigation(&mut crowd.under, session).ok();
    if overlays.trails {
        session.trails.draw(&mut crowd.under.batch, scene, now);
    }
    crowd.add_all(session, &looks);
    session.effects.draw(&mut crowd.over);
    // Views lie under the agents, and all else over them.
    crowd.under.batch.corners.append(&mut crowd.over.batch.corners);

    let margin = level.region.diagonal() * 0.002;
    let bounded =
        if level.setting.edges == Edges::Open { EVERYWHERE } else { level.region.grown(margin) };
    let mut cut = bounded;
    cut.max[1] = cut.max[1].min(overlays.ceiling);
    let [below, above] = level.batches.clone();
    let [moving_below, moving_above] = level.moving(&W::shut_doors(scene), now, session.dt());
    let passes = [
        (below, Depth::Solid, cut),
        (above, Depth::Sheer, cut),
        (moving_below, Depth::Solid, cut),
        (moving_above, Depth::Sheer, cut),
        (crowd.under.batch.into(), Depth::Sheer, bounded),
        (crowd.agents.into(), Depth::Glowing, EVERYWHERE),
        (crowd.over.batch.into(), Depth::Glowing, EVERYWHERE),
    ];
    let room = (camera.canvas.area() / scene.world().population().max(1) as f32).sqrt();
    Frame {
        passes: passes.map(|(batch, depth, window)| Pass { batch, depth, window }),
        look: Look {
            background: level.background(),
            least_radius: (room / 8.0).clamp(0.6, LEAST_RADIUS),
        },
        labels: crowd.labels,
    }
}
