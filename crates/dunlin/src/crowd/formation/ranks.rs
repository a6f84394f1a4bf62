//! Where the ranks of a marching group lie.
//!
//! Each slot lies beside the group's route, some way ahead or behind, so ranks wheel at a corner one after the other. Where
//! a wall leaves a rank too little room it shifts aside, and then closes up a little. If that is not enough, it dissolves.

use std::collections::BTreeMap;

use super::spine::Spine;
use crate::agents::whom::Pass;
use crate::base::math::{DVec2, Extremes, Point};
use crate::nav::NavMeshes;

/// A rank makes ready for a gap from this many half spacings away, or its wings would run along the wall.
const FUNNEL: i64 = 12;
/// It dissolves where it can keep less than this share of its width.
const TIGHTEST: f64 = 0.75;

/// Where a slot is in one tick.
pub(super) struct Post<const D: usize> {
    pub point: Point<D>,
    pub front: DVec2,
    pub has_room: bool,
}

pub(super) struct Ranks<'a, const D: usize> {
    pub spine: &'a Spine<D>,
    /// How far the middle has come.
    pub progress: f64,
    pub spacing: f64,
    pub half_width: f64,
    pub meshes: &'a NavMeshes,
    /// That of the widest member.
    pub pass: Pass,
    /// The room to each side is measured at marks along the route, so that ranks share the work. They are nearer together
    /// than a body is wide, so no wall lies between two.
    pub rooms: BTreeMap<i64, [f64; 2]>,
    pub fits: BTreeMap<i64, DVec2>,
}

impl<const D: usize> Ranks<'_, D> {
    pub fn post(&mut self, DVec2(ahead, aside): DVec2) -> Post<D> {
        let length = self.progress + ahead;
        let marks = length / (self.spacing * 0.5);
        let mark = marks.floor().clamp(-1e15, 1e15) as i64;
        let DVec2(shift, kept) = self.fit(mark).toward(self.fit(mark + 1), marks - marks.floor());
        let front = self.spine.tangent(length, self.half_width + self.spacing);
        let point =
            self.spine.along(length) + (front.left() * (shift + aside * kept)).at_height(0.0);
        Post { point, front, has_room: kept >= TIGHTEST }
    }

    /// How far the middle of a rank at `mark` shifts, and the share of its width that it keeps.
    fn fit(&mut self, mark: i64) -> DVec2 {
        let half = self.half_width;
        if half == 0.0 {
            return DVec2(0.0, 1.0);
        }
        if let Some(&known) = self.fits.get(&mark) {
            return known;
        }
        let flare = (self.spacing * 0.5).greater(half / FUNNEL as f64);
        let [left, right] = (-FUNNEL..=FUNNEL).fold([f64::MAX; 2], |least, apart| {
            let room = self.room(mark + apart);
            [0, 1].map(|side| least[side].lesser(room[side] + apart.abs() as f64 * flare))
        });
        let kept = ((left + right) / (2.0 * half)).lesser(1.0);
        let shift = (half * kept - right).greater(0.0) - (half * kept - left).greater(0.0);
        *self.fits.entry(mark).or_insert(DVec2(shift, kept))
    }

    /// To the left and to the right, up to the rank's whole width.
    fn room(&mut self, mark: i64) -> [f64; 2] {
        let Self { spine, spacing, half_width, meshes, pass, .. } = *self;
        *self.rooms.entry(mark).or_insert_with(|| {
            let length = (mark as f64 * spacing * 0.5).lesser(spine.length());
            let (middle, front) =
                (spine.along(length), spine.tangent(length, half_width + spacing));
            [2.0, -2.0].map(|side| {
                let (end, _) = meshes.walk(
                    pass,
                    middle,
                    DVec2::of(middle) + front.left() * (side * half_width),
                );
                DVec2::of(end - middle).dot(front.left() * side.signum()).greater(0.0)
            })
        })
    }
}
