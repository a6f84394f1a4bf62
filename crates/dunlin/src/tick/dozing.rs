//! Telling who has come to rest so fully that it may sleep.

use std::ops::Range;

use super::kind_run::Shared;
use super::workload::Workload;
use crate::agents::activity::Activity;
use crate::agents::nav_state::{Following, NavState};
use crate::agents::status::Status;
use crate::agents::table::TablePart;
use crate::agents::target::Target;
use crate::base::math::{Point, Vector};
use crate::level::obstacle::Nearby;
use crate::steer::program::Step;
use crate::steer::rule::Reads;

impl<const D: usize> Shared<'_, D> {
    /// Writes the activity of those at `indices` who were awake, from what the step has made of them in `after`. In a
    /// pile-up nobody falls asleep, since whom each heeds there depends on chance and on others out of reach.
    #[inline(never)]
    pub fn note_activity(
        &self,
        indices: Range<usize>,
        workload: &Workload<D>,
        is_piled: bool,
        after: &mut TablePart<D>,
    ) {
        let before = self.frame.sorted.table;
        for (row, dense) in indices.enumerate() {
            if after.activity.values[row].has(Activity::ASLEEP) {
                continue;
            }
            let stands =
                (0..D).all(|axis| after.position[axis][row] == before.position[axis][dense]);
            let mut activity = Activity::default();
            if stands && self.is_still(dense, row, after) {
                let asleep = (workload.thinking.has(row) && !is_piled)
                    .then(|| self.falls_asleep(dense, row, after));
                activity =
                    asleep.flatten().unwrap_or_default().with(Activity::FAR, workload.far.has(row))
                        | Activity::STILL;
            }
            after.activity.values[row] = activity;
        }
    }

    /// Wakes the sleeper at `dense` if it cannot sleep on. Else it does what its step would, if it `would_think`.
    pub fn look_after(
        &self,
        dense: usize,
        own: &mut Activity,
        would_think: bool,
        nearby: &mut Nearby<D>,
    ) {
        let (table, obstacles, navigation) =
            (self.frame.sorted.table, self.frame.obstacles, self.blackboard.navigation);
        let (program, position) = (self.frame.program_at(dense), table.position(dense));
        // After an edit anywhere, a step moves bodies out of the obstacles that they are in.
        let is_clear = own.has(Activity::CLEAR)
            || obstacles.is_empty()
            || obstacles.depenetrate(
                nearby,
                position,
                &program.params.hull(obstacles).with_pass(table.pass(dense)),
            ) == position;
        let awareness = self.blackboard.attentions.of(table.headers[dense].slot).awareness;
        let states = || {
            program
                .navigators_when(awareness)
                .map(|setup| &table.navigation.of(dense)[setup.navigator])
        };
        if !is_clear || states().any(|state| navigation.has_renewed(state)) {
            return own.wake();
        }
        *own = *own | Activity::CLEAR;
        states().filter(|_| would_think).for_each(|state| navigation.note_sleeper(position, state));
    }

    fn is_still(&self, dense: usize, row: usize, after: &mut TablePart<D>) -> bool {
        let before = self.frame.sorted.table;
        after.motion(row).has_bits_of(&before.motion(dense))
            && after.headers[row] == before.headers[dense]
            && after.duties.of_mut(row) == before.duties.of(dense)
            && (!self.frame.program_at(dense).params.avoids
                || after.avoidance.of_mut(row)[0].looks_like(&before.avoidance.of(dense)[0]))
    }

    /// The flags of one that is still and may sleep.
    fn falls_asleep(&self, dense: usize, row: usize, after: &mut TablePart<D>) -> Option<Activity> {
        let (before, program) = (self.frame.sorted.table, self.frame.program_at(dense));
        let states = &before.navigation.of(dense)[..program.navigators];
        let mut words =
            before.memory.of(dense)[..program.memory].iter().zip(after.memory.of_mut(row));
        let attention = self.blackboard.attentions.of(before.headers[dense].slot);
        let mut steps = program.steps.iter().filter(|step| step.when.holds(attention.awareness));
        let sleeps = before.velocity(dense) == Point::ZERO
            && words.all(|(old, new)| old.to_bits() == new.to_bits())
            && states.iter().zip(after.navigation.of_mut(row)).all(|(old, new)| old.has_bits_of(new))
            // One that is locked in steps back at random.
            && before.avoidance.of(dense)[..program.params.avoids.into()].iter().all(|old| {
                old.strain.standstill == 0.0 && old.has_bits_of(&after.avoidance.of_mut(row)[0])
            })
            && steps.all(|step| self.lets_sleep(step, dense, states));
        let follows = |way: fn(Following<D>) -> bool| states.iter().any(|own| way(own.following));
        sleeps.then(|| {
            Activity::ASLEEP
                .with(
                    Activity::ROUTED,
                    follows(|way| way != Following::Nothing)
                        || before.headers[dense].status == Status::Planning,
                )
                .with(Activity::ON_FIELD, follows(|way| matches!(way, Following::Field(_))))
        })
    }

    /// Whether a behavior that is on reads only what would wake the agent at `dense` by changing.
    fn lets_sleep(&self, step: &Step<D>, dense: usize, states: &[NavState<D>]) -> bool {
        if step.reads != Reads::Target {
            return step.reads != Reads::Anything;
        }
        let (table, board) = (self.frame.sorted.table, &self.blackboard);
        let (slot, attention) =
            (table.headers[dense].slot, board.attentions.of(table.headers[dense].slot));
        let point = match step.target.or_else(|| table.goal(dense)) {
            None => return true,
            Some(sensed @ (Target::Noticed | Target::Feared)) => {
                return !attention.offers(sensed == Target::Feared);
            }
            Some(Target::Point(point)) => Vector(point),
            Some(Target::Station) => match board.formations.station(slot) {
                Some(station) if station.is_final => station.point,
                _ => return false,
            },
            Some(_) => return false,
        };
        // A car's driver is told its course by a stage of its own.
        !step.navigates
            || self.frame.program_at(dense).params.car.is_none()
                && board.navigation.lets_sleep(
                    table.pass(dense),
                    self.frame.sorted.bounds.wrapped(point),
                    &states[step.setup.navigator],
                )
    }
}
