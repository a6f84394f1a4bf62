//! The part of a task in which a block of agents avoids its neighbors.

use super::tick::Tick;
use crate::block::Block;
use crate::body::{Demand, Drive, Mover};
use crate::crowd::{Avoider, Company, Contacts, Jostle, Limit, Nearest, Words};
use crate::math::{Extent, Extremes, MAX_LANES, Mask, Point, Real, Vector};
use crate::steer::mind::Mind;
use crate::table::Motion;

/// Walls within this many radii of its body bound an agent's swerves.
const WALL_REACH: f32 = 1.0;

impl<const D: usize> Tick<'_, D> {
    /// The motion for `demand` among neighbors, and the nudge for the coming move.
    #[inline(always)]
    pub fn jostle<R: Real>(
        &self,
        (avoider, nearest): (&Avoider, &Nearest<D>),
        (company, contacts): &mut (Company<R, D>, Contacts<R, D>),
        (agent, local): (&Mover<R, D>, &Block),
        (drive, demand): (&Drive, &Demand<R, D>),
        mind: &mut Mind<D>,
    ) -> (Motion<R, D>, Vector<R, D>) {
        let (lanes, ends) = (agent.max_speed, &mind.desk.ends);
        let (has_end, goal) = (lanes.mask_of(ends.lanes), Vector::from_lanes(lanes, &ends.points));
        lanes.outlined(
            #[inline(always)]
            || {
                company.gather(
                    (&self.sorted, self.cards),
                    (avoider, nearest),
                    (agent, local),
                    (has_end, goal),
                )
            },
        );
        let walls = lanes.outlined(
            #[inline(always)]
            || self.walls(agent, mind),
        );
        let jostle = Jostle {
            agent,
            avoider,
            company,
            bounds: self.sorted.bounds,
            walls,
            goal,
            dt: self.dt,
        };
        mind.words = avoider.words..avoider.words + Words::<D>::COUNT;
        lanes.outlined(
            #[inline(always)]
            || contacts.find(&jostle),
        );
        let demand = lanes.outlined(
            #[inline(always)]
            || jostle.revise(demand, contacts, mind),
        );
        let motion = drive.apply(agent, &demand);
        let nudge = lanes
            .outlined(
                #[inline(always)]
                || contacts.nudge(motion.velocity),
            )
            .only(agent.max_speed.above(0.0));
        (motion, nudge)
    }

    /// Each lane's two nearest walls, with minus the gap to each.
    #[inline(always)]
    fn walls<R: Real>(&self, agent: &Mover<R, D>, mind: &mut Mind<D>) -> [Limit<R, D>; 2] {
        let (lanes, radius, live) = (agent.max_speed, agent.physique.radius, mind.live());
        let (reach, nearby) = (radius * (1.0 + WALL_REACH), &mut mind.desk.nearby[0]);
        let center = agent.position + self.obstacles.lift(radius).splat(lanes);
        let near = nearby.may_meet(self.obstacles, &Extent::around(center, lanes.splat(reach)));
        let (mut normals, mut gaps) = ([[Point::ZERO; MAX_LANES]; 2], [[0.0; MAX_LANES]; 2]);
        for lane in (near | lanes.mask(self.sorted.ground.is_some())).each(live) {
            let (center, mut two) = (center.lane(lane), [(radius * WALL_REACH, Point::ZERO); 2]);
            let mut note = |gap: f32, normal: Point<D>| {
                // Two pieces of one straight wall are one.
                let replaces = two.iter().position(|known| known.1.dot(normal) > 0.99).unwrap_or(1);
                if gap < two[replaces].0 {
                    two[replaces] = (gap, normal);
                    two = if two[1].0 < two[0].0 { [two[1], two[0]] } else { two };
                }
            };
            if near.has(lane) {
                nearby.lane = lane;
                nearby.gather(self.obstacles, Extent::around(center, reach));
                nearby
                    .parts
                    .iter()
                    .map(|part| part.piece.gap(center))
                    .for_each(|(gap, normal)| note(gap - radius, normal));
            }
            if let Some(ground) = self.sorted.ground {
                ground.rim_beside(agent.position.lane(lane), &mut note);
            }
            for (nth, (gap, normal)) in two.into_iter().enumerate() {
                (gaps[nth][lane], normals[nth][lane]) = (-gap.greater(0.0), normal);
            }
        }
        [
            Limit { normal: Vector::from_lanes(lanes, &normals[0]), least: lanes.load(&gaps[0]) },
            Limit { normal: Vector::from_lanes(lanes, &normals[1]), least: lanes.load(&gaps[1]) },
        ]
    }
}
