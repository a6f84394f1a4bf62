//! Giving prey their ways, under the planner's budget.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::map::RefugeMap;
use super::race::{Odds, Race, Stop, is_in_sight};
use crate::agents::nav_state::Ending;
use crate::agents::whom::Pass;
use crate::base::math::{DVec2, Extremes, Point};
use crate::nav::navigation::Navigation;
use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::path::{AgentPath, Waypoint};
use crate::nav::requests::{Destination, FieldKey, Request};

/// A map reaches so many radii beyond twice the distance of the furthest prey.
const REACH: f64 = 200.0;
/// The most that the threat's speed counts for, as a share of the prey's.
const MOST_RATIO: f64 = 0.95;
/// A lead is comfortable from so many radii, and what the threat covers in so many seconds.
const COMFORT: [f64; 2] = [6.0, 0.75];
/// Prey plans from where it could stop, but at most so many radii ahead. That keeps it from turning back lightly.
const MOST_SKID: f64 = 3.0;
/// Prey share a race if they are nearer to each other than this share of the threat's distance.
const SHARED: f64 = 0.2;
/// What finding one agent on the mesh and straightening its way are worth, in nodes.
const OVERHEAD: usize = 24;

/// One that asks where to run.
pub(crate) struct Fugitive<const D: usize> {
    /// Its destination is the threat.
    pub request: Request<D>,
    pub pass: Pass,
    pub position: Point<D>,
    /// The offset to where it would stop if it braked now.
    pub skid: Point<D>,
    pub speed: f32,
    pub threat_speed: f32,
    pub threat_radius: f32,
    /// Its path is one that it is following.
    pub has_way: bool,
}

impl<const D: usize> Fugitive<D> {
    fn odds(&self, radius: f64) -> Odds {
        let threat_speed = f64::from(self.threat_speed);
        Odds {
            ratio: (threat_speed / f64::from(self.speed.greater(f32::MIN_POSITIVE)))
                .lesser(MOST_RATIO),
            contact: radius + f64::from(self.threat_radius),
            comfort: radius * COMFORT[0] + threat_speed * COMFORT[1],
        }
    }
}

/// What the prey of one threat share in one tick. Those in different parts of the level may need different maps.
struct Hunt<'a> {
    mesh: &'a NavMesh,
    reach: f64,
    maps: Vec<(RefugeMap<'a>, Vec<Race>)>,
    /// The nodes of the budget that were taken since it was last read.
    work: usize,
}

impl<const D: usize> Navigation<D> {
    /// Serves `fugitives` threat by threat, in their order, and tells `served` of each. Like groups, they come after other
    /// routes, and may take half of the next tick's budget.
    pub fn find_refuges(&mut self, fugitives: &[Fugitive<D>], mut served: impl FnMut(&Request<D>)) {
        let (mut packs, mut numbers) = (Vec::<Vec<&Fugitive<D>>>::new(), BTreeMap::new());
        for prey in fugitives {
            if let Some(own) = self.meshes.of(prey.pass) {
                let key = FieldKey::new(own.owner, &prey.request.destination);
                let number = *numbers.entry(key).or_insert(packs.len());
                packs.resize_with(packs.len().max(number + 1), Vec::new);
                packs[number].push(prey);
            }
        }
        for pack in packs {
            let Some(own) = self.meshes.of(pack[0].pass).cloned() else { continue };
            let away =
                |prey: &&Fugitive<D>| (prey.position - prey.request.destination.point).length();
            let furthest = f64::from(pack.iter().map(away).fold(0.0, f32::greater));
            let reach = furthest * 2.0 + own.navmesh.radius * REACH;
            let mut hunt = Hunt { mesh: &own.navmesh, reach, maps: Vec::new(), work: 0 };
            for prey in pack {
                if self.planner.is_overdrawn() {
                    return;
                }
                let holder = prey.request.holder();
                let old = self.paths.get(holder).filter(|path| prey.has_way && !path.is_blocked);
                let old = old.map(|path| path.destination.point);
                let way = hunt.way_of(prey, old);
                self.planner.charge(OVERHEAD + std::mem::take(&mut hunt.work));
                // Beyond the map it is safe for now, so it goes on as it was, or stays.
                let stays = || old.is_none().then(|| vec![Waypoint::end(prey.position); 2]);
                if let Some(waypoints) = way.or_else(stays) {
                    let refuge =
                        Destination { point: waypoints[waypoints.len() - 1].at, agent: None };
                    let mut path = AgentPath::new(FieldKey::new(own.owner, &refuge), refuge);
                    path.ending = Ending::OnGoal;
                    path.set_waypoints(waypoints, self.paths.next_serial());
                    self.paths.put(holder, Arc::new(path));
                    served(&prey.request);
                }
            }
        }
    }
}

impl Hunt<'_> {
    /// The way of prey that was making for the refuge `old`. There is none from beyond the map.
    fn way_of<const D: usize>(
        &mut self,
        prey: &Fugitive<D>,
        old: Option<Point<D>>,
    ) -> Option<Vec<Waypoint<D>>> {
        let (mesh, threat) = (self.mesh, prey.request.destination.point);
        let here = mesh.locate(prey.position)?;
        // A threat that is out of the prey's reach is fled from the nearest place that is not.
        let (source, _) = mesh.end_from(here, threat)?;
        let known = self.maps.iter().position(|(map, _)| map.source == source);
        let number = known.unwrap_or(self.maps.len());
        if known.is_none() {
            let map = RefugeMap::new(mesh, source, mesh.gap(source, threat), self.reach);
            self.work += map.work();
            self.maps.push((map, Vec::new()));
        }
        let ((map, races), odds) = (&mut self.maps[number], prey.odds(mesh.radius));
        let skid = DVec2::of(prey.skid);
        let start =
            mesh.walk(here, here.at + skid.unit() * skid.length().lesser(mesh.radius * MOST_SKID));
        let start = start.unwrap_or(here);
        let serves = |race: &Race| {
            race.odds == odds
                && (race.start.at - start.at).length() < race.threat_length() * SHARED
                && is_in_sight::<D>(mesh, here, race.start)
        };
        let shared = races.iter().position(serves);
        if shared.is_none() {
            let race = Race::new(map, start, odds)?;
            self.work += race.work();
            races.push(race);
        }
        let race = &races[shared.unwrap_or(races.len() - 1)];
        let refuge = race.refuge(map, old.and_then(|old| mesh.locate(old)))?;
        Some(waypoints(mesh, &race.way::<D>(map, here, refuge)))
    }
}

fn waypoints<const D: usize>(mesh: &NavMesh, stops: &[Stop]) -> Vec<Waypoint<D>> {
    let mut waypoints: Vec<_> =
        stops.iter().map(|stop| Waypoint::end(mesh.point(stop.point))).collect();
    for (nth, Stop { link, .. }) in stops.iter().enumerate().rev().skip(1) {
        let (at, next) = (waypoints[nth].at, waypoints[nth + 1]);
        let beyond = next.beyond + link.map_or((next.at - at).length(), |own| own.length as f32);
        waypoints[nth] =
            Waypoint { link: link.map(|own| own.id), beyond, cost: beyond, ..waypoints[nth] };
    }
    waypoints
}
