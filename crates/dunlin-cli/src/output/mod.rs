//! Output that is whole or absent: a file takes its name only when the run has succeeded.

mod destinations;
mod draft;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::failure::{Failure, Result};
pub use destinations::Destinations;
use draft::Draft;

const BUFFER_BYTES: usize = 1 << 16;

pub type Writer = BufWriter<Box<dyn Write>>;

/// One file or stream that is being written. Dropping it leaves an earlier file as it was.
pub struct Output {
    /// The path as the user typed it.
    name: String,
    writer: Writer,
    /// `None` for a stream, which cannot be replaced.
    draft: Option<Draft>,
}

impl Output {
    fn new(name: String, sink: Box<dyn Write>, draft: Option<Draft>) -> Self {
        Self { name, writer: BufWriter::with_capacity(BUFFER_BYTES, sink), draft }
    }

    /// Lends the writer, and puts this output's name on any error.
    pub fn write_with(&mut self, write: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<()> {
        write(&mut self.writer).map_err(|cause| Failure::writing(&self.name, cause))
    }
}

/// Puts the outputs in place, but none unless all could be written to the end.
pub fn commit(mut outputs: Vec<Output>) -> Result<()> {
    for output in &mut outputs {
        output.write_with(Write::flush)?;
        let synced = output.draft.as_ref().map_or(Ok(()), Draft::sync);
        synced.map_err(|cause| Failure::writing(&output.name, cause))?;
    }
    for Output { name, writer, draft } in outputs {
        drop(writer);
        draft.map_or(Ok(()), Draft::publish).map_err(|cause| Failure::writing(name, cause))?;
    }
    Ok(())
}

/// Prints a line on standard output. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(|cause| Failure::writing("standard output", cause))
}
