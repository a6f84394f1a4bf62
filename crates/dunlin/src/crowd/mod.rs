//! Keeping agents out of each other's way, and moving them in groups.
//!
//! An agent that avoids finds its [nearest] neighbors, and [gathers](company) what they did and
//! wanted in the last tick. It may [settle] among those who share its goal. Otherwise it
//! [gives way](give_way) and picks a velocity outside their velocity obstacles. Last, its move is cut
//! so that it cannot enter a body. A [group] only moves its members' goals.

mod avoid;
mod company;
pub(crate) mod formation;
mod give_way;
pub(crate) mod group;
mod nearest;
mod settle;
mod slots;
mod stance;

pub use avoid::Avoid;
pub(crate) use company::{Company, Words};
pub(crate) use give_way::{Ends, Jostle, Limit};
pub(crate) use nearest::Nearest;
pub(crate) use stance::{Avoider, Party};
pub(crate) fn tune(name: &'static str, usual: f32) -> f32 {
    thread_local!(static K: std::cell::RefCell<Vec<(&'static str,f32)>> = Default::default());
    K.with_borrow_mut(|k| {
        if let Some(f) = k.iter().find(|f| f.0 == name) {
            return f.1;
        }
        let v = std::env::var(name).map_or(usual, |v| v.parse().unwrap());
        k.push((name, v));
        v
    })
}
