//! Making events of behaviors' reports, and of hits.

use super::agent::Agent;
use super::event::Event;
use super::journal::{Encounter, Journal};
use super::state::World;
use crate::body::touch_time;
use crate::id::AgentId;
use crate::math::Point;
use crate::navigation::passage::Passage;
use crate::sense::News;
use crate::status::Status;
use crate::steer::mind::Report;

impl<const D: usize> World<D> {
    /// What happened in the last step, by [`AgentId::index`], with hits after the rest. The order
    /// does not depend on threads.
    ///
    /// The world can be edited while they are read. Later events may then name an agent that was removed.
    pub fn events(&self) -> impl Iterator<Item = Event<D>> + use<D> {
        self.journal.events.read()
    }

    /// Turns the reports of the behaviors into events.
    pub(super) fn read_reports(&mut self) {
        let Journal { events, reports, encounters } = &mut self.journal;
        events.clear();
        encounters.clear();
        reports.sort_unstable_by_key(|&(slot, order, _)| (slot, order));
        let before = &self.workspace.before;
        for (slot, _, report) in reports.drain(..) {
            let agent = self.registry.id(slot);
            match report {
                Report::Waypoint(index) => {
                    events.push(Event::Waypoint { agent, index: index as usize })
                }
                Report::Status(old, new) => events.extend(match (old, new) {
                    (_, Status::Arrived) => Some(Event::Arrived { agent }),
                    (_, Status::Unreachable) => Some(Event::Unreachable { agent }),
                    (_, Status::Stuck) => Some(Event::Stuck { agent }),
                    (Status::Planning, Status::Moving) => Some(Event::Departed { agent }),
                    _ => None,
                }),
                Report::Request(request) => self.planner.requests.push(request),
                Report::Link(link, exit) => {
                    if let (Some(found), Ok(place)) =
                        (self.planner.level.link(link), self.registry.place(agent))
                    {
                        self.planner
                            .passages
                            .insert(slot, Passage::new(found, before.position(place), exit));
                        events.push(Event::Link { agent, link, exit: exit.0 });
                    }
                }
                Report::News(News::Noticed(target)) => {
                    events.push(Event::Noticed { agent, target })
                }
                Report::News(News::Lost(target)) => events.push(Event::Lost { agent, target }),
                Report::News(News::GaveUp) => events.push(Event::GaveUp { agent }),
                Report::Caught(target) => events.push(Event::Caught { agent, target }),
                Report::Heard(place, caller) => {
                    events.push(Event::Heard { agent, position: place.0, caller })
                }
                Report::Fault(behavior) => events.push(Event::Fault { agent, behavior }),
                Report::Closing { target, offset, word } => {
                    let target =
                        target.map(|place| self.registry.id(before.labels[place as usize].slot));
                    let start = self.registry.place(agent).map(|place| before.position(place));
                    encounters.extend(start.map(|start| Encounter {
                        agent,
                        target,
                        start,
                        offset,
                        word,
                    }));
                }
            }
        }
    }

    /// Finds the encounters that became hits in the move of `dt` seconds that was just made.
    pub(super) fn find_hits(&mut self, dt: f32) {
        let Self { journal, registry, table, kinds, bounds, .. } = self;
        for Encounter { agent, target, start, offset, word } in journal.encounters.drain(..) {
            // How far an agent went, and its radius. The shortest way is wrong for one that went
            // more than half round a wrapping world, so it is measured from where it was headed.
            let went = |id: AgentId, from: Point<D>| {
                let place = registry.place(id).ok()?;
                let headed = table.velocity(place) * dt;
                let moved =
                    headed + bounds.offset(bounds.wrapped(from + headed), table.position(place));
                Some((place, moved, kinds[table.labels[place].kind.index()].radius()))
            };
            let other =
                target.map_or(Some((0, Point::ZERO, 0.0)), |target| went(target, start + offset));
            let (Some((place, moved, radius)), Some((_, other_moved, other_radius))) =
                (went(agent, start), other)
            else {
                continue;
            };
            let (change, reach) = (other_moved - moved, radius + other_radius);
            let name = target.map_or(1, |target| target.slot + 2) as f32;
            let touched = &mut table.memory[place * table.stride + word];
            if let Some(share) = touch_time(offset, change, reach).filter(|_| *touched != name) {
                let position = bounds.wrapped(start + moved * share).0;
                journal.events.push(Event::Hit { agent, target, position, time: share * dt });
            }
            *touched = if (offset + change).length() <= reach { name } else { 0.0 };
        }
    }

    /// Drops the encounters of an agent whose memory now means something else.
    pub(super) fn forget_encounters(&mut self, forgets: impl Fn(Agent<D>) -> bool) {
        let mut encounters = std::mem::take(&mut self.journal.encounters);
        encounters.retain(|encounter| !self.agent(encounter.agent).is_ok_and(&forgets));
        self.journal.encounters = encounters;
    }
}
