//! Where the members of a group stand at its goal.

use std::collections::{BTreeMap, BTreeSet};

use crate::agents::whom::Pass;
use crate::base::math::{DVec2, Point};
use crate::nav::NavMeshes;

/// The most points of the lattice that are tried for each member.
const MOST_TRIES: usize = 32;

/// A formation's slot at the goal, and a point of the group's route from which to walk there.
pub(super) struct WantedPlace<const D: usize> {
    pub point: DVec2,
    pub from: Point<D>,
}

/// The ground round a group's goal.
pub(super) struct Campsite<'a, const D: usize> {
    pub meshes: &'a NavMeshes,
    pub pass: Pass,
    pub goal: Point<D>,
    pub front: DVec2,
    pub spacing: f64,
}

impl<const D: usize> Campsite<'_, D> {
    /// One place for each of `wanted`. A slot that cannot be walked to straight is in a wall or beyond one, and is given up for the
    /// free place that is the fewest steps from the goal. If there is none, it is the goal itself.
    pub fn places(&self, wanted: impl Iterator<Item = WantedPlace<D>>) -> Vec<Point<D>> {
        let granted = |own: WantedPlace<D>| {
            self.step(own.from, own.point).or_else(|| self.step(self.goal, own.point))
        };
        let places: Vec<_> = wanted.map(granted).collect();
        let lacking = places.iter().filter(|place| place.is_none()).count();
        let mut spare = self.spare_places(&places, lacking).into_iter();
        places
            .into_iter()
            .map(|place| place.or_else(|| spare.next()).unwrap_or(self.goal))
            .collect()
    }

    fn step(&self, from: Point<D>, to: DVec2) -> Option<Point<D>> {
        let (end, is_there) = self.meshes.walk(self.pass, from, to);
        is_there.then_some(end)
    }

    /// Up to `count` that are a spacing from those that are `taken` and from each other, by a breadth-first search of a
    /// lattice of half spacings.
    fn spare_places(&self, taken: &[Option<Point<D>>], count: usize) -> Vec<Point<D>> {
        if count == 0 {
            return Vec::new();
        }
        let cell = |point: Point<D>| {
            let DVec2(x, y) = DVec2::of(point - self.goal);
            [x, y].map(|part| (part / self.spacing).floor().clamp(-1e9, 1e9) as i32)
        };
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        taken.iter().flatten().for_each(|&place| cells.entry(cell(place)).or_default().push(place));
        let (mut reached, mut seen) = (vec![([0, 0], self.goal)], BTreeSet::from([[0, 0]]));
        let (mut spare, mut done) = (Vec::new(), 0);
        while let Some(&([ahead, aside], place)) = reached.get(done)
            && spare.len() < count
            && done < taken.len() * MOST_TRIES
        {
            done += 1;
            let [x, y] = cell(place);
            let mut near =
                (0..9).filter_map(|nth| cells.get(&[x + nth % 3 - 1, y + nth / 3 - 1])).flatten();
            if near.all(|&other| DVec2::of(other - place).length() > self.spacing * 0.9) {
                cells.entry([x, y]).or_default().push(place);
                spare.push(place);
            }
            for next in
                [[ahead - 1, aside], [ahead, aside + 1], [ahead, aside - 1], [ahead + 1, aside]]
            {
                let offset =
                    self.front * f64::from(next[0]) + self.front.left() * f64::from(next[1]);
                let end = (!seen.contains(&next)).then(|| {
                    self.step(place, DVec2::of(self.goal) + offset * (self.spacing * 0.5))
                });
                if let Some(end) = end.flatten() {
                    seen.insert(next);
                    reached.push((next, end));
                }
            }
        }
        spare
    }
}
