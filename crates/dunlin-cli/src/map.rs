//! `dunlin map`.

use crate::args::LevelArgs;
use crate::failure::Result;
use crate::{level, output};

pub fn map(args: &LevelArgs) -> Result<()> {
    let level = level::open(args)?;
    let [width, height] = level.size();
    (0..height).try_for_each(|y| {
        let tile = |x| if level.is_wall([x, y]) { '#' } else { '.' };
        output::print((0..width).map(tile).collect::<String>())
    })
}
