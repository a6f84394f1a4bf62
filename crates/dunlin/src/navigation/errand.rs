//! The search for one agent's own route.

use std::sync::Arc;

use super::beacons::Beacons;
use super::chart::{Chart, Ending};
use super::journey::{Itinerary, Waypoint};
use super::mesh::Place;
use super::scratch::Spare;
use super::search::{Search, Start};
use crate::error::Result;
use crate::math::{Flat, Point};
use crate::save::{Reader, Saved, Writer};

/// What it costs to begin, in nodes.
const OVERHEAD: usize = 8;
/// The most charts whose beacons are kept.
const MOST_CHARTS: usize = 8;

/// What errands keep from one to the next.
#[derive(Clone, Default)]
pub(super) struct Kit {
    spare: Spare,
    /// The latest chart's come last.
    beacons: Vec<Beacons>,
}

impl Kit {
    fn beacons(&mut self, chart: &Arc<Chart>) -> &mut Beacons {
        let known = self.beacons.iter().position(|beacons| Arc::ptr_eq(&beacons.chart, chart));
        let beacons =
            known.map_or_else(|| Beacons::new(chart.clone()), |nth| self.beacons.remove(nth));
        self.beacons.drain(..self.beacons.len().saturating_sub(MOST_CHARTS - 1));
        let last = self.beacons.len();
        self.beacons.push(beacons);
        &mut self.beacons[last]
    }

    /// Spends some of `budget` on making later errands cheaper, if that pays.
    pub fn improve(&mut self, budget: &mut usize) {
        self.beacons.iter_mut().for_each(|beacons| beacons.tend(budget));
    }

    /// Lets go of the charts of a level that has changed.
    pub fn forget(&mut self) {
        self.beacons.clear();
    }
}

#[derive(Clone)]
pub(super) struct Errand<const D: usize> {
    pub chart: Arc<Chart>,
    from: Point<D>,
    to: Point<D>,
    /// The start, the end and the search between them, unless there is nowhere to stand.
    search: Option<(Place, (Place, Ending), Search)>,
    careful: bool,
}

impl<const D: usize> Errand<D> {
    pub fn new(
        chart: Arc<Chart>,
        kit: &mut Kit,
        [from, to]: [Point<D>; 2],
        budget: &mut usize,
    ) -> Self {
        let search = chart.place(from).and_then(|place| {
            let end = chart.end_from(place, to)?;
            // Finding the nearest place of a region that is cut off may look at every cell.
            *budget = budget.saturating_sub(if end.1 == Ending::Short {
                chart.costs.len() / 32
            } else {
                0
            });
            let start =
                Start { place, bearings: kit.beacons(&chart).bearings(place), careful: false };
            Some((
                place,
                end,
                Search::new(chart.clone(), std::mem::take(&mut kit.spare.0), &[end], Some(start)),
            ))
        });
        *budget = budget.saturating_sub(OVERHEAD);
        Self { chart, from, to, search, careful: false }
    }

    /// Goes on while `budget` lasts. Once it is done, gives the route with its start.
    pub fn run(&mut self, kit: &mut Kit, budget: &mut usize) -> Option<Itinerary<D>> {
        let stays =
            || Some((vec![Waypoint { at: self.from, link: None, beyond: 0.0 }; 2], Ending::Short));
        loop {
            let Some((.., search)) = &mut self.search else { return stays() };
            let (before, done) = (*budget, search.run(budget));
            kit.beacons(&self.chart).note_spent(before - *budget);
            let (place, end, search) = self.search.take_if(|_| done)?;
            let (best, field);
            (best, (field, kit.spare.0)) = (search.best, search.finish());
            match best {
                Some(best) => {
                    let mut waypoints: Vec<_> = field.waypoints(field.lead_to(best)).collect();
                    let beyond = waypoints[0].beyond
                        + (Flat::of(waypoints[0].at) - place.at).length() as f32;
                    waypoints.insert(
                        0,
                        Waypoint { at: self.chart.mesh.point(place), link: None, beyond },
                    );
                    return Some((waypoints, end.1));
                }
                None if std::mem::replace(&mut self.careful, true) => return stays(),
                None => {
                    let start = Some(Start { place, bearings: None, careful: true });
                    let search = Search::new(
                        self.chart.clone(),
                        std::mem::take(&mut kit.spare.0),
                        &[end],
                        start,
                    );
                    self.search = Some((place, end, search));
                }
            }
        }
    }
}

impl Saved for Kit {
    fn write(&self, out: &mut Writer) {
        out.put(&self.beacons);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let beacons = (0..input.count(MOST_CHARTS)?).map(|_| input.get()).collect::<Result<_>>()?;
        Ok(Self { spare: Spare::default(), beacons })
    }
}

impl<const D: usize> Saved for Errand<D> {
    fn write(&self, out: &mut Writer) {
        let Self { chart, from, to, search, careful } = self;
        let progress =
            search.as_ref().map(|(.., search)| (search.bearings.is_some(), search.field.nodes));
        out.put(chart).put(from).put(to).put(careful).put(&progress);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let (chart, from, to): (Arc<Chart>, _, _) = (input.get()?, input.get()?, input.get()?);
        let (careful, progress): (_, Option<(bool, u32)>) = input.get()?;
        let search = progress.and_then(|(has_bearings, nodes)| {
            let place = chart.place(from)?;
            let end = chart.end_from(place, to)?;
            let bearings =
                has_bearings.then(|| Beacons::complete(chart.clone()).bearings(place)).flatten();
            let start = Some(Start { place, bearings, careful });
            Some((
                place,
                end,
                Search::new(chart.clone(), Spare::default().0, &[end], start).replay(nodes),
            ))
        });
        Ok(Self { chart, from, to, search, careful })
    }
}
