//! Memory that a world keeps, so that the calls of every frame allocate none.

use dunlin::{Hit, Probe};

#[derive(Default)]
pub(crate) struct Buffers {
    pub flat: Probing<2>,
    pub solid: Probing<3>,
}

#[derive(Default)]
pub(crate) struct Probing<const D: usize> {
    pub probes: Vec<Probe<D>>,
    pub hits: Vec<Hit<D>>,
}
