//! What many calls take: handles, vectors and targets.

use dunlin::tiles::{self, Tile};
use dunlin::{AgentId, KindId, ObstacleId, Target, Whom, World};

use crate::result::{Failure, Result};

/// An agent. 0 is none. Its low 32 bits are one more than a small index, which no other agent has at the
/// same time.
pub type DunlinAgentId = u64;
/// A kind. They count from 0.
pub type DunlinKindId = u32;

/// A point or a direction. In 2D, z is ignored. On tiles, x and y are a column and a line, and must be whole.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinVec3 {
    /// The first axis.
    pub x: f32,
    /// The second, which is up in 3D.
    pub y: f32,
    /// The third.
    pub z: f32,
}

/// What a `DunlinTarget` is.
pub type DunlinTargetType = u32;
/// Nothing.
pub const DUNLIN_TARGET_NONE: DunlinTargetType = 0;
/// A place.
pub const DUNLIN_TARGET_POINT: DunlinTargetType = 1;
/// An agent.
pub const DUNLIN_TARGET_AGENT: DunlinTargetType = 2;
/// The nearest agent of a kind.
pub const DUNLIN_TARGET_NEAREST: DunlinTargetType = 3;
/// Where the agent last sensed one that it watches for.
pub const DUNLIN_TARGET_NOTICED: DunlinTargetType = 4;
/// Where the agent last saw a threat.
pub const DUNLIN_TARGET_FEARED: DunlinTargetType = 5;
/// Its place in a formation. This can only be read.
pub const DUNLIN_TARGET_STATION: DunlinTargetType = 6;
/// None of these. This can only be read.
pub const DUNLIN_TARGET_OTHER: DunlinTargetType = 7;
/// The nearest enemy.
pub const DUNLIN_TARGET_ENEMY: DunlinTargetType = 8;
/// The nearest of its own team.
pub const DUNLIN_TARGET_FRIEND: DunlinTargetType = 9;
/// The nearest free place at the edge of an obstacle. Not on tiles.
pub const DUNLIN_TARGET_OBSTACLE: DunlinTargetType = 10;

/// What an agent aims at. It is 24 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinTarget {
    /// Which of the other fields counts.
    pub r#type: DunlinTargetType,
    /// The place, if it is one.
    pub point: DunlinVec3,
    /// The agent, the obstacle, or the kind of which it is the nearest.
    pub id: u64,
}

pub(crate) fn kind_id(kind: impl Into<u64>) -> Result<KindId> {
    let kind = kind.into();
    let id = usize::try_from(kind).ok().and_then(KindId::from_index);
    id.ok_or_else(|| {
        Failure::new(crate::result::DUNLIN_ERROR_STALE, format!("kind {kind} is not in this world"))
    })
}

/// The option that a constant stands for.
pub(crate) fn choose<T, const N: usize>(name: &str, constant: u32, options: [T; N]) -> Result<T> {
    let chosen = options.into_iter().nth(constant as usize);
    chosen
        .ok_or_else(|| Failure::invalid(format!("{name} is {constant}, which stands for nothing")))
}

/// A value for which 0 is legal counts if it is not 0, or if its flag is set. So a forgotten flag loses nothing.
pub(crate) fn flagged<T: Default + PartialEq>(has: u32, value: T) -> Option<T> {
    (has != 0 || value != T::default()).then_some(value)
}

/// A count of tiles or turns, which C gives in the place of a length.
pub(crate) fn whole(name: &str, number: f32) -> Result<u32> {
    match number >= 0.0 && number.fract() == 0.0 {
        true => Ok(number as u32),
        false => Err(Failure::invalid(format!(
            "{name} is {number}, but on tiles must be a whole number from 0"
        ))),
    }
}

impl DunlinVec3 {
    pub(crate) fn get<P: Place>(self) -> Result<P> {
        P::from_c(self)
    }

    /// With as many axes as the world has.
    pub(crate) fn within<const D: usize>(self, _: &World<D>) -> [f32; D] {
        self.axes()
    }

    pub(crate) fn axes<const D: usize>(self) -> [f32; D] {
        std::array::from_fn(|axis| [self.x, self.y, self.z][axis])
    }

    pub(crate) fn is_zero(self) -> bool {
        [self.x, self.y, self.z] == [0.0; 3]
    }
}

/// A vector of any sort of world.
pub(crate) trait Place: Sized {
    fn from_c(vector: DunlinVec3) -> Result<Self>;
    fn to_c(self) -> DunlinVec3;
}

impl<const D: usize> Place for [f32; D] {
    fn from_c(vector: DunlinVec3) -> Result<Self> {
        Ok(vector.axes())
    }

    #[inline(always)]
    fn to_c(self) -> DunlinVec3 {
        DunlinVec3 { x: self[0], y: self[1], z: self.get(2).copied().unwrap_or(0.0) }
    }
}

impl Place for Tile {
    fn from_c(DunlinVec3 { x, y, .. }: DunlinVec3) -> Result<Self> {
        match x.fract() == 0.0 && y.fract() == 0.0 {
            true => Ok([x as i32, y as i32]),
            false => {
                Err(Failure::invalid(format!("({x}, {y}) is no tile: it must be whole numbers")))
            }
        }
    }

    fn to_c(self) -> DunlinVec3 {
        self.map(|part| part as f32).to_c()
    }
}

/// A target of any sort of world.
pub(crate) trait Aim: Sized {
    fn from_c(target: DunlinTarget) -> Result<Option<Self>>;
    fn to_c(self) -> DunlinTarget;
}

macro_rules! aim {
    ($type:ty $(, $axes:ident, $station:ident, $obstacle:ident)?) => {
        impl$(<const $axes: usize>)? Aim for $type {
            fn from_c(DunlinTarget { r#type, point, id }: DunlinTarget) -> Result<Option<Self>> {
                Ok(Some(match r#type {
                    DUNLIN_TARGET_NONE => return Ok(None),
                    DUNLIN_TARGET_POINT => Self::Point(point.get()?),
                    DUNLIN_TARGET_AGENT => Self::Agent(AgentId::from_bits(id)),
                    DUNLIN_TARGET_NEAREST => Self::Nearest(kind_id(id)?),
                    DUNLIN_TARGET_NOTICED => Self::Noticed,
                    DUNLIN_TARGET_FEARED => Self::Feared,
                    DUNLIN_TARGET_ENEMY => Self::Among(Whom::enemies()),
                    DUNLIN_TARGET_FRIEND => Self::Among(Whom::friends()),
                    $(DUNLIN_TARGET_OBSTACLE => Self::$obstacle(ObstacleId::from_bits(id)),)?
                    DUNLIN_TARGET_STATION | DUNLIN_TARGET_OTHER => {
                        return Err(Failure::invalid("a target of this type can only be read"));
                    }
                    _ if r#type == DUNLIN_TARGET_OBSTACLE => return Err(Failure::only_in("2D and 3D")),
                    _ => return choose("the type of the target", r#type, []),
                }))
            }

            fn to_c(self) -> DunlinTarget {
                let of = |r#type, id| DunlinTarget { r#type, id, point: DunlinVec3::default() };
                match self {
                    Self::Point(point) => DunlinTarget { point: point.to_c(), ..of(DUNLIN_TARGET_POINT, 0) },
                    Self::Agent(agent) => of(DUNLIN_TARGET_AGENT, agent.to_bits()),
                    Self::Nearest(kind) => of(DUNLIN_TARGET_NEAREST, kind.index() as u64),
                    Self::Noticed => of(DUNLIN_TARGET_NOTICED, 0),
                    Self::Feared => of(DUNLIN_TARGET_FEARED, 0),
                    Self::Among(whom) if whom == Whom::enemies() => of(DUNLIN_TARGET_ENEMY, 0),
                    Self::Among(whom) if whom == Whom::friends() => of(DUNLIN_TARGET_FRIEND, 0),
                    $(Self::$obstacle(obstacle) => of(DUNLIN_TARGET_OBSTACLE, obstacle.to_bits()),)?
                    $(Self::$station => of(DUNLIN_TARGET_STATION, 0),)?
                    _ => of(DUNLIN_TARGET_OTHER, 0),
                }
            }
        }
    };
}
aim!(Target<D>, D, Station, Obstacle);
aim!(tiles::Target);
