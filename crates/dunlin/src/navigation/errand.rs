//! The search for one agent's own route.

use std::sync::Arc;

use super::chart::{Chart, Ending};
use super::journey::{Itinerary, Waypoint};
use super::mesh::Place;
use super::search::{Scratch, Search};
use crate::math::{Flat, Point};

/// What it costs to begin, in nodes.
const OVERHEAD: usize = 8;

#[derive(Clone)]
pub(super) struct Errand<const D: usize> {
    pub chart: Arc<Chart>,
    from: Point<D>,
    /// The start, the end and the search between them, unless there is nowhere to stand.
    search: Option<(Place, (Place, Ending), Search)>,
    careful: bool,
}

impl<const D: usize> Errand<D> {
    pub fn new(
        chart: Arc<Chart>,
        scratch: &mut Scratch,
        [from, to]: [Point<D>; 2],
        budget: &mut usize,
    ) -> Self {
        let search = chart.place(from).and_then(|start| {
            let end = chart.end_from(start, to)?;
            // Finding the nearest place of a region that is cut off may look at every cell.
            *budget = budget.saturating_sub(if end.1 == Ending::Short {
                chart.costs.len() / 32
            } else {
                0
            });
            Some((
                start,
                end,
                Search::new(chart.clone(), std::mem::take(scratch), &[end], Some(start), false),
            ))
        });
        *budget = budget.saturating_sub(OVERHEAD).max(1);
        Self { chart, from, search, careful: false }
    }

    /// Goes on while `budget` lasts. Once it is done, gives the route with its start, and leaves its memory in `scratch`.
    pub fn run(&mut self, scratch: &mut Scratch, budget: &mut usize) -> Option<Itinerary<D>> {
        let stays =
            || Some((vec![Waypoint { at: self.from, link: None, beyond: 0.0 }; 2], Ending::Short));
        loop {
            let Some((.., search)) = &mut self.search else { return stays() };
            search.run(budget).then_some(())?;
            let (start, end, search) = self.search.take()?;
            let (best, field);
            (best, (field, *scratch)) = (search.best, search.finish());
            match best {
                Some(best) => {
                    let mut waypoints: Vec<_> = field.waypoints(field.lead_to(best)).collect();
                    let beyond = waypoints[0].beyond
                        + (Flat::of(waypoints[0].at) - start.at).length() as f32;
                    waypoints.insert(
                        0,
                        Waypoint { at: self.chart.mesh.point(start), link: None, beyond },
                    );
                    return Some((waypoints, end.1));
                }
                None if std::mem::replace(&mut self.careful, true) => return stays(),
                None => {
                    let search = Search::new(
                        self.chart.clone(),
                        std::mem::take(scratch),
                        &[end],
                        Some(start),
                        true,
                    );
                    self.search = Some((start, end, search));
                }
            }
        }
    }
}
