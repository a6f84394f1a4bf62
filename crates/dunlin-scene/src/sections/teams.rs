//! The teams that `[[agents]]` name. They are numbered first, because kinds and obstacles refer to them.

use std::collections::BTreeMap;

use crate::error::{Mistake, Result};
use crate::names::{Names, why_reserved};
use crate::spelling::composed;
use crate::syntax::Table;

/// From 1, in the order of the file.
pub(super) fn number_all(root: &Table, names: &mut Names) -> Result<()> {
    let mut last = 0_u8;
    root.each("agents", |entry| {
        let Some(team) = entry.get("team") else { return Ok(()) };
        let name = team.text().ok().filter(|name| !name.trim().is_empty()).ok_or_else(|| {
            team.must_be(r#"a name in quotes, such as "red""#)
                .with_help("for no team, leave it out")
        })?;
        if let Some(problem) = why_reserved(name) {
            return Err(team.mistake(problem));
        }
        if names.teams.id(name).is_none() {
            let too_many =
                || team.mistake(format_args!("a scene may have {} teams at most", u8::MAX));
            last = last.checked_add(1).ok_or_else(too_many)?;
            names.teams.insert(name, last);
        }
        Ok(())
    })
}

/// Of names that do not mean the team that they seem to. The scene must have its kinds.
pub(super) fn warnings(root: &Table, names: &Names) -> Result<Vec<Mistake>> {
    let mut warnings = BTreeMap::new();
    if names.teams.is_empty() {
        return Ok(Vec::new());
    }
    let mut by_letters = BTreeMap::new();
    for (number, name) in names.teams.iter() {
        by_letters.entry(name.trim().to_lowercase()).or_insert((number, name));
    }
    root.each("agents", |entry| {
        let (kind, team) = (entry.require("kind")?, entry.get("team"));
        let own = team.map(|team| team.text()).transpose()?.map(composed);
        // A kind and a team of one name are harmless while they have the same members.
        if own != Some(composed(kind.text()?)) {
            for value in [kind].into_iter().chain(team) {
                let name = value.text()?;
                if let (Some(_), Some(number)) = (names.kinds.id(name), names.teams.id(name)) {
                    warnings.entry(number).or_insert_with(|| {
                        let problem = format!("the kind and the team `{name}` have different agents, and the name means the kind");
                        value.mistake(problem).with_help("rename one of them")
                    });
                }
            }
        }
        if let Some((team, own)) = team.zip(own)
            && let Some(number) = names.teams.id(&own)
            && let Some(&(first, name)) = by_letters.get(&own.trim().to_lowercase())
            && first != number
        {
            warnings.entry(number).or_insert_with(|| {
                team.mistake(format_args!("`{own}` and `{name}` are two teams, and so are enemies"))
                    .with_help("for one team, spell them alike")
            });
        }
        Ok(())
    })?;
    Ok(warnings.into_values().collect())
}
