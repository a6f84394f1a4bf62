//! Lists what one frame shows.

mod batch;
mod effects;
mod level;
mod overlays;
mod pen;
mod solids;
mod trails;

use std::sync::Arc;

use dunlin::{Awareness, Edges};
use dunlin_scene::Scene;
use glam::Vec3;

use super::playable::Playable;
use super::session::Session;
use crate::picture::colors::{self, FEELER, FLASH, GROUND, Rgb};
use crate::picture::region::Region;
use crate::picture::subject::Build;
use crate::picture::{cast, glyph};
use crate::simulation::{State, Vector};
pub use batch::Batch;
use batch::{Sprite, tint};
pub use effects::Effects;
pub use level::Level;
pub use overlays::{Overlays, color_of_behavior};
use pen::Pen;
pub use trails::Trails;

pub const PASSES: usize = 7;

/// The most agents in view whose reasons are drawn, and that get a name or a sign.
const MOST_EXPLAINED: usize = 48;
const MOST_LABELS: usize = 60;
/// A larger crowd in the air casts no shadows.
const MOST_SHADOWS: usize = 5000;
/// In points. Agents are drawn at least this large, unless a crowd would then be a blot.
const LEAST_RADIUS: f32 = 4.5;

const EVERYWHERE: Region = Region { min: [f32::MIN; 3], max: [f32::MAX; 3] };

/// How a pass meets what is in front of it, in 3D.
#[derive(Clone, Copy)]
pub enum Depth {
    Solid,
    /// It hides nothing.
    Sheer,
    /// It shows faintly through what hides it.
    Glowing,
}

pub struct Pass {
    pub batch: Arc<Batch>,
    pub depth: Depth,
    /// Nothing but agents is drawn outside it.
    pub window: Region,
}

pub struct Look {
    pub background: Rgb,
    pub least_radius: f32,
}

/// Words over an agent.
pub struct Label {
    pub place: Vector,
    pub radius: f32,
    pub text: String,
    pub color: Rgb,
}

pub struct Frame {
    pub passes: [Pass; PASSES],
    pub look: Look,
    pub labels: Vec<Label>,
}

pub struct KindLook {
    pub color: Rgb,
    pub build: Build,
    pub shows_watch: bool,
}

/// By kind.
pub fn looks<W: Playable>(scene: &Scene<W>) -> Vec<KindLook> {
    let look = |(kind, _)| {
        let build = scene.world().build(kind).ok()?;
        Some(KindLook {
            color: cast::color_of(scene, kind),
            build,
            shows_watch: scene.shows_watch(kind),
        })
    };
    scene.kinds().filter_map(look).collect()
}

/// Where an agent is drawn: along its last move as far as the clock has come, and with its feet on any ground.
pub fn place_of<W: Playable>(session: &Session<W>, agent: &State, looks: &[KindLook]) -> Vector {
    let mut place = Vec3::from(agent.position)
        - Vec3::from(agent.velocity) * session.dt() * (1.0 - session.phase as f32);
    if session.level.setting.ground.is_some() {
        place.y += looks[agent.kind.index()].build.radius;
    }
    place.into()
}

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

/// The agents, and all that is drawn about them.
struct Crowd {
    agents: Batch,
    under: Pen,
    over: Pen,
    labels: Vec<Label>,
}

impl Crowd {
    fn add_all<W: Playable>(&mut self, session: &Session<W>, looks: &[KindLook]) {
        let Session { scene, level, camera, overlays: wanted, .. } = session;
        let (world, project) = (scene.world(), camera.projector());
        let casts_shadows =
            camera.is_3d && level.setting.ground.is_none() && world.population() <= MOST_SHADOWS;
        let explains_any = wanted.cones || wanted.feelers || wanted.forces || wanted.routes;
        // Each kind gets its share, so that a crowd does not use up that of its hunter.
        let (share, mut explained) =
            (MOST_EXPLAINED.div_ceil(looks.len().clamp(1, 3)), vec![0; looks.len()]);
        let (mut guided, mut rare) = (vec![!wanted.paths; looks.len()], Vec::new());
        self.agents.sprites.reserve(world.population());
        for agent in world.states() {
            let (kind, place) = (agent.kind.index(), place_of(session, &agent, looks));
            let (look, name) = (&looks[kind], scene.agent_name(agent.id));
            let sprite = sprite(&agent, place, look);
            if name.is_some() { &mut rare } else { &mut self.agents.sprites }.push(sprite);
            if casts_shadows {
                let (position, color) = (
                    [place[0], level.region.min[1], place[2]],
                    colors::mix(GROUND, look.color, 0.3),
                );
                self.under.batch.sprites.push(Sprite {
                    position,
                    color: tint(color, 0.5),
                    ..sprite
                });
            }
            if !std::mem::replace(&mut guided[kind], true) {
                overlays::guide(&mut self.under, world, &agent, look).ok();
            }
            let is_in_view = || {
                project(place).is_some_and(|(point, _)| camera.canvas.expand(80.0).contains(point))
            };
            let is_selected = session.selected == Some(agent.id);
            if is_selected
                || ((explains_any || look.shows_watch) && explained[kind] < share && is_in_view())
            {
                explained[kind] += 1;
                overlays::explain(&mut self.over, session, &agent, look).ok();
            }
            if is_selected || session.player.is_some_and(|player| player.agent == agent.id) {
                let radius = (look.build.radius * 1.9).max(self.over.length_of(11.0));
                self.over.ring(place, radius, tint(FLASH, 1.0), 1.5);
            }
            let sign = match agent.awareness {
                Awareness::Alert => "!",
                Awareness::Searching => "?",
                _ => "",
            };
            let name = name.filter(|_| wanted.names).unwrap_or_default();
            if sign.len() + name.len() > 0 && self.labels.len() < MOST_LABELS && is_in_view() {
                let color =
                    if sign.is_empty() { FEELER } else { colors::of_state(agent.awareness) };
                self.labels.push(Label {
                    place,
                    radius: look.build.radius,
                    text: format!("{name}{sign}"),
                    color,
                });
            }
        }
        self.agents.sprites.append(&mut rare);
    }
}

fn sprite(agent: &State, position: Vector, look: &KindLook) -> Sprite {
    let up = agent.up.filter(|_| look.build.banks);
    Sprite {
        position,
        heading: agent.heading,
        wing: up.map_or([0.0; 3], |up| Vec3::from(agent.heading).cross(up.into()).into()),
        radius: look.build.radius,
        glyph: glyph::of_kind(agent.kind.index()) as f32,
        color: tint(look.color, 1.0),
    }
}
