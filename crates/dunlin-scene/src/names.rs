//! The names of kinds and agents, and the values that refer to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use dunlin::{AgentId, KindId, Target};

use crate::error::Result;
use crate::syntax::Value;

/// Names and handles, each found from the other. Unnamed agents take no room here.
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
    pub fn insert(&mut self, name: &str, id: Id) {
        let name = Arc::<str>::from(name);
        self.ids.insert(name.clone(), id);
        self.names.insert(id, name);
    }

    pub fn id(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        self.names.get(&id).map(|name| &**name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &str)> {
        self.names.iter().map(|(&id, name)| (id, &**name))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(_, name)| name)
    }
}

#[derive(Default)]
pub(crate) struct Names {
    pub kinds: Directory<KindId>,
    pub agents: Directory<AgentId>,
}

impl Names {
    pub fn kind(&self, value: Value) -> Result<KindId> {
        self.kinds.id(value.text()?).ok_or_else(|| value.unknown("kind", self.kinds.names()))
    }

    /// One kind's name, or a list of them.
    pub fn kind_list(&self, value: Value) -> Result<Vec<KindId>> {
        value.one_or_more()?.into_iter().map(|name| self.kind(name)).collect()
    }

    /// A point, an agent's name, or a kind's name for its nearest member.
    pub fn target<const D: usize>(&self, value: Value) -> Result<Target<D>> {
        if value.is_list() {
            return value.read().map(Target::Point);
        }
        let name =
            value.text().map_err(|_| value.must_be("a point or the name of an agent or kind"))?;
        let agent = self.agents.id(name).map(Target::Agent);
        agent.or_else(|| self.kinds.id(name).map(Target::Nearest)).ok_or_else(|| {
            value.unknown("agent or kind", self.kinds.names().chain(self.agents.names()))
        })
    }
}
