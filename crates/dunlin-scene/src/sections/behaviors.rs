//! The entries of a kind's `behaviors`. To add a type, add a row to [`Reader::ALL`].

use dunlin::{Alignment, Behavior, Cohesion, Flee, KindId, Seek, Separation, Target};

use crate::error::Result;
use crate::names::Names;
use crate::syntax::{FromValue, Table};

/// The keys that every type takes.
const COMMON_KEYS: &[&str] = &["type", "weight", "priority", "speed"];

/// How one type of behavior is read.
struct Reader<const D: usize> {
    /// The keys that it takes besides the common ones.
    keys: &'static [&'static str],
    read: fn(&Settings) -> Result<Behavior<D>>,
}

impl<const D: usize> Reader<D> {
    const ALL: &[(&str, Self)] = &[
        Self::row("seek", &["target"], |given| {
            Ok(given.target(Seek::new(), Seek::with_target)?.into())
        }),
        Self::row("flee", &["target", "radius"], |given| {
            let flee = given.target(Flee::new(), Flee::with_target)?;
            Ok(given.value("radius", flee, Flee::with_radius)?.into())
        }),
        Self::row("separation", &["of", "radius"], |given| {
            let separation = given.of(Separation::new(), Separation::of)?;
            Ok(given.value("radius", separation, Separation::with_radius)?.into())
        }),
        Self::row("alignment", &["of"], |given| {
            Ok(given.of(Alignment::new(), Alignment::of)?.into())
        }),
        Self::row("cohesion", &["of"], |given| Ok(given.of(Cohesion::new(), Cohesion::of)?.into())),
    ];

    const fn row(
        name: &'static str,
        keys: &'static [&'static str],
        read: fn(&Settings) -> Result<Behavior<D>>,
    ) -> (&'static str, Self) {
        (name, Self { keys, read })
    }
}

pub(super) fn read<const D: usize>(table: Table, names: &Names) -> Result<Behavior<D>> {
    if table.get("type").is_none() {
        // If `type` is only misspelled, say that rather than that it is missing.
        let own_keys = Reader::<D>::ALL.iter().flat_map(|(_, reader)| reader.keys);
        table.clone().allow(&COMMON_KEYS.iter().chain(own_keys).copied().collect::<Vec<_>>())?;
    }
    let reader = table.require("type")?.choose("behavior", Reader::<D>::ALL)?;
    let given = Settings { table: table.allow(&[COMMON_KEYS, reader.keys].concat())?, names };
    let mut behavior = (reader.read)(&given)?;
    behavior = given.value("weight", behavior, Behavior::with_weight)?;
    behavior = given.value("priority", behavior, Behavior::with_priority)?;
    behavior = given.value("speed", behavior, Behavior::with_speed)?;
    behavior.validate().map_err(|error| given.table.blame(error))?;
    Ok(behavior)
}

/// One behavior's table. Each method passes a setting, if it is given, to a builder's method.
struct Settings<'a, 'n> {
    table: Table<'a>,
    names: &'n Names,
}

impl Settings<'_, '_> {
    fn value<B, T: FromValue>(&self, key: &str, builder: B, with: fn(B, T) -> B) -> Result<B> {
        self.table.apply(key, builder, with)
    }

    fn target<B, const D: usize>(&self, builder: B, with: fn(B, Target<D>) -> B) -> Result<B> {
        let Some(value) = self.table.get("target") else { return Ok(builder) };
        Ok(with(builder, self.names.target(value)?))
    }

    fn of<B>(&self, builder: B, with: fn(B, Vec<KindId>) -> B) -> Result<B> {
        let Some(value) = self.table.get("of") else { return Ok(builder) };
        Ok(with(builder, self.names.kind_list(value)?))
    }
}
