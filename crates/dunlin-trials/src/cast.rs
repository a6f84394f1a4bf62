//! The kinds of continuous games. Each role has its behaviors, and gets a random body.

use dunlin::Awareness::{Alert, Idle, Searching};
use dunlin::*;

use crate::Chance;
use crate::fights::whom;
use crate::stage::{SIDE, anywhere, at};

pub const ROLES: u32 = 17;
/// Roles whose agents take their own routes and orders, and those that share a field.
pub const SOLDIER: usize = 1;
pub const ZOMBIE: usize = 2;
/// The role that attacks its nearest enemy from afar.
pub const ARCHER: usize = 14;
/// The role that holds the game's own code.
const MOODY: u32 = 13;

fn moody<const D: usize>() -> Vec<Behavior<D>> {
    let moody = Custom::from_fn(2, |member| {
        let mood = member.state()[0] + member.random() * (member.neighbors().len() + 1) as f32;
        member.state()[0] = mood % 40.0;
        member.state()[1] = if member.random() < 0.002 { f32::NAN } else { mood };
        let (body, goal) = (*member.body(), member.goal().unwrap_or([0.0; D]));
        if mood < 10.0 { steer::flee(&body, goal, None) } else { steer::seek(&body, goal) }
    });
    vec![moody.into(), FollowField::new(|at: [f32; D]| at.map(|part| 3.0 - part * 0.1)).into()]
}

/// A world with no more than the code of a game's kinds.
pub fn code_only<const D: usize>() -> Result<World<D>, Error> {
    let mut world = World::new(Bounds::open())?;
    for role in 0..ROLES {
        let behaviors = if role == MOODY { moody() } else { Vec::new() };
        world.add_kind(behaviors.into_iter().fold(Kind::new(), Kind::with_behavior))?;
    }
    Ok(world)
}

fn path<const D: usize>(chance: &mut Chance) -> Result<Path<D>, Error> {
    let points = [(); 4].map(|()| anywhere::<D>(chance));
    match chance.below(4) {
        0 => Path::once(points),
        1 => Path::looped(points),
        2 => Path::ping_pong(points),
        _ => Path::network(points, [[0, 1], [1, 2], [2, 3], [0, 2]]),
    }
}

fn behaviors<const D: usize>(
    chance: &mut Chance,
    role: u32,
    hero: AgentId,
    heroes: KindId,
) -> Result<Vec<Behavior<D>>, Error> {
    let feel = || AvoidObstacles::new().with_priority(1).into();
    Ok(match role {
        0 => vec![
            Wander::new().into(),
            feel(),
            Contain::ball(at(SIDE / 2.0, 3.0, SIDE / 2.0), SIDE / 2.0).into(),
        ],
        1 => vec![Navigate::new().into()],
        2 => vec![Navigate::new().with_target(hero).into()],
        3 => vec![
            FollowPath::new(path(chance)?).when([Idle]).into(),
            Navigate::new().with_target(Target::Noticed).when([Alert, Searching]).into(),
        ],
        4 => vec![
            Hide::new().with_target(Target::Feared).into(),
            Flee::new().with_target(heroes).with_radius(4.0).into(),
        ],
        5 => vec![
            Separation::new().into(),
            Alignment::new().into(),
            Cohesion::new().into(),
            Contain::new().into(),
        ],
        6 => vec![Arrive::new().into(), Face::new().with_target(hero).into(), feel()],
        7 => vec![
            Pursue::new().with_target(heroes).into(),
            Seek::new().with_weight(0.2).into(),
            feel(),
        ],
        8 => vec![
            Evade::new().with_target(hero).with_radius(12.0).into(),
            MatchVelocity::new().with_target(hero).into(),
        ],
        9 => vec![Intercept::new().with_target(heroes).into()],
        10 => vec![FollowPath::new(path(chance)?).into(), Queue::new().into()],
        11 => vec![FollowLeader::new().with_target(hero).into()],
        12 => {
            vec![OffsetPursuit::new().with_target(hero).into(), Interpose::against(heroes).into()]
        }
        MOODY => moody(),
        14 => {
            let navigate =
                Navigate::new().with_target(Whom::enemies()).with_range(chance.between(3.0, 8.0));
            vec![navigate.with_min_range(chance.below(3) as f32).into()]
        }
        15 => {
            let threat =
                if chance.one_in(2) { Target::Agent(hero) } else { Whom::enemies().into() };
            vec![Escape::new().with_target(threat).with_radius(chance.between(8.0, 30.0)).into()]
        }
        _ => vec![
            Separation::new().among(whom(chance, heroes)).into(),
            Alignment::new().among(Whom::friends()).into(),
            Cohesion::new().among(Whom::friends()).into(),
            Queue::new().among(Whom::friends()).into(),
            Seek::new().with_target(whom(chance, heroes)).into(),
        ],
    })
}

fn body<const D: usize>(chance: &mut Chance) -> Kind<D> {
    let body = Kind::new()
        .with_radius([0.3, 0.3, 0.5, 0.8][chance.below(4) as usize])
        .with_max_speed(chance.between(2.0, 9.0))
        .with_view_range(chance.between(4.0, 12.0))
        .with_view_angle(chance.between(90.0, 360.0))
        .with_view_occlusion(chance.one_in(3));
    let body = match chance.below(10) {
        0 if D == 3 => body.with_flies(true),
        1 if D == 3 => body.with_flies(true).with_altitude(3.0, 6.0),
        _ => body,
    };
    match chance.below(8) {
        0 => body.with_turn_rate(240.0),
        1 => body.with_drag(0.5).with_mass(3.0),
        2 if D == 3 => body.with_min_speed(1.0).with_pitch_limit(30.0).with_bank(30.0),
        2 => body.with_min_speed(1.0),
        _ => body,
    }
}

pub fn kind<const D: usize>(
    chance: &mut Chance,
    role: u32,
    hero: AgentId,
    heroes: KindId,
) -> Result<Kind<D>, Error> {
    let mut kind =
        behaviors(chance, role, hero, heroes)?.into_iter().fold(body(chance), Kind::with_behavior);
    if [SOLDIER, ZOMBIE, ARCHER].contains(&(role as usize)) || chance.one_in(4) {
        let avoid = Avoid::new()
            .with_neighbors(4 + chance.below(13) as usize)
            .with_priority(chance.below(2) as i32)
            .with_squeeze(chance.one_in(4))
            .with_push(chance.one_in(5))
            .with_solid_when_driven(chance.one_in(2));
        kind = kind.with_avoid(avoid.with_headway(0.3 * chance.below(2) as f32));
    }
    if chance.one_in(3) {
        kind = kind.with_touch(whom(chance, heroes));
    }
    let watch = Watch::new().with_memory(chance.between(0.1, 2.0)).with_delay(0.2).with_call(10.0);
    Ok(match role {
        3 if chance.one_in(2) => kind.with_watch(watch.with_target(whom(chance, heroes))),
        3 => kind.with_watch(watch.with_target(heroes)),
        4 => kind.with_watch(watch.with_fear(heroes).with_near(2.0)),
        _ => kind,
    })
}

/// Now and then, a car in place of a `kind` that could be one in this world.
pub fn maybe_car<const D: usize>(world: &World<D>, chance: &mut Chance, kind: Kind<D>) -> Kind<D> {
    let car = kind.clone().with_turn_radius(chance.between(0.5, 4.0));
    let car = car.with_reverse_speed(chance.below(3) as f32);
    let can_drive = car.validate().is_ok() && (D == 2 || world.ground().is_some());
    if chance.one_in(6) && can_drive { car } else { kind }
}
