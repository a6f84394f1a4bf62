//! Group orders.

use super::state::World;
use crate::body::turn;
use crate::check;
use crate::crowd::formation::Order;
use crate::crowd::group::{Group, Soldier, Station, Terrain};
use crate::error::Result;
use crate::id::{AgentId, KindId};
use crate::limits::MAX_GROUP;
use crate::math::{Flat, Point, Vector};
use crate::navigation::Planner;
use crate::obstacle::Obstacles;
use crate::save::saved;
use crate::status::Status;
use crate::steer::program::Program;
use crate::table::{Motion, Table};
use crate::target::Target;

/// The groups of a world.
#[derive(Clone, Default)]
pub(super) struct Army<const D: usize> {
    groups: Vec<Group<D>>,
    /// By slot, for those who are in a group.
    stations: Vec<Option<Station<D>>>,
}

impl<const D: usize> Army<D> {
    #[inline]
    pub fn station(&self, slot: u32) -> Option<&Station<D>> {
        self.stations.get(slot as usize)?.as_ref()
    }
}

struct Survey<'a, const D: usize> {
    planner: &'a mut Planner<D>,
    obstacles: &'a Obstacles<D>,
    programs: &'a [Program<D>],
}

impl<const D: usize> Terrain<D> for Survey<'_, D> {
    fn route(&mut self, kind: KindId, ends: [Point<D>; 2]) -> Vec<Point<D>> {
        let body = (self.programs[kind.index()].physique.radius, Some(kind));
        self.planner.route_now(self.obstacles, body, ends, false).points().map(Vector).collect()
    }

    fn room(&self, kind: KindId, from: Point<D>, way: Flat) -> f64 {
        let fits =
            |share: f64| self.planner.is_clear(kind, from, from + (way * share).at_height(0.0));
        let halve = |share: f64, nth: u32| {
            Some(share + 1.0 / f64::from(2 << nth)).filter(|&more| fits(more)).unwrap_or(share)
        };
        way.length() * if fits(1.0) { 1.0 } else { (0..7).fold(0.0, halve) }
    }
}

impl<const D: usize> World<D> {
    /// Sends agents somewhere as a group, in formation, in place of any order that they had.
    ///
    /// Each one's goal becomes [`Target::Station`], so its kind needs [`Navigate`](crate::Navigate)
    /// with no target, and does best with [`Avoid`](crate::Avoid). Slots are given out so that the
    /// ways to them do not cross. The group keeps its slowest member's pace, narrows for a gap, and
    /// closes ranks when a member is removed or gets another goal. Each arrives when the group has.
    pub fn order(
        &mut self,
        members: impl IntoIterator<Item = AgentId>,
        order: Order<D>,
    ) -> Result<()> {
        let mut members: Vec<_> = members.into_iter().take(MAX_GROUP + 1).collect();
        check::count("members", members.len(), MAX_GROUP)?;
        members.sort_unstable();
        members.dedup();
        order.validate(members.len())?;
        members.iter().try_for_each(|&member| self.registry.place(member).map(drop))?;
        for &member in &members {
            self.clear_goal(member)?;
            self.set_goal(member, Target::Station)?;
        }
        for group in &mut self.army.groups {
            group.members.retain(|member| members.binary_search(member).is_err());
        }
        self.army.groups.push(Group::new(order, members));
        Ok(())
    }

    /// Moves every group's stations on. `rerouted` says that the level has changed.
    pub(super) fn march(&mut self, dt: f32, rerouted: bool) {
        let Self {
            army: Army { groups, stations },
            planner,
            obstacles,
            programs,
            registry,
            table,
            ..
        } = self;
        let (mut terrain, mut soldiers) = (Survey { planner, obstacles, programs }, Vec::new());
        stations.clear();
        for group in groups.iter_mut() {
            let soldier = |&id: &AgentId| {
                let place = registry
                    .place(id)
                    .ok()
                    .filter(|&place| table.goal(place) == Some(Target::Station))?;
                let label = table.labels[place];
                let radius = programs[label.kind.index()].physique.radius;
                Some(Soldier {
                    id,
                    kind: label.kind,
                    position: table.position(place),
                    radius,
                    max_speed: label.max_speed,
                })
            };
            soldiers.clear();
            soldiers.extend(group.members.iter().filter_map(soldier));
            group.advance(&soldiers, &mut terrain, rerouted, dt);
            for (member, &station) in group.members.iter().zip(&group.stations) {
                stations.resize(stations.len().max(member.index() + 1), None);
                stations[member.index()] = Some(station);
                if let Ok(place) = registry.place(*member) {
                    face_front(table, place, programs, &station, dt);
                }
            }
        }
        groups.retain(|group| !group.members.is_empty());
    }
}

/// Turns a member that has come to rest on its station the way that the group faces.
fn face_front<const D: usize>(
    table: &mut Table<D>,
    place: usize,
    programs: &[Program<D>],
    station: &Station<D>,
    dt: f32,
) {
    let (label, motion) = (table.labels[place], table.motion(place));
    let program = &programs[label.kind.index()];
    let is_free = label.status == Status::Arrived && !label.driven && !program.faces;
    if is_free
        && !motion.velocity.has_direction()
        && (motion.heading - station.front).length() > 1e-3
    {
        let rate = program.physique.turn_rate.unwrap_or(std::f32::consts::TAU);
        let heading = turn(motion.heading, station.front, 1.0, rate * dt * 0.5);
        table.set_motion(place, Motion { heading, ..motion });
    }
}

saved!(Army<D> { groups, stations });
