//! The words for some of the agents: `"archer"`, `"enemy"`, `"red"`, `"team 2"` and `"enemy archer"`.

use dunlin::limits::MAX_NAMED_KINDS;
use dunlin::{KindId, Whom};

use crate::error::Result;
use crate::names::Names;
use crate::syntax::Value;

const ENEMY: &str = "enemy";
const FRIEND: &str = "friend";

/// A phrase is tried with a cut at each of so many of its spaces, so that a long one takes no long time.
const MAX_CUTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Enemies,
    Friends,
    Team(u8),
}

/// Agents of a side, of some kinds, or of both.
pub(crate) struct Selection {
    pub side: Option<Side>,
    /// Empty for all kinds.
    pub kinds: Vec<KindId>,
}

impl Selection {
    /// What one phrase means. A scene's own names go before the words.
    pub fn named(phrase: &str, names: &Names) -> Option<Self> {
        if let Some(kind) = names.kinds.id(phrase) {
            return Some(Self { side: None, kinds: vec![kind] });
        }
        if let Some(side) = side_named(phrase, names) {
            return Some(Self { side: Some(side), kinds: Vec::new() });
        }
        phrase.match_indices(' ').take(MAX_CUTS).find_map(|(cut, _)| {
            let (side, kind) = (side_named(&phrase[..cut], names)?, &phrase[cut + 1..]);
            Some(Self { side: Some(side), kinds: vec![names.kinds.id(kind)?] })
        })
    }

    pub fn read_one(phrase: Value, names: &Names) -> Result<Self> {
        Self::named(phrase.text()?, names)
            .ok_or_else(|| phrase.unknown(names.kind_or_team(), words(names)))
    }

    /// All whom a phrase, or any of a list of them, means.
    pub fn read(value: Value, names: &Names) -> Result<Self> {
        let phrases = value.one_or_more()?;
        let mut all = Self::read_one(phrases[0], names)?;
        for &phrase in &phrases[1..] {
            let next = Self::read_one(phrase, names)?;
            if next.side != all.side {
                let problem =
                    format!("the names in `{}` must be of one side, or of none", value.key());
                return Err(phrase.mistake(problem).with_help(
                    r#"write kinds alone, or each after one team or word: ["enemy archer", "enemy knight"]"#,
                ));
            }
            match all.kinds.is_empty() || next.kinds.is_empty() {
                true => all.kinds.clear(),
                false => all.kinds.extend(next.kinds),
            }
        }
        Ok(all)
    }

    /// Its team, for `user`, which has none of its own and so no enemies or friends.
    pub fn team(&self, phrase: Value, user: &str) -> Result<Option<u8>> {
        match self.side {
            None => Ok(None),
            Some(Side::Team(team)) => Ok(Some(team)),
            Some(_) => Err(phrase
                .mistake(format_args!("{user} has no team, and so no enemies or friends"))
                .with_help(format!("in `{}`, name the team that you mean", phrase.key()))),
        }
    }

    /// `value` is where it was read.
    pub fn whom(mut self, value: Value) -> Result<Whom> {
        self.kinds.sort_unstable();
        self.kinds.dedup();
        if self.kinds.len() > MAX_NAMED_KINDS {
            let (key, count) = (value.key(), self.kinds.len());
            let problem =
                format!("`{key}` may list {MAX_NAMED_KINDS} kinds at most, but this has {count}");
            return Err(value
                .mistake(problem)
                .with_help("put their agents in a `team`, and name that"));
        }
        let whom = match self.side {
            None => Whom::anybody(),
            Some(Side::Enemies) => Whom::enemies(),
            Some(Side::Friends) => Whom::friends(),
            Some(Side::Team(team)) => Whom::team(team),
        };
        Ok(if self.kinds.is_empty() { whom } else { whom.of(self.kinds) })
    }
}

/// A game that spawns its own agents has no names for its teams, and so says `"team 2"`.
fn side_named(word: &str, names: &Names) -> Option<Side> {
    names.teams.id(word).map(Side::Team).or_else(|| match word {
        ENEMY => Some(Side::Enemies),
        FRIEND => Some(Side::Friends),
        _ => word.strip_prefix("team ")?.parse().ok().filter(|&team| team != 0).map(Side::Team),
    })
}

/// Those to suggest in place of an unknown one.
pub(crate) fn words(names: &Names) -> impl Iterator<Item = &str> {
    names.kinds.names().chain(names.teams.names()).chain([ENEMY, FRIEND])
}
