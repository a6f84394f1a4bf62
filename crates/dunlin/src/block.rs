//! Moving agents between columns and lanes.

use crate::math::{MAX_LANES, Real, Vector, per_axis};
use crate::table::{Motion, Table, TablePart};

/// The agents that share a vector. Spare lanes repeat the last agent and are never stored.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    places: [u32; MAX_LANES],
    pub live: usize,
    /// All lanes are live and their places consecutive, so columns load whole.
    whole: bool,
}

impl Block {
    /// As many places from `first`, and before `end`, as there are lanes.
    #[inline(always)]
    pub fn run<R: Real>(first: usize, end: usize) -> Self {
        let live = (end - first).min(R::LANES);
        let mut places = [0; MAX_LANES];
        for (lane, place) in places.iter_mut().enumerate() {
            *place = (first as u32 + lane as u32).min((first + live - 1) as u32);
        }
        Self { places, live, whole: live == R::LANES }
    }

    /// These places: at least one, and no more than there are lanes.
    #[inline(always)]
    pub fn picked(picked: &[u32]) -> Self {
        let mut places = [0; MAX_LANES];
        for (lane, place) in places.iter_mut().enumerate() {
            *place = picked[lane.min(picked.len() - 1)];
        }
        Self { places, live: picked.len(), whole: false }
    }

    #[inline(always)]
    pub fn place(&self, lane: usize) -> usize {
        self.places[lane] as usize
    }

    /// The same agents in columns that begin at place `origin`.
    #[inline(always)]
    pub fn counted_from(mut self, origin: usize) -> Self {
        for place in &mut self.places {
            *place -= origin as u32;
        }
        self
    }

    #[inline(always)]
    pub fn load<R: Real>(&self, lanes: R, column: &[f32]) -> R {
        if self.whole {
            lanes.load(&column[self.place(0)..])
        } else {
            lanes.load(&self.pick(column))
        }
    }

    #[inline(never)]
    fn pick(&self, column: &[f32]) -> [f32; MAX_LANES] {
        self.places.map(|place| column[place as usize])
    }

    #[inline(always)]
    pub fn store<R: Real>(&self, values: R, column: &mut [f32]) {
        if self.whole {
            values.store(&mut column[self.place(0)..]);
        } else {
            let mut spilled = [0.0; MAX_LANES];
            values.store(&mut spilled);
            self.scatter(&spilled, column);
        }
    }

    #[inline(never)]
    fn scatter(&self, values: &[f32; MAX_LANES], column: &mut [f32]) {
        for (&place, &value) in self.places.iter().zip(values).take(self.live) {
            column[place as usize] = value;
        }
    }

    #[inline(always)]
    pub fn load_vector<R: Real, const D: usize>(
        &self,
        lanes: R,
        columns: &[Vec<f32>; D],
    ) -> Vector<R, D> {
        per_axis!(lanes, axis => self.load(lanes, &columns[axis]))
    }

    #[inline(always)]
    pub fn store_vector<R: Real, const D: usize>(
        &self,
        values: Vector<R, D>,
        columns: &mut [impl AsMut<[f32]>; D],
    ) {
        for (axis, column) in columns.iter_mut().enumerate() {
            self.store(values[axis], column.as_mut());
        }
    }

    #[inline(always)]
    pub fn load_motion<R: Real, const D: usize>(&self, lanes: R, table: &Table<D>) -> Motion<R, D> {
        Motion {
            position: self.load_vector(lanes, &table.position),
            velocity: self.load_vector(lanes, &table.velocity),
            heading: self.load_vector(lanes, &table.heading),
        }
    }

    #[inline(always)]
    pub fn store_motion<R: Real, const D: usize>(
        &self,
        motion: Motion<R, D>,
        part: &mut TablePart<D>,
    ) {
        self.store_vector(motion.position, &mut part.position);
        self.store_vector(motion.velocity, &mut part.velocity);
        self.store_vector(motion.heading, &mut part.heading);
    }

    /// Each agent's identity.
    #[inline(always)]
    pub fn slots<R: Real, const D: usize>(&self, lanes: R, table: &Table<D>) -> R::Bits {
        lanes.gather_bits(
            #[inline(always)]
            |lane| table.labels[self.place(lane)].slot,
        )
    }
}
