//! What a turn keeps for the next, to save work.

use super::choice::Choice;
use super::pack::Request;
use super::resolve::Claim;
use crate::grid::escape::Escapes;
use crate::grid::flood::Flood;

/// Scratch space, and what follows from the map.
#[derive(Clone, Default)]
pub(super) struct Workspace {
    pub flood: Flood,
    pub escapes: Escapes,
    pub on_loop: Option<Vec<bool>>,
    pub requests: Vec<Request>,
    /// By slot.
    pub choices: Vec<Choice>,
    pub claims: Vec<Claim>,
    pub stack: Vec<usize>,
}
