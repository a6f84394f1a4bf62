//! The agents of a frame.

use dunlin::Awareness;
use glam::Vec3;

use super::overlays;
use super::place::place_of;
use crate::picture::colors::{self, FEELER, FLASH, GROUND};
use crate::picture::glyph;
use crate::simulation::{State, Vector};
use crate::view::draw::{Batch, KindLook, Label, Pen, Sprite, tint};
use crate::view::playable::Playable;
use crate::view::session::Session;

/// The most agents in view whose reasons are drawn, and that get a name or a sign.
const MOST_EXPLAINED: usize = 48;
const MOST_LABELS: usize = 60;
/// A larger crowd in the air casts no shadows.
const MOST_SHADOWS: usize = 5000;

/// The agents, and all that is drawn about them.
pub struct Crowd {
    pub agents: Batch,
    pub under: Pen,
    pub over: Pen,
    pub labels: Vec<Label>,
}

impl Crowd {
    pub fn add_all<W: Playable>(&mut self, session: &Session<W>, looks: &[KindLook]) {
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
