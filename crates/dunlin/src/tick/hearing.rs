//! The stage in which agents hear noises, and the calls of their allies.

use std::cell::RefCell;

use super::frame_view::FrameView;
use crate::agents::whom::are_enemies;
use crate::base::id::{AgentId, KindId};
use crate::base::math::Point;
use crate::level::obstacle::{Nearby, SightLine};
use crate::sense::{Acoustics, AttentionChange, Attentions, Call, Listener, Noise, Watch};
use crate::state::State;
use crate::steer::report::Report;

/// Lets agents hear the game's noises, and then the calls of those who have just noticed somebody.
pub(super) fn listen<const D: usize>(state: &mut State<D>) {
    let State { frame, registry, level, noises, attentions, journal, .. } = state;
    let frame = FrameView::new(frame, registry, &level.obstacles);
    let first_call = noises.len();
    let noticed =
        |report: &Report<D>| matches!(report, Report::Attention(AttentionChange::Noticed(_)));
    let callers = journal
        .reports
        .iter()
        .filter(|(.., report)| noticed(report))
        .map(|&(slot, ..)| registry.id(slot));
    noises.extend(callers.filter_map(|caller| call_of(&frame, attentions, caller)));
    noises[first_call..].sort_unstable_by_key(Noise::caller);
    if noises.is_empty() {
        return;
    }

    let kinds = frame.plan.layers.iter().flat_map(|layer| layer.kinds.iter().copied());
    let air = Air { frame: &frame, nearby: RefCell::default() };
    for noise in noises.drain(..) {
        let report = Report::Heard { place: noise.place(), caller: noise.caller() };
        noise.spread(&air, kinds.clone(), attentions, |agent| journal.note(agent.slot, report));
    }
}

fn call_of<const D: usize>(
    frame: &FrameView<D>,
    attentions: &Attentions<D>,
    caller: AgentId,
) -> Option<Noise<D>> {
    let (table, dense) = (frame.sorted.table, frame.registry.dense(caller).ok()?);
    let call = Call { caller, kind: table.headers[dense].kind, news: *attentions.of(caller.slot) };
    Noise::call(frame.programs[call.kind.index()].watch.as_ref()?, table.position(dense), call)
}

/// What sound goes through in a continuous world.
struct Air<'a, const D: usize> {
    frame: &'a FrameView<'a, D>,
    nearby: RefCell<Nearby<D>>,
}

impl<const D: usize> Acoustics<D> for Air<'_, D> {
    fn watch(&self, kind: KindId) -> Option<&Watch> {
        self.frame.programs[kind.index()].watch.as_ref()
    }

    fn listeners(&self, noise: &Noise<D>, kind: KindId, range: f32, found: &mut Vec<Listener<D>>) {
        let (FrameView { sorted, registry, .. }, mut indices) = (self.frame, Vec::new());
        self.frame.list_kind(kind, noise.origin, range, usize::MAX, &mut indices);
        if let Some(caller) = noise.caller().and_then(|caller| registry.dense(caller).ok()) {
            let team = sorted.table.team(caller);
            indices.retain(|&dense| !are_enemies(team, sorted.table.team(dense as usize)));
        }
        found.extend(indices.into_iter().map(|dense| {
            let (header, here) =
                (sorted.table.headers[dense as usize], sorted.table.position(dense as usize));
            Listener {
                id: registry.id(header.slot),
                offset: sorted.bounds.offset(noise.origin, here),
                to_place: sorted.bounds.offset(here, noise.place()).length(),
                max_speed: header.max_speed,
            }
        }));
    }

    fn walls(&self, from: Point<D>, line: Point<D>) -> u32 {
        self.frame.obstacles.walls_along(&mut self.nearby.borrow_mut(), SightLine { from, line })
    }
}
