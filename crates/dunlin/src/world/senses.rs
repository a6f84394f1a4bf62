//! Answering what behaviors ask of the world.

use super::tick::Tick;
use crate::block::Block;
use crate::body::{Body, Mover};
use crate::id::{AgentId, KindId};
use crate::limits::EXACT_NEIGHBORS;
use crate::math::{Extremes, MAX_LANES, Point, Real, Vector, per_axis};
use crate::navigation::{Destination, Planner};
use crate::obstacle::{Gaze, Obstacles};
use crate::sense::{EVERYWHERE, NOBODY, Sorted, SumColumns, Sums};
use crate::steer::mark::Mark;
use crate::steer::senses::{Bearing, Detail, Neighbor, Senses, Surroundings};
use crate::target::Target;

/// The senses of one block of agents.
pub(super) struct Lookout<'a, R, const D: usize> {
    pub tick: &'a Tick<'a, D>,
    pub block: &'a Block<'a>,
    /// The same agents, counted from the start of their task.
    pub local: &'a Block<'a>,
    pub position: Vector<R, D>,
    pub sums: &'a [SumColumns<D>],
}

impl<R: Real, const D: usize> Senses<R, D> for Lookout<'_, R, D> {
    #[inline(always)]
    fn mark(&self, target: Option<Target<D>>, reach: Option<f32>, detail: Detail) -> Mark<R, D> {
        self.find(target, reach.map_or(EVERYWHERE, |reach| reach * 1.001), detail)
    }

    #[inline(always)]
    fn bearings(&self, target: Option<Target<D>>) -> [Option<Bearing<D>>; MAX_LANES] {
        let Tick { sorted: Sorted { table, .. }, registry, programs, .. } = self.tick;
        let Found { places, points, exists, stations } = self.resolve(target, EVERYWHERE);
        let mut bearings = [None; MAX_LANES];
        for lane in (0..self.block.live).filter(|&lane| exists[lane] > 0.0) {
            let place = Some(places[lane] as usize).filter(|&place| place < table.len());
            let destination = Destination {
                point: points[lane],
                agent: place.map(|place| registry.id(table.labels[place].slot)),
            };
            bearings[lane] = Some(Bearing {
                destination,
                velocity: place.map_or(Point::ZERO, |place| table.velocity(place)),
                radius: place.map_or(0.0, |place| {
                    programs[table.labels[place].kind.index()].physique.radius
                }),
                marching: false,
            });
            let slot = table.labels[self.block.place(lane)].slot;
            if let Some(station) =
                (stations >> lane & 1 == 1).then(|| self.tick.army.station(slot)).flatten()
            {
                let destination = Destination { agent: Some(registry.id(slot)), ..destination };
                bearings[lane] = Some(Bearing {
                    destination,
                    velocity: station.velocity,
                    radius: 0.0,
                    marching: station.marching,
                });
            }
        }
        bearings
    }

    #[inline(always)]
    fn sums(&self, question: usize) -> Sums<R, D> {
        self.sums[question].load(self.position[0], self.local)
    }
}

/// What each lane aims at: the agent at a place, or else a point, or nothing.
struct Found<const D: usize> {
    places: [u32; MAX_LANES],
    points: [Point<D>; MAX_LANES],
    /// 1 where there is something.
    exists: [f32; MAX_LANES],
    /// As bits, the lanes whose point is their station in a group.
    stations: u32,
}

impl<R: Real, const D: usize> Lookout<'_, R, D> {
    /// One copy of this serves all behaviors.
    #[inline(never)]
    fn find(&self, target: Option<Target<D>>, reach: f32, detail: Detail) -> Mark<R, D> {
        let (Tick { sorted, programs, .. }, lanes) = (self.tick, self.position[0]);
        lanes.outlined(
            #[inline(always)]
            || {
                if let Some(Target::Point(point)) = target {
                    return Mark::at(
                        sorted.bounds.offset(
                            self.position,
                            sorted.bounds.wrapped(Vector(point)).splat(lanes),
                        ),
                    );
                }
                let Found { places, points, exists, .. } = self.resolve(target, reach);
                let table = sorted.table;
                let mut mark = Mark::at(
                    sorted.bounds.offset(self.position, Vector::from_lanes(lanes, &points)),
                );
                mark.exists = lanes.load(&exists).above(0.0);
                mark.places = lanes.gather_bits(
                    #[inline(always)]
                    |lane| places[lane],
                );
                if places == [NOBODY; MAX_LANES] {
                    return mark;
                }
                if detail >= Detail::Velocity {
                    mark.velocity = per_axis!(axis => pick(lanes, &places, &table.velocity[axis]));
                }
                if detail >= Detail::Body {
                    let heading = per_axis!(axis => pick(lanes, &places, &table.heading[axis]));
                    let label = |lane: usize| table.labels.get(places[lane] as usize);
                    mark.heading = Vector::select(heading.has_direction(), heading, mark.heading);
                    mark.radius = lanes.gather(|lane| {
                        label(lane)
                            .map_or(0.0, |label| programs[label.kind.index()].physique.radius)
                    });
                    mark.max_speed =
                        lanes.gather(|lane| label(lane).map_or(0.0, |label| label.max_speed));
                }
                mark
            },
        )
    }

    #[inline(always)]
    fn resolve(&self, target: Option<Target<D>>, reach: f32) -> Found<D> {
        let Tick { sorted, census, registry, .. } = self.tick;
        let mut found = Found {
            places: [NOBODY; MAX_LANES],
            points: [Point::ZERO; MAX_LANES],
            exists: [0.0; MAX_LANES],
            stations: 0,
        };
        // Neighbors mostly want the same kind, so one search serves the block.
        let mut nearest = (None, [NOBODY; MAX_LANES]);
        for lane in 0..self.block.live {
            let own = self.block.place(lane);
            let place = match target.or_else(|| sorted.table.goal(own)) {
                None => continue,
                Some(Target::Point(goal)) => {
                    (found.points[lane], found.exists[lane]) =
                        (sorted.bounds.wrapped(Vector(goal)), 1.0);
                    continue;
                }
                Some(sensed @ (Target::Noticed | Target::Feared)) => {
                    let attention = self.tick.attentions.of(sorted.table.labels[own].slot);
                    if !attention.offers(sensed == Target::Feared) {
                        continue;
                    }
                    (found.points[lane], found.exists[lane]) = (attention.position, 1.0);
                    let seen = attention.target.filter(|_| attention.in_sight);
                    seen.and_then(|agent| registry.place(agent).ok()).unwrap_or(own)
                }
                Some(Target::Station) => {
                    if let Some(station) = self.tick.army.station(sorted.table.labels[own].slot) {
                        (found.points[lane], found.exists[lane]) =
                            (sorted.bounds.wrapped(station.point), 1.0);
                        found.stations |= 1 << lane;
                    }
                    continue;
                }
                Some(Target::Agent(agent)) => registry.place(agent).unwrap_or(own),
                Some(Target::Nearest(kind)) => {
                    if nearest.0 != Some(kind) {
                        nearest = (
                            Some(kind),
                            census.nearest(sorted, self.block, self.position, (kind, reach)),
                        );
                    }
                    nearest.1[lane] as usize
                }
            };
            if place != own && place < sorted.table.len() {
                (found.places[lane], found.points[lane], found.exists[lane]) =
                    (place as u32, sorted.table.position(place), 1.0);
            }
        }
        found
    }
}

/// The column's value at each place, or zero for nobody.
#[inline(always)]
fn pick<R: Real>(lanes: R, places: &[u32; MAX_LANES], column: &[f32]) -> R {
    lanes.gather(
        #[inline(always)]
        |lane| column.get(places[lane] as usize).copied().unwrap_or(0.0),
    )
}

impl<R: Real, const D: usize> Surroundings<D> for Lookout<'_, R, D> {
    fn obstacles(&self) -> &Obstacles<D> {
        self.tick.obstacles
    }

    fn planner(&self) -> &Planner<D> {
        self.tick.planner
    }

    fn seed(&self) -> u64 {
        self.tick.seed
    }

    fn identify(&self, lane: usize) -> (AgentId, u64) {
        let (registry, slot) =
            (self.tick.registry, self.tick.sorted.table.labels[self.block.place(lane)].slot);
        (registry.id(slot), registry.records[slot as usize].tag)
    }

    fn neighbors(&self, lane: usize, of: &[KindId], reach: f32, found: &mut Vec<Neighbor<D>>) {
        self.tick.list_neighbors(self.block.place(lane), of, reach, found);
    }

    fn shared_memory(&self, neighbor: &Neighbor<D>) -> Option<&[f32]> {
        let words = self.tick.programs[neighbor.kind.index()].shared_words.clone()?;
        self.tick.sorted.table.memory_of(neighbor.place).get(words)
    }
}

impl<const D: usize> Tick<'_, D> {
    fn body(&self, place: usize) -> Body<D> {
        let label = self.sorted.table.labels[place];
        let physique = &self.programs[label.kind.index()].physique;
        Body::of(&Mover::new(
            physique,
            self.sorted.table.motion(place),
            label.max_speed,
            label.slot,
        ))
    }

    #[inline(never)]
    fn list_neighbors(&self, own: usize, of: &[KindId], reach: f32, found: &mut Vec<Neighbor<D>>) {
        let (sorted, me) = (&self.sorted, self.body(own));
        let center = me.motion.position;
        found.clear();
        for &kind in of {
            let mut radius = reach + self.programs[kind.index()].physique.radius;
            if reach >= EVERYWHERE || !me.physique.view_is_default {
                radius = radius.lesser(me.physique.view.range);
            }
            let earlier = found.len();
            // In a pile-up, look a quarter as far until there are few enough. That favors no side.
            for _ in 0..8 {
                found.truncate(earlier);
                let mut budget = EXACT_NEIGHBORS;
                sorted.layer_of(kind).scan_ball(center, radius, |place| {
                    let offset = sorted.bounds.offset(center, sorted.table.position(place));
                    if budget > 0
                        && place != own
                        && sorted.table.labels[place].kind == kind
                        && offset.length() < radius
                        && me.physique.view.cone.holds(
                            me.motion.heading,
                            offset,
                            offset.length_squared(),
                        )
                        && !self.conceals(me.physique.view, Gaze { from: center, line: offset })
                    {
                        let mut body = self.body(place);
                        body.motion.position = center + offset;
                        found.push(Neighbor { id: self.registry.id(body.id), kind, place, body });
                    }
                    budget = budget.saturating_sub(1);
                    if budget > 0 { radius } else { f32::NAN }
                });
                if budget > 0 {
                    break;
                }
                radius *= 0.25;
            }
        }
        let away = |other: &Neighbor<D>| (other.body.motion.position - center).length_squared();
        found.sort_unstable_by(|a, b| away(a).total_cmp(&away(b)).then(a.id.cmp(&b.id)));
        found.dedup_by_key(|other| other.id);
    }
}
