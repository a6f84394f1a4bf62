//! The way that a car has been planned to drive.

use super::curves::{Pose, Stroke};
use crate::base::codec::{require, saved};
use crate::base::math::{DVec2, Extremes, Point};

/// A stroke that is short enough to be taken for a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub from: Pose,
    pub height: f64,
    pub stroke: Stroke,
    /// The marks at which it begins, and at which the car next has to stand: to change gear, or at the end.
    pub begins: f64,
    pub halt: f64,
}

impl Piece {
    pub fn new(from: Pose, height: f64, stroke: Stroke) -> Self {
        Self { from, height, stroke, begins: 0.0, halt: 0.0 }
    }

    pub fn point<const D: usize>(&self) -> Point<D> {
        self.from.at.at_height(self.height)
    }

    /// At a mark, which may lie beyond its ends.
    pub fn pose_at(&self, mark: f64) -> Pose {
        self.from.after(self.stroke.cut(mark - self.begins))
    }
}

/// A place on it is a *mark*: the length driven from its start, in either gear.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The last has no length, and is where it ends.
    pieces: Vec<Piece>,
}

impl Course {
    /// The last of `pieces` must have no length.
    pub fn new(mut pieces: Vec<Piece>) -> Self {
        let mut mark = 0.0;
        for piece in &mut pieces {
            (piece.begins, mark) = (mark, mark + piece.stroke.length.abs());
        }
        let (mut halt, mut next) = (mark, (mark, 0.0));
        for piece in pieces.iter_mut().rev() {
            halt = if piece.stroke.length * next.1 < 0.0 { next.0 } else { halt };
            (piece.halt, next) = (halt, (piece.begins, piece.stroke.length));
        }
        Self { pieces }
    }

    pub fn end(&self) -> &Piece {
        &self.pieces[self.pieces.len() - 1]
    }

    pub fn length(&self) -> f64 {
        self.end().begins
    }

    /// The piece that `mark` is on, and those after it. There is at least one.
    pub fn ahead(&self, mark: f64) -> &[Piece] {
        &self.pieces[self.pieces.partition_point(|own| own.begins <= mark).saturating_sub(1)..]
    }

    pub fn pose_at(&self, mark: f64) -> Pose {
        self.ahead(mark)[0].pose_at(mark.lesser(self.length()))
    }

    /// The pieces between two marks, and then one of no length.
    pub fn between(&self, from: f64, to: f64) -> Vec<Piece> {
        let to = to.lesser(self.length()).greater(from);
        let part = |piece: &Piece| {
            let (begins, ends) =
                (piece.begins.greater(from), piece.begins + piece.stroke.length.abs());
            let length = ends.lesser(to) - begins;
            (length > 0.0)
                .then(|| Piece::new(piece.pose_at(begins), piece.height, piece.stroke.cut(length)))
        };
        let end = Piece::new(self.pose_at(to), self.ahead(to)[0].height, Stroke::default());
        self.ahead(from)
            .iter()
            .take_while(|own| own.begins < to)
            .filter_map(part)
            .chain([end])
            .collect()
    }

    /// The mark that is abreast of `point`, from `mark` on and before the next halt.
    pub fn project(&self, mark: f64, point: DVec2) -> f64 {
        let Piece { halt, stroke, .. } = self.ahead(mark)[0];
        (0..2).fold(mark, |nearest, _| {
            let pose = self.pose_at(nearest);
            (nearest + (point - pose.at).dot(pose.heading) * stroke.gear())
                .lesser(halt)
                .greater(mark)
        })
    }

    pub fn shift(&mut self, by: DVec2, up: f64) {
        for piece in &mut self.pieces {
            (piece.from.at, piece.height) = (piece.from.at + by, piece.height + up);
        }
    }

    fn is_sound(&self) -> bool {
        let is_sound = |piece: &Piece| {
            let Piece { from, height, stroke, .. } = *piece;
            (from.heading.length() - 1.0).abs() < 1e-3
                && [from.at.length(), height, stroke.length].iter().all(|own| own.abs() < 1e15)
                && (stroke.curvature == 0.0 || (1e-15..1e15).contains(&stroke.curvature.abs()))
        };
        let marks = |own: &Piece| (own.begins, own.halt);
        self.pieces.last().is_some_and(|last| last.stroke.length == 0.0)
            && self.pieces.iter().all(is_sound)
            && Self::new(self.pieces.clone())
                .pieces
                .iter()
                .map(marks)
                .eq(self.pieces.iter().map(marks))
    }
}

saved!(Piece { from, height, stroke, begins, halt });
saved!(Course { pieces } checked by |read: &Self| require(read.is_sound(), "a car's course does not add up"));
