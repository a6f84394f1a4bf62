//! Distances from one place to all round it, which escapes and cover are both found from.

use std::borrow::Cow;

use super::navmesh::links::OffMeshLink;
use super::navmesh::mesh::NavMesh;
use super::navmesh::tile::MeshPoint;
use super::polyanya::flow_field::FlowField;
use super::polyanya::search::{Scope, Search};
use crate::agents::nav_state::Ending;

/// So many nodes are expanded between two looks at how far the search has come.
const STRIDE: usize = 32;

/// A Polyanya search with nobody to aim for. That measures ways *to* its source, so it runs with every link turned round.
pub(super) struct Outward<'a> {
    turned: Cow<'a, NavMesh>,
    search: Search,
}

impl<'a> Outward<'a> {
    pub fn new(mesh: &'a NavMesh, source: MeshPoint) -> Self {
        let mut turned = Cow::Borrowed(mesh);
        if !mesh.links.all.is_empty() {
            let links = &mut turned.to_mut().links.all;
            links.iter_mut().for_each(|link| std::mem::swap(&mut link.entry, &mut link.exit));
            // Within a cell, the order must not depend on the numbers of tiles.
            links.sort_by_key(|link| {
                (link.exit.cell, link.exit.at.order(), link.entry.at.order(), link.cost.to_bits())
            });
        }
        let mut search = Search::default();
        search.begin(&turned, &[(source, Ending::OnGoal)], Scope::default());
        Self { turned, search }
    }

    /// Goes on until every way that costs less than `reach` is known, or it has taken `most` nodes in all.
    pub fn extend(&mut self, reach: f64, most: usize) {
        while self.search.horizon < reach && (self.search.field.nodes as usize) < most {
            self.search.run(&self.turned, &mut { STRIDE });
        }
    }

    /// Every way that costs less is known. It is infinite once all are.
    pub fn horizon(&self) -> f64 {
        self.search.horizon
    }

    pub fn field(&self) -> &FlowField {
        &self.search.field
    }

    /// The links that begin in the cell of `place`, as they are walked.
    pub fn links_from(&self, place: MeshPoint) -> impl Iterator<Item = OffMeshLink> {
        let links = &self.turned.links;
        let turned = links.all[links.ending_in(place.cell)].iter();
        turned.map(|link| OffMeshLink { entry: link.exit, exit: link.entry, ..*link })
    }
}
