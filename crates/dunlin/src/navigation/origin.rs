//! What a mesh was made from.
//!
//! A search may still run on the mesh of a level that has changed since. A saved state holds that
//! level and how far the search had come, and loading makes the mesh and runs the search again.

use std::sync::Arc;

use super::atlas::Edition;
use super::chart::Chart;
use super::level::Level;
use super::mesh::Mesh;
use crate::check::NOT_NEGATIVE;
use crate::error::{Error, Result};
use crate::id::KindId;
use crate::obstacle::{Inventory, Obstacles};
use crate::save::{Reader, Saved, Writer, saved};

pub(super) struct Origin<const D: usize> {
    pub obstacles: Inventory<D>,
    pub level: Level<D>,
}

saved!(Origin<D> { obstacles, level });

/// An [`Origin`] of either dimension, since meshes are the same in both.
pub(super) trait AnyOrigin: Send + Sync {
    fn write(&self, out: &mut Writer);
    fn chart(&self, mesh: Arc<Mesh>, kind: Option<KindId>) -> Chart;
}

impl<const D: usize> AnyOrigin for Origin<D> {
    fn write(&self, out: &mut Writer) {
        out.put(self);
    }

    fn chart(&self, mesh: Arc<Mesh>, kind: Option<KindId>) -> Chart {
        Chart::new(mesh, &self.level, kind)
    }
}

impl Saved for Mesh {
    fn write(&self, out: &mut Writer) {
        self.origin.write(out.put(&(self.radius as f32)));
    }

    fn read(input: &mut Reader) -> Result<Self> {
        fn make<const D: usize>(radius: f32, origin: Origin<D>) -> Option<Mesh> {
            let mut obstacles = Obstacles::new();
            obstacles.restore(&origin.obstacles);
            Arc::into_inner(Edition::new(&obstacles, &origin.level, radius.into(), None)?.mesh)
        }
        let radius = NOT_NEGATIVE.number("radius", input.get()?)?;
        let mesh = if input.dimensions == 2 {
            make::<2>(radius, input.get()?)
        } else {
            make::<3>(radius, input.get()?)
        };
        mesh.ok_or(Error::DamagedSave { problem: "it has a mesh of a level that needs none" })
    }
}

impl Saved for Chart {
    fn write(&self, out: &mut Writer) {
        out.put(&self.mesh).put(&self.kind);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let (mesh, kind): (Arc<Mesh>, _) = input.get()?;
        Ok(mesh.origin.chart(mesh.clone(), kind))
    }
}
