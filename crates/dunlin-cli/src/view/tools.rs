//! What a click does to the world.

use dunlin::{AgentId, Error, KindId};
use glam::Vec3;

use super::panels::tuning::settings;
use super::playable::Playable;
use super::session::Session;
use super::source::Source;
use crate::catalog::Measures;
use crate::picture::region::Region;
use crate::simulation::Vector;

/// The most squares that one stroke between two frames paints.
const LONGEST_STROKE: f32 = 500.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Play,
    Goal,
    Spawn,
    Wall,
    Erase,
    Noise,
}

/// Each with its name, and how it is used. The keys 1 to 7 choose them.
pub const TOOLS: [(Tool, &str, &str); 7] = [
    (
        Tool::Select,
        "Select",
        "Click an agent to see why it moves. Drag to look around, and scroll to zoom.",
    ),
    (
        Tool::Play,
        "Play",
        "You are the ringed agent. Hold the mouse button, or use WASD or the arrows (Q and E to fly down and up).",
    ),
    (
        Tool::Goal,
        "Goal",
        "Click to send the selected agent there, or with none selected the whole kind.",
    ),
    (Tool::Spawn, "Spawn", "Click to add agents."),
    (Tool::Wall, "Wall", "Drag to build walls."),
    (Tool::Erase, "Erase", "Drag to remove obstacles."),
    (Tool::Noise, "Noise", "Click to make a noise. Kinds with a watch hear it."),
];

pub struct Tools {
    pub tool: Tool,
    /// The number of the kind that is tuned, spawned and sent.
    pub kind: usize,
    pub count: usize,
    /// The side of a square of wall.
    pub brush: f32,
    pub loudness: f32,
    /// Where the brush was in the last frame, while the button is held.
    pub stroke: Option<Vector>,
}

impl Tools {
    pub fn new(kinds: &[(KindId, Measures)], region: &Region) -> Self {
        let radius = kinds.iter().map(|(_, kind)| kind.radius).reduce(f32::min).unwrap_or(0.5);
        let is_on_tiles = kinds.iter().any(|(_, kind)| kind.axes == 0);
        Self {
            tool: Tool::Select,
            kind: 0,
            count: 1,
            brush: if is_on_tiles { 1.0 } else { (radius * 2.0).max(region.diagonal() / 100.0) },
            loudness: (radius * 20.0).max(region.diagonal() / 5.0),
            stroke: None,
        }
    }
}

/// Uses the tool in hand where the user has clicked. An error is for the user to read.
pub fn click<W: Playable>(
    session: &mut Session<W>,
    source: &Source,
    at: Vector,
) -> Result<(), String> {
    let Tools { tool, kind, count, loudness, .. } = session.tools;
    let kind = session.kinds.get(kind).map(|kind| kind.0).ok_or("The scene has no kinds.");
    let (outcome, reach) = match tool {
        Tool::Goal => (send(session, source, kind?, at)?, session.tools.brush),
        Tool::Spawn => (session.edit().add(kind?, at, count), session.tools.brush),
        Tool::Noise => (session.edit().sound(at, loudness), loudness),
        _ => return Ok(()),
    };
    session.effects.ripple(at, reach);
    outcome.map_err(|error| error.to_string())
}

fn send<W: Playable>(
    session: &mut Session<W>,
    source: &Source,
    kind: KindId,
    goal: Vector,
) -> Result<Result<(), Error>, String> {
    let groups = settings(source, kind.index(), session.kinds[kind.index()].1.axes);
    let mut aims = groups
        .iter()
        .flat_map(|group| &group.settings)
        .filter(|address| address.key.name == "target");
    if aims.all(|address| address.get(source.tuned()).is_some()) {
        return Err(
            "This kind heeds no goal. It needs a behavior such as `arrive`, `navigate` or `chase` \
            whose `target` is empty."
                .into(),
        );
    }
    let is_sent = |id, of| session.selected.map_or(of == kind, |selected| selected == id);
    let agents = session.scene.world().states().filter(|agent| is_sent(agent.id, agent.kind));
    let agents: Vec<AgentId> = agents.map(|agent| agent.id).collect();
    Ok(agents.into_iter().try_for_each(|agent| session.edit().send(agent, goal)))
}

/// Builds or erases from where the brush was to `to`, and leaves no gap however fast it went.
pub fn paint<W: Playable>(session: &mut Session<W>, to: Vector) -> Result<(), Error> {
    let Tools { tool, brush, stroke, .. } = session.tools;
    let (from, mut is_changed) = (Vec3::from(stroke.unwrap_or(to)), false);
    session.tools.stroke = Some(to);
    let steps = (from.distance(to.into()) / brush * 4.0).clamp(1.0, LONGEST_STROKE * 4.0).ceil();
    let outcome = (1..=steps as u32).try_for_each(|step| {
        let apply = if tool == Tool::Wall { W::wall_up } else { W::tear_down };
        let at = from.lerp(to.into(), step as f32 / steps);
        apply(session.edit(), at.into(), brush).map(|changed| is_changed |= changed)
    });
    if is_changed {
        session.note_new_level();
    }
    outcome
}
