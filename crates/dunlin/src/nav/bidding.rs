//! Giving each attacker a place of its own, in reach of its quarry.
//!
//! One that is near bids for the best place that is free, and keeps that unless another is nearer to it. One that is far only needs somewhere
//! to make for, and those are rounded, so that a horde shares them and their flow fields.

use super::detour::Round;
use super::navigation::Navigation;
use super::navmesh::tile::TileRef;
use super::posts::{Post, Posts};
use super::quarry::Quarry;
use super::queue::Holder;
use crate::agents::nav_state::Attack;
use crate::base::id::AgentId;
use crate::base::math::{DVec2, Point, Vector, power_of_two};
use crate::level::obstacle::Nearby;

/// In nodes of the budget: what a bid costs, and each place that is tried for it.
const BID_COST: usize = 24;
const PLACE_COST: usize = 2;

/// One that is so many radii nearer to a place takes it from the one that it was promised to.
const LEAD: f32 = 2.0;

/// In radii, the width of an empty stretch at which a queue ends.
const GAP: f32 = 6.0;

/// A place that somebody is on its way to.
struct Promise<const D: usize> {
    holder: Holder,
    place: Point<D>,
    /// Where that one is, and how large.
    position: Point<D>,
    radius: f32,
}

/// An attacker asks for a place.
#[derive(Clone, Copy)]
pub(crate) struct Bid<const D: usize> {
    pub agent: AgentId,
    pub navigator: usize,
    /// With none it only gives up the place that it has.
    pub quarry: Option<Quarry<D>>,
    pub is_near: bool,
}

impl<const D: usize> Navigation<D> {
    /// Answers bids in their order, until the budget is overdrawn.
    pub fn answer_bids(&mut self, round: &Round<D>, bids: &[Bid<D>]) {
        for bid in bids {
            let holder = (bid.navigator, bid.agent.slot);
            let Some(quarry) = bid.quarry else {
                self.posts.remove(holder);
                continue;
            };
            if !self.planner.is_overdrawn() {
                self.posts.remove(holder);
                let post = self.find_post(round, bid, &quarry).unwrap_or(Post::Hopeless);
                self.posts.insert(holder, (quarry.aim, (bid.agent, post)));
            }
        }
    }

    fn find_post(&mut self, round: &Round<D>, bid: &Bid<D>, quarry: &Quarry<D>) -> Option<Post<D>> {
        self.planner.charge(BID_COST);
        let (agent, obstacles) = ((round.find)(bid.agent)?, &round.level.obstacles);
        let traveler = (round.body)(agent.pass).0;
        let (hull, radius) =
            (obstacles.hull(traveler.radius, &traveler.abilities), traveler.radius);
        let (gap, out) = quarry.gap(obstacles, &hull, agent.position);
        let cell = power_of_two(f64::from(gap) * 0.5) as f32;
        let rounded =
            Vector((agent.position - out * gap).0.map(|part| (part / cell).round() * cell));
        let mut from = if bid.is_near { agent.position } else { rounded };
        if D == 3 {
            from[1] = agent.position[1] - out[1] * gap;
        }
        let promised =
            if bid.is_near { promised(&mut self.posts, round, quarry.aim) } else { Vec::new() };
        let mesh = self.meshes.of(agent.pass).map(|own| &*own.navmesh);
        let has_way = mesh.and_then(|mesh| Some(mesh.reached_from(mesh.locate(agent.position)?)));
        let stand = |point: Point<D>| {
            let Some(mesh) = mesh else {
                let (hull, [lowest, highest]) = (
                    hull.with_pass(agent.pass),
                    traveler.abilities.altitude.unwrap_or([f32::MIN, f32::MAX]),
                );
                let mut point = point;
                point[1] = point[1].clamp(lowest, highest);
                return Some(point)
                    .filter(|&own| obstacles.is_free(&mut Nearby::default(), own, &hull))
                    .filter(|&own| obstacles.bounds().nearest_inside(radius, own) == own);
            };
            // On ground the ring is level, and the floor is not.
            let place = mesh.locate_exactly(point).or_else(|| {
                let reach = if D == 3 { quarry.range[1] + radius * 4.0 } else { radius };
                mesh.nearest_in_column(point, [reach, radius].map(f64::from), &|_| true)
            })?;
            let is_there = (place.at - DVec2::of(point)).length() < f64::from(radius);
            (is_there
                && has_way.as_ref()?(TileRef { index: mesh.cell(place.cell).region, ..place.cell }))
            .then(|| mesh.point(place))
        };
        let clash = |place: Point<D>, other: Point<D>, theirs: f32| {
            (other - place).length() < (radius + theirs) * quarry.spacing
        };
        let is_promised = |place: Point<D>| {
            let is_rival = |own: &Promise<D>| {
                (place - own.position).length() < (place - agent.position).length() + radius * LEAD
            };
            promised.iter().any(|own| clash(place, own.place, own.radius) && is_rival(own))
        };
        let (mut post, mut tried) = (None, promised.len() / 8);
        for point in quarry.places(obstacles, &hull, from) {
            if is_promised(point) {
                post = Some(Post::Queued);
                continue;
            }
            tried += PLACE_COST;
            let Some(place) = stand(obstacles.bounds().wrapped(point)) else { continue };
            if !quarry.is_in_reach_of(obstacles, &hull, place) {
                continue;
            }
            if !bid.is_near {
                post = Some(Post::Approach { place, within: gap * 0.5 });
                break;
            }
            let mut is_taken = is_promised(place);
            (round.census)(agent.pass, place, radius, &mut |other| {
                is_taken |= other.position != agent.position
                    && (other.stands
                        || (other.attacks && clash(place, other.position, other.radius)))
            });
            post = Some(if is_taken { Post::Queued } else { Post::Own(place) });
            if !is_taken {
                break;
            }
        }
        drop(has_way);
        // What has held it up may be no queue for this quarry, but archers who stand further out.
        let beyond = gap - quarry.range[1];
        if post == Some(Post::Queued) && beyond > radius * GAP * 2.0 {
            let (halfway, mut is_filled) = (agent.position - out * (beyond * 0.5), false);
            (round.census)(agent.pass, halfway, radius * GAP * 0.5, &mut |_| is_filled = true);
            post = Some(if is_filled { Post::Queued } else { Post::MovingUp });
        }
        self.planner.charge(tried);
        if let Some(Post::Own(place)) = post {
            promised
                .iter()
                .filter(|own| clash(place, own.place, own.radius))
                .for_each(|own| self.posts.remove(own.holder));
        }
        post
    }
}

/// The places at one quarry that others are on their way to. It frees those of any who have left off.
fn promised<const D: usize>(posts: &mut Posts<D>, round: &Round<D>, aim: u32) -> Vec<Promise<D>> {
    let mut promised = Vec::new();
    for (navigator, agent, place) in posts.owned_at(aim).collect::<Vec<_>>() {
        match (round.find)(agent)
            .filter(|own| own.states.get(navigator).is_some_and(|own| own.attack != Attack::None))
        {
            Some(own) => promised.push(Promise {
                holder: (navigator, agent.slot),
                place,
                position: own.position,
                radius: (round.body)(own.pass).0.radius,
            }),
            None => posts.remove((navigator, agent.slot)),
        }
    }
    promised
}
