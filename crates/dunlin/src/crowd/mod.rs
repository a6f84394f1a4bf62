//! Keeping agents out of each other's way.
//!
//! An agent that avoids finds its [nearest] neighbors, and [gathers](company) what they did and
//! wanted in the last tick. It may [settle] among those who share its goal. Otherwise it
//! [gives way](give_way) and picks a velocity within the [limits](limit) that they set. Last, [contact]
//! cuts its move so that it cannot enter a body.

mod avoid;
mod card;
mod company;
mod contact;
mod give_way;
mod jostle;
mod limit;
mod nearest;
mod revise;
mod settle;
mod stance;
mod words;

pub use avoid::Avoid;
pub(crate) use card::Card;
pub(crate) use company::Company;
pub(crate) use contact::Contacts;
pub(crate) use jostle::Jostle;
pub(crate) use limit::Limit;
pub(crate) use nearest::Nearest;
pub(crate) use stance::{Avoider, Party};
pub(crate) use words::Words;
