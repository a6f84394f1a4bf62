//! Naming agents by their teams and their kinds.

use std::fmt;

use crate::base::check;
use crate::base::codec::{Durable, Reader, Saved, Writer, saved};
use crate::base::error::{Error, Result};
use crate::base::id::KindId;
use crate::base::limits::{MAX_KINDS, MAX_NAMED_KINDS};
use crate::base::math::random::mix;

/// Whether two teams are at odds. 0 is no team, and nobody's enemy.
#[inline(always)]
pub(crate) fn are_enemies(one: u8, other: u8) -> bool {
    one != other && one != 0 && other != 0
}

/// Which teams count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    #[default]
    Any,
    Enemy,
    Friend,
    Team(u8),
    EnemyOf(u8),
}

impl Side {
    /// Whether one of `team` counts for one of the team `own`.
    #[inline(always)]
    pub fn admits(self, own: u8, team: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Enemy => are_enemies(own, team),
            Self::Friend => own != 0 && own == team,
            Self::Team(wanted) => team == wanted,
            Self::EnemyOf(other) => are_enemies(other, team),
        }
    }
}

const KIND_BITS: usize = MAX_KINDS.ilog2() as usize;

/// The agents that a target, a watch, a query or a gate means: by team, by kind, or by both.
///
/// A team is a number from 1 to 255. Agents of different teams are enemies, and those of one team are friends. 0 is no
/// team, and nobody's enemy or friend.
///
/// ```
/// use dunlin::{Bounds, Kind, Navigate, Whom, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let (archer, catapult) = (world.add_kind(Kind::new())?, world.add_kind(Kind::new())?);
/// let prey = Whom::enemies().of([archer, catapult]);
/// world.add_kind(Kind::new().with_behavior(Navigate::new().with_target(prey)))?;
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Whom {
    pub(crate) side: Side,
    /// How many kinds were listed, which may be too many. `None` is every kind.
    listed: Option<u8>,
    /// Packed, so that a goal which holds this is no larger than one which holds a point.
    kinds: [u8; MAX_NAMED_KINDS * KIND_BITS / 8],
}

impl Whom {
    /// Agents of any team or none.
    pub fn anybody() -> Self {
        Self::default()
    }

    /// The enemies of the agent that asks.
    pub fn enemies() -> Self {
        Self { side: Side::Enemy, ..Self::default() }
    }

    /// The team of the agent that asks.
    pub fn friends() -> Self {
        Self { side: Side::Friend, ..Self::default() }
    }

    /// One team, or with 0 those who have none.
    pub fn team(team: u8) -> Self {
        Self { side: Side::Team(team), ..Self::default() }
    }

    /// The enemies of one team.
    pub fn enemies_of(team: u8) -> Self {
        Self { side: Side::EnemyOf(team), ..Self::default() }
    }

    /// Only those of these kinds, which may be up to [`MAX_NAMED_KINDS`](crate::limits::MAX_NAMED_KINDS).
    pub fn of(mut self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        let (mut bits, mut count) = (0_u128, 0);
        for kind in kinds.into_iter().take(u8::MAX.into()) {
            if count < MAX_NAMED_KINDS {
                bits |= u128::from(kind.0) << (count * KIND_BITS);
            }
            count += 1;
        }
        self.kinds = std::array::from_fn(|nth| bits.to_le_bytes()[nth]);
        Self { listed: Some(count as u8), ..self }
    }

    /// Those that it lists. `None` is every kind.
    #[inline]
    pub(crate) fn kinds(&self) -> Option<impl Iterator<Item = KindId> + Clone + use<>> {
        let count = usize::from(self.listed?).min(MAX_NAMED_KINDS);
        let mut bytes = [0; 16];
        bytes[..self.kinds.len()].copy_from_slice(&self.kinds);
        let bits = u128::from_le_bytes(bytes);
        Some(
            (0..count)
                .map(move |nth| KindId((bits >> (nth * KIND_BITS)) as u16 % MAX_KINDS as u16)),
        )
    }

    #[inline]
    pub(crate) fn admits_kind(&self, kind: KindId) -> bool {
        self.kinds().is_none_or(|mut kinds| kinds.any(|own| own == kind))
    }

    /// Whether an agent of this `kind` and `team` counts for one of the team `own`.
    #[inline]
    pub(crate) fn admits(&self, own: u8, kind: KindId, team: u8) -> bool {
        self.side.admits(own, team) && self.admits_kind(kind)
    }

    /// Folds it into a checksum.
    pub(crate) fn digest(&self, sum: u64) -> u64 {
        let side = match self.side {
            Side::Any => [0, 0],
            Side::Enemy => [1, 0],
            Side::Friend => [2, 0],
            Side::Team(team) => [3, team],
            Side::EnemyOf(team) => [4, team],
        };
        side.into_iter().chain(self.listed).chain(self.kinds).map(u64::from).fold(sum, mix)
    }

    /// It depends on the team of the one who asks.
    pub(crate) fn is_relative(&self) -> bool {
        matches!(self.side, Side::Enemy | Side::Friend)
    }

    /// Checks all that does not depend on a world.
    pub(crate) fn validate(&self, setting: &'static str) -> Result<()> {
        match self.listed {
            Some(0) => Err(Error::Invalid { setting, problem: "lists no kind" }),
            count => check::count(setting, count.unwrap_or(0).into(), MAX_NAMED_KINDS),
        }
    }

    /// [`validate`](Self::validate), for a world of so many `kinds`.
    pub(crate) fn check(&self, setting: &'static str, kinds: usize) -> Result<()> {
        self.validate(setting)?;
        let unknown = self.kinds().into_iter().flatten().find(|kind| kind.index() >= kinds);
        unknown.map_or(Ok(()), |kind| Err(Error::UnknownKind(kind)))
    }
}

impl From<KindId> for Whom {
    fn from(kind: KindId) -> Self {
        Self::anybody().of([kind])
    }
}

impl fmt::Debug for Whom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kinds = self.kinds().map(Vec::from_iter);
        formatter.debug_struct("Whom").field("side", &self.side).field("kinds", &kinds).finish()
    }
}

saved!(enum Side { 0 => Any, 1 => Enemy, 2 => Friend, 3 => Team(team), 4 => EnemyOf(team) });

impl Durable for Whom {}

impl Saved for Whom {
    fn write(&self, out: &mut Writer) {
        out.put(&self.side).put(&self.kinds().map(Vec::from_iter));
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let (side, kinds): (Side, Option<Vec<KindId>>) = input.get()?;
        let whom = kinds.into_iter().fold(Self { side, ..Self::default() }, Self::of);
        whom.validate("of").map(|()| whom)
    }
}

/// All that decides where an agent may go: the costs of its kind, and the gates that are open to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pass {
    pub kind: KindId,
    pub team: u8,
}

saved!(Pass { kind, team });
