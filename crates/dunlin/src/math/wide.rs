//! [`Real`] on vector registers.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdFloat, SimdInt, SimdMask, f32x4};

use super::MAX_LANES;
use super::real::{Arithmetic, Bits, Compare, Mask, ROW, Real, unfused};

/// Only there are the minimum and maximum instructions defined as a compare and a select.
const X86: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

/// A vector of `f32`. `MASKED` says that the processor can skip lanes of an addition for free.
#[derive(Clone, Copy)]
pub(super) struct Wide<S, V, const MASKED: bool>(pub V, pub S);

#[derive(Clone, Copy)]
pub(super) struct WideMask<S, M>(M, S);

#[derive(Clone, Copy)]
pub(super) struct WideBits<S, B>(B, S);

/// A vector of `f32` whose masks can be read as its bits.
pub(super) trait Floats<S: Simd>:
    SimdFloat<S, Element = f32, Mask: SimdMask<S, Ints: Bytes<Bytes = Self::ByteVector>>>
{
}

impl<S: Simd> Floats<S> for f32x4<S> {}
impl<S: Simd> Floats<S> for fearless_simd::f32x8<S> {}
impl<S: Simd> Floats<S> for fearless_simd::f32x16<S> {}

macro_rules! operators {
    ([$($generics:tt)*] $wrapper:ty: $($name:ident $method:ident),*) => {
        operators!(@each [$($generics)*] $wrapper: $($name $method),*);
    };
    (@each $generics:tt $wrapper:ty: $($name:ident $method:ident),*) => {
        $(operators!(@one $generics $wrapper: $name $method);)*
    };
    (@one [$($generics:tt)*] $wrapper:ty: $name:ident $method:ident) => {
        impl<$($generics)*> $name for $wrapper {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1)
            }
        }
    };
}

macro_rules! operators_with_a_number {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd, V: Floats<S>, const MASKED: bool> $name<f32> for Wide<S, V, MASKED> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators!([S: Simd, V: Floats<S>, const MASKED: bool] Wide<S, V, MASKED>: Add add, Sub sub, Mul mul, Div div);
operators!([S: Simd, M: SimdMask<S>] WideMask<S, M>: BitAnd bitand, BitOr bitor);
operators!([S: Simd, B: SimdInt<S, Element = u32>] WideBits<S, B>: BitAnd bitand, BitXor bitxor);
operators_with_a_number!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, M: SimdMask<S>> Not for WideMask<S, M> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, self.1)
    }
}

impl<S: Simd, M: SimdMask<S>> Mask for WideMask<S, M> {
    #[inline(always)]
    fn lanes(self) -> u32 {
        self.0.to_bitmask() as u32
    }
}

impl<S: Simd, B: SimdInt<S, Element = u32>> Bits for WideBits<S, B> {
    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        Self(B::splat(self.1, value), self.1)
    }
    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self(self.0 * factor, self.1)
    }
    #[inline(always)]
    fn shift_right(self, places: u32) -> Self {
        Self(self.0 >> places, self.1)
    }
}

impl<S: Simd, V: Floats<S>, const MASKED: bool> Neg for Wide<S, V, MASKED> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, self.1)
    }
}

impl<S: Simd, V: Floats<S>, const MASKED: bool> Arithmetic<Self> for Wide<S, V, MASKED> {}
impl<S: Simd, V: Floats<S>, const MASKED: bool> Arithmetic<f32> for Wide<S, V, MASKED> {}

impl<S: Simd, V: Floats<S>, const MASKED: bool> Compare<Self, WideMask<S, V::Mask>>
    for Wide<S, V, MASKED>
{
    #[inline(always)]
    fn below(self, other: Self) -> WideMask<S, V::Mask> {
        WideMask(self.0.simd_lt(other.0), self.1)
    }
    #[inline(always)]
    fn above(self, other: Self) -> WideMask<S, V::Mask> {
        other.below(self)
    }
    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        if X86 {
            Self(self.0.min(most.0), self.1)
        } else {
            Self::select(unfused(self.below(most)), self, most)
        }
    }
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        if X86 {
            Self(self.0.max(least.0), self.1)
        } else {
            Self::select(self.above(least), self, least)
        }
    }
}

impl<S: Simd, V: Floats<S>, const MASKED: bool> Compare<f32, WideMask<S, V::Mask>>
    for Wide<S, V, MASKED>
{
    #[inline(always)]
    fn below(self, other: f32) -> WideMask<S, V::Mask> {
        self.below(self.splat(other))
    }
    #[inline(always)]
    fn above(self, other: f32) -> WideMask<S, V::Mask> {
        self.above(self.splat(other))
    }
    #[inline(always)]
    fn at_most(self, most: f32) -> Self {
        self.at_most(self.splat(most))
    }
    #[inline(always)]
    fn at_least(self, least: f32) -> Self {
        self.at_least(self.splat(least))
    }
}

impl<S: Simd, V: Floats<S>, const MASKED: bool> Real for Wide<S, V, MASKED> {
    type Mask = WideMask<S, V::Mask>;
    type Bits = WideBits<S, V::Bits>;
    const LANES: usize = V::LEN;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(V::splat(self.1, value), self.1)
    }
    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        Self(V::from_slice(self.1, &values[..V::LEN]), self.1)
    }
    #[inline(always)]
    fn gather(self, lane: impl FnMut(usize) -> f32) -> Self {
        Self(V::from_fn(self.1, lane), self.1)
    }
    #[inline(always)]
    fn gather_bits(self, lane: impl FnMut(usize) -> u32) -> Self::Bits {
        WideBits(V::Bits::from_fn(self.1, lane), self.1)
    }
    #[inline(always)]
    fn transpose<'a>(self, used: usize, row: impl Fn(usize) -> &'a [f32; ROW]) -> [Self; ROW] {
        let mut spilled = [[0.0; MAX_LANES]; ROW];
        // Shuffles within fours are the cheapest.
        for lane in (0..V::LEN).step_by(4) {
            let rows = [row(lane), row(lane + 1), row(lane + 2), row(lane + 3)];
            for first in (0..used).step_by(4) {
                let mut fours = [f32x4::splat(self.1, 0.0); 4];
                for nth in 0..4 {
                    fours[nth] = f32x4::from_slice(self.1, &rows[nth][first..first + 4]);
                }
                for _ in 0..2 {
                    let (even, odd) =
                        (fours[0].interleave(fours[2]), fours[1].interleave(fours[3]));
                    fours = [even.0, even.1, odd.0, odd.1];
                }
                for nth in 0..4 {
                    fours[nth].store_slice(&mut spilled[first + nth][lane..lane + 4]);
                }
            }
        }
        let mut columns = [self; ROW];
        for nth in 0..used {
            columns[nth] = self.load(&spilled[nth]);
        }
        columns
    }
    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        self.0.store_slice(&mut values[..V::LEN]);
    }
    #[inline(always)]
    fn lane(self, lane: usize) -> f32 {
        self.0[lane]
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt(), self.1)
    }
    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs(), self.1)
    }
    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor(), self.1)
    }
    #[inline(always)]
    fn bits(self) -> Self::Bits {
        WideBits(self.0.to_bits(), self.1)
    }
    #[inline(always)]
    fn reinterpret(bits: Self::Bits) -> Self {
        Self(V::from_bits(bits.0), bits.1)
    }
    #[inline(always)]
    fn same(one: Self::Bits, other: Self::Bits) -> Self::Mask {
        WideMask(one.0.simd_eq(other.0), one.1)
    }
    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(Select::<V>::select(mask.0, yes.0, no.0), mask.1)
    }
    #[inline(never)]
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T {
        self.1.vectorize(work)
    }
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        match MASKED {
            true => Self::select(mask, self, self.zero()),
            false => {
                Self::reinterpret(self.bits() & WideBits(mask.0.to_vector().bitcast(), self.1))
            }
        }
    }
    #[inline(always)]
    fn beyond_all(self, mask: Self::Mask) -> Self {
        match MASKED {
            true => Self::select(mask, self.splat(f32::INFINITY), self),
            // All ones is a NaN.
            false => Self(
                V::from_bits(self.0.to_bits() | mask.0.to_vector().bitcast::<V::Bits>()),
                self.1,
            ),
        }
    }
    #[inline(always)]
    fn add_where(self, mask: Self::Mask, term: Self) -> Self {
        if MASKED { Self::select(mask, self + term, self) } else { self + term.only(mask) }
    }
}
