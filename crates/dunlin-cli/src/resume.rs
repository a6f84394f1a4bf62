//! `--resume`: putting a saved state in a scene's place.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dunlin::Error;
use dunlin_scene::Scene;

use crate::failure::{Failure, Result};
use crate::simulation::Simulation;

/// Room for the most agents that a world holds, if they navigate and avoid.
const MAX_FILE_BYTES: u64 = 2 << 30;
/// As much as tells a saved state from any other file.
const OPENING: u64 = 8;

/// `seed` is the one that the user asked for, if any.
pub fn resume<W: Simulation>(scene: &mut Scene<W>, path: &Path, seed: Option<u64>) -> Result<()> {
    let refuse = |cause: String, help: Option<&str>| Failure::Usage {
        message: format!("cannot resume from {}: {cause}", path.display()),
        help: help.map(Into::into),
    };
    let (bytes, kinds) =
        (read(path).map_err(|cause| refuse(cause.to_string(), None))?, scene.kinds().count());
    scene.world_mut().resume(&bytes).map_err(|error| {
        let help = "give the scene that it was saved from, with no change but to its comments and duration";
        refuse(error.to_string(), matches!(error, Error::ForeignSave { .. }).then_some(help))
    })?;
    let saved = scene.world().seed_and_checksum().0;
    if seed.is_some_and(|seed| seed != saved) {
        return Err(refuse(
            format!("it was saved with the seed {saved}"),
            Some("leave out --seed"),
        ));
    }
    match scene.world().states().any(|agent| agent.kind.index() >= kinds) {
        true => Err(refuse("a game has added kinds that the scene does not name".into(), None)),
        false => Ok(()),
    }
}

/// It stops early in a file that does not begin as a saved state, such as a device without end.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than {} GiB", MAX_FILE_BYTES >> 30)));
    }
    file.by_ref().take(OPENING).read_to_end(&mut bytes)?;
    if bytes.get(1..7) == Some(b"Dunlin") {
        file.take(MAX_FILE_BYTES - OPENING).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
