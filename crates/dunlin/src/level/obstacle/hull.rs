//! A body as obstacles meet it.

use super::Obstacles;
use crate::agents::whom::Pass;
use crate::base::math::{Extent, Point, Real, Vector};
use crate::level::ground::{Abilities, Geometry, Ground, Underfoot};
use crate::level::piece::Piece;

/// A ball round its position, or on ground an upright cylinder over its feet. To that, each obstacle is its
/// [section](Piece::section), so all else works on the level as it does in 2D.
#[derive(Clone, Copy)]
pub(crate) struct Hull<'a> {
    pub radius: f32,
    pub underfoot: Option<Underfoot<'a>>,
    /// Without one, every gate is shut to it.
    pub pass: Option<Pass>,
}

impl<const D: usize> Obstacles<D> {
    /// What such a body walks on, unless it flies.
    #[inline(always)]
    pub(crate) fn ground_under(&self, abilities: &Abilities) -> Option<&Ground> {
        self.ground.as_ref().filter(|_| !abilities.flies)
    }

    /// The level's triangles, if they are solid to a body because it does not walk on them.
    #[inline(always)]
    pub(crate) fn triangles_round(&self, hull: &Hull) -> Option<&Geometry> {
        self.ground
            .as_ref()
            .filter(|_| D == 3 && hull.underfoot.is_none())
            .map(|ground| &**ground.geometry())
    }

    #[inline(always)]
    pub(crate) fn hull(&self, radius: f32, abilities: &Abilities) -> Hull<'_> {
        let ground = self.ground_under(abilities);
        Hull {
            radius,
            pass: None,
            underfoot: ground.map(|ground| ground.underfoot(radius, abilities)),
        }
    }
}

impl Hull<'_> {
    #[inline(always)]
    pub fn with_pass(self, pass: Pass) -> Self {
        Self { pass: Some(pass), ..self }
    }

    /// Whether it passes through the obstacle in `slot`.
    #[inline]
    pub fn passes<const D: usize>(&self, obstacles: &Obstacles<D>, slot: u32) -> bool {
        self.pass.is_some_and(|pass| obstacles.is_open(slot, Some(pass.kind), pass.team))
    }

    /// A level box round bodies at `position`, made as tall as they are.
    #[inline(always)]
    pub fn upright<R: Real, const D: usize>(
        &self,
        position: Vector<R, D>,
        mut boxes: Extent<R, D>,
    ) -> Extent<R, D> {
        if let Some([low, high]) =
            self.underfoot.filter(|_| D == 3).map(|underfoot| underfoot.band())
        {
            (boxes.min[1], boxes.max[1]) = (position[1] + low, position[1] + high);
        }
        boxes
    }

    /// What it meets of a piece from `position`.
    #[inline]
    pub fn section<const D: usize>(&self, position: Point<D>, piece: Piece<D>) -> Option<Piece<D>> {
        match self.underfoot.filter(|_| D == 3) {
            Some(underfoot) => {
                piece.section(position[1], underfoot.band().map(|own| position[1] + own))
            }
            None => Some(piece),
        }
    }
}
