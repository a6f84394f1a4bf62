//! Compiling the engine once, in this crate.
//!
//! Generic code is compiled again in every crate that uses it, at that crate's optimization level.
//! These pointers lead to copies compiled here. So a game builds sooner, and its debug build only has
//! to optimize its dependencies to get full speed.

use std::any::Any;

use crate::agents::debug::Explanation;
use crate::agents::spawn::Spawn;
use crate::agents::whom::Whom;
use crate::base::error::Result;
use crate::base::id::{AgentId, KindId, ObstacleId};
use crate::base::math::Point;
use crate::kind::Kind;
use crate::level::ground::Ground;
use crate::level::obstacle::{Obstacle, Obstacles};
use crate::nav::{CoverQuery, Navmesh, Route, RouteQuery, Traveler, find_cover};
use crate::sense::query::{Query, Searchable};
use crate::sense::{Fog, Hit, Probe};
use crate::state::{Checkpoint, State};
use crate::tick::Runtime;
use crate::{save, tick};

/// Each line names a pointer, and gives its type and its function.
macro_rules! compiled {
    ($($name:ident: $type:ty = $function:expr;)*) => {
        pub(super) struct Compiled<const D: usize> {
            $(pub $name: $type,)*
        }

        impl<const D: usize> Compiled<D> {
            const fn new() -> Self {
                Self { $($name: $function,)* }
            }
        }
    };
}

compiled! {
    step: fn(&mut State<D>, &mut Runtime<D>, f32, bool) = tick::step;
    advance: fn(&mut State<D>, &mut Runtime<D>, f32) = tick::advance;
    explain: fn(&State<D>, usize) -> Explanation<D> = tick::explain;
    desired_velocity: fn(&State<D>, usize) -> Point<D> = tick::desired_velocity;
    blast: fn(&mut State<D>, Point<D>, [f32; 2], Whom) -> Vec<AgentId> = State::blast;
    save: fn(&State<D>) -> Vec<u8> = save::save;
    load: fn(&mut State<D>, &[u8]) -> Result<()> = save::load;
    checkpoint: fn(&State<D>) -> Checkpoint<D> = State::checkpoint;
    restore: fn(&mut State<D>, &Checkpoint<D>) = State::restore;
    checksum: fn(&State<D>) -> u64 = State::checksum;
    add_kind: fn(&mut State<D>, Kind<D>) -> Result<KindId> = State::add_kind;
    update_kind: fn(&mut State<D>, KindId, Kind<D>) -> Result<()> = State::update_kind;
    spawn: fn(&mut State<D>, Spawn<D>) -> Result<AgentId> = State::spawn;
    spawn_many: fn(&mut State<D>, Spawn<D>, usize) -> Result<Vec<AgentId>> = State::spawn_many;
    teleport: fn(&mut State<D>, AgentId, [f32; D]) -> Result<()> = State::teleport;
    shift_origin: fn(&mut State<D>, [f32; D]) -> Result<()> = State::shift_origin;
    add_obstacle: fn(&mut State<D>, Obstacle<D>) -> Result<ObstacleId> = State::add_obstacle;
    update_obstacle: fn(&mut State<D>, ObstacleId, Obstacle<D>) -> Result<()> =
        State::update_obstacle;
    move_obstacle: fn(&mut State<D>, ObstacleId, [f32; D]) -> Result<()> = State::move_obstacle;
    remove_obstacle: fn(&mut State<D>, ObstacleId) -> Result<()> = State::remove_obstacle;
    find: fn(&State<D>, Query<D>) -> Result<Vec<AgentId>> = State::find;
    nearest: fn(&State<D>, Query<D>) -> Result<Option<AgentId>> = State::nearest;
    probe: fn(&State<D>, &[Probe<D>], &mut Vec<Hit<D>>) -> Result<()> = State::probe;
    reveal: fn(&State<D>, u8, &mut Fog<D>) = State::reveal;
    can_see: fn(&State<D>, AgentId, AgentId) -> Result<bool> = State::can_see;
    find_route: fn(&mut State<D>, &Runtime<D>, RouteQuery<D>) -> Route<D> = tick::find_route;
    navmesh: fn(&mut State<D>, &Runtime<D>, Traveler) -> Navmesh<D> = tick::navmesh;
    find_cover: fn(&Navmesh<D>, &Obstacles<D>, CoverQuery<D>) -> Option<Point<D>> = find_cover;
    set_ground: fn(&mut State<D>, Option<Ground>) -> Result<()> =
        if D == 3 { State::set_ground } else { |_, _| unreachable!("only `World3` offers it") };
    route_at: fn(&State<D>, usize) -> Option<Route<D>> = State::route_at;
}

// Functions and not statics, so that a build which makes no world compiles none of it.
#[inline(never)]
fn plane() -> &'static dyn Any {
    &const { Compiled::<2>::new() }
}

#[inline(never)]
fn space() -> &'static dyn Any {
    &const { Compiled::<3>::new() }
}

impl<const D: usize> Compiled<D> {
    pub fn get() -> &'static Self {
        let compiled = if D == 2 { plane() } else { space() };
        compiled.downcast_ref().expect("D is 2 or 3")
    }
}
