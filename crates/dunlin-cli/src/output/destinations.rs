//! Opens output paths before the run, and refuses those that would fail or destroy something.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use super::Output;
use super::draft::Draft;
use crate::failure::{Failure, Result};

#[derive(Clone, PartialEq)]
enum Destination {
    Stdout,
    /// A device or a pipe, written in place.
    Stream,
    /// A regular file, by its path with all links resolved.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let is_one_of = |names: &[&str]| names.iter().any(|name| path.starts_with(name));
        if path == Path::new("-") || is_one_of(&["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]) {
            return Ok(Self::Stdout);
        }
        // These may lead to a regular file, but one that the shell holds open.
        if is_one_of(&["/dev/stderr", "/dev/fd", "/proc/self/fd"]) {
            return Ok(Self::Stream);
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(Self::Stream),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Ok(_) => path.canonicalize().map(Self::File),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Self::new_file(path),
            Err(cause) => Err(cause),
        }
    }

    fn new_file(path: &Path) -> io::Result<Self> {
        // A link to a file that is yet to be made must stay a link.
        if let Ok(target) = fs::read_link(path) {
            return Self::of(&path.with_file_name("").join(target));
        }
        let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
        let path = path::absolute(path)?;
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_a_folder)
        else {
            return Err(io::Error::other("it names a folder, not a file"));
        };
        let folder =
            folder.canonicalize().map_err(|_| io::Error::other("its folder does not exist"))?;
        Ok(Self::File(folder.join(name)))
    }
}

/// The places that a run reads or writes, each with what it is used for.
pub struct Destinations {
    taken: Vec<(Destination, &'static str)>,
}

impl Destinations {
    /// `inputs` are files with what each is used for, and `stdout` is what that is used for.
    pub fn new<'a>(
        inputs: impl IntoIterator<Item = (&'a Path, &'static str)>,
        stdout: Option<&'static str>,
    ) -> Self {
        let mut destinations =
            Self { taken: Vec::from_iter(stdout.map(|user| (Destination::Stdout, user))) };
        inputs.into_iter().for_each(|(path, user)| destinations.protect(Some(path), user));
        destinations
    }

    /// Keeps the outputs that are opened from now on off an input.
    pub fn protect(&mut self, input: Option<&Path>, user: &'static str) {
        let file = input.and_then(|path| path.canonicalize().ok());
        self.taken.extend(file.map(|file| (Destination::File(file), user)));
    }

    /// Opens the `path` that was given for an `option`, if one was.
    pub fn open(&mut self, option: &'static str, path: Option<&Path>) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        self.claim(option, path).map(Some).map_err(|cause| {
            let message = format!("cannot write {option} {}: {cause}", path.display());
            match cause.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                    Failure::Other(message)
                }
                _ => Failure::usage(message),
            }
        })
    }

    pub fn uses_stdout(&self) -> bool {
        self.taken.iter().any(|(destination, _)| *destination == Destination::Stdout)
    }

    fn claim(&mut self, option: &'static str, path: &Path) -> io::Result<Output> {
        let destination = Destination::of(path)?;
        if let Some((_, user)) = self.taken.iter().find(|(taken, _)| *taken == destination) {
            return Err(io::Error::other(format!("it is already used for {user}")));
        }
        // Streams such as /dev/null can be shared.
        if destination != Destination::Stream {
            self.taken.push((destination.clone(), option));
        }
        let name = path.display().to_string();
        Ok(match destination {
            Destination::Stdout => Output::new(name, Box::new(io::stdout()), None),
            Destination::Stream => {
                Output::new(name, Box::new(File::options().append(true).open(path)?), None)
            }
            Destination::File(path) => {
                let (draft, file) = Draft::create(path)?;
                Output::new(name, Box::new(file), Some(draft))
            }
        })
    }
}
