//! The game's own behaviors, by the names that scene files call them.

use std::any::Any;
use std::sync::Arc;

use dunlin::Custom;

/// Each is a `Custom<2>` or a `Custom<3>`: a loader does not know which space a file will choose.
#[derive(Clone, Debug, Default)]
pub(crate) struct Customs(Vec<(String, Arc<dyn Any + Send + Sync>)>);

impl Customs {
    pub fn insert<const D: usize>(&mut self, name: String, behavior: Custom<D>) {
        self.0.push((name, Arc::new(behavior)));
    }

    /// The last that was given this name, in any letter case, for this space.
    pub fn get<const D: usize>(&self, name: &str) -> Option<Custom<D>> {
        let named = self.0.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name));
        named.rev().find_map(|(_, behavior)| behavior.downcast_ref().cloned())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}
