//! Where agents have been.

use std::collections::VecDeque;

use dunlin::AgentId;
use dunlin_scene::Scene;
use glam::Vec3;

use super::batch::{Batch, Line, tint};
use super::looks;
use crate::view::playable::Playable;

/// Of a larger crowd, an even sample leaves trails.
const MOST_TRAILS: usize = 3000;
/// In all samples. Those of long ago are kept for going back in time.
const MOST_LINES: usize = 500_000;
const SAMPLES_A_SECOND: f64 = 20.0;
/// Seconds of trail for a lone agent, and the least for a crowd.
const SECONDS: [f64; 2] = [14.0, 0.6];
const OPACITY: f32 = 0.6;

#[derive(Default)]
pub struct Trails {
    samples: VecDeque<(u64, Vec<Line>)>,
    lines: usize,
    /// Each agent's last position and speed, by its index over the stride.
    pens: Vec<Option<(AgentId, Vec3, f32)>>,
}

impl Trails {
    /// The next sample is not joined to the last.
    pub fn lift(&mut self) {
        self.pens.clear();
    }

    /// To be called after every tick.
    pub fn record<W: Playable>(&mut self, scene: &Scene<W>) {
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
        let (stride, looks) = (world.population().div_ceil(MOST_TRAILS).max(1), looks(scene));
        let mut lines = Vec::new();
        for agent in world.states().filter(|agent| agent.id.index() % stride == 0) {
            let (pen, look) = (agent.id.index() / stride, &looks[agent.kind.index()]);
            let (position, speed) =
                (Vec3::from(agent.position), Vec3::from(agent.velocity).length());
            self.pens.resize(self.pens.len().max(pen + 1), None);
            let Some((id, from, before)) = self.pens[pen].replace((agent.id, position, speed))
            else {
                continue;
            };
            // Further than that, it has wrapped round or teleported.
            let reach = speed.max(before) * time * 2.0 + look.build.radius;
            if id == agent.id && from != position && from.distance(position) < reach {
                let width = if W::ON_TILES { 2.0 } else { 1.2 };
                lines.push(Line {
                    ends: [from.into(), position.into()],
                    width,
                    color: tint(look.color, 1.0),
                });
            }
        }
        self.lines += lines.len() + 1;
        self.samples.push_back((tick, lines));
        while let Some((_, lines)) = self.samples.pop_front_if(|_| self.lines > MOST_LINES) {
            self.lines -= lines.len() + 1;
        }
    }

    /// Up to the tick `now`, which need not be whole.
    pub fn draw<W: Playable>(&self, batch: &mut Batch, scene: &Scene<W>, now: f64) {
        let seconds =
            (SECONDS[0] / (scene.world().population().max(1) as f64).sqrt()).max(SECONDS[1]);
        let span = seconds * scene.tick_rate();
        let [first, end] = [now - span, now]
            .map(|time| self.samples.partition_point(|sample| sample.0 as f64 <= time));
        // The sample that is under way reaches as far as its agents are drawn.
        let under_way =
            self.samples.get(end).filter(|sample| sample.0 == scene.world().tick() && W::ON_TILES);
        for &line in under_way.iter().flat_map(|sample| &sample.1) {
            let ([from, to], [red, green, blue, _]) = (line.ends, line.color);
            let ends = [from, Vec3::from(from).lerp(to.into(), now.fract() as f32).into()];
            batch.lines.push(Line { ends, color: tint([red, green, blue], OPACITY), ..line });
        }
        for (tick, lines) in self.samples.range(first..end) {
            let opacity = (OPACITY * (1.0 - (now - *tick as f64) / span) as f32 * 255.0) as u8;
            batch.lines.extend(lines.iter().map(|&line| {
                let [red, green, blue, _] = line.color;
                Line { color: [red, green, blue, opacity], ..line }
            }));
        }
    }
}
