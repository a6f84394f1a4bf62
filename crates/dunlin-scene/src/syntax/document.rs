//! A whole file as TOML.

use toml::Spanned;
use toml::de::DeTable;

use crate::error::{Mistake, Result};

/// What word processors and web pages put in place of quotes, spaces and minus signs.
const LOOKALIKES: [char; 7] = ['“', '”', '‘', '’', '\u{a0}', '−', '–'];

pub(crate) fn parse(text: &str) -> Result<Spanned<DeTable<'_>>> {
    DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        if error.message().contains("recurs") {
            return Mistake::new(span, "lists and tables are nested too deeply");
        }
        let before = &text[..text.floor_char_boundary(span.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let mistake = Mistake::new(span, format!("not valid TOML: {}", error.message()));
        if before[line_start..].contains('\\') {
            mistake
                .with_help("in double quotes a backslash is an escape; write `/` between folders")
        } else if let Some(odd) = line.chars().find(|character| LOOKALIKES.contains(character)) {
            mistake.with_help(format!("retype the {odd:?} in this line as a plain character"))
        } else {
            mistake
        }
    })
}
