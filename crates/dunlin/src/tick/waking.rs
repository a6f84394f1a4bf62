//! The stage that wakes those for whom something has changed. Those whose neighbors have stirred are left to the
//! [`workload`](super::workload) of each run.

use crate::agents::activity::Activity;
use crate::base::math::Point;
use crate::spatial::Bounds;
use crate::state::{Frame, State, Terms, Turn};
use crate::steer::program::Program;
use crate::steer::rule::Reads;

/// Reaches are taken to be so many times as long, which covers all rounding.
pub(super) const SPARE: f32 = 1.02;
/// In radii, from how far off a body that stands heeds an obstacle.
const NEAR_WALL: f32 = 4.0;

/// Before the sort: wakes everybody if the terms of the step are new.
pub(super) fn note_terms<const D: usize>(
    state: &mut State<D>,
    dt: f32,
    turn: Option<Turn>,
    moves: bool,
) {
    let terms =
        Terms { dt, far_dt: turn.map_or(dt, |turn| turn.dt), moves, seed: state.counters.seed };
    if std::mem::replace(&mut state.alarms.terms, terms) != terms || state.frame.outdated {
        state.wake_everybody();
    }
}

pub(super) fn wake<const D: usize>(state: &mut State<D>) {
    state.alarms.agents.extend(state.navigation.take_changed_paths());
    if state.table.activity.is_used() {
        list_stirring_layers(state);
        wake_named(state);
        wake_near_departures(state);
        wake_near_edits(state);
    }
    state.alarms.agents.clear();
}

fn list_stirring_layers<const D: usize>(State { frame, alarms, .. }: &mut State<D>) {
    let stirs = |&layer: &usize| {
        !Activity::all_have(
            frame.before.activity.of_all(frame.index.layer_range(layer)),
            Activity::STILL,
        )
    };
    alarms.stirring.clear();
    alarms
        .stirring
        .extend((0..frame.index.layers()).filter(stirs).map(|layer| (layer, frame.drift(layer))));
}

fn wake_named<const D: usize>(state: &mut State<D>) {
    let State { frame, alarms, navigation, registry, journal, sparse, .. } = state;
    let carried =
        navigation.traversals.keys().chain(navigation.falls.keys()).chain(sparse.blows.keys());
    let told = journal.reports.iter().map(|(slot, ..)| slot);
    let slots = alarms.agents.iter().chain(carried).chain(told);
    for dense in slots.filter_map(|&slot| registry.dense_at(slot)) {
        frame.before.wake(dense..dense + 1);
    }
    if navigation.have_fields_shifted() {
        let all = frame.before.activity.whole().values.iter_mut();
        all.filter(|own| own.has(Activity::ROUTED)).for_each(Activity::wake);
    }
}

fn wake_near_departures<const D: usize>(State { frame, alarms, level, .. }: &mut State<D>) {
    for (kind, position) in alarms.departures.drain(..) {
        for layer in 0..frame.index.layers() {
            let reach = frame.reach(layer, frame.index.layout.layer_of(kind));
            if reach > 0.0 {
                wake_within(frame, level.bounds(), layer, position, reach * SPARE);
            }
        }
    }
}

fn wake_near_edits<const D: usize>(state: &mut State<D>) {
    if state.alarms.edits.is_empty() {
        return;
    }
    let height = state.greatest_height();
    let State { frame, alarms, level, navigation, programs, .. } = state;
    let (plan, bounds) = (frame.plan.clone(), level.bounds());
    // Its lines of sight, its feelers or its straight way may cross an obstacle anywhere.
    let heeds_all = |own: &Program<D>| {
        own.params.view.occlusion
            || own.steps.iter().any(|step| step.reads == Reads::Obstacles)
            || (own.navigators > 0
                && (bounds.wraps()
                    || D == 3 && level.obstacles.ground_under(&own.params.abilities).is_none()))
    };
    for (number, layer) in plan.layers.iter().enumerate() {
        if layer
            .kinds
            .iter()
            .any(|&kind| heeds_all(&programs[kind.index()]) || navigation.meshes.has_fences(kind))
        {
            frame.before.wake(frame.index.layer_range(number));
            continue;
        }
        let radius = frame.widest(number);
        for edit in &alarms.edits {
            let reach = (edit.max - edit.min).length() * 0.5 + radius * NEAR_WALL + height;
            wake_within(frame, bounds, number, bounds.wrapped(edit.center()), reach * SPARE);
        }
    }
    alarms.edits.clear();
}

fn wake_within<const D: usize>(
    frame: &mut Frame<D>,
    bounds: &Bounds<D>,
    layer: usize,
    center: Point<D>,
    radius: f32,
) {
    let mut activity = std::mem::take(&mut frame.before.activity);
    frame.sorted_layer(bounds, layer).scan_ball(center, radius, |dense| {
        activity.of_mut(dense)[0].wake();
        Some(radius)
    });
    frame.before.activity = activity;
}
