//! Distances from a few far corners of a chart, which tell a search how far it really has to go.
//!
//! If a beacon is 100 from here and 30 from the start, the start is at least 70 away, whatever the
//! walls. In a maze that saves most of a search. Beacons are measured only once searches on a chart
//! have cost more than measuring will, so a level that keeps changing never pays for them.

use std::sync::Arc;

use super::chart::{Chart, Ending};
use super::mesh::Place;
use super::search::{Scratch, Search};

const COUNT: usize = 8;
/// About how many nodes measuring takes for each portal.
const NODES_PER_PORTAL: usize = 2 * COUNT;

/// By a portal's name, the distances from its right end to each beacon.
type Table = Vec<[f32; COUNT]>;

#[derive(Clone)]
pub(super) struct Beacons {
    pub chart: Arc<Chart>,
    /// The nodes that searches on it have taken.
    pub spent: usize,
    table: Arc<Table>,
    measured: usize,
    search: Option<Search>,
}

/// The beacons as seen from one start.
#[derive(Clone)]
pub(super) struct Bearings {
    table: Arc<Table>,
    /// The least and the most that each can be from the start.
    bounds: [[f32; COUNT]; 2],
}

impl Beacons {
    pub fn new(chart: Arc<Chart>) -> Self {
        Self { chart, spent: 0, table: Arc::default(), measured: 0, search: None }
    }

    /// Measures on while `budget` lasts, if that has come to pay.
    pub fn tend(&mut self, budget: &mut usize) {
        let (chart, portals) = (&self.chart, &self.chart.mesh.portals);
        // With links a way is not as long in both directions, and among areas distances are not exact.
        let suits = || {
            chart.hops.is_empty()
                && chart.costs.iter().all(|&cost| f64::from(cost) == chart.cheapest)
        };
        if self.measured == COUNT
            || self.spent <= portals.len() * NODES_PER_PORTAL
            || portals.is_empty()
        {
            return;
        }
        if self.table.is_empty() && !suits() {
            self.spent = 0;
            return;
        }
        while self.measured < COUNT {
            let from = || [(next_beacon(chart, &self.table, self.measured), Ending::OnGoal)];
            let search = self.search.get_or_insert_with(|| {
                Search::new(chart.clone(), Scratch::default(), &from(), None)
            });
            if !search.run(budget) {
                return;
            }
            let table = Arc::make_mut(&mut self.table);
            table.resize(portals.len(), [0.0; COUNT]);
            for (name, distances) in table.iter_mut().enumerate() {
                distances[self.measured] = search.distance_to(name) as f32;
            }
            (self.search, self.measured) = (None, self.measured + 1);
        }
    }

    pub fn bearings(&self, start: Place) -> Option<Bearings> {
        let (mesh, mut bounds) = (&self.chart.mesh, [[0.0_f32; COUNT], [f32::INFINITY; COUNT]]);
        for portal in mesh.portals[mesh.exits(start.cell)].iter().filter(|_| self.measured == COUNT)
        {
            for (end, at) in portal.ends.into_iter().enumerate() {
                let gap = ((at - start.at).length() * self.chart.cheapest) as f32;
                for (nth, distance) in
                    self.table[portal.name as usize ^ end].into_iter().enumerate()
                {
                    bounds[0][nth] = bounds[0][nth].max(distance - gap);
                    bounds[1][nth] = bounds[1][nth].min(distance + gap);
                }
            }
        }
        let reached = bounds.as_flattened().iter().all(|bound| bound.is_finite());
        reached.then(|| Bearings { table: self.table.clone(), bounds })
    }
}

impl Bearings {
    /// The least that the way from the right end of a portal to the start can cost.
    #[inline(always)]
    pub fn least_from(&self, name: usize) -> f64 {
        let (distances, [least, most]) = (&self.table[name], &self.bounds);
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let gaps: [f32; COUNT] = std::array::from_fn(|nth| {
            larger(distances[nth] - most[nth], least[nth] - distances[nth])
        });
        let gap = gaps.into_iter().fold(0.0, larger);
        // An end that rounding hid from a beacon says nothing.
        if gap < f32::INFINITY { f64::from(gap) * (1.0 - 1e-5) } else { 0.0 }
    }
}

/// The place furthest from the beacons so far. The first is at one edge of the largest region.
fn next_beacon(chart: &Chart, table: &Table, measured: usize) -> Place {
    let mut sizes = vec![0_u32; chart.region_count];
    chart.regions.iter().for_each(|&region| sizes[region as usize] += 1);
    let largest = (0..sizes.len() as u32).max_by_key(|&region| sizes[region as usize]);
    let portals = chart
        .mesh
        .portals
        .iter()
        .filter(|portal| Some(chart.regions[portal.into as usize]) == largest);
    let remoteness = |name: u32| {
        let known = table.get(name as usize).map_or(&[][..], |distances| &distances[..measured]);
        known
            .iter()
            .copied()
            .filter(|distance| distance.is_finite())
            .reduce(f32::min)
            .unwrap_or(0.0)
            .to_bits()
    };
    let portal =
        portals.max_by_key(|portal| remoteness(portal.name)).unwrap_or(&chart.mesh.portals[0]);
    Place { cell: portal.into, at: portal.ends[0] }
}
