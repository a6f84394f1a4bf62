//! Passes the keys of one behavior's table to the methods of its builder.

use dunlin::KindId;

use crate::error::Result;
use crate::sections::space::{Settings, Space};
use crate::syntax::FromValue;

impl<'a, W: Space> Settings<'a, W> {
    pub fn start<B>(&self, builder: B) -> Building<'_, B, W> {
        Building { given: self, builder }
    }
}

/// A builder on its way through the settings. Each method applies one, if it is given.
pub(crate) struct Building<'a, B, W: Space> {
    given: &'a Settings<'a, W>,
    builder: B,
}

impl<B: Into<W::Behavior>, W: Space> Building<'_, B, W> {
    pub fn value<T: FromValue>(self, key: &str, with: fn(B, T) -> B) -> Result<Self> {
        Ok(Self { builder: self.given.table.apply(key, self.builder, with)?, ..self })
    }

    pub fn target(self, with: fn(B, W::Target) -> B) -> Result<Self> {
        let Some(value) = self.given.table.get("target") else { return Ok(self) };
        Ok(Self { builder: with(self.builder, W::read_target(value, self.given.scene)?), ..self })
    }

    pub fn of(self, with: fn(B, Vec<KindId>) -> B) -> Result<Self> {
        let Some(value) = self.given.table.get("of") else { return Ok(self) };
        Ok(Self { builder: with(self.builder, self.given.scene.names.kind_list(value)?), ..self })
    }

    pub fn finish(self) -> Result<W::Behavior> {
        Ok(self.builder.into())
    }
}
