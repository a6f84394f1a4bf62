//! Finds and reads the files that make up a level.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::limits::MAX_FILE_BYTES;
use crate::{SceneError, encoding};

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, SceneError> {
    let name = path.display().to_string();
    let unreadable = |cause| SceneError::of_file(&name, format!("cannot be read: {cause}"));
    let file = File::open(path).map_err(unreadable)?;
    let declared = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if declared <= MAX_FILE_BYTES {
        // A pipe declares no length.
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if declared.max(bytes.len() as u64) > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(SceneError::of_file(&name, format!("a level may be {limit} MiB at most")));
    }
    Ok(bytes)
}

pub(super) fn read_text(path: &Path) -> Result<String, SceneError> {
    let (name, bytes) = (path.display().to_string(), read_bytes(path)?);
    let text = encoding::decode(&name, &bytes)?;
    if text.trim().is_empty() {
        return Err(SceneError::of_file(&name, "the file is empty"));
    }
    Ok(text.into_owned())
}

/// The file that `referrer` calls `relative`, perhaps with the backslashes of Windows.
pub(crate) fn beside(referrer: &Path, relative: &str) -> PathBuf {
    referrer.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}

/// Reads a file that a level refers to as its `what`.
pub(super) fn read_linked<T>(
    what: &str,
    path: &Path,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, String> {
    // Opening a pipe or a terminal could wait for ever.
    if !path.is_file() {
        return Err(format!("its {what} {} is missing, or is not a file", path.display()));
    }
    let text = read_text(path).map_err(|error| format!("its {what} {error}"))?;
    parse(&text).map_err(|cause| format!("its {what} {}: {cause}", path.display()))
}
