//! Adding behaviors' opinions up to one agent's choice of moves.

use crate::math::{Point, Vector};
use crate::route::flood::Ranking;
use crate::route::grid::{DIRECTIONS, Tile};
use crate::status::Status;

/// How strong a pull must be to be worth a move, so that a settled flock does not fidget.
const INERTIA: f32 = 0.3;

pub(super) fn unit(direction: Tile) -> Point<2> {
    Vector(direction.map(|part| part as f32)).unit()
}

/// What one behavior wants.
#[derive(Clone, Copy)]
pub(super) enum Opinion {
    /// These moves, best first, toward a tile or away from something.
    Moves(Ranking, Option<Tile>),
    /// It is at the end of its way to this tile.
    Stay(Tile),
    /// It cannot get there, and would settle for these moves.
    Unreachable(Ranking),
    /// A direction, no longer than 1.
    Pull(Point<2>),
}

/// The opinions of one priority, added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    /// How much better than staying each direction is.
    scores: [f32; 8],
    pulled: bool,
    priority: Option<i32>,
    /// Where it is bound.
    pub destination: Option<Tile>,
    pub unreachable: bool,
}

impl Choice {
    /// Whether a behavior of this priority could still have a say.
    pub fn heeds(&self, priority: i32) -> bool {
        self.priority <= Some(priority)
    }

    pub fn add(&mut self, opinion: Opinion, weight: f32, priority: i32) {
        if !self.heeds(priority) || weight == 0.0 {
            return;
        }
        if self.priority != Some(priority) {
            *self = Self { priority: Some(priority), ..Self::default() };
        }
        let mut scores = [-1.0; 8];
        match opinion {
            Opinion::Stay(tile) => self.destination = Some(tile),
            Opinion::Pull(pull) => {
                scores = DIRECTIONS.map(|direction| pull.dot(unit(direction)));
                self.pulled = true;
            }
            Opinion::Moves(ranking, _) | Opinion::Unreachable(ranking) => {
                // Other moves are no use to it, and those that go backward are harm.
                let best = ranking.get(0).map_or(Point::ZERO, |nth| unit(DIRECTIONS[nth]));
                scores = DIRECTIONS.map(|direction| best.dot(unit(direction)).min(0.0));
                ranking
                    .iter()
                    .zip(0_u8..)
                    .for_each(|(nth, rank)| scores[nth] = 1.0 - 0.08 * f32::from(rank));
                match opinion {
                    Opinion::Moves(_, destination) => {
                        self.destination = destination.or(self.destination)
                    }
                    _ => self.unreachable = true,
                }
            }
        }
        self.scores.iter_mut().zip(scores).for_each(|(sum, score)| *sum += score * weight);
    }

    /// Those of `exits` that are better than staying, best first.
    pub fn ranking(&self, exits: u8) -> Ranking {
        let least = if self.pulled { INERTIA } else { 0.0 };
        // The bits of positive numbers order as the numbers do.
        Ranking::by(exits, |nth| (self.scores[nth] > least).then(|| !self.scores[nth].to_bits()))
    }

    pub fn status(&self, arrived: bool) -> Status {
        match (arrived, self.unreachable) {
            (true, _) => Status::Arrived,
            (_, true) => Status::Unreachable,
            _ => Status::Moving,
        }
    }
}
