//! The ways a command ends early, with their messages and exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dunlin_scene::SceneError;

const BAD_INPUT: u8 = 2;
const OTHER_FAILURE: u8 = 1;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A mistake in a scene or level file.
    Scene(SceneError),
    /// A mistake on the command line.
    Usage { message: String, help: Option<String> },
    /// Whoever read our output has had enough, as `head` does. Not an error.
    ClosedPipe,
    /// The window cannot open.
    NoWindow { message: String, help: String },
    /// Anything that is not the input's fault.
    Other(String),
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage { message: message.into(), help: None }
    }

    pub fn writing(destination: impl Display, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write {destination}: {cause}")),
        }
    }

    /// For the wildcard arm that matching on `AnyScene` requires.
    pub fn unsupported_space() -> Self {
        Self::Other("this program is too old for the scene's `space`".into())
    }

    pub fn no_window(cause: String, scene: Option<&Path>) -> Self {
        let scene = scene.unwrap_or(Path::new("flock")).display();
        Self::NoWindow {
            message: format!("cannot open a window: {cause}"),
            help: format!("`dunlin run {scene} --gif out.gif` makes an animation without one"),
        }
    }

    /// The message alone.
    pub fn cause(&self) -> String {
        match self {
            Self::Scene(error) => error.message().into(),
            Self::Usage { message, .. } | Self::NoWindow { message, .. } | Self::Other(message) => {
                message.clone()
            }
            Self::ClosedPipe => "the pipe is closed".into(),
        }
    }

    /// The whole report, without colors.
    pub fn plain(&self) -> String {
        Renderer::plain().render(&[self.explain().0])
    }

    fn explain(&self) -> (Group<'_>, u8) {
        match self {
            Self::Scene(error) => (with_help(excerpt(error), error.help()), BAD_INPUT),
            Self::Usage { message, help } => {
                (with_help(title(message), help.as_deref()), BAD_INPUT)
            }
            Self::NoWindow { message, help } => {
                (with_help(title(message), Some(help)), OTHER_FAILURE)
            }
            Self::Other(_) | Self::ClosedPipe => (title(&self.cause()), OTHER_FAILURE),
        }
    }

    /// Prints the message on standard error and gives the exit status.
    pub fn report(self) -> ExitCode {
        if matches!(self, Self::ClosedPipe) {
            return ExitCode::SUCCESS;
        }
        let (report, status) = self.explain();
        // If standard error is closed too, there is nowhere left to complain.
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[report]));
        ExitCode::from(status)
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        Self::Scene(error)
    }
}

impl From<dunlin::Error> for Failure {
    fn from(error: dunlin::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// Prints a warning on standard error.
pub fn warn(message: &str) {
    let report = Group::with_title(Level::WARNING.primary_title(message));
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[report]));
}

fn title<'a>(message: &str) -> Group<'a> {
    Group::with_title(Level::ERROR.primary_title(message.to_owned()))
}

fn excerpt(error: &SceneError) -> Group<'_> {
    let Some(place) = error.place() else {
        return title(&format!("{}: {}", error.file(), error.message()));
    };
    title(error.message()).element(
        Snippet::source(place.line_text())
            .path(error.file())
            .line_start(place.line())
            .annotation(AnnotationKind::Primary.span(place.span())),
    )
}

fn with_help<'a>(report: Group<'a>, help: Option<&'a str>) -> Group<'a> {
    report.elements(help.map(|help| Level::HELP.message(help)))
}
