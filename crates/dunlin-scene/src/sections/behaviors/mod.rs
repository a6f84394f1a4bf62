//! The entries of a kind's `behaviors`.

mod path;
mod settings;

use dunlin::World;
use dunlin::tiles::TileWorld;

use super::Space;
use super::keys::{self, Keys};
use super::space::{Reader, Settings};
use crate::Scene;
use crate::customs::Customs;
use crate::error::{Mistake, Result};
use crate::syntax::{Table, Value};
pub(super) use path::read_path;
pub(super) use settings::Building;

pub(super) fn read<W: Space>(
    table: Table,
    scene: &Scene<W>,
    customs: &Customs,
) -> Result<W::Behavior> {
    let all_keys = W::BEHAVIORS.iter().flat_map(|reader| reader.keys);
    let name = table.selector("type", keys::BEHAVIOR.all().iter().chain(all_keys))?;
    let text = name.text()?;
    let behavior = match W::read_custom(text, &table, &scene.names, customs) {
        Some(custom) => custom?,
        None => {
            let reader =
                Reader::<W>::named(text).ok_or_else(|| unknown::<W>(name, text, customs))?;
            check_keys::<W>(&table, keys_in::<World<2>>(text), keys_in::<TileWorld>(text))?;
            (reader.read)(&Settings { table: table.clone(), scene })?
        }
    };
    W::finish_behavior(&table, behavior)
}

/// Allows the common keys, and those that this type has in the space `W`.
pub(super) fn check_keys<W: Space>(
    table: &Table,
    continuous: &[&str],
    tiles: &[&str],
) -> Result<()> {
    let common = keys::BEHAVIOR;
    let (continuous, tiles) =
        ([common.continuous, continuous].concat(), [common.tiles, tiles].concat());
    Keys { continuous: &continuous, tiles: &tiles, ..common }.check::<W>(table)
}

fn keys_in<W: Space>(name: &str) -> &'static [&'static str] {
    Reader::<W>::named(name).map_or(&[], |reader| reader.keys)
}

fn unknown<W: Space>(name: Value, text: &str, customs: &Customs) -> Mistake {
    if customs.names().any(|known| known.eq_ignore_ascii_case(text)) {
        return name.mistake(format_args!("the game's behavior `{text}` is not for {}", W::NAME));
    }
    let continuous = Reader::<World<2>>::named(text).map(|reader| reader.name);
    match continuous.or(Reader::<TileWorld>::named(text).map(|reader| reader.name)) {
        Some(elsewhere) => keys::misplaced::<W>(elsewhere, |message| name.mistake(message)),
        None => {
            let built_in = W::BEHAVIORS.iter().map(|reader| reader.name);
            name.unknown("behavior", customs.names().filter(|_| !W::ON_TILES).chain(built_in))
        }
    }
}
