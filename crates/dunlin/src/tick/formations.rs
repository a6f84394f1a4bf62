//! The stage that moves groups, and with them their members' stations.

use crate::agents::activity::Activity;
use crate::agents::status::Status;
use crate::agents::table::Table;
use crate::agents::target::Target;
use crate::base::id::AgentId;
use crate::body::turn_standing;
use crate::crowd::formation::{Formations, GroupMember, Station};
use crate::state::State;
use crate::steer::program::Program;
use crate::steer::report::Report;

/// `earlier` is scratch space.
pub(super) fn march<const D: usize>(
    state: &mut State<D>,
    earlier: &mut Vec<Option<Station<D>>>,
    dt: f32,
) {
    let State {
        formations: Formations { groups, stations },
        navigation,
        programs,
        registry,
        table,
        journal,
        counters,
        alarms,
        ..
    } = state;
    let mut present = Vec::new();
    std::mem::swap(stations, earlier);
    stations.clear();
    for group in groups.iter_mut() {
        let sleeps = |&id: &AgentId| {
            registry
                .dense(id)
                .is_ok_and(|dense| Activity::any_has(table.activity.of(dense), Activity::ASLEEP))
        };
        if group.is_steady && navigation.changes.is_empty() && group.members.iter().all(sleeps) {
            for (member, &station) in group.members.iter().zip(&group.stations) {
                put(stations, *member, station);
            }
            continue;
        }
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
        group.is_steady = group.is_there();
        for (nth, &GroupMember { id: member, position, status, .. }) in present.iter().enumerate() {
            let station = group.station(nth, position);
            put(stations, member, station);
            let is_new = earlier.get(member.index()) != Some(&Some(station));
            alarms.agents.extend(is_new.then_some(member.slot));
            let turns = registry
                .dense(member)
                .is_ok_and(|dense| face_front(table, dense, programs, &station, dt));
            group.is_steady &= status == Status::Arrived && station.is_final && !is_new && !turns;
        }
    }
    groups.retain(|group| !group.members.is_empty());
}

fn put<const D: usize>(
    stations: &mut Vec<Option<Station<D>>>,
    member: AgentId,
    station: Station<D>,
) {
    stations.resize(stations.len().max(member.index() + 1), None);
    stations[member.index()] = Some(station);
}

/// Turns a member that has come to rest on its station the way that the group faces. Returns whether that took any turning.
fn face_front<const D: usize>(
    table: &mut Table<D>,
    dense: usize,
    programs: &[Program<D>],
    station: &Station<D>,
    dt: f32,
) -> bool {
    let (header, motion) = (table.headers[dense], table.motion(dense));
    let program = &programs[header.kind.index()];
    let is_free = header.status == Status::Arrived && !header.driven && !program.faces;
    let turns_to_go = program.params.turns_to_go(table.avoidance.of(dense), header.max_speed);
    if is_free && !turns_to_go && table.duty(dense).facing.is_none() {
        table.set_motion(dense, turn_standing(&program.params, motion, station.front, dt));
    }
    !table.motion(dense).has_bits_of(&motion)
}
