//! `[kinds.NAME]`: the settings that many agents share.

use dunlin::{Kind, KindId};

use super::behaviors;
use crate::Scene;
use crate::customs::Customs;
use crate::error::Result;
use crate::syntax::{Table, Value};

const KEYS: &[&str] = &[
    "radius",
    "mass",
    "max_speed",
    "min_speed",
    "max_force",
    "response",
    "drag",
    "turn_rate",
    "pitch_limit",
    "bank",
    "view",
    "behaviors",
    "color",
];

/// A kind that is in the world, but has no behaviors yet.
pub(super) struct Body<'a, const D: usize> {
    id: KindId,
    kind: Kind<D>,
    table: Table<'a>,
}

pub(super) fn add_bodies<'a, const D: usize>(
    root: &Table<'a>,
    scene: &mut Scene<D>,
) -> Result<Vec<Body<'a, D>>> {
    let Some(kinds) = root.get("kinds") else { return Ok(Vec::new()) };
    let add = |entry: Value<'a>| {
        let table = entry.table()?.allow(KEYS)?;
        let kind = read_body(&table)?;
        let id = scene.world.add_kind(kind.clone()).map_err(|error| table.blame(error))?;
        scene.names.kinds.insert(entry.key(), id);
        if let Some(color) = table.get("color") {
            scene.colors.insert(id, read_color(color)?);
        }
        Ok(Body { id, kind, table })
    };
    kinds.table()?.values().map(add).collect()
}

pub(super) fn add_behaviors<const D: usize>(
    bodies: Vec<Body<D>>,
    scene: &mut Scene<D>,
    customs: &Customs,
) -> Result<()> {
    for Body { id, mut kind, table } in bodies {
        let Some(list) = table.get("behaviors") else { continue };
        for behavior in list.tables()? {
            kind = kind.with_behavior(behaviors::read(behavior?, scene, customs)?);
        }
        scene.world.update_kind(id, kind).map_err(|error| table.blame(error))?;
    }
    Ok(())
}

fn read_body<const D: usize>(table: &Table) -> Result<Kind<D>> {
    let mut kind = Kind::new();
    kind = table.apply("radius", kind, Kind::with_radius)?;
    kind = table.apply("mass", kind, Kind::with_mass)?;
    kind = table.apply("max_speed", kind, Kind::with_max_speed)?;
    kind = table.apply("max_force", kind, Kind::with_max_force)?;
    kind = table.apply("response", kind, Kind::with_response)?;
    kind = table.apply("min_speed", kind, Kind::with_min_speed)?;
    kind = table.apply("drag", kind, Kind::with_drag)?;
    kind = table.apply("turn_rate", kind, Kind::with_turn_rate)?;
    kind = table.apply("pitch_limit", kind, Kind::with_pitch_limit)?;
    kind = table.apply("bank", kind, Kind::with_bank)?;
    if let Some(view) = table.table("view", &["range", "angle"])? {
        kind = view.apply("range", kind, Kind::with_view_range)?;
        kind = view.apply("angle", kind, Kind::with_view_angle)?;
    }
    Ok(kind)
}

fn read_color(value: Value) -> Result<[u8; 3]> {
    let color = csscolorparser::parse(value.text()?)
        .map_err(|_| value.must_be(r##"a CSS color such as "#ffb454" or "tomato""##))?;
    let [red, green, blue, _] = color.to_rgba8();
    Ok([red, green, blue])
}
