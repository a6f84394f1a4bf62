//! The stage that moves groups, and with them their members' stations.

use crate::agents::status::Status;
use crate::agents::table::Table;
use crate::agents::target::Target;
use crate::base::id::AgentId;
use crate::body::turn_standing;
use crate::crowd::formation::{Formations, GroupMember, Station};
use crate::state::State;
use crate::steer::program::Program;
use crate::steer::report::Report;

pub(super) fn march<const D: usize>(state: &mut State<D>, dt: f32) {
    let State {
        formations: Formations { groups, stations },
        navigation,
        programs,
        registry,
        table,
        journal,
        counters,
        ..
    } = state;
    let mut present = Vec::new();
    stations.clear();
    for group in groups.iter_mut() {
        let member = |&id: &AgentId| {
            let dense = registry
                .dense(id)
                .ok()
                .filter(|&dense| table.goal(dense) == Some(Target::Station))?;
            let (header, position) = (table.headers[dense], table.position(dense));
            let program = &programs[header.kind.index()];
            let own = &table.navigation.of(dense)[..program.navigators];
            Some(GroupMember {
                id,
                pass: table.pass(dense),
                position,
                radius: program.params.radius,
                max_speed: table.free_speed(dense),
                status: header.status,
                left: own.iter().find_map(|own| own.commitment.left()),
            })
        };
        present.clear();
        present.extend(group.members.iter().filter_map(member));
        if group.advance(&present, navigation, counters.ticks, dt) {
            present
                .iter()
                .filter(|one| one.status == Status::Arrived)
                .for_each(|one| journal.note(one.id.slot, Report::Formed));
        }
        for (nth, &GroupMember { id: member, position, .. }) in present.iter().enumerate() {
            let station = group.station(nth, position);
            stations.resize(stations.len().max(member.index() + 1), None);
            stations[member.index()] = Some(station);
            if let Ok(dense) = registry.dense(member) {
                face_front(table, dense, programs, &station, dt);
            }
        }
    }
    groups.retain(|group| !group.members.is_empty());
}

/// Turns a member that has come to rest on its station the way that the group faces.
fn face_front<const D: usize>(
    table: &mut Table<D>,
    dense: usize,
    programs: &[Program<D>],
    station: &Station<D>,
    dt: f32,
) {
    let (header, motion) = (table.headers[dense], table.motion(dense));
    let program = &programs[header.kind.index()];
    let is_free = header.status == Status::Arrived && !header.driven && !program.faces;
    if is_free && table.duty(dense).facing.is_none() {
        table.set_motion(dense, turn_standing(&program.params, motion, station.front, dt));
    }
}
