//! A temporary file that replaces its destination in one step.

use std::fs::{self, File};
use std::io::ErrorKind::{InvalidInput, Unsupported};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};
use std::{io, process};

use tempfile::TempPath;

/// What shells report for a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

pub struct Draft {
    /// A second handle to the file that is being written.
    file: File,
    path: TempPath,
    destination: PathBuf,
}

impl Draft {
    /// Creates the file beside `destination`, because a rename cannot cross file systems.
    pub fn create(destination: PathBuf) -> io::Result<(Self, File)> {
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;
        // Created as any other file, so that the umask applies and not tempfile's private mode.
        let draft = tempfile::Builder::new()
            .prefix(".dunlin-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        remove_on_interrupt(&path);
        if let Ok(earlier) = fs::metadata(&destination) {
            // Some file systems have no permissions; the output is still worth having.
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok((Self { file: file.try_clone()?, path, destination }, file))
    }

    /// Waits until all that was written is on the disk. Without this, a power cut could keep the
    /// rename and lose the data, and some file systems report a full disk only now.
    pub fn sync(&self) -> io::Result<()> {
        match self.file.sync_all() {
            Err(cause) if matches!(cause.kind(), Unsupported | InvalidInput) => Ok(()),
            outcome => outcome,
        }
    }

    pub fn publish(self) -> io::Result<()> {
        // Windows cannot rename a file that is still open.
        drop(self.file);
        self.path.persist(&self.destination).map_err(|failed| failed.error)?;
        // This makes the rename last. Not every system can, and either file is whole.
        if let Some(Ok(folder)) = self.destination.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

/// Ctrl-C and `kill` run no destructors, and an abandoned trace can be gigabytes.
fn remove_on_interrupt(path: &Path) {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    static HANDLER: Once = Once::new();
    let drafts = || DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    drafts().push(path.into());
    HANDLER.call_once(|| {
        // This fails if the signal is ignored, as in a background job; it should then stay so.
        let _ = ctrlc::try_set_handler(move || {
            for draft in drafts().iter() {
                let _ = fs::remove_file(draft);
            }
            process::exit(INTERRUPTED);
        });
    });
}
