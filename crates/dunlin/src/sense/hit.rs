//! What probes find.

use std::cmp::Ordering;

use crate::base::id::{AgentId, ObstacleId};
use crate::base::math::Point;

/// A body or a wall that a [`Probe`](crate::Probe) has met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<const D: usize> {
    pub(crate) probe: usize,
    pub(crate) agent: Option<AgentId>,
    pub(crate) obstacle: Option<ObstacleId>,
    pub(crate) distance: f32,
    pub(crate) position: Point<D>,
    pub(crate) normal: Point<D>,
    pub(crate) is_behind_wall: bool,
}

impl<const D: usize> Hit<D> {
    /// The index of its probe among those that were given.
    pub fn probe(&self) -> usize {
        self.probe
    }

    /// Whose body it is. `None` is a wall.
    pub fn agent(&self) -> Option<AgentId> {
        self.agent
    }

    /// Which obstacle the wall is. The side of a walled world and the level under its ground are none.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        self.obstacle
    }

    /// How far a ray or a sweep went first. For an overlap it is from the center or apex to the body's surface, or 0 inside.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Where a ray ends, or a swept ball's center stops. For an overlap it is the body's nearest point.
    pub fn position(&self) -> [f32; D] {
        self.position.0
    }

    /// The unit vector that points out of the surface there.
    pub fn normal(&self) -> [f32; D] {
        self.normal.0
    }

    /// Whether a ray or a sweep met a wall before. For an overlap, whether something solid lies between the center or
    /// apex and the body's middle.
    pub fn is_behind_wall(&self) -> bool {
        self.is_behind_wall
    }

    /// Ties go by identity, and to bodies before the wall.
    fn order(&self, other: &Self) -> Ordering {
        let slot = |hit: &Self| hit.agent.map_or(u32::MAX, |agent| agent.slot);
        self.distance.total_cmp(&other.distance).then(slot(self).cmp(&slot(other)))
    }
}

/// The nearest hits of one probe, at the end of a list. It never holds more than it will give.
pub(crate) struct NearestHits<'a, const D: usize> {
    hits: &'a mut Vec<Hit<D>>,
    first: usize,
    /// Once there are so many, they are kept in order.
    most: usize,
}

impl<'a, const D: usize> NearestHits<'a, D> {
    pub fn new(hits: &'a mut Vec<Hit<D>>, most: usize) -> Self {
        Self { first: hits.len(), hits, most }
    }

    fn is_full(&self) -> bool {
        self.hits.len() - self.first == self.most
    }

    /// No hit beyond this distance counts any more.
    pub fn limit(&self) -> f32 {
        self.hits.last().filter(|_| self.is_full()).map_or(f32::INFINITY, |last| last.distance)
    }

    pub fn has(&self, agent: AgentId) -> bool {
        self.hits[self.first..].iter().any(|hit| hit.agent == Some(agent))
    }

    pub fn add(&mut self, hit: Hit<D>) {
        if self.is_full() {
            let own = &mut self.hits[self.first..];
            let place = own.partition_point(|other| other.order(&hit).is_lt());
            if place < own.len() {
                own[place..].rotate_right(1);
                own[place] = hit;
            }
        } else {
            self.hits.push(hit);
            if self.is_full() {
                self.hits[self.first..].sort_unstable_by(Hit::order);
            }
        }
    }

    /// Gives them, nearest first.
    pub fn finish(self) -> &'a mut [Hit<D>] {
        let own = &mut self.hits[self.first..];
        own.sort_unstable_by(Hit::order);
        own
    }
}
