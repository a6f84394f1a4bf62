//! Answering what behaviors ask of the world.

use super::blackboard::Blackboard;
use super::frame_view::FrameView;
use crate::agents::block::Block;
use crate::agents::target::Target;
use crate::agents::whom::{Side, are_enemies};
use crate::base::id::{AgentId, KindId};
use crate::base::math::{MAX_LANES, Point, Real, Vector, per_axis};
use crate::crowd::formation::Station;
use crate::level::obstacle::Obstacles;
use crate::nav::{Destination, Navigation};
use crate::sense::{EVERYWHERE, NOBODY, SortedAgents, SumColumns, Sums};
use crate::steer::senses::{Detail, NavStation, NavTarget, Neighbor, Senses, Surroundings};
use crate::steer::target::TargetLanes;

/// The senses of one block of agents.
pub(super) struct WorldView<'a, R, const D: usize> {
    pub frame: &'a FrameView<'a, D>,
    pub blackboard: &'a Blackboard<'a, D>,
    pub block: &'a Block<'a>,
    /// The same agents, counted from the start of their task.
    pub local: &'a Block<'a>,
    pub position: Vector<R, D>,
    pub sums: &'a [SumColumns<D>],
}

impl<R: Real, const D: usize> Senses<R, D> for WorldView<'_, R, D> {
    #[inline(always)]
    fn target(
        &self,
        target: Option<Target<D>>,
        reach: Option<f32>,
        detail: Detail,
    ) -> TargetLanes<R, D> {
        self.find(target, reach.map_or(EVERYWHERE, |reach| reach * 1.001), detail)
    }

    #[inline(always)]
    fn nav_targets(&self, target: Option<Target<D>>) -> [Option<NavTarget<D>>; MAX_LANES] {
        let FrameView { sorted: SortedAgents { table, .. }, registry, .. } = self.frame;
        let Found { indices, points, exists, stations } = self.resolve(target, EVERYWHERE);
        let mut nav_targets = [None; MAX_LANES];
        for lane in (0..self.block.live).filter(|&lane| exists[lane] > 0.0) {
            // A horde is after one and the same.
            if lane > 0
                && indices[lane] != NOBODY
                && indices[lane] == indices[lane - 1]
                && !table.duties.is_used()
            {
                nav_targets[lane] = nav_targets[lane - 1];
                continue;
            }
            let dense = Some(indices[lane] as usize).filter(|&dense| dense < table.len());
            let destination = Destination {
                point: points[lane],
                agent: dense.map(|dense| registry.id(table.headers[dense].slot)),
            };
            nav_targets[lane] = Some(NavTarget {
                destination,
                velocity: dense.map_or(Point::ZERO, |dense| table.velocity(dense)),
                radius: dense.map_or(0.0, |dense| self.frame.program_at(dense).params.radius),
                station: None,
                flies: dense.is_some_and(|dense| self.frame.flies(dense)),
                is_enemy: dense.is_some_and(|dense| {
                    are_enemies(table.team(self.block.dense(lane)), table.team(dense))
                }),
                obstacle: match target.or_else(|| table.goal(self.block.dense(lane))) {
                    Some(Target::Obstacle(id)) => Some(id),
                    _ => None,
                },
                range: table.duties.first_of(self.block.dense(lane)).and_then(|[own]| own.range),
            });
            let slot = table.headers[self.block.dense(lane)].slot;
            if let Some(station) = (stations >> lane & 1 == 1)
                .then(|| self.blackboard.formations.station(slot))
                .flatten()
            {
                let Station { velocity, is_in_line, is_final, falls_short, .. } = *station;
                let point = if is_final {
                    points[lane]
                } else {
                    self.frame.sorted.bounds.wrapped(station.goal)
                };
                let post = is_in_line.then_some([points[lane], velocity]);
                nav_targets[lane] = Some(NavTarget {
                    destination: Destination { point, agent: None },
                    velocity: Point::ZERO,
                    radius: 0.0,
                    station: Some(NavStation { post, is_final, falls_short }),
                    obstacle: None,
                    flies: false,
                    is_enemy: false,
                    range: None,
                });
            }
        }
        nav_targets
    }

    #[inline(always)]
    fn sums(&self, query: usize) -> Sums<R, D> {
        self.sums[query].load(self.position[0], self.local)
    }
}

/// What each lane aims at: the agent at a dense index, or else a point, or nothing.
struct Found<const D: usize> {
    indices: [u32; MAX_LANES],
    points: [Point<D>; MAX_LANES],
    /// 1 where there is something.
    exists: [f32; MAX_LANES],
    /// As bits, the lanes whose point is their station in a group.
    stations: u32,
}

impl<R: Real, const D: usize> WorldView<'_, R, D> {
    /// One copy of this serves all behaviors.
    #[inline(never)]
    fn find(&self, target: Option<Target<D>>, reach: f32, detail: Detail) -> TargetLanes<R, D> {
        let (FrameView { sorted, programs, .. }, lanes) = (self.frame, self.position[0]);
        lanes.outlined(
            #[inline(always)]
            || {
                if let Some(Target::Point(point)) = target {
                    return TargetLanes::at(
                        sorted.bounds.offset(
                            self.position,
                            sorted.bounds.wrapped(Vector(point)).splat(lanes),
                        ),
                    );
                }
                let Found { indices, points, exists, .. } = self.resolve(target, reach);
                let table = sorted.table;
                let mut target = TargetLanes::at(
                    sorted.bounds.offset(self.position, Vector::from_lanes(lanes, &points)),
                );
                target.exists = lanes.load(&exists).above(0.0);
                target.dense = lanes.gather_bits(
                    #[inline(always)]
                    |lane| indices[lane],
                );
                if indices == [NOBODY; MAX_LANES] {
                    return target;
                }
                if detail >= Detail::Velocity {
                    target.velocity =
                        per_axis!(axis => pick(lanes, &indices, &table.velocity[axis]));
                }
                if detail >= Detail::Body {
                    let heading = per_axis!(axis => pick(lanes, &indices, &table.heading[axis]));
                    let header = |lane: usize| table.headers.get(indices[lane] as usize);
                    target.heading =
                        Vector::select(heading.has_direction(), heading, target.heading);
                    target.radius = lanes.gather(|lane| {
                        header(lane)
                            .map_or(0.0, |header| programs[header.kind.index()].params.radius)
                    });
                    target.max_speed =
                        lanes.gather(|lane| header(lane).map_or(0.0, |header| header.max_speed));
                }
                target
            },
        )
    }

    #[inline(always)]
    fn resolve(&self, target: Option<Target<D>>, reach: f32) -> Found<D> {
        let FrameView { sorted, kind_members, registry, .. } = self.frame;
        let mut found = Found {
            indices: [NOBODY; MAX_LANES],
            points: [Point::ZERO; MAX_LANES],
            exists: [0.0; MAX_LANES],
            stations: 0,
        };
        // Neighbors mostly want the same kind, so one search serves the block.
        let mut nearest = (None, [NOBODY; MAX_LANES]);
        for lane in 0..self.block.live {
            let own = self.block.dense(lane);
            let dense = match target.or_else(|| sorted.table.goal(own)) {
                None => continue,
                Some(Target::Point(goal)) => {
                    (found.points[lane], found.exists[lane]) =
                        (sorted.bounds.wrapped(Vector(goal)), 1.0);
                    continue;
                }
                Some(sensed @ (Target::Noticed | Target::Feared)) => {
                    let attention = self.blackboard.attentions.of(sorted.table.headers[own].slot);
                    if !attention.offers(sensed == Target::Feared) {
                        continue;
                    }
                    (found.points[lane], found.exists[lane]) = (attention.position, 1.0);
                    let seen = attention.target.filter(|_| attention.in_sight);
                    seen.and_then(|agent| registry.dense(agent).ok()).unwrap_or(own)
                }
                Some(Target::Station) => {
                    if let Some(station) =
                        self.blackboard.formations.station(sorted.table.headers[own].slot)
                    {
                        (found.points[lane], found.exists[lane]) =
                            (sorted.bounds.wrapped(station.point), 1.0);
                        found.stations |= 1 << lane;
                    }
                    continue;
                }
                Some(Target::Agent(agent)) => registry.dense(agent).unwrap_or(own),
                Some(Target::Obstacle(id)) => {
                    if let Ok(obstacle) = self.frame.obstacles.get(id) {
                        let (here, params) =
                            (sorted.table.position(own), &self.frame.program_at(own).params);
                        let (gap, out) =
                            obstacle.shape().gap(&params.hull(self.frame.obstacles), here);
                        let point = here - out * gap;
                        (found.points[lane], found.exists[lane]) =
                            (sorted.bounds.wrapped(point), 1.0);
                    }
                    continue;
                }
                Some(aim @ Target::Among(whom)) => {
                    if nearest.0 != Some(aim) {
                        nearest = (
                            Some(aim),
                            self.frame.rosters.nearest(
                                sorted,
                                self.block,
                                self.position,
                                whom,
                                reach,
                            ),
                        );
                    }
                    nearest.1[lane] as usize
                }
                Some(aim @ Target::Nearest(kind)) => {
                    if nearest.0 != Some(aim) {
                        nearest = (
                            Some(aim),
                            kind_members.nearest(sorted, self.block, self.position, kind, reach),
                        );
                    }
                    nearest.1[lane] as usize
                }
            };
            if dense != own && dense < sorted.table.len() {
                (found.indices[lane], found.points[lane], found.exists[lane]) =
                    (dense as u32, self.frame.aim_at(dense, own), 1.0);
            }
        }
        found
    }
}

/// The column's value at each dense index, or zero for nobody.
#[inline(always)]
fn pick<R: Real>(lanes: R, indices: &[u32; MAX_LANES], column: &[f32]) -> R {
    lanes.gather(
        #[inline(always)]
        |lane| column.get(indices[lane] as usize).copied().unwrap_or(0.0),
    )
}

impl<R: Real, const D: usize> Surroundings<D> for WorldView<'_, R, D> {
    fn obstacles(&self) -> &Obstacles<D> {
        self.frame.obstacles
    }

    fn navigation(&self) -> &Navigation<D> {
        self.blackboard.navigation
    }

    fn seed(&self) -> u64 {
        self.blackboard.seed
    }

    fn identify(&self, lane: usize) -> (AgentId, u64) {
        let (registry, slot) =
            (self.frame.registry, self.frame.sorted.table.headers[self.block.dense(lane)].slot);
        (registry.id(slot), registry.records[slot as usize].tag)
    }

    fn neighbors(
        &self,
        lane: usize,
        of: (&[KindId], Side),
        reach: f32,
        found: &mut Vec<Neighbor<D>>,
    ) {
        self.frame.list_neighbors(self.block.dense(lane), of, reach, found);
    }

    fn shared_memory(&self, neighbor: &Neighbor<D>) -> Option<&[f32]> {
        let words = self.frame.programs[neighbor.kind.index()].shared_words.clone()?;
        self.frame.sorted.table.memory.of(neighbor.dense).get(words)
    }
}
