//! Levels typed as text.

use std::collections::BTreeMap;

use super::{Fill, Level, LevelOptions};
use crate::error::{Mistake, Result, span_of};

pub(super) fn read(text: &str, options: &LevelOptions) -> Result<Level> {
    let at_start = |message| Mistake::new(0..0, message);
    let walls = options.wall_characters("#").map_err(at_start)?;
    let rows = rows(text)?;
    // People space the tiles out to make them look square.
    let is_spaced = rows.iter().all(|row| row.chars().skip(1).step_by(2).all(char::is_whitespace));
    let stride = if is_spaced { 2 } else { 1 };
    let length = |row: &str| row.chars().count().div_ceil(stride);
    let width = rows.iter().map(|row| length(row)).max().unwrap_or(0);
    let mut level = Level::floor(width as i64, rows.len() as i64).map_err(at_start)?;

    let mut marks = BTreeMap::<char, usize>::new();
    for (y, row) in rows.iter().enumerate() {
        let margin = row.len() - row.trim_start().len();
        level.fills[y * width..][length(row)..width].fill(Fill::Wall);
        for (x, (offset, character)) in row.char_indices().step_by(stride).enumerate() {
            let index = y * width + x;
            match character {
                _ if offset < margin || walls.contains(&character) => {
                    level.fills[index] = Fill::Wall;
                }
                '.' | ' ' | '\u{a0}' => {}
                '1'..='9' => level.costs[index] = character as u8 - b'0',
                'a'..='z' | 'A'..='Z' | '@' => {
                    let count = marks.entry(character).or_default();
                    *count += 1;
                    if *count <= MAX_POINTS_OF_A_LETTER {
                        let center = [x as f32 + 0.5, y as f32 + 0.5];
                        level.landmarks.points.push((character.into(), center));
                    }
                }
                _ if options.names_walls() => {}
                _ => return Err(unknown_tile(character, span_of(row, text).start + offset)),
            }
        }
    }

    if let Some(y) = rows.iter().position(|row| length(row.trim_start()) < width) {
        let message = format!("row {y} is narrower than {width} tiles; what it lacks is wall");
        level.warnings.push(message);
    }
    if !options.names_walls() {
        level.warnings.extend(marks.iter().filter(|&(_, &count)| count > 1).map(
            |(mark, count)| {
                format!("{count} tiles of `{mark}` are read as floor; if they block, set `walls`")
            },
        ));
    } else if !level.has_walls() {
        level.warnings.push("no tile is one of the `walls`".into());
    }
    Ok(level)
}

/// A letter that is used more often is terrain, and would cost a string for every tile.
const MAX_POINTS_OF_A_LETTER: usize = 1024;

/// The lines without the blank ones around them, their indentation and their trailing spaces.
fn rows(text: &str) -> Result<Vec<&str>> {
    let lines = text.lines().map(str::trim_end).skip_while(|line| line.is_empty());
    let height = text.trim().lines().count();
    if height == 0 {
        return Err(Mistake::new(0..0, "the level is empty").with_help("`#` is wall, `.` is floor"));
    }
    super::limits::map_size(1, height as i64).map_err(|message| Mistake::new(0..0, message))?;
    let lines: Vec<_> = lines.take(height).collect();
    if let Some(blank) = lines.iter().find(|line| line.is_empty()) {
        return Err(Mistake::new(span_of(blank, text), "a blank line splits the layout")
            .with_help("remove it, or fill it with `.` or `#`"));
    }
    // Rows of one width line up however each is indented.
    let width = |line: &str| line.trim_start().chars().count();
    if lines.iter().all(|line| width(line) == width(lines[0])) {
        return Ok(lines.into_iter().map(str::trim_start).collect());
    }
    let indent = lines.iter().map(|line| line.chars().count() - width(line)).min().unwrap_or(0);
    let start = |line: &str| line.chars().take(indent).map(char::len_utf8).sum::<usize>();
    Ok(lines.into_iter().map(|line| &line[start(line)..]).collect())
}

fn unknown_tile(character: char, at: usize) -> Mistake {
    Mistake::new(at..at + character.len_utf8(), format!("unknown tile {character:?}")).with_help(
        "`#` is wall, `.` is floor, 1 to 9 are costs and letters are named points; \
         or list the characters that block in `walls`, and all others are floor",
    )
}
