//! People who avoid each other on their way among boxes, in two units of length.

use dunlin::*;

use crate::support::*;

pub fn person<const D: usize>(radius: f32, top: f32) -> Kind<D> {
    walker(top, 8.0 * top)
        .with_radius(radius)
        .with_avoid(Avoid::new())
        .with_behavior(Navigate::new())
}

pub type Trip = [[f32; 2]; 2];

/// The tracks of some trips among boxes, with every length divided by the unit again.
pub struct Outcome {
    pub trips: Vec<Trip>,
    pub places: Vec<Vec<[f32; 2]>>,
    pub tracks: Vec<Vec<Agent<2>>>,
    pub rate: f32,
}

impl Outcome {
    pub fn of(
        body: [f32; 2],
        trips: &[Trip],
        walls: &[Trip],
        [seconds, rate]: [f32; 2],
        more: impl Fn(&mut World2, f32),
    ) -> [Self; 2] {
        [1.0_f32, 32.0].map(|unit| {
            let (mut world, scaled) = (open(), |point: [f32; 2]| point.map(|c| c * unit));
            walls.iter().for_each(|&[min, max]| {
                assert!(world.add_obstacle(Obstacle::box_between(scaled(min), scaled(max))).is_ok())
            });
            let kind = world.add_kind(person(body[0] * unit, body[1] * unit)).unwrap();
            trips.iter().for_each(|&[from, to]| {
                assert!(world.spawn(Spawn::at(kind, scaled(from)).with_goal(scaled(to))).is_ok())
            });
            more(&mut world, unit);
            let tracks = tracks(&mut world, seconds, rate);
            let places = tracks
                .iter()
                .map(|track| track.iter().map(|at| at.position().map(|c| c / unit)).collect())
                .collect();
            Self { trips: trips.to_vec(), places, tracks, rate }
        })
    }

    pub fn until(&self, agent: usize, holds: impl Fn([f32; 2]) -> bool) -> f32 {
        self.places[agent]
            .iter()
            .position(|&at| holds(at))
            .map_or(f32::INFINITY, |tick| tick as f32 / self.rate)
    }

    /// The seconds until the last has come this near to its goal.
    pub fn finish(&self, within: f32) -> f32 {
        most(
            self.trips
                .iter()
                .enumerate()
                .map(|(agent, &[_, goal])| self.until(agent, |at| distance(at, goal) <= within)),
        )
    }

    pub fn closest(&self) -> f32 {
        let pairs = (0..self.places.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        least(pairs.flat_map(|[one, other]| {
            self.places[one].iter().zip(&self.places[other]).map(|(&a, &b)| distance(a, b))
        }))
    }

    /// The seconds until all stand still for good.
    pub fn rest(&self) -> f32 {
        let moves = |track: &Vec<Agent<2>>| {
            track
                .windows(2)
                .rposition(|pair| speed(&pair[1]) > 0.0 || pair[0].position() != pair[1].position())
        };
        most(self.tracks.iter().filter_map(moves).map(|tick| tick as f32 / self.rate))
    }

    pub fn twitches(&self) -> usize {
        self.tracks.iter().map(|track| twitches(track)).sum()
    }
}
