//! How numbers and containers are saved. None of this can change within a format.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fields::saved;
use super::stream::{Durable, Reader, Saved, Writer, require};
use crate::base::error::{Error, Result};
use crate::base::math::{DVec2, Point, Rect, Vector};

/// No place is this far out, not even the edge of an open world's mesh. Its square is finite.
const FURTHEST: f32 = 1e15;

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Durable for $type {}

        impl Saved for $type {
            fn write(&self, out: &mut Writer) {
                out.whole(*self as u64);
            }

            fn read(input: &mut Reader) -> Result<Self> {
                input.whole()?.try_into().map_err(|_| Error::DamagedSave { problem: "a whole number is too large" })
            }
        }
    )*};
}
whole_numbers!(u16, u32, u64, usize);

macro_rules! fixed_widths {
    ($($type:ty, $value:ident => $is_valid:expr;)*) => {$(
        impl Durable for $type {}

        impl Saved for $type {
            fn write(&self, out: &mut Writer) {
                out.bytes.extend(self.to_le_bytes());
            }

            fn read(input: &mut Reader) -> Result<Self> {
                let $value = Self::from_le_bytes(input.raw()?);
                require($is_valid, "a number is out of range").map(|()| $value)
            }
        }
    )*};
}
fixed_widths! {
    u8, _any => true;
    i32, _any => true;
    f32, value => !value.is_nan();
    f64, value => value.abs() < f64::from(f32::MAX);
}

impl Saved for bool {
    fn write(&self, out: &mut Writer) {
        out.put(&u8::from(*self));
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let byte: u8 = input.get()?;
        require(byte < 2, "a flag is neither set nor clear").map(|()| byte == 1)
    }
}

impl<T: Saved> Saved for Option<T> {
    fn write(&self, out: &mut Writer) {
        self.iter().fold(out.put(&self.is_some()), Writer::put);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        input.get::<bool>()?.then(|| input.get()).transpose()
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0).put(&self.1);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        Ok((input.get()?, input.get()?))
    }
}

impl<T: Saved + Copy, const N: usize> Saved for [T; N] {
    fn write(&self, out: &mut Writer) {
        self.iter().fold(out, Writer::put);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let mut items = [input.get()?; N];
        for item in &mut items[1..] {
            *item = input.get()?;
        }
        Ok(items)
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self.iter());
    }

    fn read(input: &mut Reader) -> Result<Self> {
        input.list(usize::MAX)
    }
}

impl<T: Saved> Saved for VecDeque<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self.iter());
    }

    fn read(input: &mut Reader) -> Result<Self> {
        input.get::<Vec<T>>().map(Self::from)
    }
}

impl<T: Saved> Saved for Arc<T> {
    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        input.get().map(Arc::new)
    }
}

impl<T: Saved> Saved for Arc<[T]> {
    fn write(&self, out: &mut Writer) {
        out.list(self.iter());
    }

    fn read(input: &mut Reader) -> Result<Self> {
        input.get::<Vec<T>>().map(Self::from)
    }
}

impl<const D: usize> Saved for Point<D> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let point: Self = Vector(input.get()?);
        require(point.longest_component() < FURTHEST, "a vector is too long").map(|()| point)
    }
}

impl Saved for DVec2 {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0).put(&self.1);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self(input.get()?, input.get()?))
    }
}

impl Durable for bool {}
impl<T: Durable> Durable for Option<T> {}
impl<A: Durable, B: Durable> Durable for (A, B) {}
impl<T: Durable + Copy, const N: usize> Durable for [T; N] {}
impl<T: Durable> Durable for Vec<T> {}
impl<T: Durable> Durable for VecDeque<T> {}
impl<T: Durable> Durable for Arc<T> {}
impl<const D: usize> Durable for Point<D> {}

saved!(Rect { min, max });
