//! What prey asks of navigation in each tick.

use crate::agents::nav_state::{Ending, Following, NavState};
use crate::agents::whom::Pass;
use crate::nav::follow::Way;
use crate::nav::navigation::Navigation;
use crate::nav::walker::Walker;

impl<const D: usize> Navigation<D> {
    /// Whether there is a mesh to find refuges on.
    pub fn has_refuges(&self, pass: Pass) -> bool {
        self.meshes.of(pass).is_some()
    }

    /// What is left of the way to its refuge, and whether the level has blocked that since.
    pub fn way_to_refuge(
        &self,
        walker: &Walker<D>,
        state: &mut NavState<D>,
    ) -> Option<(Way<'_, D>, bool)> {
        let path = self.paths.get((walker.navigator, walker.slot))?;
        (matches!(state.following, Following::Path(_)) && !path.waypoints.is_empty()).then(|| {
            let next = walker.advance(path, &mut state.cursor);
            (Way::Own(&path.waypoints[next..], Ending::OnGoal), path.is_blocked)
        })
    }
}
