//! The stage in which agents steer, avoid each other and move. It shares them out among the workers.

use super::blackboard::Blackboard;
use super::frame_view::FrameView;
use super::kind_run::Shared;
use super::runtime::Pool;
use super::task::Task;
use crate::agents::run_set::RUN;
use crate::base::jobs::pieces;
use crate::body::Solids;
use crate::state::{State, Turn};

/// Writes every row of the table from the frame. Unless it `moves`, positions stay.
pub(super) fn steer_and_move<const D: usize>(
    state: &mut State<D>,
    pool: &Pool<D>,
    turn: Option<Turn>,
    moves: bool,
) {
    let State {
        frame,
        registry,
        level,
        navigation,
        formations,
        attentions,
        counters,
        focus,
        alarms,
        ..
    } = state;
    frame.forget_drifts();
    let shared = &Shared {
        frame: FrameView::new(frame, registry, &level.obstacles),
        blackboard: Blackboard { navigation, formations, attentions, seed: counters.seed },
        avoid_params: &frame.avoid_params,
        whole: frame,
        alarms,
        focus,
        turn,
        solids: moves.then(|| Solids::new(&level.obstacles, state.unsettled)),
    };
    let (index, mut rest) = (&frame.index, state.table.whole());
    let grain = match pool.workers.fine_grain(index.len()) {
        small @ ..RUN => small,
        large => large.next_multiple_of(RUN),
    };
    let shares = (0..index.layers())
        .flat_map(|layer| {
            pieces(index.layer_range(layer), grain).map(move |indices| (layer, indices))
        })
        .map(|(layer, indices)| (layer, rest.take_front(indices.len()), indices));
    pool.each(shares, |scratch, (layer, mut rest, indices)| {
        scratch.stopwatch.resume(pool.clock);
        for indices in pieces(indices, RUN) {
            let after = rest.take_front(indices.len());
            pool.simd.run(Task { shared, layer, indices, after, scratch });
        }
    });
    if pool.scratches().fold(false, |any, mut own| any | std::mem::take(&mut own.is_any_still)) {
        state.table.activity.widen(state.table.len(), 1);
    }
}
