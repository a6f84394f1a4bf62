//! WATCH: wandering watchers and targets among a map's walls, and the field of view on its tiles.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use dunlin::tiles::{self, Tile};
use dunlin::{Error, Spawn, Wander, Watch, World2};

use crate::flock::ours::{Setup, body, time};
use crate::flock::workload::DT;
use crate::map::Map;
use crate::race::{Entrant, race, race_in, time_each};

const WATCHERS: usize = 10_000;
const TARGETS: usize = 100;
const RANGE: f32 = 20.0;

fn world(map: &Map, watching: bool) -> Result<World2, Error> {
    let mut world = map.world();
    let wanderer = body().with_behavior(Wander::new());
    let target = world.add_kind(wanderer.clone())?;
    let watcher = wanderer.with_view_range(RANGE).with_view_angle(120.0);
    let watcher =
        if watching { watcher.with_watch(Watch::new().with_target(target)) } else { watcher };
    let watcher = world.add_kind(watcher)?;
    world.spawn_many(Spawn::anywhere(target).with_speed(2.0), TARGETS)?;
    world.spawn_many(Spawn::anywhere(watcher).with_speed(2.0), WATCHERS)?;
    Ok(world)
}

impl BaseMap for Map {
    fn is_opaque(&self, index: usize) -> bool {
        !self.floor[index]
    }
}

impl Algorithm2D for Map {
    fn dimensions(&self) -> Point {
        Point::new(self.size[0], self.size[1])
    }
}

pub fn tables(rounds: u32, map: &Map) {
    let start = |watching: bool| world(map, watching).expect("the workload is valid");
    let mut later = start(true);
    (0..600).for_each(|_| later.step(DT).expect("a valid step"));
    let entrants = vec![
        Entrant::new("FLOCK", || time(&mut Setup::FLOCK.world::<2>())),
        Entrant::new("WATCH", || time(&mut start(true))),
        Entrant::new("WATCH, after 600 ticks", || time(&mut later)),
        Entrant::new("The same wanderers, keeping no watch", || time(&mut start(false))),
    ];
    race(&format!("WATCH on {}", map.name), rounds, entrants);

    let (ours, eyes) = (map.prepared(), map.queries.concat());
    let peer = |name: &str, algorithm: FieldOfViewAlg| {
        let view =
            move |&[x, y]: &Tile| algorithm.field_of_view_set(Point::new(x, y), RANGE as i32, map);
        let eyes = &eyes;
        Entrant::new(format!("bracket-pathfinding 0.8, {name}"), move || time_each(eyes, view))
    };
    let entrants = vec![
        Entrant::new("Dunlin", || time_each(&eyes, |&eye| tiles::field_of_view(&ours, eye, RANGE))),
        peer("recursive", FieldOfViewAlg::RecursiveShadowcasting),
        peer("symmetric", FieldOfViewAlg::SymmetricShadowcasting),
    ];
    race_in("µs", &format!("A field of view of range 20 on {}", map.name), rounds, entrants);
}
