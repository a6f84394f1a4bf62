//! The settings that many agents share.

use crate::agents::whom::Whom;
use crate::base::check::{self, COORDINATE, FORCE, NOT_NEGATIVE, OPENING, POSITIVE, TILT};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BEHAVIORS, MAX_LENGTH};
use crate::base::math::Extremes;
use crate::body::{Body, BodyParams, Car};
use crate::crowd::Avoid;
use crate::level::ground::Abilities;
use crate::sense::{Neighborhood, VisionCone, Watch};
use crate::steer::behaviors::Behavior;

/// The body and the behaviors that many agents share. With no behaviors an agent coasts.
///
/// Defaults that have a unit of length derive from the radius. Values are checked when the kind
/// is used, or by [`validate`](Self::validate).
#[derive(Clone, Debug)]
#[must_use]
pub struct Kind<const D: usize> {
    radius: f32,
    mass: f32,
    max_speed: Option<f32>,
    max_force: Option<f32>,
    response: f32,
    view_range: Option<f32>,
    view_angle: f32,
    view_occlusion: bool,
    min_speed: f32,
    drag: f32,
    turn_rate: Option<f32>,
    turn_radius: Option<f32>,
    reverse_speed: f32,
    pitch_limit: Option<f32>,
    bank: f32,
    pub(crate) abilities: Abilities,
    avoid: Option<Avoid>,
    pub(crate) watch: Option<Watch>,
    touch: Option<Whom>,
    pub(crate) behaviors: Vec<Behavior<D>>,
}

impl<const D: usize> Default for Kind<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize> Kind<D> {
    /// A kind with the default settings and no behaviors.
    pub fn new() -> Self {
        Self {
            radius: 0.5,
            mass: 1.0,
            max_speed: None,
            max_force: None,
            response: 0.25,
            view_range: None,
            view_angle: 360.0,
            view_occlusion: false,
            min_speed: 0.0,
            drag: 0.0,
            turn_rate: None,
            turn_radius: None,
            reverse_speed: 0.0,
            pitch_limit: None,
            bank: 0.0,
            abilities: Abilities::default(),
            avoid: None,
            watch: None,
            touch: None,
            behaviors: Vec::new(),
        }
    }

    /// The body's radius. The default is 0.5.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// The default is 1.
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Lengths a second; 0 makes it immovable. The default is 4 radii a second, or
    /// the least speed if that is more.
    pub fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed: Some(max_speed), ..self }
    }

    /// Mass times lengths a second squared. The default reaches top speed in one response time.
    pub fn with_max_force(self, max_force: f32) -> Self {
        Self { max_force: Some(max_force), ..self }
    }

    /// The seconds in which it means to make the change that behaviors ask for. The default is 0.25.
    pub fn with_response(self, response: f32) -> Self {
        Self { response, ..self }
    }

    /// How far it sees. The default is 10 radii.
    pub fn with_view_range(self, range: f32) -> Self {
        Self { view_range: Some(range), ..self }
    }

    /// The whole opening of its view, in degrees about its heading. The default is 360.
    pub fn with_view_angle(self, view_angle: f32) -> Self {
        Self { view_angle, ..self }
    }

    /// Whether neighbors behind something opaque are left out of flocking. The default is false,
    /// which is faster near walls. A [`Watch`] never sees through walls.
    pub fn with_view_occlusion(self, view_occlusion: bool) -> Self {
        Self { view_occlusion, ..self }
    }

    /// How it keeps out of other agents' way. By default it passes through them.
    pub fn with_avoid(self, avoid: Avoid) -> Self {
        Self { avoid: Some(avoid), ..self }
    }

    /// What it looks and listens for. Without a watch it is always idle.
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch: Some(watch), ..self }
    }

    /// Whom it reports [touching](crate::Event::Touched), also in passing between two ticks. Each of its agents looks round itself, so
    /// give it to the side that has fewer. By default it reports nobody.
    pub fn with_touch(self, whom: impl Into<Whom>) -> Self {
        Self { touch: Some(whom.into()), ..self }
    }

    /// The speed that it never falls below, as for a missile or a bird. It cannot stop, so it
    /// turns instead. The default is 0.
    pub fn with_min_speed(self, min_speed: f32) -> Self {
        Self { min_speed, ..self }
    }

    /// How fast it loses speed, per second: at 1, it coasts down to 37% in a second. Behaviors
    /// that ask for a velocity work against drag as far as the force allows. The default is 0.
    pub fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Degrees a second. This makes it a rigid body, which thrusts along its heading and cannot
    /// slide sideways. By default it is a point mass.
    pub fn with_turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate: Some(turn_rate), ..self }
    }

    /// This makes it a car, which turns only by driving, on no tighter a circle, and never moves sideways by itself.
    /// [`Navigate`](crate::Navigate) plans with that circle. In 3D it needs [ground](crate::Ground).
    ///
    /// ```
    /// use dunlin::{Kind, Navigate};
    ///
    /// let van = Kind::<2>::new().with_turn_radius(5.0).with_reverse_speed(1.0).with_behavior(Navigate::new());
    /// # van.validate().unwrap();
    /// ```
    pub fn with_turn_radius(self, turn_radius: f32) -> Self {
        Self { turn_radius: Some(turn_radius), ..self }
    }

    /// How fast a [car](Self::with_turn_radius) may back up, though never faster than its top speed. The default is 0, which is not
    /// at all.
    pub fn with_reverse_speed(self, reverse_speed: f32) -> Self {
        Self { reverse_speed, ..self }
    }

    /// In 3D, the steepest that it climbs or dives, in degrees, with y up. This also makes it a
    /// rigid body. By default there is no limit.
    pub fn with_pitch_limit(self, pitch_limit: f32) -> Self {
        Self { pitch_limit: Some(pitch_limit), ..self }
    }

    /// In 3D, the degrees by which it leans into its tightest turn. That changes its
    /// [up vector](crate::Agent::up) and not its way. The default is 0.
    pub fn with_bank(self, bank: f32) -> Self {
        Self { bank, ..self }
    }

    /// On ground, the headroom that it needs. The default of this and the next four is that of the
    /// [ground](crate::GroundOptions). Each different height, climb and slope has the whole level baked again.
    pub fn with_height(self, height: f32) -> Self {
        Self { abilities: Abilities { height: Some(height), ..self.abilities }, ..self }
    }

    /// On ground, the highest step that it takes.
    pub fn with_climb(self, climb: f32) -> Self {
        Self { abilities: Abilities { climb: Some(climb), ..self.abilities }, ..self }
    }

    /// On ground, the steepest slope that it walks on, in degrees.
    pub fn with_slope(self, slope: f32) -> Self {
        Self { abilities: Abilities { slope: Some(slope), ..self.abilities }, ..self }
    }

    /// On ground, the greatest height that its routes drop down.
    pub fn with_drop(self, drop: f32) -> Self {
        Self { abilities: Abilities { drop: Some(drop), ..self.abilities }, ..self }
    }

    /// On ground, the widest gap that its routes jump over.
    pub fn with_jump(self, jump: f32) -> Self {
        Self { abilities: Abilities { jump: Some(jump), ..self.abilities }, ..self }
    }

    /// On ground, whether it goes over a ledge that it makes for, and [falls](crate::Status::Falling). By default a ledge
    /// holds it as a wall does.
    pub fn with_falls(self, falls: bool) -> Self {
        Self { abilities: Abilities { falls, ..self.abilities }, ..self }
    }

    /// In a world with ground, whether it flies or swims. It is then a ball that moves freely, its position is its center, and the
    /// level's triangles are solid to it. Without ground, all kinds in 3D move so.
    pub fn with_flies(self, flies: bool) -> Self {
        Self { abilities: Abilities { flies, ..self.abilities }, ..self }
    }

    /// The least and the greatest y of the center of one that [flies](Self::with_flies). Its routes keep between them, and once it is
    /// there nothing takes it out. By default there is no limit.
    pub fn with_altitude(self, lowest: f32, highest: f32) -> Self {
        Self {
            abilities: Abilities { altitude: Some([lowest, highest]), ..self.abilities },
            ..self
        }
    }

    /// Adds a behavior.
    pub fn with_behavior(mut self, behavior: impl Into<Behavior<D>>) -> Self {
        self.behaviors.push(behavior.into());
        self
    }

    /// See [`with_radius`](Self::with_radius).
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// See [`with_mass`](Self::with_mass).
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// See [`with_max_speed`](Self::with_max_speed).
    pub fn max_speed(&self) -> f32 {
        self.max_speed.unwrap_or((self.radius * 4.0).lesser(MAX_LENGTH).greater(self.min_speed))
    }

    /// See [`with_max_force`](Self::with_max_force).
    pub fn max_force(&self) -> f32 {
        self.max_force.unwrap_or(self.mass * self.max_speed() / self.response)
    }

    /// See [`with_response`](Self::with_response).
    pub fn response(&self) -> f32 {
        self.response
    }

    /// See [`with_view_range`](Self::with_view_range).
    pub fn view_range(&self) -> f32 {
        self.view_range.unwrap_or((self.radius * 10.0).lesser(MAX_LENGTH))
    }

    /// See [`with_view_angle`](Self::with_view_angle).
    pub fn view_angle(&self) -> f32 {
        self.view_angle
    }

    /// See [`with_view_occlusion`](Self::with_view_occlusion).
    pub fn view_occlusion(&self) -> bool {
        self.view_occlusion
    }

    /// See [`with_avoid`](Self::with_avoid).
    pub fn avoid(&self) -> Option<&Avoid> {
        self.avoid.as_ref()
    }

    /// See [`with_watch`](Self::with_watch).
    pub fn watch(&self) -> Option<&Watch> {
        self.watch.as_ref()
    }

    /// See [`with_touch`](Self::with_touch).
    pub fn touch(&self) -> Option<Whom> {
        self.touch
    }

    /// See [`with_min_speed`](Self::with_min_speed).
    pub fn min_speed(&self) -> f32 {
        self.min_speed
    }

    /// See [`with_drag`](Self::with_drag).
    pub fn drag(&self) -> f32 {
        self.drag
    }

    /// See [`with_turn_rate`](Self::with_turn_rate).
    pub fn turn_rate(&self) -> Option<f32> {
        self.turn_rate
    }

    /// See [`with_turn_radius`](Self::with_turn_radius).
    pub fn turn_radius(&self) -> Option<f32> {
        self.turn_radius
    }

    /// See [`with_reverse_speed`](Self::with_reverse_speed).
    pub fn reverse_speed(&self) -> f32 {
        self.reverse_speed
    }

    /// See [`with_pitch_limit`](Self::with_pitch_limit).
    pub fn pitch_limit(&self) -> Option<f32> {
        self.pitch_limit
    }

    /// See [`with_bank`](Self::with_bank).
    pub fn bank(&self) -> f32 {
        self.bank
    }

    /// See [`with_height`](Self::with_height).
    pub fn height(&self) -> Option<f32> {
        self.abilities.height
    }

    /// See [`with_climb`](Self::with_climb).
    pub fn climb(&self) -> Option<f32> {
        self.abilities.climb
    }

    /// See [`with_slope`](Self::with_slope).
    pub fn slope(&self) -> Option<f32> {
        self.abilities.slope
    }

    /// See [`with_drop`](Self::with_drop).
    pub fn drop(&self) -> Option<f32> {
        self.abilities.drop
    }

    /// See [`with_jump`](Self::with_jump).
    pub fn jump(&self) -> Option<f32> {
        self.abilities.jump
    }

    /// See [`with_falls`](Self::with_falls).
    pub fn falls(&self) -> bool {
        self.abilities.falls
    }

    /// See [`with_flies`](Self::with_flies).
    pub fn flies(&self) -> bool {
        self.abilities.flies
    }

    /// See [`with_altitude`](Self::with_altitude).
    pub fn altitude(&self) -> Option<[f32; 2]> {
        self.abilities.altitude
    }

    /// Checks every setting, also those of its behaviors.
    pub fn validate(&self) -> Result<()> {
        POSITIVE.number("radius", self.radius)?;
        POSITIVE.number("mass", self.mass)?;
        NOT_NEGATIVE.optional("max_speed", self.max_speed)?;
        FORCE.optional("max_force", self.max_force)?;
        POSITIVE.number("response", self.response)?;
        POSITIVE.optional("view.range", self.view_range)?;
        OPENING.number("view.angle", self.view_angle)?;
        NOT_NEGATIVE.number("min_speed", self.min_speed)?;
        NOT_NEGATIVE.number("drag", self.drag)?;
        NOT_NEGATIVE.optional("turn_rate", self.turn_rate)?;
        TILT.optional("pitch_limit", self.pitch_limit)?;
        TILT.number("bank", self.bank)?;
        let refuse = |setting, problem| Err(Error::Invalid { setting, problem });
        if self.min_speed > self.max_speed() {
            return refuse("min_speed", "is greater than max_speed");
        }
        if D == 2 && (self.pitch_limit.is_some() || self.bank > 0.0) {
            return refuse(
                if self.bank > 0.0 { "bank" } else { "pitch_limit" },
                "has a meaning only in 3D",
            );
        }
        self.validate_car()?;
        self.abilities.validate()?;
        if D == 2 && self.abilities != Abilities::default() {
            let given = self.abilities.numbers().into_iter().find(|own| own.1.is_some());
            return refuse(
                given.map_or(if self.flies() { "flies" } else { "falls" }, |own| own.0),
                "has a meaning only in 3D",
            );
        }
        self.avoid.iter().try_for_each(Avoid::validate)?;
        self.watch.iter().try_for_each(Watch::validate)?;
        self.touch.map_or(Ok(()), |whom| whom.validate("touch"))?;
        check::count("behaviors", self.behaviors.len(), MAX_BEHAVIORS)?;
        self.behaviors.iter().try_for_each(Behavior::validate)
    }

    fn validate_car(&self) -> Result<()> {
        POSITIVE.optional("turn_radius", self.turn_radius)?;
        NOT_NEGATIVE.number("reverse_speed", self.reverse_speed)?;
        let faces = || self.behaviors.iter().any(Behavior::faces);
        let (setting, problem) = match self.turn_radius {
            None if self.reverse_speed > 0.0 => ("reverse_speed", "needs a turn_radius"),
            None => return Ok(()),
            _ if self.flies() => ("turn_radius", "is for cars, and this kind flies"),
            _ if self.turn_rate.is_some() => {
                ("turn_rate", "turns a body on the spot, which one with a turn_radius cannot")
            }
            _ if self.min_speed > 0.0 => {
                ("min_speed", "is not for a body with a turn_radius, which has to be able to stop")
            }
            _ if self.pitch_limit.is_some() => {
                ("pitch_limit", "is not for a body with a turn_radius, which keeps to the ground")
            }
            _ if faces() => (
                "turn_radius",
                "makes a car, which cannot turn on the spot as the behavior face asks",
            ),
            _ => return Ok(()),
        };
        Err(Error::Invalid { setting, problem })
    }

    /// A body of this kind outside any world, at rest and facing +x.
    ///
    /// Give each body its own `id`: it keeps a body from being its own neighbor, and seeds its
    /// random choices. The kind's behaviors are not part of the body.
    pub fn body(&self, id: u32, position: impl Into<[f32; D]>) -> Result<Body<D>> {
        const { assert!(D == 2 || D == 3, "a body has 2 or 3 dimensions") };
        self.validate()?;
        Ok(Body::new(id, self.params(), COORDINATE.vector("position", position)?))
    }

    pub(crate) fn params(&self) -> BodyParams {
        BodyParams {
            kind: None,
            radius: self.radius,
            mass: self.mass,
            max_speed: self.max_speed(),
            max_force: self.max_force(),
            response: self.response,
            min_speed: self.min_speed,
            drag: self.drag,
            turn_rate: match self.turn_radius {
                Some(radius) => Some(self.max_speed().greater(self.radius * 1e-3) / radius),
                None => {
                    self.turn_rate.or(self.pitch_limit.map(|_| MAX_LENGTH)).map(f32::to_radians)
                }
            },
            car: self
                .turn_radius
                .map(|turn_radius| Car { turn_radius, reverse_speed: self.reverse_speed }),
            max_climb: self.pitch_limit.map(|limit| libm::sinf(limit.to_radians())),
            bank: libm::tanf(self.bank.lesser(89.9).to_radians()),
            avoids: self.avoid.is_some(),
            abilities: self.abilities,
            view_is_default: self.view_range.is_none(),
            view: Neighborhood::new(self.view_range(), self.view_angle, self.view_occlusion),
            sight: VisionCone::new(self.view_range(), self.view_angle, self.watch()),
        }
    }
}

saved!(Kind<D> {
    1 => radius, 2 => mass, 3 => max_speed, 4 => max_force, 5 => response, 6 => view_range,
    7 => view_angle, 8 => view_occlusion, 9 => min_speed, 10 => drag, 11 => turn_rate,
    12 => pitch_limit, 13 => bank, 14 => avoid, 15 => watch, 16 => behaviors,
    17 => abilities = Abilities::default(), 18 => touch = None, 19 => turn_radius = None,
    20 => reverse_speed = 0.0,
} checked by Self::validate);
