//! The orders, blows and questions of fights, in continuous games.

use dunlin::*;

use crate::Chance;
use crate::stage::{SIDE, anywhere, at};

/// Some agents, as a goal, a watch or a behavior may name them. `kind` is one of the world's.
pub fn whom(chance: &mut Chance, kind: KindId) -> Whom {
    let team = team(chance);
    let sides = [Whom::enemies(), Whom::friends(), Whom::team(team), Whom::enemies_of(team.max(1))];
    let whom = sides.get(chance.below(5) as usize).copied().unwrap_or(Whom::enemies());
    if chance.one_in(3) { whom.of([kind]) } else { whom }
}

/// One of three, or none.
pub fn team(chance: &mut Chance) -> u8 {
    chance.below(4) as u8
}

pub fn command<const D: usize>(
    world: &mut World<D>,
    chance: &mut Chance,
    agent: Agent<D>,
) -> Result<(), Error> {
    let id = agent.id();
    let way = at(chance.between(-25.0, 25.0), 0.0, chance.between(1.0, 25.0));
    match chance.below(11) {
        0 => world.set_team(id, team(chance)),
        1 => world.set_hold(id, !agent.holds()),
        2 => {
            let least = chance.below(3) as f32;
            world.set_range(
                id,
                (!chance.one_in(3)).then(|| [least, least + chance.between(1.0, 6.0)]),
            )
        }
        3 => world.set_facing(id, (!chance.one_in(3)).then_some(way)),
        4 => {
            // The first is near, so that a short game gets past it.
            let points = [agent.position(), anywhere(chance), anywhere(chance)];
            world.set_waypoints(id, points, chance.one_in(2))
        }
        5 => world.add_waypoint(id, anywhere::<D>(chance)),
        6 => world.set_goal(id, whom(chance, agent.kind())),
        7 => {
            // Several at once, so that they have to share its edge.
            let Some((building, _)) = chance.pick(world.obstacles().iter()) else { return Ok(()) };
            let attackers =
                world.find(Query::around(agent.position()).within(12.0).of([agent.kind()]))?;
            attackers.into_iter().try_for_each(|attacker| world.set_goal(attacker, building))
        }
        8 | 9 => world.impulse(id, way),
        _ => {
            let victims = [Whom::anybody(), Whom::enemies_of(1)][chance.below(2) as usize];
            world.blast(agent.position(), chance.between(2.0, 10.0), way[D - 1], victims).map(drop)
        }
    }
}

/// Whether each call refuses a number that is `bad`.
pub fn refusals<const D: usize>(world: &mut World<D>, agent: AgentId, bad: f32) -> [bool; 7] {
    [
        world.set_range(agent, Some([0.0, bad])).is_err(),
        world.set_facing(agent, Some([bad * 0.0; D])).is_err(),
        world.set_waypoints(agent, [[1.0; D], [bad; D]], false).is_err(),
        world.add_waypoint(agent, [bad; D]).is_err(),
        world.impulse(agent, [bad; D]).is_err(),
        world.blast([1.0; D], SIDE, bad, Whom::anybody()).is_err(),
        world.probe(&[Probe::ray([1.0; D], [bad; D])], &mut Vec::new()).is_err(),
    ]
}

/// What one agent is told, and what its weapons would hit.
pub fn about<const D: usize>(world: &World<D>, agent: Agent<D>) -> String {
    let (id, here, heading) = (agent.id(), agent.position(), agent.heading());
    let ahead: [f32; D] = std::array::from_fn(|axis| here[axis] + heading[axis] * 15.0);
    let probes = [
        Probe::ray(here, ahead),
        Probe::sweep(here, ahead, 0.5).among(Whom::enemies()).with_max_hits(3),
        Probe::ball(here, 4.0).among(Whom::friends()),
        Probe::turned_box(here, [5.0; D], 30.0),
        Probe::cone(here, heading, 8.0, 100.0),
    ];
    let mut hits = Vec::new();
    world.probe(&probes.map(|probe| probe.by(id)), &mut hits).expect("these probes are valid");
    let enemy = world.nearest(Query::near(id).among(Whom::enemies()));
    format!("{:?} {:?} {enemy:?} {hits:?}", world.waypoints(id), world.desired_velocity(id))
}

/// What the first team sees, and where somebody could hide from the middle of the level.
pub fn survey<const D: usize>(world: &mut World<D>) -> Result<String, Error> {
    let mut fog = Fog::new([0.0; D], [SIDE; D], 2.0)?;
    world.reveal(1, &mut fog)?;
    let mut cells = vec![0; fog.size().iter().product()];
    fog.read(&mut cells)?;
    let (hider, threat) = (world.agents().next(), at::<D>(SIDE / 2.0, 1.0, SIDE / 2.0));
    let cover = hider.map(|hider| world.find_cover(hider.kind(), hider.position(), threat, 15.0));
    Ok(format!("{cells:?} {cover:?}"))
}
