//! Looking out for what is watched, for one run of agents.
//!
//! A block of watchers lists the candidates near it once. Each of those is then tried in all lanes,
//! and only the lanes to which it would be news look for walls.

use std::cell::Cell;
use std::ops::Range;

use super::frame_view::FrameView;
use crate::agents::block::Block;
use crate::agents::whom::{Side, Whom};
use crate::base::id::KindId;
use crate::base::math::{Extremes, Kernel, MAX_LANES, Mask, Point, Real, Vector};
use crate::body::touch_time;
use crate::level::obstacle::SightLine;
use crate::sense::{
    Attention, Attentions, Observation, Sighting, VisionCone, Watch, Watched, Who, closest_within,
    rank,
};
use crate::steer::program::Program;
use crate::steer::report::Report;

/// Seconds for which an agent stays alert to one who is out of view, as behind a pillar.
const GRACE: f32 = 0.2;
/// With more candidates than this, each agent searches outward by itself.
const MOST_CANDIDATES: usize = 96;

/// The scratch space of watchers, and their results.
#[derive(Default)]
pub(super) struct VisionScratch<const D: usize> {
    /// With each agent's slot.
    pub attentions: Vec<(u32, Attention<D>)>,
    pub reports: Vec<(u32, Report<D>)>,
    members: Vec<u32>,
    candidates: Vec<u32>,
}

pub(super) struct VisionJob<'a, const D: usize> {
    pub frame: &'a FrameView<'a, D>,
    pub attentions: &'a Attentions<D>,
    pub layer: usize,
    pub indices: Range<usize>,
    pub findings: &'a mut VisionScratch<D>,
}

impl<const D: usize> Kernel for VisionJob<'_, D> {
    fn run<N: Real, W: Real>(self, _: N, lanes: W) {
        let Self { frame, attentions, layer, indices, findings } = self;
        let (kinds, headers) = (&frame.plan.layers[layer].kinds, &frame.sorted.table.headers);
        let mut members = std::mem::take(&mut findings.members);
        for &kind in kinds {
            let program = &frame.programs[kind.index()];
            let Some(watch) = &program.watch else { continue };
            members.clear();
            if kinds.len() > 1 {
                members.extend(
                    indices.clone().filter(|&at| headers[at].kind == kind).map(|at| at as u32),
                );
            }
            let picked = (kinds.len() > 1).then_some(&members[..]);
            let count = picked.map_or(indices.len(), <[_]>::len);
            for first in (0..count).step_by(W::LANES) {
                let block = Block::among::<W>(picked, &indices, first);
                lanes.outlined(
                    #[inline(always)]
                    || {
                        Watchers::new(lanes, frame, attentions, &block, program)
                            .look(watch, findings)
                    },
                );
            }
        }
        findings.members = members;
    }
}

/// The most pressing one that an agent sees: its rank, its dense index and what it is to the agent.
type Best = Option<(f32, usize, Watched)>;

struct Watchers<'a, R, const D: usize> {
    frame: &'a FrameView<'a, D>,
    attentions: &'a Attentions<D>,
    block: &'a Block<'a>,
    program: &'a Program<D>,
    position: Vector<R, D>,
    heading: Vector<R, D>,
}

impl<'a, R: Real, const D: usize> Watchers<'a, R, D> {
    #[inline(always)]
    fn new(
        lanes: R,
        frame: &'a FrameView<D>,
        attentions: &'a Attentions<D>,
        block: &'a Block,
        program: &'a Program<D>,
    ) -> Self {
        let position = block.load_vector(lanes, &frame.sorted.table.position);
        let heading = block.load_vector(lanes, &frame.sorted.table.heading);
        Self { frame, attentions, block, program, position, heading }
    }

    #[inline(always)]
    fn look(&self, watch: &Watch, findings: &mut VisionScratch<D>) {
        let (frame, mut best) = (self.frame, [None; MAX_LANES]);
        let busy = self.keep_eyes_on_targets(watch, &mut best);
        for &entry in &watch.watched {
            let (kinds, whom) = match entry.who {
                Who::Among(whom) => (0..frame.programs.len(), whom),
                _ => (0..1, Whom::anybody()),
            };
            let is_there = |kind: &KindId| {
                whom.admits_kind(*kind) && frame.kind_members.population[kind.index()] > 0
            };
            for kind in kinds.map(|kind| KindId(kind as u16)) {
                let who = match entry.who {
                    Who::Among(_) if !is_there(&kind) => continue,
                    Who::Among(_) => Who::Kind(kind),
                    who => who,
                };
                self.look_for(entry, (who, whom.side), &mut best, &mut findings.candidates);
            }
        }
        for (lane, &best) in best.iter().enumerate().take(self.block.live) {
            if best.is_some() || busy >> lane & 1 == 1 {
                frame.attend(self.block.dense(lane), self.attentions, watch, best, findings);
            }
        }
    }

    /// Notes the targets that are still in view. Returns the lanes that have anything in mind.
    #[inline(always)]
    fn keep_eyes_on_targets(&self, watch: &Watch, best: &mut [Best; MAX_LANES]) -> u32 {
        let (FrameView { sorted, registry, programs, .. }, lanes) = (self.frame, self.position[0]);
        let (mut points, mut radii) = ([Point::ZERO; MAX_LANES], [0.0; MAX_LANES]);
        let (mut busy, mut following, mut aloft) = (0, 0, 0);
        for lane in 0..self.block.live {
            let attention = self.attentions.of(sorted.table.headers[self.block.dense(lane)].slot);
            busy |= u32::from(!attention.is_blank()) << lane;
            let Some(id) = attention.followed() else { continue };
            let Ok(dense) = registry.dense(id) else { continue };
            let kind = sorted.table.headers[dense].kind;
            best[lane] = watch
                .entry_for(
                    id,
                    kind,
                    [self.block.dense(lane), dense].map(|own| sorted.table.team(own)),
                )
                .map(|entry| (0.0, dense, entry));
            points[lane] = sorted.table.position(dense);
            radii[lane] = programs[kind.index()].params.radius;
            following |= 1 << lane;
            aloft |= u32::from(programs[kind.index()].params.abilities.flies) << lane;
        }
        if following != 0 {
            let line = sorted.bounds.offset(self.position, Vector::from_lanes(lanes, &points));
            let covered = self.program.params.sight.keeps(self.heading, line, lanes.load(&radii));
            let (seen, distance) =
                (self.unhidden(line, covered & lanes.mask_of(following), aloft), line.length());
            for (lane, best) in best.iter_mut().enumerate().take(self.block.live) {
                let ranked = |(_, dense, entry): (f32, usize, Watched)| {
                    (rank(distance.lane(lane), entry.weight, true), dense, entry)
                };
                *best = best.filter(|_| seen.has(lane)).map(ranked);
            }
        }
        busy
    }

    /// `aloft` has a bit for each lane whose line leads to one that flies.
    #[inline(always)]
    fn unhidden(&self, line: Vector<R, D>, asked: R::Mask, aloft: u32) -> R::Mask {
        let mut clear = 0;
        for lane in asked.each(self.block.live) {
            let sight_line = SightLine { from: self.position.lane(lane), line: line.lane(lane) };
            clear |= u32::from(!self.frame.obstacles.hides_between(
                sight_line,
                [self.program.params.abilities.flies, aloft >> lane & 1 == 1],
            )) << lane;
        }
        line[0].mask_of(clear)
    }

    /// Puts the nearest one in view of `entry` into the lanes of `best` where it is more pressing. It looks for
    /// one agent or kind of that, on one `side`.
    #[inline(always)]
    fn look_for(
        &self,
        entry: Watched,
        (who, side): (Who, Side),
        best: &mut [Best; MAX_LANES],
        candidates: &mut Vec<u32>,
    ) {
        let (FrameView { sorted, registry, .. }, lanes) = (self.frame, self.position[0]);
        let sight = &self.program.params.sight;
        let limit = |best: &Best| {
            best.map_or(f32::INFINITY, |(rank, ..)| (rank * entry.weight) * (rank * entry.weight))
        };
        let found = |(squared, dense): (f32, u32)| {
            Some((rank(squared.sqrt(), entry.weight, false), dense as usize, entry))
        };
        candidates.clear();
        match who {
            Who::Among(_) => {}
            Who::Agent(id) => candidates.extend(registry.dense(id).map(|dense| dense as u32)),
            Who::Kind(kind) if self.list(kind, candidates) => {}
            Who::Kind(kind) => {
                for (lane, best) in best.iter_mut().enumerate().take(self.block.live) {
                    let nearest = self.frame.nearest_seen(
                        self.block.dense(lane),
                        sight,
                        (kind, side),
                        limit(best),
                    );
                    *best = nearest.map_or(*best, found);
                }
                return;
            }
        }
        let Some(&first) = candidates.first() else { return };
        let radius = lanes.splat(self.frame.program_at(first as usize).params.radius);
        // Dense indices are exact as floats. Of two equally near, the lower wins.
        let own = lanes.gather(
            #[inline(always)]
            |lane| self.block.dense(lane) as f32,
        );
        let mut least = lanes.gather(
            #[inline(always)]
            |lane| limit(&best[lane]),
        );
        let mut nearest = lanes.splat(-1.0);
        for &dense in candidates.iter() {
            let counts = sorted.lanes_on_side(lanes, self.block, side, dense as usize);
            let line = sorted
                .bounds
                .offset(self.position, sorted.table.position(dense as usize).splat(lanes));
            let (squared, dense) = (line.length_squared(), dense as f32);
            let nearer = squared.below(least) | (!squared.above(least) & nearest.above(dense));
            let asked = counts
                & nearer
                & (own - dense).abs().above(0.0)
                & sight.covers(self.heading, line, radius);
            if asked.any() {
                let seen = self.unhidden(
                    line,
                    asked,
                    if self.frame.flies(dense as usize) { u32::MAX } else { 0 },
                );
                least = R::select(seen, squared, least);
                nearest = R::select(seen, lanes.splat(dense), nearest);
            }
        }
        for lane in nearest.above(-1.0).each(self.block.live) {
            best[lane] = found((least.lane(lane), nearest.lane(lane) as u32));
        }
    }

    /// Lists the agents of `kind` that any lane may see, unless they are too many.
    #[inline(always)]
    fn list(&self, kind: KindId, candidates: &mut Vec<u32>) -> bool {
        let (sorted, lanes) = (&self.frame.sorted, self.position[0]);
        let [first, last] =
            [0, self.block.live - 1].map(|lane| sorted.table.position(self.block.dense(lane)));
        let mut center = (first + last) * 0.5;
        let mut sums = [0.0; MAX_LANES];
        for axis in 1..D {
            self.position[axis].store(&mut sums);
            center[axis] = sums.iter().sum::<f32>() / R::LANES as f32;
        }
        (self.position - center.splat(lanes)).length_squared().store(&mut sums);
        let spread =
            sums.into_iter().fold(0.0, |most, next| if next > most { next } else { most }).sqrt();
        let reach =
            self.program.params.sight.reach() + self.frame.programs[kind.index()].params.radius;
        self.frame.list_kind(kind, center, (reach + spread) * 1.001, MOST_CANDIDATES, candidates)
    }
}

impl<const D: usize> FrameView<'_, D> {
    /// The squared distance and the dense index of the nearest of `kind` that the agent at `own` sees, if
    /// that distance is under `limit`.
    #[inline(never)]
    fn nearest_seen(
        &self,
        own: usize,
        sight: &VisionCone,
        (kind, side): (KindId, Side),
        limit: f32,
    ) -> Option<(f32, u32)> {
        let (table, radius) = (self.sorted.table, self.programs[kind.index()].params.radius);
        let (me, least) = (table.motion(own), Cell::new((limit, 0)));
        let measure = |dense: usize| {
            let line = self.sorted.bounds.offset(me.position, table.position(dense));
            let found = (line.length_squared(), dense as u32);
            let seen = found < least.get()
                && dense != own
                && table.headers[dense].kind == kind
                && side.admits(table.team(own), table.team(dense))
                && sight.covers(me.heading, line, radius)
                && !self.obstacles.hides_between(
                    SightLine { from: me.position, line },
                    [own, dense].map(|one| self.flies(one)),
                );
            seen.then(|| least.set(found)).map(|()| found)
        };
        let reach = (sight.reach() + radius).lesser(limit.sqrt()) * 1.001;
        closest_within(self.sorted.layer_of(kind), me.position, reach, 0.0, None, measure)
    }

    /// Works out the new attention of the agent at `dense`.
    #[inline(never)]
    fn attend(
        &self,
        dense: usize,
        attentions: &Attentions<D>,
        watch: &Watch,
        best: Best,
        findings: &mut VisionScratch<D>,
    ) {
        let (Self { sorted, registry, programs, dt, .. }, table) = (self, self.sorted.table);
        let (header, here) = (table.headers[dense], table.position(dense));
        let (program, mut attention) =
            (&programs[header.kind.index()], *attentions.of(header.slot));
        let sighting = best.map(|(_, other, entry)| {
            let (position, velocity) = (table.position(other), table.velocity(other));
            let line = sorted.bounds.offset(here, position);
            let (id, leftward) =
                (registry.id(table.headers[other].slot), velocity.dot(line.side()) < 0.0);
            Sighting { id, entry, position, velocity, distance: line.length(), leftward }
        });
        let observation = Observation {
            sighting,
            dt: *dt,
            grace: GRACE,
            range: program.params.sight.range,
            to_last_known: sorted.bounds.offset(here, attention.position).length(),
            vanished: attention.target.is_some_and(|target| registry.dense(target).is_err()),
        };
        attention.update(watch, &observation, |news| {
            findings.reports.push((header.slot, Report::Attention(news)))
        });
        let touches = |(_, other, _): (f32, usize, Watched)| {
            let radius = self.program_at(other).params.radius;
            // Back along the last move, so that a fast pass counts.
            let back = (table.velocity(dense) - attention.velocity) * *dt;
            let line = sorted.bounds.offset(here, attention.position);
            // One that avoids stops short of a body, by a share of its own radius or of both.
            let touch = radius + program.params.radius;
            let slack = (program.params.radius * 0.5).greater(touch * 0.1);
            touch_time(line, back, touch + slack.only(program.params.avoids)).is_some()
        };
        let touches = program.hunts && attention.in_sight && best.is_some_and(touches);
        findings
            .reports
            .extend(attention.touch(touches).map(|prey| (header.slot, Report::Caught(prey))));
        findings.attentions.push((header.slot, attention));
    }
}
