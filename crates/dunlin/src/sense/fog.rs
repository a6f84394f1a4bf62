//! Fog of war: what a team sees between its members, as a grid.

use std::fmt;
use std::sync::Arc;

use super::VisionCone;
use super::fog_grid::{CellSet, FogGrid, whole_numbers};
use super::sector::Sector;
use super::viewshed::Viewshed;
use crate::agents::table::Motion;
use crate::base::check::{self, POSITIVE};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_SIDE, MAX_TILES};
use crate::base::math::{DVec2, Extremes, Rect, Vector};
use crate::level::obstacle::{Blocks, ObstacleData, Obstacles};

/// A viewshed of more words than this is not kept, so that many who see very far cannot fill the memory.
const MOST_WORDS_KEPT: usize = 4096;

/// What a team sees, as a grid of square cells seen from above: over x and y, or in 3D over x and z.
///
/// [`World::reveal`](crate::World::reveal) fills it. It remembers each member's lines of sight to save time, so keep one
/// for each team. What it shows follows from the world alone.
///
/// ```
/// use dunlin::{Bounds, Fog, Kind, Obstacle, Spawn, World2};
///
/// let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
/// world.add_obstacle(Obstacle::wall([[12.0, 0.0], [12.0, 20.0]]))?;
/// let scout = world.add_kind(Kind::new().with_view_range(8.0))?;
/// world.spawn(Spawn::at(scout, [10.0, 10.0]).with_team(1))?;
///
/// let mut fog = Fog::new([0.0, 0.0], [40.0, 20.0], 1.0)?;
/// world.reveal(1, &mut fog)?;
/// assert!(fog.is_visible([5.0, 10.0]) && !fog.is_visible([15.0, 10.0]));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct Fog<const D: usize> {
    grid: FogGrid,
    seen: CellSet,
    /// By slot. In a wrapping world an agent has one for each copy of itself that sees into the grid.
    viewsheds: Vec<Vec<Viewshed<D>>>,
    /// The level that they hold for.
    level: Option<ObstacleData<D>>,
}

impl<const D: usize> Fog<D> {
    /// A grid from `min` with enough cells to reach `max`, in which nothing is seen yet. In 3D their y does not matter.
    pub fn new(min: impl Into<[f32; D]>, max: impl Into<[f32; D]>, cell_size: f32) -> Result<Self> {
        const { assert!(D == 2 || D == 3, "a fog has 2 or 3 dimensions") };
        let rect = Rect::of(check::corners(min.into(), max.into())?);
        let cell_size = f64::from(POSITIVE.number("cell_size", cell_size)?);
        // A side that is a whole number of cells but for rounding gets no further one.
        let size = [0, 1].map(|axis| {
            (rect.size().on(axis) / cell_size * (1.0 - 1e-6)).ceil().greater(1.0) as usize
        });
        check::count("cells along a side of a fog", size[0].max(size[1]), MAX_SIDE)?;
        check::count("cells of a fog", size[0] * size[1], MAX_TILES)?;
        let grid = FogGrid { origin: rect.min + DVec2(0.5, 0.5) * cell_size, cell_size, size };
        let mut seen = CellSet::default();
        seen.reset(0..size[0], 0..size[1]);
        Ok(Self { grid, seen, viewsheds: Vec::new(), level: None })
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> [usize; 2] {
        self.grid.size
    }

    /// Whether the cell that holds a point is seen. Outside the grid nothing is.
    pub fn is_visible(&self, point: impl Into<[f32; D]>) -> bool {
        self.grid.cell_at(DVec2::of(Vector(point.into()))).is_some_and(|cell| self.seen.has(cell))
    }

    /// Writes a byte for each cell, row by row from `min`: 1 where it is seen, and 0 elsewhere.
    pub fn read(&self, cells: &mut [u8]) -> Result<()> {
        let [columns, rows] = self.size();
        if cells.len() != columns * rows {
            let problem = "must have one byte for each cell of the fog";
            return Err(Error::Invalid { setting: "cells", problem });
        }
        for (row, cells) in cells.chunks_mut(columns).enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = self.seen.has([column, row]).into();
            }
        }
        Ok(())
    }

    /// Hides everything, and forgets the lines of sight that the level may have changed since the last time.
    pub(crate) fn cover(&mut self, obstacles: &Obstacles<D>) {
        self.seen.reset(0..self.grid.size[0], 0..self.grid.size[1]);
        let new = obstacles.data();
        let mut forget = |region: Option<Rect>| {
            self.viewsheds
                .iter_mut()
                .flatten()
                .for_each(|own| own.forget_near(region, &new.bounds));
        };
        match self.level.as_ref().filter(|old| old.bounds == new.bounds) {
            Some(old) => changes_of_sight(old, &new, forget),
            None => forget(None),
        }
        self.level = Some(new);
    }

    /// Adds what the agent in `slot` sees.
    pub(crate) fn add_viewer(
        &mut self,
        obstacles: &Obstacles<D>,
        slot: u32,
        Motion { position, heading, .. }: Motion<f32, D>,
        sight: &VisionCone,
        flies: bool,
    ) {
        let Self { grid, seen, viewsheds, .. } = self;
        let (bounds, scale) = (obstacles.bounds(), 1.0 / grid.cell_size);
        let (sector, size) =
            (Sector::new(sight, DVec2::of(heading), scale), DVec2::of(bounds.size));
        // Sight goes the shortest way round a wrapping world.
        let reach = match bounds.wraps() {
            true => [size.0, size.1].map(|side| sector.reach().lesser(side * 0.5 * scale)),
            false => [sector.reach(); 2],
        };
        let laps: &[f64] = if bounds.wraps() { &[0.0, -1.0, 1.0] } else { &[0.0] };
        viewsheds.resize_with(viewsheds.len().max(slot as usize + 1), Vec::new);
        let (own, mut copies) = (&mut viewsheds[slot as usize], 0);
        for lap in laps.iter().flat_map(|y| laps.iter().map(move |x| DVec2(x * size.0, y * size.1)))
        {
            let grid = FogGrid { origin: grid.origin + lap, ..*grid };
            if let Some([column, row]) = grid.cell_at(DVec2::of(position)) {
                *seen.word(column / 64, row) |= 1 << (column % 64);
            }
            let at = grid.to_cells(DVec2::of(position));
            let rows = whole_numbers([at.1 - reach[1], at.1 + reach[1]], &seen.rows);
            if rows.is_empty()
                || whole_numbers([at.0 - reach[0], at.0 + reach[0]], &seen.columns).is_empty()
            {
                continue;
            }
            copies += 1;
            own.resize_with(own.len().max(copies), Viewshed::default);
            let viewshed = &mut own[copies - 1];
            viewshed.follow(
                obstacles,
                grid,
                position,
                flies,
                sector.reach().lesser(reach[0] + reach[1]),
            );
            for row in rows {
                sector.spans(row as f64 - at.1, |[low, high]| {
                    let span = [at.0 + low.greater(-reach[0]), at.0 + high.lesser(reach[0])];
                    viewshed.reveal(obstacles, row, span, seen);
                });
            }
            if viewshed.word_count() > MOST_WORDS_KEPT {
                *viewshed = Viewshed::default();
            }
        }
    }
}

/// Visits boxes outside of which two levels hide the same. `None` is everywhere.
fn changes_of_sight<const D: usize>(
    old: &ObstacleData<D>,
    new: &ObstacleData<D>,
    mut visit: impl FnMut(Option<Rect>),
) {
    match (old.ground.as_ref(), new.ground.as_ref()) {
        (None, None) => {}
        (Some(old), Some(new)) if old.eye_height() == new.eye_height() => {
            if !Arc::ptr_eq(old.geometry(), new.geometry()) {
                let Some(regions) = old.differences(new) else { return visit(None) };
                regions.into_iter().for_each(|region| visit(Some(region)));
            }
        }
        _ => return visit(None),
    }
    for slot in old.slots.differences(&new.slots) {
        for (_, obstacle) in [old, new].into_iter().filter_map(|level| level.slots.at(slot)) {
            if matches!(obstacle.blocks(), Blocks::All | Blocks::Sight) {
                visit(Obstacles::extent_of(obstacle.shape()).map(Rect::of));
            }
        }
    }
}

impl<const D: usize> fmt::Debug for Fog<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Fog").field("size", &self.size()).finish_non_exhaustive()
    }
}
