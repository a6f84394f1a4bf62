//! Reads a file of limited size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::SceneError;

/// How large one sort of file may be.
pub(crate) struct SizeLimit {
    /// Such as "a scene".
    pub what: &'static str,
    pub mebibytes: u64,
}

impl SizeLimit {
    pub fn check(&self, name: &str, bytes: u64) -> Result<(), SceneError> {
        let Self { what, mebibytes } = self;
        if bytes > mebibytes << 20 {
            return Err(SceneError::of_file(
                name,
                format!("{what} may be {mebibytes} MiB at most"),
            ));
        }
        Ok(())
    }

    /// Refuses a file that is too large without reading it.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, SceneError> {
        let name = path.display().to_string();
        let unreadable = |cause| SceneError::of_file(&name, format!("cannot be read: {cause}"));
        let file = File::open(path).map_err(unreadable)?;
        self.check(&name, file.metadata().map_err(unreadable)?.len())?;
        // A pipe declares no length.
        let mut bytes = Vec::new();
        file.take((self.mebibytes << 20) + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        self.check(&name, bytes.len() as u64)?;
        Ok(bytes)
    }
}
