//! Handles to what a world holds.

use crate::error::Result;
use crate::save::{Reader, Saved, Writer, require, saved};

/// A handle to a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub(crate) u16);

impl KindId {
    /// How many kinds were added before this one.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Saved for KindId {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let kind = Self(input.get()?);
        require(kind.index() < input.kinds, "it names a kind that it does not hold").map(|()| kind)
    }
}

macro_rules! handle {
    ($name:ident, $a_thing:literal) => {
        #[doc = concat!("A handle to ", $a_thing, ". Once that is removed, using the handle is an error.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub(crate) slot: u32,
            pub(crate) generation: u32,
        }

        impl $name {
            /// A small number that no other has at the same time, for indexing a game's own arrays.
            ///
            /// Numbers count up from 0, and those of removed ones are given out again.
            pub fn index(self) -> usize {
                self.slot as usize
            }
        }

        saved!($name { slot, generation });
    };
}

handle!(AgentId, "an agent");
handle!(ObstacleId, "an obstacle");
handle!(AreaId, "an area");
handle!(LinkId, "a link");
