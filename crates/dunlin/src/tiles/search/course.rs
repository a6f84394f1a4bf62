//! Greedy chasing and evading, one move at a time and with no search.
//!
//! These are the basic and the line-of-sight chase of Bourg and Seemann 2004, "AI for Game
//! Developers", chapter 2, and their opposites. Ours also slide along a wall that blocks them.

use crate::base::codec::{require, saved};
use crate::base::error::Result;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::line::Line;
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::{DIRECTIONS, Tile, direction_of, minus};

/// What a chaser or evader remembers between moves: its line, and the wall that it slides along.
///
/// Keep one for each agent, and use it for one of its four methods. Each gives the next tile, or
/// `None` to stay.
///
/// ```
/// use dunlin::tiles::{self, Course, Moves};
///
/// let field = tiles::grid([20, 20], Moves::Eight, |_| 1);
/// let (mut orc, mut course) = ([0, 0], Course::new());
/// while let Some(next) = course.line_chase(&field, orc, [8, 3])? {
///     orc = next;
/// }
/// assert_eq!(orc, [8, 3]);
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Course {
    /// The line, and where the target or threat was when it was drawn.
    line: Option<(Line, Tile)>,
    slide: Option<Slide>,
    /// It found no end to the wall while the target was here.
    gave_up: Option<Tile>,
}

/// Going sideways along a wall that blocks a straight move. Both are indexes of [`DIRECTIONS`]. On
/// hexagons, one that they lack stands for the two beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Slide {
    blocked: usize,
    along: usize,
    turned_back: bool,
}

impl Course {
    /// Remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Corrects each coordinate toward `target`. It slides along a wall that it meets.
    pub fn basic_chase(
        &mut self,
        grid: &impl Grid,
        from: impl Into<Tile>,
        target: impl Into<Tile>,
    ) -> Result<Option<Tile>> {
        let from = grid.check_in_bounds("from", from.into())?;
        Ok(self
            .chase(grid, from, grid.check_in_bounds("target", target.into())?, false)
            .step(grid.moves(), from))
    }

    /// Walks the [`line`](crate::tiles::line) to `target`, drawn again when that moves. It slides along a
    /// wall that it meets.
    pub fn line_chase(
        &mut self,
        grid: &impl Grid,
        from: impl Into<Tile>,
        target: impl Into<Tile>,
    ) -> Result<Option<Tile>> {
        let from = grid.check_in_bounds("from", from.into())?;
        Ok(self
            .chase(grid, from, grid.check_in_bounds("target", target.into())?, true)
            .step(grid.moves(), from))
    }

    /// Corrects each coordinate away from `threat`, or else takes any move that gains room.
    pub fn basic_evade(
        &mut self,
        grid: &impl Grid,
        from: impl Into<Tile>,
        threat: impl Into<Tile>,
    ) -> Result<Option<Tile>> {
        let from = grid.check_in_bounds("from", from.into())?;
        Ok(self
            .evade(grid, from, grid.check_in_bounds("threat", threat.into())?, false)
            .step(grid.moves(), from))
    }

    /// Walks on along the line from `threat` through itself, or else takes any move that gains room.
    pub fn line_evade(
        &mut self,
        grid: &impl Grid,
        from: impl Into<Tile>,
        threat: impl Into<Tile>,
    ) -> Result<Option<Tile>> {
        let from = grid.check_in_bounds("from", from.into())?;
        Ok(self
            .evade(grid, from, grid.check_in_bounds("threat", threat.into())?, true)
            .step(grid.moves(), from))
    }

    pub(crate) fn chase(
        &mut self,
        grid: &impl Grid,
        from: Tile,
        target: Tile,
        on_line: bool,
    ) -> RankedMoves {
        let (moves, exits) = (grid.moves(), grid.exits(from));
        let (heading, distance) =
            (moves.heading(from, target), |tile| moves.distance_squared(tile, target));
        let toward = |nth: usize| match 1_u8.rotate_left(nth as u32) {
            bit if moves.directions() & bit == 0 => {
                exits & (bit.rotate_left(1) | bit.rotate_right(1))
            }
            bit => exits & bit,
        };
        let open = |nth: usize| toward(nth) != 0;
        let only = |nth: usize| {
            RankedMoves::by(toward(nth), |nth| Some(distance(moves.neighbor(from, nth))))
        };
        if let Some(mut slide) = self.slide.take() {
            let still_blocking = DIRECTIONS[slide.blocked]
                .into_iter()
                .zip(heading)
                .any(|(component, gap)| component * gap > 0);
            match (still_blocking, open(slide.blocked), open(slide.along)) {
                (false, ..) => {}
                (_, true, _) => return only(slide.blocked),
                (_, _, false) if slide.turned_back => self.gave_up = Some(target),
                (_, _, onward) => {
                    (slide.along, slide.turned_back) = (
                        (slide.along + if onward { 0 } else { 4 }) % 8,
                        slide.turned_back || !onward,
                    );
                    self.slide = Some(slide);
                    return only(slide.along);
                }
            }
        }
        let aim = if on_line {
            self.along_line(moves, from, target, target)
        } else {
            step_toward(moves, from, heading)
        };
        let ranked = rank(grid, from, aim, distance);
        let blocked = direction_of(if moves.is_hex() {
            main_axis(moves.offset(from, target).0)
        } else {
            heading
        })
        .filter(|nth| nth % 2 == 0 && !open(*nth) && self.gave_up != Some(target));
        match blocked.filter(|_| ranked.get(0).is_none()) {
            Some(blocked) => {
                let along = (blocked + if open(blocked + 2) { 2 } else { 6 }) % 8;
                self.slide =
                    Some(Slide { blocked, along, turned_back: along != (blocked + 2) % 8 });
                only(along)
            }
            None => ranked,
        }
    }

    /// The moves that get nearer to a target that cannot be reached.
    pub(crate) fn approach(grid: &impl Grid, from: Tile, target: Tile) -> RankedMoves {
        rank(grid, from, target, |tile| grid.moves().distance_squared(tile, target))
    }

    pub(crate) fn evade(
        &mut self,
        grid: &impl Grid,
        from: Tile,
        threat: Tile,
        on_line: bool,
    ) -> RankedMoves {
        let moves = grid.moves();
        let aim = if on_line {
            // Far enough to leave any map.
            let times = grid.size()[0].max(grid.size()[1]) / moves.steps(from, threat).max(1) + 1;
            let away = minus(moves.axial(from), moves.axial(threat));
            self.along_line(moves, from, moves.moved(from, away.map(|part| part * times)), threat)
        } else {
            step_toward(moves, from, moves.heading(threat, from))
        };
        rank(grid, from, aim, |tile| -moves.distance_squared(tile, threat))
    }

    /// The next tile on the remembered line, or on a new one to `end` if the agent has left the old
    /// or `anchor`, the target or threat, has moved.
    fn along_line(&mut self, moves: Moves, from: Tile, end: Tile, anchor: Tile) -> Tile {
        let ahead = |line: &Line, steps: u32| {
            line.tile(moves, (line.progress(moves, from) + steps).min(line.steps(moves)))
        };
        let is_current = |(line, drawn_for): &(Line, Tile)| {
            *drawn_for == anchor && moves.steps(ahead(line, 0), from) <= 1
        };
        let (line, _) = *self
            .line
            .insert(self.line.filter(is_current).unwrap_or((Line { from, to: end }, anchor)));
        // With four directions a diagonal step takes two moves, and the second comes back to the line.
        let on_line = ahead(&line, 0);
        if on_line == from || moves.is_hex() { ahead(&line, 1) } else { on_line }
    }
}

/// The next tile along some signs. Where hexagons have no such direction, it is one beside that.
fn step_toward(moves: Moves, from: Tile, heading: Tile) -> Tile {
    let is_lacking = |nth: usize| moves.is_hex() && moves.directions() >> nth & 1 == 0;
    direction_of(heading)
        .map_or(from, |nth| moves.neighbor(from, nth + usize::from(is_lacking(nth))))
}

/// The straight direction that is nearest to a vector's.
fn main_axis([x, y]: [f32; 2]) -> Tile {
    let sign = |part: f32| i32::from(part > 0.0) - i32::from(part < 0.0);
    if x.abs() >= y.abs() { [sign(x), 0] } else { [0, sign(y)] }
}

/// The exits that lower `score`, the nearest to `aim` first.
fn rank(grid: &impl Grid, from: Tile, aim: Tile, score: impl Fn(Tile) -> i64) -> RankedMoves {
    let (moves, now) = (grid.moves(), score(from));
    RankedMoves::by(grid.exits(from), |nth| {
        let next = moves.neighbor(from, nth);
        Some((moves.distance_squared(next, aim), score(next))).filter(|&(_, then)| then < now)
    })
}

saved!(Slide { blocked, along, turned_back } checked by |slide: &Self| {
    require(slide.blocked.max(slide.along) < DIRECTIONS.len(), "an agent slides in no direction")
});
saved!(Course { line, slide, gave_up });
