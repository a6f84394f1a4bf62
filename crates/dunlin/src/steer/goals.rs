//! Where behaviors lead, as avoidance needs to know it.

use crate::base::math::{MAX_LANES, Mask, Point, Real, Vector, per_axis};
use crate::nav::sides_of;

/// Where the behaviors of a block of agents end. Each `u32` has a bit for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Goals<const D: usize> {
    /// They have a goal.
    pub lanes: u32,
    /// They keep station in a group that is on its way. They have a distance to go, but no goal.
    pub marching: u32,
    /// They follow a route.
    pub navigating: u32,
    /// For each axis.
    points: [[f32; MAX_LANES]; D],
    /// The length of the way there.
    pub left: [f32; MAX_LANES],
    /// The seconds for which each that navigates has got nowhere.
    pub stalled: [f32; MAX_LANES],
    /// Their way bends round a corner with the open ground on their side, and on the other.
    pub open_sides: [u32; 2],
    /// They stand before what they attack, which lies along their front.
    pub facing: u32,
    pub fronts: [Point<D>; MAX_LANES],
    /// For a block of cars, the [gear](crate::body::Demand::gear) of each.
    pub gears: [f32; MAX_LANES],
}

impl<const D: usize> Default for Goals<D> {
    fn default() -> Self {
        Self {
            lanes: 0,
            marching: 0,
            navigating: 0,
            points: [[0.0; MAX_LANES]; D],
            left: [0.0; MAX_LANES],
            stalled: [0.0; MAX_LANES],
            open_sides: [0; 2],
            facing: 0,
            fronts: [Point::ZERO; MAX_LANES],
            gears: [0.0; MAX_LANES],
        }
    }
}

impl<const D: usize> Goals<D> {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.lanes, self.marching, self.navigating, self.open_sides) = (0, 0, 0, [0; 2]);
        self.facing = 0;
    }

    #[inline(always)]
    pub fn note_stall(&mut self, lane: usize, seconds: f32) {
        self.stalled[lane] = seconds;
        self.navigating |= 1 << lane;
    }

    #[inline(always)]
    pub fn points<R: Real>(&self, lanes: R) -> Vector<R, D> {
        per_axis!(axis => lanes.load(&self.points[axis]))
    }

    /// Gives goals to the lanes of the bits `new`, from values that begin at the lane `first`.
    #[inline(always)]
    pub fn set<R: Real>(&mut self, first: usize, new: u32, point: Vector<R, D>, left: R) {
        let mask = left.mask_of(new >> first);
        for axis in 0..D {
            let column = &mut self.points[axis][first..];
            R::select(mask, point[axis], left.load(column)).store(column);
        }
        R::select(mask, left, left.load(&self.left[first..])).store(&mut self.left[first..]);
        self.lanes |= new;
    }

    /// The goal of `lane` moves on with its group, so it cannot be arrived at.
    pub fn keep_marching(&mut self, lane: usize) {
        self.marching |= self.lanes & 1 << lane;
        self.lanes &= !(1 << lane);
    }

    /// Whether `lane` makes for a corner of its way, and not for its end or a link.
    pub fn bends(&self, lane: usize) -> bool {
        (self.open_sides[0] | self.open_sides[1]) >> lane & 1 == 1
    }

    /// The ways of the lanes of `mask`, counted from `first`, bend from the direction `before` to `after`.
    #[inline(always)]
    pub fn note_bends<R: Real>(
        &mut self,
        first: usize,
        mask: R::Mask,
        before: Vector<R, D>,
        after: Vector<R, D>,
    ) {
        // The open ground is on the side that it turns away from.
        let [turns_to_side, turns_from_side] = sides_of(before, after);
        self.open_sides[0] |= (mask & turns_from_side).lanes() << first;
        self.open_sides[1] |= (mask & turns_to_side).lanes() << first;
    }
}
