//! The order in which requests are served.
//!
//! Urgent ones go first. Of the rest, the shortest and the oldest take turns, so that a short order does
//! not wait behind long ones, and nobody starves.

use std::collections::BTreeSet;

use crate::base::codec::saved;

/// A request's place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub priority: Priority,
    /// How many requests came before it.
    pub arrival: u64,
    /// The bits of the distance to its goal, which order as that does.
    pub distance: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    Urgent,
    Ordinary,
    /// Its agent has a way that serves, and only may get a better one.
    Optional,
}

/// Whose path it is: which of the agent's behaviors that navigate, and the agent's slot.
pub(super) type Holder = (usize, u32);

#[derive(Clone, Default)]
pub(super) struct Queue {
    by_age: BTreeSet<(Ticket, Holder)>,
    /// With the priority and the distance in front.
    by_distance: BTreeSet<(Priority, u32, Ticket, Holder)>,
    /// How many are not optional.
    pub pressing: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.by_age.len()
    }

    pub fn insert(&mut self, ticket: Ticket, holder: Holder) {
        self.pressing += usize::from(
            self.by_age.insert((ticket, holder)) && ticket.priority != Priority::Optional,
        );
        self.by_distance.insert((ticket.priority, ticket.distance, ticket, holder));
    }

    pub fn remove(&mut self, ticket: Ticket, holder: Holder) {
        self.pressing -= usize::from(
            self.by_age.remove(&(ticket, holder)) && ticket.priority != Priority::Optional,
        );
        self.by_distance.remove(&(ticket.priority, ticket.distance, ticket, holder));
    }

    /// Who is next, on the turn of the shortest or else of the oldest.
    pub fn first(&self, shortest: bool) -> Option<(Ticket, Holder)> {
        match shortest {
            true => self.by_distance.first().map(|&(.., ticket, holder)| (ticket, holder)),
            false => self.by_age.first().copied(),
        }
    }
}

saved!(enum Priority { 0 => Urgent, 1 => Ordinary, 2 => Optional });
saved!(Ticket { priority, arrival, distance });
