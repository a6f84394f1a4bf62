//! Names and numbers as cells of a CSV file.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use dunlin::AgentId;
use dunlin_scene::Scene;

use crate::simulation::Simulation;
use crate::spreadsheet;

/// An agent's name, or else its spawn number.
pub struct AgentCell<'a, W>(pub &'a Scene<W>, pub AgentId);

impl<W> fmt::Display for AgentCell<'_, W> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(scene, agent) = *self;
        match scene.agent_name(agent) {
            Some(name) => text_cell(name).fmt(out),
            None => agent.index().fmt(out),
        }
    }
}

/// Quotes a name as RFC 4180 asks, and keeps a spreadsheet from taking it for anything but text.
pub fn text_cell(name: &str) -> Cow<'_, str> {
    let mut cell = Cow::Borrowed(name);
    if spreadsheet::would_convert(name) {
        cell = format!("'{cell}").into();
    }
    // Some spreadsheets also split at semicolons and tabs.
    if name.contains([',', '"', '\n', '\r', ';', '\t']) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

/// Writes a comma and the shortest digits that read back as `number`: on tiles `3`, not `3.0`.
pub fn write_number<W: Simulation>(out: &mut impl Write, number: f32) -> io::Result<()> {
    let mut buffer = zmij::Buffer::new();
    let digits = buffer.format(number);
    let whole = digits.strip_suffix(".0").filter(|_| W::ON_TILES);
    out.write_all(b",")?;
    out.write_all(whole.unwrap_or(digits).as_bytes())
}
