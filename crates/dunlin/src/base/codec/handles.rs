//! How handles are saved.

use std::sync::Arc;

use super::fields::saved;
use super::stream::{Durable, Reader, Saved, Writer, require};
use crate::base::error::Result;
use crate::base::id::{AgentId, AreaId, KindId, LinkId, ObstacleId};
use crate::base::limits::MAX_KINDS;

const UNKNOWN_KIND: &str = "it names a kind that it does not hold";

/// A world's kinds. Handles of kinds that come before it are checked when it is read.
pub(crate) struct KindList<K>(pub Arc<Vec<K>>);

impl<K: Durable> Durable for KindList<K> {}

impl<K: Saved> Saved for KindList<K> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let count = input.count(MAX_KINDS)?;
        require(input.kinds_named <= count, UNKNOWN_KIND)?;
        input.kinds = Some(count);
        let kinds = (0..count).map(|_| input.get().inspect(|_| drop(input.stand_ins.pop_front())));
        kinds.collect::<Result<_>>().map(Arc::new).map(Self)
    }
}

impl Saved for KindId {
    fn write(&self, out: &mut Writer) {
        out.put(&self.0);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let kind = Self(input.get()?);
        input.kinds_named = input.kinds_named.max(kind.index() + 1);
        require(input.kinds.is_none_or(|count| kind.index() < count), UNKNOWN_KIND).map(|()| kind)
    }
}

saved!(AgentId { slot, generation });
saved!(ObstacleId { slot, generation });
saved!(AreaId { slot, generation });
saved!(LinkId { slot, generation });

impl Durable for KindId {}
impl Durable for AgentId {}
impl Durable for ObstacleId {}
impl Durable for AreaId {}
impl Durable for LinkId {}
