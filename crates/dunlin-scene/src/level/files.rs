//! Finds and reads the files that make up a level.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::limits::MAX_FILE_BYTES;
use crate::{SceneError, encoding};

pub(super) fn read_text(path: &Path) -> Result<String, SceneError> {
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
    Ok(encoding::decode(&name, &bytes)?.into_owned())
}

/// The file that `referrer` calls `relative`, perhaps with the backslashes of Windows.
pub(crate) fn beside(referrer: &Path, relative: &str) -> PathBuf {
    referrer.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}
