//! Names as cells of a CSV file.

use std::borrow::Cow;
use std::fmt;

use dunlin::AgentId;
use dunlin_scene::Scene;

/// An agent's name, or else its spawn number.
pub struct AgentCell<'a, const D: usize>(pub &'a Scene<D>, pub AgentId);

impl<const D: usize> fmt::Display for AgentCell<'_, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(scene, agent) = *self;
        match scene.agent_name(agent) {
            Some(name) => text_cell(name).fmt(out),
            None => agent.index().fmt(out),
        }
    }
}

/// Quotes a name as RFC 4180 asks, and keeps a spreadsheet from taking it for a formula.
pub fn text_cell(name: &str) -> Cow<'_, str> {
    let mut cell = Cow::Borrowed(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        cell = format!("'{cell}").into();
    }
    // Some spreadsheets also split at semicolons and tabs.
    if name.contains([',', '"', '\n', '\r', ';', '\t']) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}
