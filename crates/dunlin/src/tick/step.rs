//! The order of a tick's stages.

use super::runtime::Runtime;
use super::scratch::SerialScratch;
use super::{
    blows, detours, driving, escapes, events, falls, formations, hearing, hits, index, movement,
    posts, routes, shoves, steering, touches, vision, waypoints,
};
use crate::base::stopwatch::Stage;
use crate::nav::Need;
use crate::state::State;

/// Moves the world on by `dt` seconds. Unless it `moves`, only velocities and headings change, and
/// [`advance`] is to follow.
pub(crate) fn step<const D: usize>(
    state: &mut State<D>,
    runtime: &mut Runtime<D>,
    dt: f32,
    moves: bool,
) {
    let mut stopwatch = runtime.start_stopwatch();
    movement::move_obstacles(state, dt);
    waypoints::pass(state, &mut runtime.serial.passers, dt);
    let (fleeing, appeals) =
        routes::plan(state, runtime).into_iter().partition(|request| request.need == Need::Refuge);
    formations::march(state, dt);
    driving::warn(state);
    state.navigation.changes.clear();
    stopwatch.lap(Stage::Routes);

    runtime.with_pool(state.registry.len(), |pool| {
        index::sort(state, pool, dt);
        stopwatch.lap(Stage::Index);

        detours::find(state, appeals);
        escapes::find(state, fleeing);
        driving::plan(state);
        stopwatch.lap(Stage::Routes);

        vision::look(state, pool);
        hearing::listen(state);
        stopwatch.lap(Stage::Watch);

        steering::steer_and_move(state, pool, moves);
        stopwatch.lap_of(pool.take_stopwatches());

        routes::queue_requests(state, pool);
        driving::queue_orders(state, pool);
        posts::give_out(state, pool);
        events::publish(state, pool);
    });

    state.counters.ticks += 1;
    if moves {
        finish_move(state, &mut runtime.serial, dt);
    }
    stopwatch.lap(Stage::Events);
    runtime.stopwatch = stopwatch;
}

/// The move that a [`step`] left out.
pub(crate) fn advance<const D: usize>(state: &mut State<D>, runtime: &mut Runtime<D>, dt: f32) {
    runtime.with_pool(state.table.len(), |pool| movement::move_agents(state, pool, dt));
    finish_move(state, &mut runtime.serial, dt);
}

fn finish_move<const D: usize>(state: &mut State<D>, scratch: &mut SerialScratch<D>, dt: f32) {
    state.unsettled = false;
    movement::carry_over_links(state, dt);
    falls::carry(state, dt);
    blows::carry(state, scratch, dt);
    shoves::resolve(state, scratch);
    hits::find(state, dt);
    touches::find(state, scratch, dt);
}
