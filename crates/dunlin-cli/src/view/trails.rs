//! Where agents have been.

use std::collections::VecDeque;

use dunlin::AgentId;
use dunlin_scene::Scene;
use glam::Vec3;

use crate::draw::{Drawable, Frame, kind_styles};

/// Of a larger crowd, an even sample leaves trails.
const MOST_TRAILS: usize = 3000;
/// In all samples. Those of long ago are kept for going back in time.
const MOST_LINES: usize = 500_000;
const SAMPLES_A_SECOND: f64 = 20.0;
/// Seconds of trail for a lone agent, and the least for a crowd.
const SECONDS: [f64; 2] = [14.0, 0.6];

struct Segment {
    /// The index of its agent's kind.
    kind: usize,
    team: u8,
    ends: [Vec3; 2],
}

#[derive(Default)]
pub struct Trails {
    samples: VecDeque<(u64, Vec<Segment>)>,
    lines: usize,
    /// Each agent's last position and speed, by its index over the stride.
    heads: Vec<Option<(AgentId, Vec3, f32)>>,
}

impl Trails {
    /// The next sample is not joined to the last.
    pub fn interrupt(&mut self) {
        self.heads.clear();
    }

    /// To be called after every tick.
    pub fn record<W: Drawable>(&mut self, scene: &Scene<W>) {
        let (world, tick) = (scene.world(), scene.world().tick());
        let every =
            if W::ON_TILES { 1.0 } else { (scene.tick_rate() / SAMPLES_A_SECOND).round().max(1.0) };
        while let Some((_, lines)) = self.samples.pop_back_if(|sample| sample.0 >= tick) {
            self.lines -= lines.len() + 1;
        }
        if !tick.is_multiple_of(every as u64) {
            return;
        }
        let time = if W::ON_TILES { 1.0 } else { every as f32 * scene.dt() };
        let (stride, styles) =
            (world.population().div_ceil(MOST_TRAILS).max(1), kind_styles(scene));
        let mut lines = Vec::new();
        for agent in world.states().filter(|agent| agent.id.index() % stride == 0) {
            let (head, kind) = (agent.id.index() / stride, agent.kind.index());
            let (position, speed) =
                (Vec3::from(agent.position), Vec3::from(agent.velocity).length());
            self.heads.resize(self.heads.len().max(head + 1), None);
            let Some((id, from, before)) = self.heads[head].replace((agent.id, position, speed))
            else {
                continue;
            };
            // Further than that, it has wrapped round or teleported.
            let reach = speed.max(before) * time * 2.0 + styles[kind].radius;
            if id == agent.id && from != position && from.distance(position) < reach {
                lines.push(Segment { kind, team: agent.team, ends: [from, position] });
            }
        }
        self.lines += lines.len() + 1;
        self.samples.push_back((tick, lines));
        while let Some((_, lines)) = self.samples.pop_front_if(|_| self.lines > MOST_LINES) {
            self.lines -= lines.len() + 1;
        }
    }

    /// Up to the tick `now`, which need not be whole.
    pub fn draw<W: Drawable>(&self, frame: &mut Frame, scene: &Scene<W>, now: f64) {
        let seconds =
            (SECONDS[0] / (scene.world().population().max(1) as f64).sqrt()).max(SECONDS[1]);
        let span = seconds * scene.tick_rate();
        let [first, end] = [now - span, now]
            .map(|time| self.samples.partition_point(|sample| sample.0 as f64 <= time));
        // The sample that is under way reaches as far as its agents are drawn.
        let under_way =
            self.samples.get(end).filter(|sample| sample.0 == scene.world().tick() && W::ON_TILES);
        for &Segment { kind, team, ends: [from, to] } in
            under_way.iter().flat_map(|sample| &sample.1)
        {
            frame.trail(kind, team, [from, from.lerp(to, now.fract() as f32)], 0.0);
        }
        for (tick, segments) in self.samples.range(first..end) {
            let age = ((now - *tick as f64) / span) as f32;
            segments
                .iter()
                .for_each(|segment| frame.trail(segment.kind, segment.team, segment.ends, age));
        }
    }
}
