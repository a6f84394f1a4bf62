//! `blocks`, which obstacles and terrain share.

use dunlin::Blocks;

use crate::error::Result;
use crate::syntax::{FromValue, Value};

const CHOICES: &[(&str, Blocks)] =
    &[("all", Blocks::All), ("movement", Blocks::Movement), ("sight", Blocks::Sight)];

impl FromValue for Blocks {
    fn from_value(value: Value) -> Result<Self> {
        value.choose("choice", CHOICES).copied()
    }
}
