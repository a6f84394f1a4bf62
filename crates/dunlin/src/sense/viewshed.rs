//! The cells of a fog that are in sight of one eye, whichever way it looks.
//!
//! It is a memo: all that it holds follows from its eye, its reach and the level.

use super::fog_grid::{CellSet, FogGrid, bits_where, whole_numbers, words_of};
use crate::base::math::{DVec2, Extent, Extremes, Point, Rect, height};
use crate::level::ground::Ground;
use crate::level::obstacle::{Obstacles, Piece, SightLine};
use crate::spatial::Bounds;

#[derive(Clone, Copy, PartialEq)]
struct Outlook<const D: usize> {
    grid: FogGrid,
    /// On ground it is at the feet, unless the viewer flies.
    eye: Point<D>,
    flies: bool,
    /// In cells.
    reach: f64,
}

#[derive(Clone, Default)]
pub(super) struct Viewshed<const D: usize> {
    /// `None` while it is out of date.
    outlook: Option<Outlook<D>>,
    clear: CellSet,
    /// On ground, the cells that were tested. A line over triangles is dear, so each waits until it is asked for.
    known: CellSet,
    /// Nothing opaque is in the eye's own cell.
    is_open: bool,
}

/// The point over `at` on the surface that is nearest to the height of `feet`, or else level with them.
fn floor_near<const D: usize>(ground: Option<&Ground>, at: DVec2, feet: Point<D>) -> Point<D> {
    let own = height(feet);
    let floor = ground.and_then(|ground| ground.geometry().floor_by(at, |y| Some((y - own).abs())));
    at.at_height(floor.map_or(own, |floor| floor.height))
}

impl<const D: usize> Viewshed<D> {
    pub fn word_count(&self) -> usize {
        self.clear.word_count()
    }

    /// Forgets what it knows, if a change of the level in `region` may matter. `None` is everywhere.
    pub fn forget_near(&mut self, region: Option<Rect>, bounds: &Bounds<D>) {
        self.outlook = self.outlook.filter(|Outlook { grid, eye, reach, .. }| {
            region.is_some_and(|region| {
                let half = region.size() * 0.5;
                let middle = bounds.wrapped((region.min + half).at_height(0.0));
                let apart = DVec2::of(bounds.offset(bounds.wrapped(*eye), middle));
                let rounding = (region.magnitude() + f64::from(eye.longest_component())) * 1e-6;
                let reach = (reach + 1.0) * grid.cell_size + rounding;
                apart.0.abs() > half.0 + reach || apart.1.abs() > half.1 + reach
            })
        });
    }

    /// Makes it that of a viewer at `position` who sees for `reach` cells.
    ///
    /// The eye is at the center of the viewer's cell, so that it seldom moves. Where the viewer does not see that center,
    /// or it is over a cliff, the eye is the viewer's own.
    pub fn follow(
        &mut self,
        obstacles: &Obstacles<D>,
        grid: FogGrid,
        position: Point<D>,
        flies: bool,
        reach: f64,
    ) {
        let center = grid.to_world(grid.center_near(DVec2::of(position)));
        let center = match flies {
            true => center.at_height((height(position) / grid.cell_size).round() * grid.cell_size),
            false => floor_near(obstacles.ground.as_ref(), center, position),
        };
        // The center is less than a cell from the viewer.
        let mut outlook = Outlook { grid, eye: center, flies, reach: reach + 1.0 };
        if self.is_open && self.outlook == Some(outlook) {
            return;
        }
        if (height(center) - height(position)).abs() > grid.cell_size
            || obstacles
                .hides_between(SightLine { from: position, line: center - position }, [flies; 2])
        {
            outlook.eye = position;
        }
        if self.outlook != Some(outlook) {
            self.outlook = Some(outlook);
            self.survey(obstacles, outlook);
        }
    }

    fn survey(&mut self, obstacles: &Obstacles<D>, outlook: Outlook<D>) {
        let Outlook { grid, eye, reach, .. } = outlook;
        let at = grid.to_cells(DVec2::of(eye));
        let [columns, rows] = [0, 1].map(|axis| {
            whole_numbers([at.on(axis) - reach, at.on(axis) + reach], &(0..grid.size[axis]))
        });
        self.clear.reset(columns.clone(), rows.clone());
        self.is_open = obstacles.ground.is_none();
        if obstacles.ground.is_some() {
            return self.known.reset(columns, rows);
        }
        for row in rows {
            let dy = row as f64 - at.1;
            let half = (reach * reach - dy * dy).greater(0.0).sqrt();
            for (word, mask) in words_of(whole_numbers([at.0 - half, at.0 + half], &columns)) {
                *self.clear.word(word, row) = mask;
            }
        }
        let mut around = Extent::around(eye, (reach * grid.cell_size) as f32);
        if D == 3 {
            (around.min[1], around.max[1]) = (eye[1], eye[1]);
        }
        obstacles.occluders_in(around, |piece| self.shade(outlook, at, piece));
    }

    /// Takes out the cells that `piece` hides from the eye, which is `at` these cells. Only those in the shadow of its box
    /// are tested.
    fn shade(&mut self, Outlook { grid, eye, reach, .. }: Outlook<D>, at: DVec2, piece: &Piece<D>) {
        let slack = 0.01 + f64::from(eye.longest_component()) * 1e-6 / grid.cell_size;
        let corners = piece.extent().map_or([DVec2(-reach, -reach), DVec2(reach, reach)], |own| {
            [own.min, own.max].map(|corner| grid.to_cells(DVec2::of(corner)) - at)
        });
        let Rect { min, max } = Rect::around(corners).grown(slack);
        self.is_open &= min.0 > 0.5 || min.1 > 0.5 || max.0 < -0.5 || max.1 < -0.5;
        // Up the rows from the eye, and then down them.
        for (sign, near, far) in [(1.0, min.1, max.1), (-1.0, -max.1, -min.1)] {
            if far <= 0.0 {
                continue;
            }
            let near = near.greater(0.0);
            let per_row = |x: f64| [x / near.greater(1e-30), x / far];
            let ([a, b], [c, d]) = (per_row(min.0), per_row(max.0));
            let slopes = [a.lesser(b), c.greater(d)];
            let band = [at.1 + near * sign, at.1 + reach * sign];
            let band = if sign > 0.0 { band } else { [band[1], band[0]] };
            for row in whole_numbers(band, &self.clear.rows) {
                // A line along the eye's own row has no slope.
                let rise = (row as f64 - at.1).abs();
                let shadow = match rise > slack {
                    true => slopes.map(|slope| at.0 + slope * rise),
                    false => [f64::MIN, f64::MAX],
                };
                for (word, mask) in words_of(whole_numbers(shadow, &self.clear.columns)) {
                    let clear = self.clear.word(word, row);
                    *clear &= !bits_where(word, mask & *clear, |column| {
                        let cell = grid.to_world(DVec2(column as f64, row as f64));
                        SightLine { from: eye, line: cell.at_height(height(eye)) - eye }
                            .crosses(piece)
                    });
                }
            }
        }
    }

    /// Adds to `seen` those of a row's cells from one x to another that are in sight. Both are in cells.
    #[inline]
    pub fn reveal(
        &mut self,
        obstacles: &Obstacles<D>,
        row: usize,
        span: [f64; 2],
        seen: &mut CellSet,
    ) {
        if !self.clear.rows.contains(&row) {
            return;
        }
        for (word, mask) in words_of(whole_numbers(span, &self.clear.columns)) {
            let seen = seen.word(word, row);
            if obstacles.ground.is_some() {
                self.learn(obstacles, word, row, mask & !*seen);
            }
            *seen |= mask & *self.clear.word(word, row);
        }
    }

    /// Tests those of the cells of `mask` that it does not know yet.
    fn learn(&mut self, obstacles: &Obstacles<D>, word: usize, row: usize, mask: u64) {
        let Some(Outlook { grid, eye, flies, .. }) = self.outlook else { return };
        let known = self.known.word(word, row);
        *self.clear.word(word, row) |= bits_where(word, mask & !*known, |column| {
            let cell = grid.to_world(DVec2(column as f64, row as f64));
            let feet = floor_near(obstacles.ground.as_ref(), cell, eye);
            !obstacles.hides_between(SightLine { from: eye, line: feet - eye }, [flies, false])
        });
        *known |= mask;
    }
}
