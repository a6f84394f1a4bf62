//! `dunlin new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};
use crate::output::{self, Destinations};
use crate::{gallery, schema};

const SCHEMA_FILE: &str = "dunlin.schema.json";

/// Copies a built-in scene to `file`, and puts the schema beside it unless it is there.
pub fn new(scene: &str, file: Option<&Path>) -> Result<()> {
    let (name, text) = gallery::built_in(scene)?;
    let file = file.map_or_else(|| PathBuf::from(format!("{name}.toml")), PathBuf::from);
    if file == Path::new("-") {
        return output::print(text.trim_end());
    }
    if file.symlink_metadata().is_ok() {
        return Err(Failure::Usage {
            message: format!("{} is there already", file.display()),
            help: Some(format!("give another name, as in `dunlin new {name} my_{name}.toml`")),
        });
    }
    let schema_file = Some(file.with_file_name(SCHEMA_FILE)).filter(|path| !path.exists());
    let (mut destinations, mut outputs) = (Destinations::new([], None), Vec::new());
    for (role, path, text) in [
        ("the new scene", Some(file.as_path()), format!("#:schema ./{SCHEMA_FILE}\n\n{text}")),
        ("the schema", schema_file.as_deref(), schema::schema() + "\n"),
    ] {
        if let Some(mut output) = destinations.open(role, path)? {
            output.write_with(|out| out.write_all(text.as_bytes()))?;
            outputs.push(output);
        }
    }
    output::commit(outputs)?;
    output::print(format_args!("wrote {0}; try `dunlin view {0}`", file.display()))
}
