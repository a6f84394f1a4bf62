//! A world's ground, if it has any.

use std::ops::Deref;

use super::Ground;
use crate::base::codec::{Durable, Reader, Saved, Writer, require};
use crate::base::error::Result;

/// An `Option<Ground>` that the compiler knows to be `None` in 2D. A 2D world then makes no test for
/// ground, and a 2D game links none of its code.
#[derive(Clone, Debug, Default)]
pub(crate) struct OptionalGround<const D: usize>(Option<Ground>);

impl<const D: usize> OptionalGround<D> {
    pub fn replace(&mut self, ground: Option<Ground>) -> Option<Ground> {
        std::mem::replace(&mut self.0, ground)
    }

    pub fn as_mut(&mut self) -> Option<&mut Ground> {
        self.0.as_mut().filter(|_| D == 3)
    }
}

impl<const D: usize> Deref for OptionalGround<D> {
    type Target = Option<Ground>;

    #[inline(always)]
    fn deref(&self) -> &Option<Ground> {
        if D == 3 { &self.0 } else { &None }
    }
}

impl<const D: usize> Durable for OptionalGround<D> {}

impl<const D: usize> Saved for OptionalGround<D> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.is_some());
        if let Some(ground) = self.as_ref() {
            out.put(ground);
        }
    }

    fn read(input: &mut Reader) -> Result<Self> {
        match D {
            3 => input.get().map(Self),
            _ => require(!input.get::<bool>()?, "it has ground in 2D").map(|()| Self(None)),
        }
    }
}
