//! Passes the keys of one behavior's table to the methods of its builder.

use dunlin::{Behavior, KindId, Target};

use crate::Scene;
use crate::error::Result;
use crate::syntax::{FromValue, Table};

/// One behavior's table, and the scene that its names refer to.
pub(super) struct Settings<'a, const D: usize> {
    pub table: Table<'a>,
    pub scene: &'a Scene<D>,
}

impl<'a, const D: usize> Settings<'a, D> {
    pub fn new(table: Table<'a>, scene: &'a Scene<D>) -> Self {
        Self { table, scene }
    }

    pub fn start<B>(&self, builder: B) -> Building<'_, B, D> {
        Building { given: self, builder }
    }
}

/// A builder on its way through the settings. Each method applies one, if it is given.
pub(super) struct Building<'a, B, const D: usize> {
    given: &'a Settings<'a, D>,
    builder: B,
}

impl<B: Into<Behavior<D>>, const D: usize> Building<'_, B, D> {
    pub fn value<T: FromValue>(self, key: &str, with: fn(B, T) -> B) -> Result<Self> {
        Ok(Self { builder: self.given.table.apply(key, self.builder, with)?, ..self })
    }

    pub fn vector(self, key: &str, with: fn(B, [f32; D]) -> B) -> Result<Self> {
        self.value(key, with)
    }

    pub fn target(self, with: fn(B, Target<D>) -> B) -> Result<Self> {
        let Some(value) = self.given.table.get("target") else { return Ok(self) };
        Ok(Self { builder: with(self.builder, self.given.scene.names.target(value)?), ..self })
    }

    pub fn of(self, with: fn(B, Vec<KindId>) -> B) -> Result<Self> {
        let Some(value) = self.given.table.get("of") else { return Ok(self) };
        Ok(Self { builder: with(self.builder, self.given.scene.names.kind_list(value)?), ..self })
    }

    pub fn finish(self) -> Result<Behavior<D>> {
        Ok(self.builder.into())
    }
}
