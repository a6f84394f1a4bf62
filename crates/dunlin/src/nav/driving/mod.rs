//! Routes for cars, which turn only by driving.
//!
//! A car's [trip] has a [course] of arcs and straight lines. That is found a [stretch] at a time, by a [search] over the poses that
//! the [road] leaves room for, which ends in one of the shortest [curves]. Cars keep to their courses, and give way to [traffic] by
//! braking or by planning again. [`serving`] does all this once in each tick.

mod course;
mod curves;
mod road;
mod search;
mod serving;
mod stretch;
mod traffic;
mod trip;

pub(crate) use serving::{Dispatcher, Fleet, Streets};
pub(crate) use traffic::RoadUser;
pub(crate) use trip::{Order, Trip, Vehicle, planned_force};
