//! What avoiding agents can tell of each other, laid out so that a neighbor is one line of the cache.

use super::params::AvoidParams;
use crate::agents::avoid_state::Rest;
use crate::agents::table::Table;
use crate::base::id::KindId;
use crate::base::limits::MAX_KINDS;
use crate::base::math::{Bits, Compare, Point, ROW, Real, Vector, WHOLE, per_axis};

/// Further than any goal.
const NOWHERE: f32 = 1e10;
/// The tier of one that avoids nobody, or cannot. It is above every priority.
pub(super) const UNYIELDING: f32 = MAX_KINDS as f32;

/// It is a row of plain numbers, since those are what a transposition moves into lanes.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct NeighborRecord<const D: usize>(pub(super) [f32; ROW]);

/// The fields of a [`NeighborRecord`] in their order, for each lane.
pub(super) struct RecordLanes<R: Real, const D: usize> {
    /// Zero stands for nobody.
    pub radius: R,
    pub rank: R,
    /// How many kinds have a lower priority, or [`UNYIELDING`].
    pub tier: R,
    pub flags: Flags<R>,
    pub position: Vector<R, D>,
    pub velocity: Vector<R, D>,
    pub intent: Vector<R, D>,
    pub goal: Vector<R, D>,
}

/// A bit field: the kind, how it stands to its goal, and its strain.
#[derive(Clone, Copy)]
pub(super) struct Flags<R: Real>(R::Bits);

const KIND: u32 = MAX_KINDS as u32 - 1;
const RESTS: u32 = 1 << 10;
const IS_SETTLED: u32 = 1 << 11;
const WAITS: u32 = 1 << 12;
const RETREATS: u32 = 1 << 13;
const IS_BARRED: u32 = 1 << 14;
/// Bit 30 stays clear, so that the flags are never the bits of a NaN.
const HAS_RESTED: u32 = 1 << 31;
const _: () = assert!(KIND < RESTS);

/// A number from 0 up to `limit`, in some bits of a [`Flags`].
struct Fixed {
    shift: u32,
    bits: u32,
    limit: f32,
    /// So that a value which is handed round in a circle goes on growing, or fading.
    rounding: f32,
}

const TENSION: Fixed = Fixed { shift: 15, bits: 6, limit: 1.0, rounding: -0.499 };
const STANDSTILL: Fixed = Fixed { shift: 21, bits: 9, limit: 4.0, rounding: 0.499 };

impl Fixed {
    #[inline]
    fn pack(&self, value: f32) -> u32 {
        let steps = (1 << self.bits) as f32;
        let steps =
            (value * (steps / self.limit) + self.rounding).at_least(0.0).at_most(steps - 1.0);
        // The sum is rounded to a whole number, which is then its last bits.
        ((steps + WHOLE).to_bits() ^ WHOLE.to_bits()) << self.shift
    }

    #[inline(always)]
    fn unpack<R: Real>(&self, flags: R::Bits) -> R {
        let field = flags.shift_right(self.shift) & flags.splat((1 << self.bits) - 1);
        (R::reinterpret(field ^ flags.splat(WHOLE.to_bits())) - WHOLE)
            * (self.limit / (1 << self.bits) as f32)
    }
}

impl<R: Real> Flags<R> {
    #[inline(always)]
    pub fn none(lanes: R) -> Self {
        Self(lanes.zero().bits())
    }

    /// None outside `mask`.
    #[inline(always)]
    pub fn only(self, mask: R::Mask) -> Self {
        Self(R::reinterpret(self.0).only(mask).bits())
    }

    #[inline(always)]
    fn field_is(self, field: u32, value: u32) -> R::Mask {
        R::same(self.0 & self.0.splat(field), self.0.splat(value))
    }

    #[inline(always)]
    pub fn is_of(self, kind: KindId) -> R::Mask {
        self.field_is(KIND, kind.0.into())
    }

    /// It is [there](Rest::There) or [settled](Rest::Settled).
    #[inline(always)]
    pub fn rests(self) -> R::Mask {
        self.field_is(RESTS, RESTS)
    }

    #[inline(always)]
    pub fn is_there(self) -> R::Mask {
        self.field_is(RESTS | IS_SETTLED, RESTS)
    }

    /// It waits among those who rest at its goal.
    #[inline(always)]
    pub fn waits(self) -> R::Mask {
        self.field_is(WAITS, WAITS)
    }

    #[inline(always)]
    pub fn retreats(self) -> R::Mask {
        self.field_is(RETREATS, RETREATS)
    }

    #[inline(always)]
    pub fn has_rested(self) -> R::Mask {
        self.field_is(HAS_RESTED, HAS_RESTED)
    }

    #[inline(always)]
    pub fn is_barred(self) -> R::Mask {
        self.field_is(IS_BARRED, IS_BARRED)
    }

    #[inline(always)]
    pub fn is_calm(self) -> R::Mask {
        self.field_is(((1 << TENSION.bits) - 1) << TENSION.shift, 0)
    }

    #[inline(always)]
    pub fn tension(self) -> R {
        TENSION.unpack(self.0)
    }

    #[inline(always)]
    pub fn standstill(self) -> R {
        STANDSTILL.unpack(self.0)
    }
}

impl<const D: usize> NeighborRecord<D> {
    /// How many of its numbers are fields.
    pub(super) const USED: usize = 4 + 4 * D;

    #[inline]
    pub fn new(
        table: &Table<D>,
        dense: usize,
        mut radius: f32,
        avoid: Option<&AvoidParams>,
        is_car: bool,
    ) -> Self {
        let (header, velocity) = (&table.headers[dense], table.velocity(dense));
        let nowhere: Point<D> = per_axis!(_axis => NOWHERE);
        let (mut rank, mut tier, mut flags) = (-1.0, UNYIELDING, u32::from(header.kind.0));
        let (mut intent, mut goal) = (velocity, nowhere);
        let avoid = avoid.filter(|_| !header.driven && table.free_speed(dense) > 0.0);
        if avoid.is_some() && is_car {
            // It cannot step aside, so nobody may count on that. But they make way for where it means to go.
            intent = table.avoidance.of(dense)[0].intent;
        } else if let Some(avoid) = avoid {
            let state = &table.avoidance.of(dense)[0];
            (rank, tier) = (state.rank, avoid.tier);
            (intent, goal) = (state.intent, state.goal.unwrap_or(nowhere));
            flags |= u32::from(state.rest >= Rest::There) * RESTS;
            flags |= u32::from(state.rest == Rest::Settled) * IS_SETTLED;
            flags |= u32::from(state.waited > 0.0) * WAITS;
            flags |= u32::from(state.strain.retreat > 0.0) * RETREATS;
            flags |= u32::from(state.strain.barred > 0.0) * IS_BARRED;
            flags |= u32::from(state.rest >= Rest::Displaced) * HAS_RESTED;
            flags |= TENSION.pack(state.strain.tension) | STANDSTILL.pack(state.strain.standstill);
            radius *= 1.0 - state.strain.squeezed;
        }
        let mut row = [0.0; ROW];
        row[..4].copy_from_slice(&[radius, rank, tier, f32::from_bits(flags)]);
        let vectors = [table.position(dense), velocity, intent, goal].map(|vector| vector.0);
        row[4..Self::USED].copy_from_slice(vectors.as_flattened());
        Self(row)
    }
}

impl<R: Real, const D: usize> RecordLanes<R, D> {
    /// Names the `columns` of transposed records.
    #[inline(always)]
    pub fn of(columns: &[R; ROW]) -> Self {
        Self {
            radius: columns[0],
            rank: columns[1],
            tier: columns[2],
            flags: Flags(columns[3].bits()),
            position: per_axis!(axis => columns[4 + axis]),
            velocity: per_axis!(axis => columns[4 + D + axis]),
            intent: per_axis!(axis => columns[4 + 2 * D + axis]),
            goal: per_axis!(axis => columns[4 + 3 * D + axis]),
        }
    }
}
