//! `[kinds.NAME]`: the settings that many agents share.

use dunlin::KindId;

use super::{Space, behaviors, keys};
use crate::Scene;
use crate::customs::Customs;
use crate::error::Result;
use crate::syntax::{Table, Value};

/// A kind that is in the world, but has no behaviors yet.
pub(super) struct Body<'a, W: Space> {
    id: KindId,
    kind: W::Kind,
    table: Table<'a>,
}

pub(super) fn add_bodies<'a, W: Space>(
    root: &Table<'a>,
    scene: &mut Scene<W>,
) -> Result<Vec<Body<'a, W>>> {
    let Some(kinds) = root.get("kinds") else { return Ok(Vec::new()) };
    let add = |entry: Value<'a>| {
        let table = entry.table()?;
        keys::KIND.check::<W>(&table)?;
        let kind = W::read_body(&table)?;
        let id = scene.world.add_body(kind.clone()).map_err(|error| table.blame(error))?;
        scene.names.kinds.insert(entry.key(), id);
        if let Some(color) = table.get("color") {
            scene.colors.insert(id, read_color(color)?);
        }
        Ok(Body { id, kind, table })
    };
    kinds.table()?.values().map(add).collect()
}

pub(super) fn add_behaviors<W: Space>(
    bodies: Vec<Body<W>>,
    scene: &mut Scene<W>,
    customs: &Customs,
) -> Result<()> {
    for Body { id, kind, table } in bodies {
        let Some(list) = table.get("behaviors") else { continue };
        let behaviors = list.tables()?.map(|entry| behaviors::read(entry?, scene, customs));
        let behaviors = behaviors.collect::<Result<_>>()?;
        scene.world.equip(id, kind, behaviors).map_err(|error| table.blame(error))?;
    }
    Ok(())
}

/// Passes `view.range` and `view.angle`, where they are given, to a kind's methods.
pub(super) fn apply_view<K>(
    table: &Table,
    kind: K,
    with_range: fn(K, f32) -> K,
    with_angle: fn(K, f32) -> K,
) -> Result<K> {
    let Some(view) = table.table("view", &["range", "angle"])? else { return Ok(kind) };
    view.apply("angle", view.apply("range", kind, with_range)?, with_angle)
}

fn read_color(value: Value) -> Result<[u8; 3]> {
    let color = csscolorparser::parse(value.text()?)
        .map_err(|_| value.must_be(r##"a CSS color such as "#ffb454" or "tomato""##))?;
    let [red, green, blue, _] = color.to_rgba8();
    Ok([red, green, blue])
}
