//! The levels of continuous games.

use std::any::Any;

use dunlin::{
    Agent, AgentId, Area, Blocks, Bounds, Crossing, Error, Ground, GroundOptions, GroundPiece,
    Kind, KindId, Link, Obstacle, Shape, Whom, World, World3,
};

use crate::Chance;

/// The world is a square of lots. An obstacle keeps to the middle of one, so there is always room.
const LOT: f32 = 10.0;
pub const LOTS: u32 = 6;
pub const SIDE: f32 = LOT * LOTS as f32;

/// A point of the plane, at a height that only 3D has.
pub fn at<const D: usize>(x: f32, height: f32, y: f32) -> [f32; D] {
    let mut point = [height; D];
    (point[0], point[D - 1]) = (x, y);
    point
}

pub fn anywhere<const D: usize>(chance: &mut Chance) -> [f32; D] {
    at(chance.between(0.0, SIDE), chance.between(0.0, 6.0), chance.between(0.0, SIDE))
}

/// A level, with so many `kinds` that have every default.
pub fn build<const D: usize>(
    chance: &mut Chance,
    variant: u32,
    kinds: u32,
) -> Result<World<D>, Error> {
    let size = at(SIDE, 12.0, SIDE);
    let mut world = World::new(
        [Bounds::open(), Bounds::walls(size), Bounds::wrap(size)][variant as usize % 3],
    )?;
    world.set_seed(chance.0);
    (0..kinds).try_for_each(|_| world.add_kind(Kind::new()).map(drop))?;
    if let (Some(world), 0) = ((&mut world as &mut dyn Any).downcast_mut::<World3>(), variant % 3) {
        world.set_ground(Some(ground(variant == 0)?))?;
    }
    for lot in 0..LOTS * LOTS {
        world.add_obstacle(obstacle(chance, lot as usize))?;
    }
    if variant % 3 == 1 {
        world.add_obstacle(Obstacle::plane(at(0.5, 0.0, 0.0), at(1.0, 0.0, 0.01)))?;
    }
    Ok(world)
}

/// A floor, and beside it a ramp to a terrace.
fn ground(baked: bool) -> Result<Ground, Error> {
    let steps = [(0.0, 0.0), (SIDE, 0.0), (SIDE + 6.0, 3.0), (SIDE + 12.0, 3.0)];
    let corners = steps.into_iter().flat_map(|(x, height)| [[x, height, 0.0], [x, height, SIDE]]);
    let triangles = (0..6).map(|nth| [nth, nth + 1, nth + 2]);
    let options = GroundOptions::new(0.3).with_cell_size(0.4).with_jump(2.0);
    if baked {
        Ground::bake(corners, triangles, &options)
    } else {
        Ground::from_polygons(corners, triangles, &options)
    }
}

/// In a world with ground: throws an agent, or moves or removes a raft beside the terrace.
pub fn shake<const D: usize>(
    world: &mut World<D>,
    chance: &mut Chance,
    agent: AgentId,
) -> Result<(), Error> {
    let Some(world) = (world as &mut dyn Any).downcast_mut::<World3>() else { return Ok(()) };
    let Some(mut ground) = world.ground().cloned().filter(|_| chance.one_in(2)) else {
        let (velocity, flies) = (
            [(); 3].map(|()| chance.between(-4.0, 8.0)),
            world.kind(world.agent(agent)?.kind())?.flies(),
        );
        return if flies { world.impulse(agent, velocity) } else { world.throw(agent, velocity) };
    };
    let place = [SIDE + 11.0 + chance.below(3) as f32, 3.0, chance.between(0.0, SIDE - 20.0)];
    let raft = GroundPiece::heightmap([9.0, 20.0], 2, [0.0; 4])?.placed(place, 0.0)?;
    // A ready mesh takes no pieces.
    match ground.set_pieces([(1, (!chance.one_in(4)).then_some(raft))]) {
        Ok(()) => world.set_ground(Some(ground)),
        Err(_) => Ok(()),
    }
}

fn shape<const D: usize>(chance: &mut Chance, lot: u32, sorts: u32) -> Shape<D> {
    let [x, y] = [lot % LOTS, lot / LOTS].map(|nth| (nth as f32 + 0.5) * LOT);
    let [a, b, c] = [(); 3].map(|()| chance.between(0.5, 3.0));
    let corner = |dx: f32, dy: f32| at(x + dx, 0.0, y + dy);
    match chance.below(if D == 2 { sorts } else { 2 }) {
        0 => Shape::Ball { center: corner(0.0, 0.0), radius: a },
        1 => Shape::Box { min: at(x - a, -1.0, y - b), max: at(x + c, 4.0, y + a) },
        2 => Shape::Polygon(vec![
            corner(-3.0, -3.0),
            corner(3.0, -a),
            corner(0.0, 0.0),
            corner(b, 3.0),
        ]),
        // A pen, to and from which there is no way.
        _ if a > 2.0 => Shape::Wall(
            [[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0], [-3.0, -3.0]]
                .map(|[dx, dy]| corner(dx, dy))
                .into(),
        ),
        _ => Shape::Wall(vec![corner(-a, -3.0), corner(b, -c), corner(3.0, 3.0)]),
    }
}

pub fn obstacle<const D: usize>(chance: &mut Chance, index: usize) -> Obstacle<D> {
    let blocks = [Blocks::Movement, Blocks::Sight, Blocks::Nothing].get(chance.below(10) as usize);
    let obstacle = Obstacle::from(shape(chance, index as u32 % (LOTS * LOTS), 4))
        .with_blocks(blocks.copied().unwrap_or_default());
    let (team, kind) = gate(index);
    let passers = team.map(Whom::team).into_iter().chain(kind.map(Whom::from));
    passers.fold(obstacle, Obstacle::open_to)
}

/// The team and the kind that the obstacle of this index is open to.
fn gate(index: usize) -> (Option<u8>, Option<KindId>) {
    (
        (index % 5 == 2).then_some(1 + index as u8 % 2),
        KindId::from_index(1).filter(|_| index % 7 == 3),
    )
}

pub fn passes<const D: usize>(index: usize, agent: Agent<D>) -> bool {
    let (team, kind) = gate(index);
    team == Some(agent.team()) || kind == Some(agent.kind())
}

pub fn area<const D: usize>(chance: &mut Chance, kind: KindId) -> Area<D> {
    let lot = chance.below(LOTS * LOTS);
    let area = Area::new(shape(chance, lot, 3)).with_cost(chance.between(0.5, 5.0));
    if chance.one_in(3) { area.closed_to([kind]) } else { area }
}

pub fn link<const D: usize>(chance: &mut Chance) -> Link<D> {
    let [from, to] = [(); 2].map(|()| {
        let [x, y] = [(); 2].map(|()| (chance.below(LOTS - 1) + 1) as f32 * LOT);
        at::<D>(x, 0.0, y)
    });
    let link = if chance.one_in(2) { Link::between(from, to) } else { Link::one_way(from, to) };
    let crossing =
        [Crossing::Straight, Crossing::Teleport, Crossing::Manual][chance.below(3) as usize];
    link.with_crossing(crossing).with_cost(0.2)
}
