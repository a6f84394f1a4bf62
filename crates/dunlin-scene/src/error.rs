//! What went wrong in a scene, and where.

use std::fmt;
use std::ops::Range;

/// A mistake as the readers find it: at a byte range of the text, in no particular file.
///
/// It is boxed because each `?` copies it, and the readers have a thousand of those.
#[derive(Debug)]
pub(crate) struct Mistake(Box<Finding>);

#[derive(Debug)]
struct Finding {
    span: Range<usize>,
    message: String,
    help: Option<String>,
}

pub(crate) type Result<T, E = Mistake> = std::result::Result<T, E>;

impl Mistake {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self(Box::new(Finding { span, message: message.into(), help: None }))
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds what may have led to it.
    pub fn with_notes(mut self, notes: &[String]) -> Self {
        let help = self.0.help.iter().chain(notes).cloned();
        self.0.help = help.reduce(|all, note| all + "; " + &note);
        self
    }

    pub fn locate(self, file: &str, text: &str) -> SceneError {
        let Finding { span, message, help } = *self.0;
        let place = Some(Place::find(text, span));
        SceneError { report: Box::new(Report { file: file.into(), message, help, place }) }
    }
}

/// The bytes of `text` that `part`, a slice of it, takes up.
pub(crate) fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Why a scene or level could not be loaded. Displays as `file:line:column: cause (suggestion)`.
#[derive(Clone, Debug)]
pub struct SceneError {
    report: Box<Report>,
}

#[derive(Clone, Debug)]
struct Report {
    file: String,
    message: String,
    help: Option<String>,
    place: Option<Place>,
}

impl SceneError {
    pub(crate) fn of_file(file: &str, message: impl Into<String>) -> Self {
        let report = Report { file: file.into(), message: message.into(), help: None, place: None };
        Self { report: Box::new(report) }
    }

    /// The path or name under which the scene was loaded.
    pub fn file(&self) -> &str {
        &self.report.file
    }

    /// The cause, naming the key at fault.
    pub fn message(&self) -> &str {
        &self.report.message
    }

    /// A suggestion, such as the nearest known name.
    pub fn help(&self) -> Option<&str> {
        self.report.help.as_deref()
    }

    /// Where the mistake is; `None` if the file as a whole could not be read.
    pub fn place(&self) -> Option<&Place> {
        self.report.place.as_ref()
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.file())?;
        if let Some(place) = self.place() {
            write!(out, ":{}:{}", place.line(), place.column())?;
        }
        write!(out, ": {}", self.message())?;
        self.help().iter().try_for_each(|help| write!(out, " ({help})"))
    }
}

impl std::error::Error for SceneError {}

/// A stretch of one line of a scene file.
#[derive(Clone, Debug)]
pub struct Place {
    line: usize,
    line_text: String,
    span: Range<usize>,
}

impl Place {
    /// A `span` that covers several lines is cut to the first.
    fn find(text: &str, span: Range<usize>) -> Self {
        let before = &text[..text.floor_char_boundary(span.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line_text = text[line_start..].lines().next().unwrap_or_default();
        let in_line = |at: usize| line_text.floor_char_boundary(at.saturating_sub(line_start));
        Self {
            line: before.matches('\n').count() + 1,
            span: in_line(span.start)..in_line(span.end),
            line_text: line_text.into(),
        }
    }

    /// The line's number, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.line_text[..self.span.start].chars().count() + 1
    }

    /// The whole line, without its ending.
    pub fn line_text(&self) -> &str {
        &self.line_text
    }

    /// The bytes of [`line_text`](Self::line_text) that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}
