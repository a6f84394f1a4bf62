//! One agent's own waypoints.

use std::collections::VecDeque;

use crate::base::check::{self, COORDINATE};
use crate::base::codec::{require, saved};
use crate::base::error::Result;
use crate::base::limits::MAX_POINTS;
use crate::base::math::Point;

#[derive(Clone)]
pub(crate) struct Itinerary<const D: usize> {
    /// Its goal, and then those to come. There is at least one.
    pub ahead: VecDeque<Point<D>>,
    /// That of its goal, among the points that the game gave.
    pub index: u32,
    pub is_looped: bool,
    /// The one that it passed last.
    pub behind: Option<Point<D>>,
    /// No step has seen it make for its goal yet.
    pub is_fresh: bool,
}

impl<const D: usize> Itinerary<D> {
    pub fn new(ahead: VecDeque<Point<D>>, is_looped: bool) -> Self {
        Self { ahead, index: 0, is_looped, behind: None, is_fresh: true }
    }

    /// Goes on to the next point. There must be one.
    pub fn advance(&mut self) {
        self.behind = self.ahead.pop_front();
        self.ahead.extend(self.behind.filter(|_| self.is_looped));
        self.index = if self.is_looped {
            (self.index + 1) % self.ahead.len() as u32
        } else {
            self.index.wrapping_add(1)
        };
    }

    /// Adds a point after the last that the game gave.
    pub fn push(&mut self, point: Point<D>) -> Result<()> {
        check::count("waypoints", self.ahead.len() + 1, MAX_POINTS)?;
        let passed = if self.is_looped { self.index as usize } else { 0 };
        self.ahead.insert(self.ahead.len() - passed, point);
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        self.ahead
            .iter()
            .try_for_each(|point| COORDINATE.vector("waypoints", point.0).map(drop))?;
        let index = if self.is_looped { self.index as usize } else { 0 };
        require(index < self.ahead.len(), "an agent's waypoints do not add up")
    }
}

saved!(Itinerary<D> { 1 => ahead, 2 => index, 3 => is_looped, 4 => behind, 5 => is_fresh } checked by Self::validate);
