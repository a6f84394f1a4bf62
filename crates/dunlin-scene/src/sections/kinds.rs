//! `[kinds.NAME]`: the settings that many agents share.

use std::collections::BTreeSet;

use dunlin::KindId;

use super::{Space, behaviors, watch};
use crate::Scene;
use crate::customs::Customs;
use crate::error::Result;
use crate::names::why_reserved;
use crate::schema::kind::VIEW;
use crate::schema::{Given, KIND, check};
use crate::syntax::{Table, Value};

/// A kind that is in the world, with all but its watch and behaviors, which may name agents.
pub(super) struct Body<'a, W: Space> {
    id: KindId,
    kind: W::Kind,
    table: Table<'a>,
    pub watch: Option<Table<'a>>,
}

/// A kind that the scene has already keeps its handle.
pub(super) fn add_bodies<'a, W: Space>(
    root: &Table<'a>,
    scene: &mut Scene<W>,
) -> Result<Vec<Body<'a, W>>> {
    let Some(kinds) = root.get("kinds") else { return Ok(Vec::new()) };
    let (mut listed, mut added) = (BTreeSet::new(), BTreeSet::new());
    let add = |entry: Value<'a>| {
        if let Some(problem) = why_reserved(entry.key()) {
            return Err(entry.key_mistake(problem));
        }
        if scene.agent_named(entry.key()).is_some() {
            return Err(entry.key_mistake("an agent has this name"));
        }
        if scene.names.obstacles.id(entry.key()).is_some() {
            return Err(entry.key_mistake("an obstacle has this name"));
        }
        let table = entry.table()?;
        check::keys::<W>(&table, KIND)?;
        let mut kind = W::read_body(&Given { table: &table, scene })?;
        if let Some(view) = check::table::<W>(&table, "view", VIEW)? {
            kind = W::set_view(kind, &Given { table: &view, scene })?;
        }
        // The world may have gone back to before a kind was added.
        let id = match scene.kind_named(entry.key()).filter(|&id| scene.world.has_kind(id)) {
            Some(id) => id,
            None => {
                let id = scene.world.add_body(kind.clone()).map_err(|error| table.blame(error))?;
                added.insert(id);
                id
            }
        };
        // TOML finds a repeated key, unless its accents are written as escapes of another form.
        if !listed.insert(id) {
            return Err(entry.key_mistake("an earlier kind has this name"));
        }
        scene.names.kinds.insert(entry.key(), id);
        dress(id, kind, table, scene)
    };
    let bodies = kinds.table()?.values().map(add).collect::<Result<Vec<_>>>()?;
    // These keys may name later kinds.
    let finish = |body: Body<'a, W>| {
        let kind = W::finish_body(body.kind, &Given { table: &body.table, scene })?;
        // A new kind must be solid before its agents spawn. An old one would lose what its behaviors remember.
        if added.contains(&body.id) {
            let equipped = scene.world.equip(body.id, kind.clone(), None, Vec::new());
            equipped.map_err(|error| body.table.blame(error))?;
        }
        Ok(Body { kind, ..body })
    };
    bodies.into_iter().map(finish).collect()
}

/// Notes how the kind is to be drawn.
fn dress<'a, W: Space>(
    id: KindId,
    kind: W::Kind,
    table: Table<'a>,
    scene: &mut Scene<W>,
) -> Result<Body<'a, W>> {
    scene.colors.remove(&id);
    scene.shown_watches.remove(&id);
    if let Some(color) = table.get("color") {
        scene.colors.insert(id, read_color(color)?);
    }
    let watch = watch::table_of::<W>(&table)?;
    if let Some(watch) = &watch
        && watch.read("show")? == Some(true)
    {
        scene.shown_watches.insert(id);
    }
    Ok(Body { id, kind, table, watch })
}

pub(super) fn equip_all<W: Space>(
    bodies: Vec<Body<W>>,
    scene: &mut Scene<W>,
    customs: &Customs,
) -> Result<()> {
    for Body { id, kind, table, watch: watch_table } in bodies {
        let watch =
            watch_table.as_ref().map(|table| watch::read(&Given { table, scene })).transpose()?;
        let mut behaviors = Vec::new();
        for entry in table.get("behaviors").map(Value::tables).transpose()?.into_iter().flatten() {
            let entry = entry?;
            behaviors.push(behaviors::read(&Given { table: &entry, scene }, customs)?);
            watch::check_behavior(&entry, watch_table.as_ref())?;
        }
        scene.world.equip(id, kind, watch, behaviors).map_err(|error| table.blame(error))?;
    }
    Ok(())
}

fn read_color(value: Value) -> Result<[u8; 3]> {
    let color = csscolorparser::parse(value.text()?)
        .map_err(|_| value.must_be(r##"a CSS color such as "#ffb454" or "tomato""##))?;
    let [red, green, blue, _] = color.to_rgba8();
    Ok([red, green, blue])
}
