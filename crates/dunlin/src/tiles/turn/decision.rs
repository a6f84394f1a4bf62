//! Blending the outputs of an agent's behaviors: by priority, and by weight within a priority.

use crate::base::math::{Extremes, Point};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::{DIRECTIONS, Tile};

/// How strong steering must be to be worth a move, so that a settled flock does not fidget.
const MIN_STEERING: f32 = 0.3;

/// What one behavior wants.
#[derive(Clone, Copy)]
pub(super) enum BehaviorOutput {
    /// These moves, best first, and the tile that they lead to if there is one.
    Moves { moves: RankedMoves, destination: Option<Tile> },
    /// It has reached this tile, or the agent on it.
    Stay(Tile),
    /// It is in range of this tile, and would still be after the `spare` moves.
    InRange { target: Tile, spare: RankedMoves },
    /// It cannot get there, and would settle for these moves.
    Unreachable(RankedMoves),
    /// A direction, no longer than 1.
    Steer(Point<2>),
}

impl BehaviorOutput {
    pub fn moves(moves: RankedMoves) -> Self {
        Self::Moves { moves, destination: None }
    }

    pub fn toward(destination: Tile, moves: RankedMoves) -> Self {
        Self::Moves { moves, destination: Some(destination) }
    }
}

/// The outputs of the highest priority so far, added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Decision {
    /// How much better than staying each direction is.
    scores: [f32; 8],
    /// The moves and weight of its one output, while it has no other. Those need no scores.
    sole: Option<(RankedMoves, f32)>,
    steered: bool,
    priority: Option<i32>,
    /// Where it is bound.
    pub destination: Option<Tile>,
    pub unreachable: bool,
    /// It is on its destination, or next to it if that is its prey's tile.
    pub at_destination: bool,
    /// If it is in range of its destination, the moves that it makes to let another come in range.
    pub spare: Option<RankedMoves>,
    /// Every tile that it could attack from is taken.
    pub waiting: bool,
}

impl Decision {
    /// Whether a behavior of this priority could still have a say.
    pub fn accepts(&self, priority: i32) -> bool {
        self.priority <= Some(priority)
    }

    pub fn add(&mut self, grid: Moves, output: BehaviorOutput, weight: f32, priority: i32) {
        if !self.accepts(priority) || weight == 0.0 {
            return;
        }
        let first = self.priority != Some(priority);
        if first {
            *self = Self { priority: Some(priority), ..Self::default() };
        }
        if let Some((moves, weight)) = self.sole.take() {
            self.score(scores_of(grid, moves), weight);
        }
        match output {
            BehaviorOutput::Stay(tile) => {
                (self.destination, self.at_destination) = (Some(tile), true);
                self.score([-1.0; 8], weight);
            }
            BehaviorOutput::InRange { target, spare } => {
                (self.destination, self.spare) = (Some(target), Some(spare));
                self.score([-1.0; 8], weight);
            }
            BehaviorOutput::Steer(steering) => {
                self.steered = true;
                self.score(DIRECTIONS.map(|direction| steering.dot(grid.unit(direction))), weight);
            }
            BehaviorOutput::Moves { moves, .. } | BehaviorOutput::Unreachable(moves) => {
                match output {
                    BehaviorOutput::Moves { destination, .. } => {
                        self.destination = destination.or(self.destination)
                    }
                    _ => self.unreachable = true,
                }
                match first {
                    true => self.sole = Some((moves, weight)),
                    false => self.score(scores_of(grid, moves), weight),
                }
            }
        }
    }

    fn score(&mut self, scores: [f32; 8], weight: f32) {
        self.scores.iter_mut().zip(scores).for_each(|(sum, score)| *sum += score * weight);
    }

    /// Those of `exits` that are better than staying, best first.
    pub fn ranked_moves(&self, exits: u8) -> RankedMoves {
        if let Some((moves, _)) = self.sole {
            return moves;
        }
        let least = if self.steered { MIN_STEERING } else { 0.0 };
        // The bits of positive numbers order as the numbers do.
        RankedMoves::by(exits, |nth| {
            (self.scores[nth] > least).then(|| !self.scores[nth].to_bits())
        })
    }
}

/// Moves that are not ranked are of no use, and those that go backward do harm.
fn scores_of(grid: Moves, moves: RankedMoves) -> [f32; 8] {
    let best = moves.get(0).map_or(Point::ZERO, |nth| grid.unit(DIRECTIONS[nth]));
    let mut scores = DIRECTIONS.map(|direction| best.dot(grid.unit(direction)).lesser(0.0));
    moves.iter().zip(0_u8..).for_each(|(nth, rank)| scores[nth] = 1.0 - 0.08 * f32::from(rank));
    scores
}
