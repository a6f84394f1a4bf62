//! What happened during a step.

use super::agent::Agent;
use super::state::World;
use crate::body::touch_time;
use crate::event_list::EventList;
use crate::id::{AgentId, LinkId};
use crate::math::Point;
use crate::navigation::crossing::Passage;
use crate::save::saved;
use crate::sense::News;
use crate::status::Status;
use crate::steer::mind::Report;

/// Something that happened to an agent in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<const D: usize> {
    /// It reached a waypoint of its path.
    #[non_exhaustive]
    Waypoint {
        /// Who did.
        agent: AgentId,
        /// The waypoint's index among the path's points.
        index: usize,
    },
    /// Its [`Status`](crate::Status) became `Arrived`.
    #[non_exhaustive]
    Arrived {
        /// Whose did.
        agent: AgentId,
    },
    /// It got a route after [`Planning`](crate::Status::Planning), and sets off.
    #[non_exhaustive]
    Departed {
        /// Who does.
        agent: AgentId,
    },
    /// Its status became [`Unreachable`](crate::Status::Unreachable).
    #[non_exhaustive]
    Unreachable {
        /// Whose did.
        agent: AgentId,
    },
    /// Its status became [`Stuck`](crate::Status::Stuck).
    #[non_exhaustive]
    Stuck {
        /// Whose did.
        agent: AgentId,
    },
    /// It began to cross a [`Link`](crate::Link).
    #[non_exhaustive]
    Link {
        /// Who did.
        agent: AgentId,
        /// Which link.
        link: LinkId,
        /// Where it comes out.
        exit: [f32; D],
    },
    /// It touched the target that it [intercepts](crate::Intercept). Several can hit one target in a
    /// step, so a game that removes it asks [`World::contains`] first.
    #[non_exhaustive]
    Hit {
        /// Who did.
        agent: AgentId,
        /// Whom it touched. `None` is a point.
        target: Option<AgentId>,
        /// Where its center was at that moment.
        position: [f32; D],
        /// The seconds from the start of the step to that moment.
        time: f32,
    },
    /// It came to have somebody in view for whom it keeps [`Watch`](crate::Watch).
    #[non_exhaustive]
    Noticed {
        /// Who did.
        agent: AgentId,
        /// Whom it sees.
        target: AgentId,
    },
    /// It lost sight of the one that it had noticed, or turned to another.
    #[non_exhaustive]
    Lost {
        /// Who did.
        agent: AgentId,
        /// Whom it lost. That one may have been removed.
        target: AgentId,
    },
    /// It stopped searching, and is idle.
    #[non_exhaustive]
    GaveUp {
        /// Who did.
        agent: AgentId,
    },
    /// It heard a noise or a call, and started searching.
    #[non_exhaustive]
    Heard {
        /// Who did.
        agent: AgentId,
        /// Where the noise was, or the one whom the caller saw.
        position: [f32; D],
        /// The ally who called, if it was a call.
        caller: Option<AgentId>,
    },
    /// It touched the target that it had noticed. This is reported once until they have parted, and
    /// not for a threat, or by a kind that runs from what it notices.
    #[non_exhaustive]
    Caught {
        /// The hunter.
        agent: AgentId,
        /// Its prey.
        target: AgentId,
    },
    /// A custom behavior or a field failed for it, or gave a number that is not finite, and was
    /// ignored in this step.
    #[non_exhaustive]
    Fault {
        /// Who was being steered.
        agent: AgentId,
        /// The behavior's index among those of the agent's kind.
        behavior: usize,
    },
}

impl<const D: usize> Event<D> {
    /// The agent that it happened to.
    pub fn agent(&self) -> AgentId {
        match *self {
            Self::Waypoint { agent, .. }
            | Self::Arrived { agent }
            | Self::Departed { agent }
            | Self::Unreachable { agent }
            | Self::Stuck { agent }
            | Self::Link { agent, .. }
            | Self::Hit { agent, .. }
            | Self::Noticed { agent, .. }
            | Self::Lost { agent, .. }
            | Self::GaveUp { agent }
            | Self::Heard { agent, .. }
            | Self::Caught { agent, .. }
            | Self::Fault { agent, .. } => agent,
        }
    }
}

/// An agent that may touch its target in the coming move.
#[derive(Clone)]
pub(super) struct Encounter<const D: usize> {
    agent: AgentId,
    target: Option<AgentId>,
    /// Where the agent starts, and the way from there to the target.
    start: Point<D>,
    offset: Point<D>,
    pub word: usize,
}

saved!(Encounter<D> { agent, target, start, offset, word });

/// The events of the last step, and what is needed to find them.
#[derive(Clone, Default)]
pub(super) struct Journal<const D: usize> {
    events: EventList<Event<D>>,
    /// With each agent's slot, and a number that keeps one agent's reports in order.
    pub reports: Vec<(u32, usize, Report<D>)>,
    pub encounters: Vec<Encounter<D>>,
}

impl<const D: usize> Journal<D> {
    pub fn note(&mut self, slot: u32, report: Report<D>) {
        self.reports.push((slot, self.reports.len(), report));
    }
}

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
