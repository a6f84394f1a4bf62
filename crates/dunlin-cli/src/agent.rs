//! What code for any number of dimensions cannot ask an agent directly.

use std::any::Any;

use dunlin::Agent;

/// Its up vector, which only an agent in 3D has.
pub fn up<const D: usize>(agent: &Agent<D>) -> Option<[f32; 3]> {
    (agent as &dyn Any).downcast_ref().map(Agent::<3>::up)
}
