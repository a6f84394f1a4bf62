//! The entries of a kind's `behaviors`.

mod built_in;
mod places;
mod settings;

use dunlin::{Behavior, Custom};

use crate::Scene;
use crate::customs::Customs;
use crate::error::Result;
use crate::syntax::{Table, Value};
use built_in::Reader;
use settings::Settings;

/// The keys that every type takes.
const COMMON_KEYS: &[&str] = &["type", "weight", "priority", "speed"];
const CUSTOM_KEYS: &[&str] = &["of"];

pub(super) fn read<const D: usize>(
    table: Table,
    scene: &Scene<D>,
    customs: &Customs,
) -> Result<Behavior<D>> {
    let all_keys = Reader::<D>::ALL.iter().flat_map(|reader| reader.keys);
    let name = table.selector("type", COMMON_KEYS.iter().chain(all_keys))?;
    let allow = |keys| table.clone().allow(&[COMMON_KEYS, keys].concat());
    let mut behavior = match customs.get(name.text()?) {
        Some(custom) => {
            Settings::new(allow(CUSTOM_KEYS)?, scene).start(custom).of(Custom::of)?.finish()?
        }
        None => {
            let reader = find_built_in(name, customs)?;
            (reader.read)(&Settings::new(allow(reader.keys)?, scene))?
        }
    };
    behavior = table.apply("weight", behavior, Behavior::with_weight)?;
    behavior = table.apply("priority", behavior, Behavior::with_priority)?;
    behavior = table.apply("speed", behavior, Behavior::with_speed)?;
    behavior.validate().map_err(|error| table.blame(error))?;
    Ok(behavior)
}

fn find_built_in<const D: usize>(name: Value, customs: &Customs) -> Result<&'static Reader<D>> {
    let text = name.text()?;
    if let Some(reader) = Reader::ALL.iter().find(|reader| reader.name.eq_ignore_ascii_case(text)) {
        return Ok(reader);
    }
    if customs.names().any(|known| known.eq_ignore_ascii_case(text)) {
        return Err(name.mistake(format_args!("the game's behavior `{text}` is not for {D}D")));
    }
    let built_in = Reader::<D>::ALL.iter().map(|reader| reader.name);
    Err(name.unknown("behavior", customs.names().chain(built_in)))
}
