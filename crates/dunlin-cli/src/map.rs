//! `dunlin map`.

use crate::args::LevelArgs;
use crate::failure::Result;
use crate::{level, output};

pub fn map(args: &LevelArgs) -> Result<()> {
    let level = level::open(args)?;
    (0..level.height() as i32).try_for_each(|y| {
        let tile = |x| if level.is_wall(x, y) { '#' } else { '.' };
        output::print((0..level.width() as i32).map(tile).collect::<String>())
    })
}
