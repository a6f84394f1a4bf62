//! Who takes part: the engine's kind for each role, and what the game adds to that.

use dunlin::Awareness::{Alert, Idle, Searching};
use dunlin::{Alignment, Avoid, Cohesion, Contain, Error, Escape, Kind, KindId, Navigate};
use dunlin::{Separation, Target, Wander, Watch, Whom, World3};

pub const RED: u8 = 1;
pub const BLUE: u8 = 2;
pub const TOWN: u8 = 3;

/// How far those who keep watch see, in meters.
pub const SIGHT: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Footman,
    Archer,
    Rider,
    Griffin,
    Catapult,
    Wagon,
    Guard,
    /// An archer on a tower.
    Sentry,
    Villager,
    Cart,
    Bird,
}

use Role::*;

/// Those who can take and hold the town.
pub const TROOPS: [Role; 3] = [Footman, Archer, Rider];

impl Role {
    const ALL: [Self; 11] =
        [Footman, Archer, Rider, Griffin, Catapult, Wagon, Guard, Sentry, Villager, Cart, Bird];

    /// How many blows it takes.
    pub fn health(self) -> u32 {
        match self {
            Guard | Sentry => 120,
            Footman | Rider => 40,
            _ => 25,
        }
    }

    /// From how far it strikes, in meters.
    pub fn reach(self) -> f32 {
        match self {
            Catapult => 28.0,
            Archer | Sentry => 20.0,
            Griffin => 5.0,
            Rider => 2.4,
            _ => 1.8,
        }
    }

    /// Whom it fights.
    pub fn prey(self) -> &'static [Role] {
        match self {
            Footman | Rider => &[Footman, Archer, Rider, Guard],
            Archer | Griffin => &[Footman, Archer, Rider, Guard, Sentry],
            Guard | Sentry => &TROOPS,
            _ => &[],
        }
    }

    pub fn flies(self) -> bool {
        matches!(self, Griffin | Bird)
    }

    /// `troops` are the kinds that townsfolk look out for.
    fn kind(self, troops: &[KindId]) -> Kind<3> {
        let body = |radius, speed| {
            Kind::new().with_radius(radius).with_max_speed(speed).with_avoid(Avoid::new())
        };
        let fighter =
            |kind: Kind<3>| kind.with_view_range(self.reach()).with_behavior(Navigate::new());
        let car =
            |speed| body(0.9, speed).with_mass(8.0).with_turn_radius(3.0).with_reverse_speed(1.0);
        let raiders = Whom::enemies().of(troops.iter().copied());
        let watcher = |speed, watch| {
            let errand = Navigate::new().with_speed(1.6).when([Idle]);
            body(0.35, speed).with_view_range(SIGHT).with_watch(watch).with_behavior(errand)
        };
        match self {
            Footman | Archer | Sentry => fighter(body(0.35, 2.6)),
            Rider => {
                let horse = body(0.7, 6.0).with_mass(5.0).with_turn_rate(200.0);
                fighter(horse.with_avoid(Avoid::new().with_push(true)))
            }
            Griffin => fighter(body(0.9, 8.0).with_flies(true)),
            Catapult => fighter(car(1.5)),
            Wagon | Cart => car(2.8).with_behavior(Navigate::new()),
            Guard => {
                let chase = Navigate::new().with_target(Target::Noticed).with_range(1.5);
                watcher(3.0, Watch::new().with_target(raiders).with_call(20.0))
                    .with_view_angle(140.0)
                    .with_behavior(chase.when([Alert, Searching]))
            }
            Villager => watcher(3.0, Watch::new().with_fear(raiders))
                .with_behavior(Escape::new().with_target(Target::Feared).when([Alert, Searching])),
            Bird => {
                let sky = Contain::box_between([70.0, 22.0, 45.0], [170.0, 30.0, 110.0]);
                let bird = Kind::new().with_flies(true).with_radius(0.25).with_view_range(7.0);
                bird.with_max_speed(7.0)
                    .with_min_speed(4.0)
                    .with_behavior(sky.with_priority(1))
                    .with_behavior(Separation::new().with_radius(2.0).with_weight(2.0))
                    .with_behavior(Alignment::new())
                    .with_behavior(Cohesion::new())
                    .with_behavior(Wander::new().with_weight(0.3))
            }
        }
    }
}

/// The kind of each role.
#[derive(Clone)]
pub struct Kinds(Vec<KindId>);

impl Kinds {
    pub fn add_to(world: &mut World3) -> Result<Self, Error> {
        let mut kinds = Vec::new();
        for role in Role::ALL {
            // The troops come first.
            let kind = role.kind(kinds.get(..TROOPS.len()).unwrap_or_default());
            kinds.push(world.add_kind(kind)?);
        }
        Ok(Self(kinds))
    }

    pub fn of(&self, role: Role) -> KindId {
        self.0[role as usize]
    }
}
