//! What a search works on: its open list, and what it knows of each portal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::navmesh::per_tile::PerTile;
use crate::nav::navmesh::tile::{Portal, TileRef};

#[derive(Clone, Copy)]
pub(crate) enum Node {
    /// An observable successor: the interval of a portal, between two shares of its length, that is
    /// visible from the root.
    Interval { root: u32, portal: TileRef, shares: [f64; 2] },
    /// An end of a portal out of the tile's `cell` that is visible from the root. It becomes the root of
    /// the non-observable successors behind it.
    Corner { root: u32, cell: u32, portal: TileRef, end: u8, distance: f64 },
    /// An off-mesh link whose exit is visible from the root.
    OffMeshLink { root: u32, link: usize, distance: f64 },
}

/// The least distances found to the two ends of a portal.
#[derive(Clone, Copy)]
pub(crate) struct Labels {
    /// To its right end. That of the reverse portal is the one to its left end.
    pub reached: f64,
    /// The distance with which each end was queued as a corner, or [`EXPANDED`].
    pub queued: [f64; 2],
}

/// For a corner that has been expanded in all directions. No distance is less, so it is never queued again.
pub(super) const EXPANDED: f64 = -1.0;

const UNREACHED: Labels = Labels { reached: f64::INFINITY, queued: [f64::INFINITY; 2] };

/// Memory that is kept to serve the next search.
#[derive(Default)]
pub(crate) struct Scratch {
    pub labels: PerTile<Labels>,
    pub nodes: Vec<Node>,
    /// The open list. A key has the bits of the f-value above the node's number.
    pub open: BinaryHeap<Reverse<u64>>,
    /// Nodes that are as promising as the one in hand, and need no sorting.
    pub next: Vec<Node>,
    /// The least distance found to the entry of each off-mesh link.
    pub links: Vec<f64>,
    /// The cells that touch the root being expanded, each with its cost and the number of its root.
    pub around: Vec<(TileRef, f32, u32)>,
}

impl Scratch {
    pub fn reset(&mut self, tiles: usize, links: usize) {
        self.labels.reset(tiles);
        self.nodes.clear();
        self.open.clear();
        self.next.clear();
        self.links.clear();
        self.links.resize(links, f64::INFINITY);
    }

    /// The index of a portal's labels. That of the reverse portal differs in the lowest bit.
    #[inline(always)]
    pub fn label(&mut self, navmesh: &NavMesh, portal: &Portal) -> usize {
        self.labels.index(
            portal.label,
            || navmesh.tile(portal.label.tile).labels as usize,
            UNREACHED,
        )
    }
}
