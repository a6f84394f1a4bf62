//! A kind's `watch`, and the keys that depend on it: `when`, and targets that it supplies.

use std::collections::BTreeSet;

use dunlin::{Awareness, Watch, Watched};

use crate::error::Result;
use crate::names::{FEARED, NOTICED, Names};
use crate::schema::kind::{WATCH, set_watch};
use crate::schema::{Given, WorldSort, check};
use crate::syntax::{Table, Value, suggest};
use crate::whom::{self, Selection};

/// The `watch` of a kind's table.
pub(super) fn table_of<'a, W: WorldSort>(kind: &Table<'a>) -> Result<Option<Table<'a>>> {
    if let Some(name) = kind.get("watch").filter(|watch| watch.text().is_ok()) {
        let help = format!("write `watch = {{ for = {:?} }}`", name.text()?);
        return Err(name.must_be("a table").with_help(help));
    }
    check::table::<W>(kind, "watch", WATCH)
}

/// The engine checks its numbers when the kind is given it.
pub(super) fn read<W>(given: &Given<W>) -> Result<Watch> {
    let (table, names) = (given.table, &given.scene.names);
    let mut listed = BTreeSet::new();
    let mut watch = Watch::new();
    watch = add_watched(table.get("for"), watch, Watch::with_target, names, &mut listed)?;
    watch = add_watched(table.get("fear"), watch, Watch::with_fear, names, &mut listed)?;
    if let (Some(allies), None) = (table.get("allies"), table.get("call")) {
        let mistake = allies.key_mistake("`allies` need a `call` to hear");
        return Err(mistake.with_help("add `call`, the distance that it carries"));
    }
    set_watch(watch, given)
}

/// Adds each of a name, a list of names, or a table of names and their weights.
fn add_watched<'a>(
    value: Option<Value<'a>>,
    mut watch: Watch,
    add: fn(Watch, Watched) -> Watch,
    names: &Names,
    listed: &mut BTreeSet<&'a str>,
) -> Result<Watch> {
    let Some(value) = value else { return Ok(watch) };
    let is_weighted = value.table().is_ok();
    let entries =
        value.table().map_or_else(|_| value.one_or_more(), |t| Ok(t.values().collect()))?;
    if entries.is_empty() {
        return Err(value.mistake(format_args!("`{}` names nobody", value.key())));
    }
    for entry in entries {
        let at_name = |message: String| {
            if is_weighted { entry.key_mistake(message) } else { entry.mistake(message) }
        };
        let (name, weight) = match entry.text() {
            _ if is_weighted => (entry.key(), entry.read()?),
            Ok(name) => (name, 1.0),
            Err(_) => {
                let mistake = entry.must_be("the name of an agent or kind");
                return Err(mistake.with_help("for weights, write { hare = 1, deer = 3 }"));
            }
        };
        let watched: Watched = match (names.agents.id(name), Selection::named(name, names)) {
            (Some(agent), _) => agent.into(),
            (None, Some(Selection { side: None, kinds })) => kinds[0].into(),
            (None, Some(some)) => some.whom(entry)?.into(),
            (None, None) => {
                let problem = format!(
                    "unknown agent or {} `{name}` in `{}`",
                    names.kind_or_team(),
                    value.key()
                );
                let known = whom::words(names).chain(names.agents.names());
                return Err(at_name(problem).with_help(suggest(name, known)));
            }
        };
        if !listed.insert(name) {
            return Err(at_name(format!("`{name}` is already in this watch")));
        }
        let watched = (watched, weight).into();
        add(Watch::new(), watched).validate().map_err(|error| entry.mistake(error))?;
        watch = add(watch, watched);
    }
    Ok(watch)
}

/// Refuses a target that this `watch` never supplies.
pub(super) fn check_target(target: Value, watch: Option<&Table>) -> Result<()> {
    let Ok(name @ (NOTICED | FEARED)) = target.text() else { return Ok(()) };
    let has = |key| watch.is_some_and(|watch| watch.get(key).is_some());
    let (problem, help) = match name {
        NOTICED if watch.is_none() => ("has no `watch`", r#"add `watch = { for = "..." }` to it"#),
        FEARED if watch.is_none() => ("has no `watch`", r#"add `watch = { fear = "..." }` to it"#),
        NOTICED if has("fear") && !has("for") => {
            ("only fears", r#"aim at "feared", or add `for` to its watch"#)
        }
        FEARED if !has("fear") => {
            ("fears nobody", r#"aim at "noticed", or add `fear` to its watch"#)
        }
        _ => return Ok(()),
    };
    let message = format!("`{}` is \"{name}\", but the kind {problem}", target.key());
    Err(target.mistake(message).with_help(help))
}

/// Refuses a behavior that could never act with this `watch`.
pub(super) fn check_behavior(behavior: &Table, watch: Option<&Table>) -> Result<()> {
    for target in ["target", "threat"].into_iter().filter_map(|key| behavior.get(key)) {
        check_target(target, watch)?;
    }
    match behavior.get("when").filter(|_| watch.is_none()) {
        Some(when) if !when.read::<Vec<Awareness>>()?.contains(&Awareness::Idle) => Err(when
            .mistake("`when` never holds, because a kind without a `watch` is always idle")
            .with_help("add a `watch` to the kind, or remove `when`")),
        _ => Ok(()),
    }
}
