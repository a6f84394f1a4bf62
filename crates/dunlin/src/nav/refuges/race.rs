//! The race between prey and threat to every place of a map.
//!
//! The prey's *lead* at a point is how far the threat would still be from there, had it made straight for it. Dijkstra's
//! algorithm finds ways that are short and keep a good lead. A refuge's worth is the product of the least lead on the way, its
//! grade and its distance from the threat. No way is ever ruled out, so prey that is cornered takes the least bad.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::{Approach, Place, RefugeMap};
use crate::base::math::{DVec2, Extremes};
use crate::nav::navmesh::links::OffMeshLink;
use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::navmesh::tile::MeshPoint;

/// A way may be so much longer for each length of lead that it gains.
const CAUTION: f64 = 8.0;
/// What a length of running takes from a refuge's distance from the threat.
const EFFORT: f64 = 0.25;
/// What a way with no lead at all is worth, as a share of a safe one.
const DASH: f64 = 0.01;
/// Prey keeps its refuge unless another is worth so many times as much.
const LOYALTY: f64 = 1.3;
/// A way is straightened past at most so many of its places in a row that are out of sight.
const MOST_HIDDEN: usize = 3;
/// So many steps between places are worth a node of the budget.
const STEPS_PER_NODE: usize = 16;
const START: u32 = u32::MAX;

/// What prey is up against.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Odds {
    /// The threat's speed as a share of its own. It is below 1, since against a faster one no way would be safe.
    pub ratio: f64,
    /// The distance at which the two touch.
    pub contact: f64,
    /// More lead than this is of no use.
    pub comfort: f64,
}

impl Odds {
    /// The least lead on a straight leg that begins after a length `run`, if the threat comes by `threat`'s corner.
    fn lead_along(&self, threat: &Approach, [from, to]: [DVec2; 2], run: f64) -> f64 {
        let (way, length, offset) =
            ((to - from).unit(), (to - from).length(), threat.corner - from);
        let slope = self.ratio / (1.0 - self.ratio * self.ratio).sqrt();
        let along = (way.dot(offset) + way.cross(offset).abs() * slope).clamp(0.0, length);
        self.lead(threat.before + (offset - way * along).length(), run + along)
    }

    fn lead(&self, threat_length: f64, run: f64) -> f64 {
        threat_length - self.contact - self.ratio * run
    }

    /// From 0 to 1, what a way with this least lead is worth.
    fn safety(&self, lead: f64) -> f64 {
        let share = lead / self.comfort;
        if share > 0.0 { DASH + (1.0 - DASH) * share * share } else { DASH / (1.0 - share * 4.0) }
    }
}

/// The best way to a place so far.
#[derive(Clone, Copy)]
struct Label {
    length: f64,
    /// The least on the way, up to [`Odds::comfort`].
    lead: f64,
    from: u32,
    /// Which of the links of `from` it came by.
    link: Option<u32>,
}

impl Label {
    const NONE: Self = Self { length: f64::INFINITY, lead: 0.0, from: START, link: None };

    fn cost(&self, odds: &Odds) -> f64 {
        self.length + (odds.comfort - self.lead) * CAUTION
    }
}

/// A point of a way.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub point: MeshPoint,
    /// The link that leads on to the next.
    pub link: Option<OffMeshLink>,
    threat: Approach,
}

pub(super) struct Race {
    pub start: MeshPoint,
    pub odds: Odds,
    threat: Approach,
    labels: Vec<Label>,
    /// The best refuge, and its worth.
    best: Option<(u32, f64)>,
    steps: usize,
}

impl Race {
    /// There is none from beyond the map.
    pub fn new(map: &RefugeMap, start: MeshPoint, odds: Odds) -> Option<Self> {
        let (threat, labels) = (map.approach(start)?, vec![Label::NONE; map.places.len()]);
        let mut race = Self { start, odds, threat, labels, best: None, steps: 0 };
        let lead = odds.lead(threat.length, 0.0).lesser(odds.comfort);
        let (first, mut open) = (Label { length: 0.0, lead, ..Label::NONE }, BinaryHeap::new());
        for &next in map.places_in(start.cell) {
            race.step(map, (start.at, &threat), first, next, &mut open);
        }
        let mut is_settled = vec![false; map.places.len()];
        while let Some(Reverse((_, number))) = open.pop() {
            if std::mem::replace(&mut is_settled[number as usize], true) {
                continue;
            }
            let place = &map.places[number as usize];
            let label = Label { from: number, link: None, ..race.labels[number as usize] };
            race.steps += STEPS_PER_NODE / 2;
            let beside = place.areas.iter().flat_map(|&area| &map.areas[area as usize].places);
            for &next in beside.filter(|&&next| !is_settled[next as usize]) {
                race.step(map, (place.point.at, &place.threat), label, next, &mut open);
            }
            for (nth, &(exit, link)) in (0..).zip(&place.links) {
                let length = label.length + link.length.greater(link.cost);
                let lead = odds.lead(map.places[exit as usize].threat.length, length);
                let over =
                    Label { length, lead: lead.lesser(label.lead), link: Some(nth), ..label };
                if !is_settled[exit as usize] {
                    race.offer(exit, over, &mut open);
                }
            }
            let least = race.best.map_or(0.0, |best| best.1);
            let worth = race.worth(map, number, least);
            if worth > least {
                race.best = Some((number, worth));
            }
        }
        Some(race)
    }

    /// What it took, in nodes of the budget.
    pub fn work(&self) -> usize {
        self.steps / STEPS_PER_NODE
    }

    /// How far the threat is from its start.
    pub fn threat_length(&self) -> f64 {
        self.threat.length
    }

    /// Tries the straight leg to `next` from a point that was reached as `label` says.
    #[inline]
    fn step(
        &mut self,
        map: &RefugeMap,
        (at, threat): (DVec2, &Approach),
        label: Label,
        next: u32,
        open: &mut BinaryHeap<Reverse<(u64, u32)>>,
    ) {
        self.steps += 1;
        let (Place { point, threat: theirs, .. }, odds) = (&map.places[next as usize], self.odds);
        let leg = (point.at - at).length();
        let length = label.length + leg;
        let mut new =
            Label { length, lead: odds.lead(theirs.length, length).lesser(label.lead), ..label };
        if new.cost(&odds) >= self.labels[next as usize].cost(&odds) {
            return;
        }
        if odds.lead((threat.length + theirs.length - leg) * 0.5, length) < new.lead {
            // A corner that is out of sight of part of the leg makes the threat seem nearer there than it is.
            let [one, other] =
                [threat, theirs].map(|own| odds.lead_along(own, [at, point.at], label.length));
            new.lead = new.lead.lesser(one.greater(other));
        }
        self.offer(next, new, open);
    }

    fn offer(&mut self, place: u32, label: Label, open: &mut BinaryHeap<Reverse<(u64, u32)>>) {
        let cost = label.cost(&self.odds);
        if cost < self.labels[place as usize].cost(&self.odds) {
            self.labels[place as usize] = label;
            // No cost is negative, so their bits are in their order.
            open.push(Reverse((cost.to_bits(), place)));
        }
    }

    /// What a place is worth as a refuge. It may be given as too low where it is not above `least`.
    fn worth(&self, map: &RefugeMap, number: u32, least: f64) -> f64 {
        let (place, label) = (&map.places[number as usize], self.labels[number as usize]);
        let away = place.threat.length.greater(map.mesh.epsilon);
        let most = self.odds.safety(label.lead) * away * away / (away + label.length * EFFORT);
        if most > least { most * map.grade(place, self.odds.ratio, least / most) } else { 0.0 }
    }

    /// The best refuge for prey that was making for `old`.
    pub fn refuge(&self, map: &RefugeMap, old: Option<MeshPoint>) -> Option<u32> {
        let (best, worth) = self.best?;
        let kept = old.and_then(|old| {
            // Those at the frontier have moved with the threat.
            let away = |&place: &u32| (map.places[place as usize].point.at - old.at).length();
            map.places_in(old.cell).iter().copied().min_by_key(|place| away(place).to_bits())
        });
        let least = worth / LOYALTY;
        Some(kept.filter(|&kept| self.worth(map, kept, least) > least).unwrap_or(best))
    }

    /// The way to `refuge` from a point that is in sight of the start, pulled as straight as is safe.
    pub fn way<const D: usize>(&self, map: &RefugeMap, from: MeshPoint, refuge: u32) -> Vec<Stop> {
        let (mut stops, mut number, mut link) = (Vec::new(), refuge, None::<u32>);
        while number != START {
            let (place, label) = (&map.places[number as usize], self.labels[number as usize]);
            let onward = link.map(|nth| place.links[nth as usize].1);
            stops.push(Stop { point: place.point, link: onward, threat: place.threat });
            (number, link) = (label.from, label.link);
        }
        let threat = map.approach(from).unwrap_or(self.threat);
        stops.push(Stop { point: self.start, link: None, threat: self.threat });
        stops.push(Stop { point: from, link: None, threat });
        stops.reverse();
        let lead = self.labels[refuge as usize].lead.lesser(self.odds.lead(threat.length, 0.0));
        self.pull::<D>(map, &stops, lead - map.mesh.radius * 0.25)
    }

    /// Leaves out the stops that it can, without its lead falling below `least`.
    fn pull<const D: usize>(&self, map: &RefugeMap, stops: &[Stop], least: f64) -> Vec<Stop> {
        let (mesh, mut pulled, mut last, mut run) = (map.mesh, vec![stops[0]], 0, 0.0);
        while last + 1 < stops.len() {
            let (from, mut next) = (stops[last].point, last + 1);
            for further in last + 2..stops.len() {
                if further > next + MOST_HIDDEN
                    || stops[further - 2..further].iter().any(|stop| stop.link.is_some())
                {
                    break;
                }
                let to = stops[further].point;
                let is_safe = |stop: &Stop| {
                    self.odds.lead_along(&stop.threat, [from.at, to.at], run) >= least
                };
                // As for a single leg, one of two neighbors' corners may be out of sight.
                if stops[last..=further].windows(2).all(|pair| pair.iter().any(is_safe))
                    && is_in_sight::<D>(mesh, from, to)
                {
                    next = further;
                }
            }
            run += stops[last]
                .link
                .map_or((stops[next].point.at - from.at).length(), |own| own.length);
            pulled.push(stops[next]);
            last = next;
        }
        pulled
    }
}

/// Whether a straight walk leads from one point to the other, and not to a floor above or below it.
pub(super) fn is_in_sight<const D: usize>(mesh: &NavMesh, from: MeshPoint, to: MeshPoint) -> bool {
    let is_there =
        |end: MeshPoint| end.cell == to.cell || mesh.rise(end, mesh.point::<D>(to)) == 0.0;
    mesh.walk(from, to.at).is_some_and(is_there)
}
