//! Keys whose form says how their value is read, so that a setter of another type does not compile.

use dunlin::{KindId, Whom, World};

use super::model::{Form, Key, key};
use super::slider::{Measures, Slider};
use crate::Scene;
use crate::error::Result;
use crate::syntax::{FromValue, Table, Value};
use crate::whom::Selection;

/// What tile worlds and continuous ones read differently.
pub(crate) trait WorldSort: Sized + 'static {
    type Target: Copy;
    type Point;

    const ON_TILES: bool;

    fn read_target(value: Value, scene: &Scene<Self>) -> Result<Self::Target>;
    /// A list of points, or the name of a level's polyline.
    fn read_waypoints(value: Value, scene: &Scene<Self>) -> Result<Vec<Self::Point>>;
}

/// A table whose keys have been checked, and the scene that its names refer to.
pub(crate) struct Given<'a, W> {
    pub table: &'a Table<'a>,
    pub scene: &'a Scene<W>,
}

impl<W> Given<'_, W> {
    pub(super) fn get<R: Read<W>>(&self, key: &Key<R>) -> Result<Option<R::Output>> {
        self.table.get(key.name).map(|value| R::read(value, self.scene)).transpose()
    }

    pub(super) fn require<R: Read<W>>(&self, key: &Key<R>) -> Result<R::Output> {
        R::read(self.table.require(key.name)?, self.scene)
    }

    /// Passes the value of `key`, if it is given, to a builder's setter.
    pub(super) fn apply<R: Read<W>, B>(
        &self,
        key: &Key<R>,
        builder: B,
        setter: fn(B, R::Output) -> B,
    ) -> Result<B> {
        Ok(self.get(key)?.into_iter().fold(builder, setter))
    }
}

/// A way to read a value in a world `W`.
pub(super) trait Read<W> {
    type Output;

    fn read(value: Value, scene: &Scene<W>) -> Result<Self::Output>;
}

impl<W, T: FromValue> Read<W> for T {
    type Output = T;

    fn read(value: Value, _: &Scene<W>) -> Result<T> {
        value.read()
    }
}

pub(super) struct AsKinds;

impl<W> Read<W> for AsKinds {
    type Output = Vec<KindId>;

    fn read(value: Value, scene: &Scene<W>) -> Result<Vec<KindId>> {
        scene.names.kind_list(value)
    }
}

pub(super) struct AsTeam;

impl<W> Read<W> for AsTeam {
    type Output = u8;

    fn read(value: Value, scene: &Scene<W>) -> Result<u8> {
        let teams = &scene.names.teams;
        teams.id(value.text()?).ok_or_else(|| value.unknown("team", teams.names()))
    }
}

/// Whom a behavior heeds. Kinds alone may be more than a [`Whom`] holds.
pub(super) enum Neighbors {
    Of(Vec<KindId>),
    Among(Whom),
}

impl<W> Read<W> for Neighbors {
    type Output = Self;

    fn read(value: Value, scene: &Scene<W>) -> Result<Self> {
        match Selection::read(value, &scene.names)? {
            Selection { side: None, kinds } => Ok(Self::Of(kinds)),
            some => some.whom(value).map(Self::Among),
        }
    }
}

pub(super) struct AsTarget;

impl<W: WorldSort> Read<W> for AsTarget {
    type Output = W::Target;

    fn read(value: Value, scene: &Scene<W>) -> Result<W::Target> {
        W::read_target(value, scene)
    }
}

pub(super) struct AsVector;

impl<const D: usize> Read<World<D>> for AsVector {
    type Output = [f32; D];

    fn read(value: Value, _: &Scene<World<D>>) -> Result<[f32; D]> {
        value.read()
    }
}

/// A number of a kind, with the ends of its slider.
pub(super) const fn slider(
    name: &'static str,
    range: fn(&Measures) -> [f32; 2],
    about: &'static str,
) -> Key<f32> {
    key(name, Form::Slider(Slider { range, is_whole: false }), about).read_as()
}

pub(super) const fn whole_slider<T>(
    name: &'static str,
    range: fn(&Measures) -> [f32; 2],
    about: &'static str,
) -> Key<T> {
    key(name, Form::Slider(Slider { range, is_whole: true }), about).read_as()
}

pub(super) const fn number(name: &'static str, about: &'static str) -> Key<f32> {
    key(name, Form::Number, about).read_as()
}

pub(super) const fn signed(name: &'static str, about: &'static str) -> Key<f32> {
    key(name, Form::Signed, about).read_as()
}

pub(super) const fn flag(name: &'static str, about: &'static str) -> Key<bool> {
    key(name, Form::Flag, about).default_words("`false`").read_as()
}

pub(super) const fn vector(name: &'static str, about: &'static str) -> Key<AsVector> {
    key(name, Form::Vector, about).read_as()
}

/// A kind's name, or a list of them.
pub(super) const fn kinds(name: &'static str, about: &'static str) -> Key<AsKinds> {
    key(name, Form::OneOrMore(&Form::Text), about).read_as()
}

pub(super) const fn target(name: &'static str, about: &'static str) -> Key<AsTarget> {
    key(name, Form::Target, about).read_as()
}
