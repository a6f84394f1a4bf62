//! Where agents are drawn between two ticks.

use glam::Vec3;

use crate::simulation::{State, Vector};
use crate::view::draw::KindLook;
use crate::view::playable::Playable;
use crate::view::session::Session;

/// Where an agent is drawn: along its last move as far as the clock has come, and with its feet on any ground.
pub fn place_of<W: Playable>(session: &Session<W>, agent: &State, looks: &[KindLook]) -> Vector {
    let mut place = Vec3::from(agent.position)
        - Vec3::from(agent.velocity) * session.dt() * (1.0 - session.phase as f32);
    if session.level.setting.ground.is_some() {
        place.y += looks[agent.kind.index()].build.radius;
    }
    place.into()
}
