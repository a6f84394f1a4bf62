//! The names of kinds, agents, teams, obstacles and a level's places, and the values that refer to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use dunlin::{AgentId, KindId, ObstacleId};

use crate::error::Result;
use crate::level::Level;
use crate::spelling::composed;
use crate::syntax::{Value, suggest};

/// The targets that a watch supplies.
pub(crate) const NOTICED: &str = "noticed";
pub(crate) const FEARED: &str = "feared";

/// Why no agent or kind may have this name, if that is so.
pub(crate) fn why_reserved(name: &str) -> Option<String> {
    let problem =
        || format!("the name `{name}` is taken: as a target, it means what a watch has {name}");
    [NOTICED, FEARED].contains(&name).then(problem)
}

/// Names and handles, each found from the other. Unnamed agents take no room here.
#[derive(Clone)]
pub(crate) struct Directory<Id> {
    ids: BTreeMap<Arc<str>, Id>,
    names: BTreeMap<Id, Arc<str>>,
}

impl<Id> Default for Directory<Id> {
    fn default() -> Self {
        Self { ids: BTreeMap::new(), names: BTreeMap::new() }
    }
}

impl<Id: Copy + Ord> Directory<Id> {
    /// Neither keeps an earlier partner.
    pub fn insert(&mut self, name: &str, id: Id) {
        let name = Arc::<str>::from(composed(name));
        self.remove(id);
        self.ids.insert(name.clone(), id).and_then(|old| self.names.remove(&old));
        self.names.insert(id, name);
    }

    pub fn remove(&mut self, id: Id) {
        self.names.remove(&id).and_then(|old| self.ids.remove(&old));
    }

    pub fn id(&self, name: &str) -> Option<Id> {
        self.ids.get(&*composed(name)).copied()
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        self.names.get(&id).map(|name| &**name)
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &str)> {
        self.names.iter().map(|(&id, name)| (id, &**name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(_, name)| name)
    }
}

#[derive(Default)]
pub(crate) struct Names {
    pub kinds: Directory<KindId>,
    pub agents: Directory<AgentId>,
    pub teams: Directory<u8>,
    pub obstacles: Directory<ObstacleId>,
    points: Places<[f32; 2]>,
    polylines: Places<Vec<[f32; 2]>>,
    /// The side of a tile in the world's lengths.
    tile_size: f32,
}

impl Names {
    /// Knows the named points and polylines of `level`.
    pub fn of_level(level: &Level, tile_size: f32) -> Self {
        let polylines =
            Places::of(level.polylines().map(|(name, points)| (name, points.collect())));
        Self { points: Places::of(level.points()), polylines, tile_size, ..Self::default() }
    }

    pub fn why_unfit_for_an_agent(&self, name: &str) -> Option<String> {
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            Some("a `name` needs more than digits, because unnamed agents go by number".into())
        } else {
            self.why_taken(name)
        }
    }

    /// Why no further agent or obstacle may have this name, if that is so.
    pub fn why_taken(&self, name: &str) -> Option<String> {
        let kind = self.kinds.id(name).map(|_| "a kind");
        match kind.or_else(|| self.obstacles.id(name).map(|_| "an obstacle")) {
            Some(owner) => Some(format!(
                "the `name` `{name}` is taken by {owner}, so a target could mean either"
            )),
            None => why_reserved(name),
        }
    }

    /// Whether the level names any place.
    pub fn has_places(&self) -> bool {
        !self.points.0.is_empty() || !self.polylines.0.is_empty()
    }

    /// The level's point of this name, in tiles. Its floor is the tile that it is on.
    pub fn point_in_tiles(&self, name: Value) -> Result<[f32; 2]> {
        self.points.only(name, "point").copied()
    }

    /// The level's polyline of this name, in tiles.
    pub fn polyline_in_tiles(&self, name: Value) -> Result<&[[f32; 2]]> {
        self.polylines.only(name, "polyline").map(Vec::as_slice)
    }

    /// Coordinates, or the name of a point of the level.
    pub fn point<const D: usize>(&self, value: Value) -> Result<[f32; D]> {
        if !self.has_places() || value.text().is_err() {
            return value.read();
        }
        self.point_in_tiles(value).map(|point| self.in_world(point))
    }

    /// A list of what [`point`](Self::point) takes, or the name of a polyline of the level.
    pub fn points<const D: usize>(&self, value: Value) -> Result<Vec<[f32; D]>> {
        if !self.has_places() {
            value.read()
        } else if value.is_list() {
            value.list()?.map(|item| self.point(item)).collect()
        } else {
            Ok(self.polyline_in_tiles(value)?.iter().map(|&point| self.in_world(point)).collect())
        }
    }

    fn in_world<const D: usize>(&self, in_tiles: [f32; 2]) -> [f32; D] {
        std::array::from_fn(|axis| in_tiles.get(axis).map_or(0.0, |at| at * self.tile_size))
    }

    pub fn agent(&self, value: Value) -> Result<AgentId> {
        self.agents.id(value.text()?).ok_or_else(|| value.unknown("agent", self.agents.names()))
    }

    pub fn kind(&self, value: Value) -> Result<KindId> {
        self.kinds.id(value.text()?).ok_or_else(|| value.unknown("kind", self.kinds.names()))
    }

    /// The kind whose name this value stands under.
    pub fn kind_of_key(&self, value: Value) -> Result<KindId> {
        let name = value.key();
        self.kinds.id(name).ok_or_else(|| {
            let mistake = value.key_mistake(format_args!("unknown kind `{name}`"));
            mistake.with_help(suggest(name, self.kinds.names()))
        })
    }

    /// One kind's name, or a list of them.
    pub fn kind_list(&self, value: Value) -> Result<Vec<KindId>> {
        value.one_or_more()?.into_iter().map(|name| self.kind(name)).collect()
    }

    pub fn has_point(&self, name: &str) -> bool {
        self.points.0.contains_key(&*composed(name))
    }

    pub fn point_names(&self) -> impl Iterator<Item = &str> {
        self.points.names()
    }

    pub fn suggest_agent_or_kind(&self, typed: &str) -> String {
        suggest(typed, self.kinds.names().chain(self.agents.names()).chain(self.teams.names()))
    }

    /// What messages call a name of some agents.
    pub fn kind_or_team(&self) -> &'static str {
        if self.teams.is_empty() { "kind" } else { "kind or team" }
    }
}

/// A level's places by name: the first of each name, and how many have it.
#[derive(Default)]
struct Places<T>(BTreeMap<String, (T, usize)>);

impl<T> Places<T> {
    fn of<'a>(places: impl Iterator<Item = (&'a str, T)>) -> Self {
        let mut by_name = BTreeMap::new();
        for (name, place) in places {
            by_name.entry(composed(name).into_owned()).or_insert((place, 0)).1 += 1;
        }
        Self(by_name)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The one that has this name. `what` is what errors call it.
    fn only(&self, name: Value, what: &str) -> Result<&T> {
        let text = name.text()?;
        match self.0.get(&*composed(text)) {
            Some((place, 1)) => Ok(place),
            Some((_, count)) => Err(name
                .mistake(format_args!("the level has {count} {what}s called `{text}`"))
                .with_help("give the one that you mean a name of its own")),
            None => Err(name.unknown(what, self.names())),
        }
    }
}
