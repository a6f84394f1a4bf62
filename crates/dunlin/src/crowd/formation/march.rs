//! One tick of a group.
//!
//! Every member has a route of its own to the goal, as it would with no order. The group only offers it a station, where its
//! rank has room and the way there is straight. So whatever a crowd can do, with doors, links and jams, a group can.

use super::assign::{assign, close_ranks};
use super::group::Group;
use super::pace;
use super::places::{Campsite, WantedPlace};
use super::ranks::{Post, Ranks};
use super::spine::Spine;
use super::station::{GroupMember, Station};
use crate::agents::nav_state::Ending;
use crate::agents::status::Status;
use crate::agents::whom::Pass;
use crate::base::id::AgentId;
use crate::base::math::{DVec2, Extremes, Point, Vector};
use crate::nav::{FoundPath, NavMeshes, Navigation, Waypoint};

/// A group of up to so many gives out all its slots again after a loss, which costs the square of its size.
const MOST_RESORTED: usize = 64;
/// The seconds between a member's looks at whether the way to its station is straight.
const LOOK_INTERVAL: f32 = 0.1;
/// In spacings: how near to the formation at the goal a member makes for its own place in it, and how much longer or
/// shorter than the way by its station its own route may be.
const HOMING: f64 = 3.0;
const LEEWAY: f64 = 6.0;

/// What a group's tick is worked out from.
struct Muster<'a, const D: usize> {
    present: &'a [GroupMember<D>],
    /// That of the widest member.
    pass: Pass,
    spacing: f64,
    tick: u64,
    dt: f32,
}

impl<const D: usize> Group<D> {
    /// Moves the stations on by `dt` seconds. `present` are the members that are left, in order. Returns whether the group
    /// has just formed at its goal.
    pub fn advance(
        &mut self,
        present: &[GroupMember<D>],
        navigation: &mut Navigation<D>,
        tick: u64,
        dt: f32,
    ) -> bool {
        let Some(widest) =
            present.iter().reduce(|best, next| if next.radius > best.radius { next } else { best })
        else {
            self.members.clear();
            return false;
        };
        let spacing = f64::from(self.order.spacing.unwrap_or(widest.radius * 3.0));
        let muster = &Muster { present, pass: widest.pass, spacing, tick, dt };
        self.keep_planned(muster, navigation);
        let Some(spine) = self.spine.take() else {
            self.members = present.iter().map(|one| one.id).collect();
            return false;
        };
        if self.slots.len() != present.len() {
            self.form_up(muster, &spine);
        }
        self.help_straggler(muster);
        let speed = self.move_on(muster, &spine);
        self.place_stations(muster, &spine, &navigation.meshes, speed);
        let is_there = self.progress == spine.length();
        self.spine = Some(spine);

        let mut able = present.iter().filter(|one| one.is_able()).peekable();
        let stands =
            is_there && able.peek().is_some() && able.all(|one| one.status == Status::Arrived);
        stands && !std::mem::replace(&mut self.has_formed, true)
    }

    fn keep_planned(&mut self, muster: &Muster<D>, navigation: &mut Navigation<D>) {
        let (pass, goal) = (muster.pass, Vector(self.order.goal));
        let from = match &self.spine {
            None => muster.middle(&navigation.meshes),
            Some(spine) if self.progress == spine.length() && spine.end() == goal => return,
            Some(spine) => {
                let waypoint = |&(length, at): &(f64, Point<D>)| {
                    let beyond = (spine.length() - length) as f32;
                    Waypoint { beyond, cost: beyond * self.rate, ..Waypoint::end(at) }
                };
                let ahead = || spine.beyond(self.progress).iter().map(waypoint).collect();
                self.is_outdated |= navigation.changes_bear_on(pass, ahead)
                    || (self.falls_short && navigation.has_opened());
                if !self.is_outdated {
                    return;
                }
                spine.along(self.progress)
            }
        };
        let Some(FoundPath { waypoints, ending }) = navigation.find_group_route(pass, from, goal)
        else {
            return;
        };
        let cost = if ending == Ending::OnGoal { waypoints[0].cost } else { f32::INFINITY };
        let Some(mut spine) = Spine::new(waypoints, self.order.front()) else { return };
        match &self.spine {
            Some(old) => spine.follow_on(old, self.progress),
            None => self.slack = spine.length() * pace::WAITING,
        }
        if self.spine.as_ref().is_some_and(|old| old.end() != spine.end()) {
            self.places.clear();
            self.stations.iter_mut().for_each(|station| station.is_final = false);
        }
        self.rate = (cost / (spine.length() as f32).greater(f32::MIN_POSITIVE)).lesser(f32::MAX);
        (self.spine, self.progress) = (Some(spine), 0.0);
        (self.falls_short, self.is_outdated) = (ending == Ending::Short, false);
    }

    /// Gives slots to the members who are present, at first or after a loss.
    fn form_up(&mut self, muster: &Muster<D>, spine: &Spine<D>) {
        let Muster { present, spacing, .. } = *muster;
        let [old, new] = [self.slots.len().max(1), present.len()]
            .map(|count| self.order.formation.slots(count, spacing));
        let is_present = |id: &AgentId| present.binary_search_by_key(id, |one| one.id).is_ok();
        let own = self.members.iter().zip(self.slots.iter().zip(&self.stations));
        let (held, stations): (Vec<_>, Vec<_>) = own
            .filter(|(id, _)| is_present(id))
            .map(|(_, (&slot, &station))| (slot, station))
            .unzip();
        let closed = (held.len() == new.len() && held.len() > MOST_RESORTED)
            .then(|| close_ranks(&old, &new, &held, spacing))
            .flatten();
        self.members = present.iter().map(|one| one.id).collect();
        self.stations = match stations.len() == present.len() {
            true => stations,
            false => present.iter().map(|one| Station::at(one.position)).collect(),
        };
        self.places.clear();
        match closed {
            Some(slots) => self.slots = slots,
            None => {
                self.slots = new;
                self.give_out_slots(muster, spine);
            }
        }
    }

    /// Lets one member swap stations with another, if that is much better for both. A gap shuffles a group, and this spares
    /// it sorting itself again. It is the one who is furthest from its own, or on the march each in turn.
    fn help_straggler(&mut self, &Muster { present, spacing, tick, .. }: &Muster<D>) {
        let cost = |member: usize, slot: usize| {
            f64::from((self.stations[slot].point - present[member].position).length_squared())
        };
        let all = (0..present.len()).filter(|&nth| present[nth].max_speed > 0.0);
        let in_turn = (tick / 2 % present.len() as u64) as usize;
        let chosen = match tick.is_multiple_of(2) && !self.stations[in_turn].is_final {
            true => Some(in_turn),
            false => all.clone().max_by(|&a, &b| cost(a, a).total_cmp(&cost(b, b))),
        };
        let Some(one) = chosen else { return };
        let gain = |other: usize| {
            cost(one, one) + cost(other, other) - cost(one, other) - cost(other, one)
        };
        let fellows =
            all.filter(|&other| self.stations[other].is_final == self.stations[one].is_final);
        if let Some(other) = fellows
            .max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
            .filter(|&other| gain(other) > spacing * spacing * 0.5)
        {
            self.slots.swap(one, other);
            (self.stations[one].point, self.stations[other].point) =
                (self.stations[other].point, self.stations[one].point);
            if !self.places.is_empty() {
                self.places.swap(one, other);
            }
        }
    }

    /// Moves the middle along the route, and gives its speed.
    fn move_on(&mut self, muster: &Muster<D>, spine: &Spine<D>) -> f64 {
        let (left, dt) = (spine.length() - self.progress, f64::from(muster.dt));
        if left <= 0.0 {
            return 0.0;
        }
        let top = f64::from(pace::top_speed(muster.present));
        let measures = [top, muster.spacing, top * dt, left / muster.spacing];
        let speed = top * pace::share(muster.present, &self.stations, measures, &mut self.slack);
        // Its members may have got there by another way.
        let most_are_there =
            self.stations.iter().filter(|own| own.is_final).count() * 2 > self.stations.len();
        self.progress = if most_are_there {
            spine.length()
        } else {
            (self.progress + speed * dt).lesser(spine.length())
        };
        if self.progress == spine.length() && self.order.facing.is_some() {
            self.give_out_slots(muster, spine);
        }
        speed
    }

    fn half_width(&self) -> f64 {
        self.slots.iter().map(|slot| slot.1.abs()).fold(0.0, f64::greater)
    }

    fn give_out_slots(&mut self, muster: &Muster<D>, spine: &Spine<D>) {
        let front = match self.order.facing {
            Some(_) if self.progress == spine.length() => self.order.front(),
            _ => spine.tangent(self.progress, self.half_width() + muster.spacing),
        };
        let middle = spine.along(self.progress);
        let offsets = muster.present.iter().map(|one| DVec2::of(one.position - middle));
        let offsets: Vec<_> =
            offsets.map(|way| DVec2(way.dot(front), way.dot(front.left()))).collect();
        assign(&offsets, &mut self.slots, muster.spacing);
        self.places.clear();
    }

    /// The way that a rank faces at the goal, if it is so far `ahead`.
    fn final_front(&self, spine: &Spine<D>, ahead: f64, span: f64) -> DVec2 {
        self.order
            .facing
            .map_or_else(|| spine.tangent(spine.length() + ahead, span), |_| self.order.front())
    }

    fn find_places(&mut self, muster: &Muster<D>, spine: &Spine<D>, meshes: &NavMeshes) {
        let (goal, span) = (spine.end(), self.half_width() + muster.spacing);
        let wanted = |&DVec2(ahead, aside): &DVec2| {
            let (front, length) = (self.final_front(spine, ahead, span), spine.length() + ahead);
            let (middle, from) = match self.order.facing {
                Some(_) => (DVec2::of(goal) + front * ahead, goal),
                None => (
                    DVec2::of(spine.along(length)),
                    spine.along(length.clamp(spine.corners[0].0, spine.length())),
                ),
            };
            WantedPlace { point: middle + front.left() * aside, from }
        };
        let front = self.final_front(spine, 0.0, span);
        let campsite = Campsite { meshes, pass: muster.pass, goal, front, spacing: muster.spacing };
        self.places = campsite.places(self.slots.iter().map(wanted));
    }

    fn place_stations(
        &mut self,
        muster: &Muster<D>,
        spine: &Spine<D>,
        meshes: &NavMeshes,
        speed: f64,
    ) {
        let Muster { present, pass, spacing, tick, dt } = *muster;
        let (progress, half_width, left) =
            (self.progress, self.half_width(), spine.length() - self.progress);
        let mut ranks = Ranks {
            spine,
            progress,
            spacing,
            half_width,
            meshes,
            pass,
            rooms: [].into(),
            fits: [].into(),
        };
        let extent = self.slots.iter().map(|slot| slot.dot(*slot)).fold(0.0, f64::greater).sqrt()
            + spacing * HOMING;
        let stride = ((LOOK_INTERVAL / dt) as u64).max(1);
        for (nth, one) in present.iter().enumerate() {
            let (mut station, slot) = (self.stations[nth], self.slots[nth]);
            let is_new = station.front == Point::ZERO;
            let own_left =
                one.left.map_or(f64::from((spine.end() - one.position).length()), f64::from);
            let is_near =
                own_left < extent + f64::from((spine.end() - Vector(self.order.goal)).length());
            let is_due = is_new || (tick + nth as u64).is_multiple_of(stride);
            let sees = |point: Point<D>| meshes.walk(one.pass, one.position, DVec2::of(point)).1;
            station.is_final |= match station.is_in_line || is_new {
                true => left <= 0.0 && is_near,
                false => is_near && one.left.is_some(),
            };
            if station.is_final || left <= 0.0 {
                if self.places.is_empty() {
                    self.find_places(muster, spine, meshes);
                }
                let front = self.final_front(spine, slot.0, half_width + spacing);
                let has_jumped =
                    std::mem::replace(&mut station.point, self.places[nth]) != station.point;
                (station.velocity, station.front) = (Point::ZERO, front.at_height(0.0));
                if has_jumped || (is_due && one.status != Status::Arrived) {
                    station.is_in_line = meshes.is_clear(one.pass, one.position, station.point);
                }
                station.is_final |= station.is_in_line;
            } else {
                let Post { point, front, has_room } = ranks.post(slot);
                (station.point, station.front) = (point, front.at_height(0.0));
                station.velocity = (front * speed).at_height(0.0);
                if is_due {
                    // By a link, or on another floor, its own route is nothing like the way by its station.
                    let (away, beyond) = (DVec2::of(point - one.position), left - slot.0);
                    let by_station = beyond + away.length() * away.dot(front).signum();
                    let is_on_its_way = one.left.is_none()
                        || (own_left - by_station).abs()
                            < (extent + spacing * LEEWAY) + own_left * 0.1;
                    station.is_in_line = has_room && is_on_its_way && sees(point);
                }
            }
            self.stations[nth] =
                Station { goal: Vector(self.order.goal), falls_short: self.falls_short, ..station };
        }
    }
}

impl<const D: usize> Muster<'_, D> {
    /// Where the route begins: in the middle of those who can move, or if that is beyond a wall, at the nearest of them.
    fn middle(&self, meshes: &NavMeshes) -> Point<D> {
        let any_moves = self.present.iter().any(|one| one.max_speed > 0.0);
        let movers = self
            .present
            .iter()
            .filter(|one| one.max_speed > 0.0 || !any_moves)
            .map(|one| one.position);
        let share = 1.0 / movers.clone().count() as f32;
        let mean = movers.clone().fold(Point::ZERO, |sum, at| sum + at * share);
        let nearest = movers.min_by_key(|&at| (at - mean).length().to_bits()).unwrap_or(mean);
        let (end, is_there) = meshes.walk(self.pass, nearest, DVec2::of(mean));
        if is_there { end } else { nearest }
    }
}
