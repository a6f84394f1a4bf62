//! What code for any number of dimensions cannot ask an agent directly.

use std::any::Any;

use dunlin::Agent;

/// Its up vector, which only an agent in 3D has.
pub fn up<const D: usize>(agent: &Agent<D>) -> Option<[f32; 3]> {
    let agent: &Agent<3> = (agent as &dyn Any).downcast_ref()?;
    // Adding zero turns -0.0 into 0.0, which reads better in a trace.
    Some(agent.up().map(|part| part + 0.0))
}
