//! Where prey runs to: places that it reaches before a threat does, and can leave again.
//!
//! The [`map`] of one threat serves all its prey. It has places a few radii apart, each with the threat's exact distance and
//! a grade for how well it can be left. A [`race`] over those finds the prey's safest way to each, and so the best refuge.
//! Both are made anew a few times a second by [`serving`], so nothing is kept but each agent's path.

mod following;
mod map;
mod race;
mod serving;

pub(crate) use serving::Fugitive;
