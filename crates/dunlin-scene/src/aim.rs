//! What a `target` or a `goal` means, in any sort of world.

use dunlin::{AgentId, KindId, ObstacleId, Whom};

use crate::error::{Mistake, Result};
use crate::names::{FEARED, NOTICED, Names};
use crate::syntax::Value;
use crate::whom::{self, Selection};

pub(crate) enum Aim {
    /// Coordinates or a level's point, which each sort of world reads in its own way.
    Point,
    Noticed,
    Feared,
    Agent(AgentId),
    Obstacle(ObstacleId),
    Nearest(KindId),
    Among(Whom),
}

impl Aim {
    pub fn read(value: Value, names: &Names) -> Result<Self> {
        if let Ok(mut items) = value.list() {
            let has_names = items.next().is_some_and(|first| first.text().is_ok());
            return if has_names {
                Self::nearest(Selection::read(value, names)?, value)
            } else {
                Ok(Self::Point)
            };
        }
        let name =
            value.text().map_err(|_| value.must_be("a point or the name of an agent or kind"))?;
        let own = match name {
            NOTICED => Some(Self::Noticed),
            FEARED => Some(Self::Feared),
            _ => (names.agents.id(name).map(Self::Agent))
                .or_else(|| names.kinds.id(name).map(Self::Nearest))
                .or_else(|| names.obstacles.id(name).map(Self::Obstacle))
                .or_else(|| names.has_point(name).then_some(Self::Point)),
        };
        match (own, Selection::named(name, names)) {
            (Some(aim), _) => Ok(aim),
            (None, Some(some)) => Self::nearest(some, value),
            (None, None) => Err(unknown(value, names)),
        }
    }

    fn nearest(some: Selection, value: Value) -> Result<Self> {
        match (some.side, &some.kinds[..]) {
            (None, &[kind]) => Ok(Self::Nearest(kind)),
            _ => some.whom(value).map(Self::Among),
        }
    }
}

/// It speaks only of the sorts of name that the scene has.
fn unknown(value: Value, names: &Names) -> Mistake {
    let sorts = [
        ("kind", true),
        ("team", !names.teams.is_empty()),
        ("obstacle", !names.obstacles.is_empty()),
        ("point", names.has_places()),
    ];
    let mut sorts = Vec::from_iter(sorts.iter().filter(|sort| sort.1).map(|sort| sort.0));
    sorts.insert(0, "agent");
    let last = sorts.pop().unwrap_or_default();
    let known = names.agents.names().chain(names.obstacles.names()).chain(names.point_names());
    let known = whom::words(names).chain(known).chain([NOTICED, FEARED]);
    value.unknown(&format!("{} or {last}", sorts.join(", ")), known)
}
