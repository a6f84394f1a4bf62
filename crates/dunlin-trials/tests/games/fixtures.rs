//! States that earlier releases saved. These files never change, because every later release must
//! open them whole. A new release gets new files beside them.

use dunlin::tiles::{Grid, TileWorld};
use dunlin::{KindId, World2, World3};
use dunlin_trials::{Chance, Game};

use crate::town;

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Opens `NAME.save`, holds what it lists to `NAME.txt`, and plays on.
fn open<G: Game>(name: &str, list: impl Fn(&G) -> String) {
    let mut world = G::empty();
    world.load(&read(&format!("{name}.save"))).unwrap();
    assert_eq!(list(&world), String::from_utf8(read(&format!("{name}.txt"))).unwrap());
    let history = world.play(&mut Chance(1), 20);
    assert!(history[0].1 != history[19].1 && world.fault().is_none());
}

fn list<const D: usize>(world: &dunlin::World<D>) -> String {
    let line = |agent: dunlin::Agent<D>| {
        let (id, awareness) = (agent.id(), world.perception(agent.id()).unwrap().awareness());
        let motion = [agent.position(), agent.velocity(), agent.heading()];
        let body = (agent.kind().index(), agent.radius(), agent.max_speed(), agent.is_driven());
        format!(
            "{} {body:?} {motion:?} {} {awareness:?} {}\n",
            id.index(),
            agent.status().name(),
            agent.tag()
        )
    };
    let level = [world.obstacles().len(), world.areas().count(), world.links().count()];
    format!("{} {} {level:?}\n", world.seed(), world.ticks())
        + &world.agents().map(line).collect::<String>()
}

fn list_tiles(world: &TileWorld) -> String {
    let line = |agent: dunlin::tiles::Agent| {
        let (id, awareness) = (agent.id(), world.perception(agent.id()).unwrap().awareness());
        let motion = [agent.position(), agent.heading()];
        format!(
            "{} {} {motion:?} {} {awareness:?} {}\n",
            id.index(),
            agent.kind().index(),
            agent.status().name(),
            agent.tag()
        )
    };
    format!("{} {}\n", world.seed(), world.ticks()) + &world.agents().map(line).collect::<String>()
}

/// With what release 1 did not have: teams and orders, the abilities of bodies, links and ground.
fn list_more<const D: usize>(world: &dunlin::World<D>) -> String {
    let agents = world.agents().map(|agent| {
        let orders = (agent.holds(), agent.range(), agent.facing(), agent.goal());
        format!("{} {orders:?} {:?}\n", agent.team(), world.waypoints(agent.id()).unwrap())
    });
    let kinds = (0..).map_while(|index| world.kind(KindId::from_index(index)?).ok()).map(|kind| {
        let car = (kind.turn_radius(), kind.reverse_speed());
        format!("{car:?} {} {:?} {:?}\n", kind.flies(), kind.altitude(), kind.touch())
    });
    let links = world.links().map(|(_, link)| {
        format!("{:?} {:?} {} {}\n", link.ends(), link.crossing(), link.width(), link.is_open())
    });
    let ground = world.ground().map(|ground| {
        format!("{} {:?}\n", ground.piece(1).is_some(), Vec::from_iter(ground.triangles()))
    });
    list(world) + &agents.chain(kinds).chain(links).chain(ground).collect::<String>()
}

fn list_more_tiles(world: &TileWorld) -> String {
    let agents = world.agents().map(|agent| {
        let (kind, orders) =
            (world.kind(agent.kind()).unwrap(), (agent.holds(), agent.range(), agent.goal()));
        let (body, waypoints) =
            ((kind.size(), kind.zone_of_control()), world.waypoints(agent.id()).unwrap());
        format!("{} {body:?} {orders:?} {waypoints:?}\n", agent.team())
    });
    let map = format!("{:?} {:?}\n", world.map().moves(), Vec::from_iter(world.gates()));
    list_tiles(world) + &agents.chain([map]).collect::<String>()
}

#[test]
fn states_of_version_1_open_whole() {
    open::<World2>("v1-2d", list);
    open::<World3>("v1-3d", list);
    open::<TileWorld>("v1-tiles", list_tiles);
}

#[test]
fn states_of_version_2_open_whole() {
    open::<World2>("v2-2d", list);
    open::<World3>("v2-3d", list);
    open::<TileWorld>("v2-tiles", list_tiles);
}

#[test]
fn states_of_release_2_open_whole() {
    open::<World2>("release-2-2d", list_more);
    open::<World3>("release-2-ground", list_more);
    open::<World3>("release-2-air", list_more);
    open::<TileWorld>("release-2-squares", list_more_tiles);
    open::<TileWorld>("release-2-hexagons", list_more_tiles);
}

#[test]
fn everybody_in_a_saved_town_goes_on_to_where_they_were_going() {
    for name in ["v1-town.save", "v2-town.save", "release-2-town.save"] {
        let mut world = town::empty();
        world.load(&read(name)).unwrap();
        let late = town::stragglers(world);
        assert!(late.is_empty(), "{name}: {late:?}");
    }
}
