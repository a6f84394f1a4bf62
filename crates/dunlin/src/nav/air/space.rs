//! The free space of one radius of body, as a sparse octree (Meagher 1982).
//!
//! A node is looked into when a search first comes to it, so a vast level costs what is flown through. What it holds follows from
//! the level alone. An edit replaces the nodes over it, and clones share the rest.

use std::sync::{Arc, OnceLock};

use super::brick::{Brick, Cell, SIDE, center};
use super::solids::{AirKey, AirSolids};
use crate::base::math::{Extent, Point, Rect};

/// The root is so many cells across, round the origin: more than the useful range of coordinates.
const ROOT: i32 = 1 << 22;
/// A node of more cells across is not held against each triangle.
const LARGEST_SEARCHED: i32 = 128;

#[derive(Clone)]
pub(crate) struct Airspace {
    pub key: AirKey,
    root: Arc<Node>,
}

#[derive(Default)]
struct Node {
    content: OnceLock<Content>,
    /// Its children from before an edit, which it has again if it is still split.
    inherited: Option<Box<[Arc<Node>; 8]>>,
}

enum Content {
    Free,
    Split([Arc<Node>; 8]),
    Brick(Box<Brick>),
}

/// A cube of cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cube {
    pub origin: Cell,
    pub side: i32,
}

impl Cube {
    const WHOLE: Self = Self { origin: [-ROOT / 2; 3], side: ROOT };

    #[inline]
    fn child(&self, nth: usize) -> Self {
        let side = self.side / 2;
        Self {
            origin: std::array::from_fn(|axis| self.origin[axis] + (nth as i32 >> axis & 1) * side),
            side,
        }
    }

    /// Which child holds a cell, or is nearest to it.
    #[inline]
    fn octant(&self, cell: Cell) -> usize {
        (0..3)
            .map(|axis| usize::from(cell[axis] >= self.origin[axis] + self.side / 2) << axis)
            .sum()
    }

    pub fn last(&self) -> Cell {
        self.origin.map(|own| own + self.side - 1)
    }

    #[inline]
    pub fn holds(&self, cell: Cell) -> bool {
        (0..3).all(|axis| (0..self.side).contains(&(cell[axis] - self.origin[axis])))
    }

    /// All that bears on it. A free node has a quarter of its side free round it too, so that its neighbors are not much smaller.
    fn surroundings<const D: usize>(&self, key: &AirKey) -> Extent<f32, D> {
        let margin = if self.side > SIDE { self.side as f32 * 0.25 } else { 0.0 };
        Extent::between(center(self.origin, key.cell()), center(self.last(), key.cell()))
            .grown(margin * key.cell() + key.clearance())
    }
}

/// A node that is not split. It is all free unless it is a brick.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub cube: Cube,
    pub brick: Option<&'a Brick>,
}

/// A node, to descend from.
#[derive(Clone, Copy)]
pub(super) struct Branch<'a, const D: usize> {
    node: &'a Node,
    cube: Cube,
    solids: &'a AirSolids<'a, D>,
}

impl Airspace {
    pub fn new(key: AirKey) -> Self {
        Self { key, root: Arc::default() }
    }

    /// Forgets what it knows over `region`, or with `None` everywhere.
    pub fn invalidate(&mut self, region: Option<Rect>) {
        fn mended(node: &Arc<Node>, cube: Cube, region: &Rect, key: &AirKey) -> Arc<Node> {
            if !Rect::of(cube.surroundings::<3>(key).grown(key.cell())).meets(region) {
                return node.clone();
            }
            let children = match node.content.get() {
                Some(Content::Split(children)) => Some(children),
                Some(_) => None,
                None => node.inherited.as_deref(),
            };
            let inherited = children.map(|old| {
                Box::new(std::array::from_fn(|nth| mended(&old[nth], cube.child(nth), region, key)))
            });
            Arc::new(Node { content: OnceLock::new(), inherited })
        }
        self.root = match region.filter(|_| !self.key.wraps) {
            Some(region) => mended(&self.root, Cube::WHOLE, &region, &self.key),
            None => Arc::default(),
        };
    }

    pub(super) fn root<'a, const D: usize>(
        &'a self,
        solids: &'a AirSolids<'a, D>,
    ) -> Branch<'a, D> {
        Branch { node: &self.root, cube: Cube::WHOLE, solids }
    }

    /// The cell that holds a point, unless that is beyond the root.
    pub(super) fn cell_at<const D: usize>(&self, point: Point<D>) -> Option<Cell> {
        let cell = [0, 1, D - 1].map(|axis| (point[axis] / self.key.cell()).floor() as i32);
        cell.iter().all(|own| own.unsigned_abs() < ROOT as u32 / 4).then_some(cell)
    }
}

impl<'a, const D: usize> Branch<'a, D> {
    #[inline]
    fn content(&self) -> &'a Content {
        self.node.content.get_or_init(|| self.look())
    }

    #[inline(never)]
    fn look(&self) -> Content {
        let Self { cube, solids, node } = *self;
        if cube.side == SIDE {
            Brick::new(cube.origin, solids)
                .map_or(Content::Free, |brick| Content::Brick(Box::new(brick)))
        } else if solids.may_meet(cube.surroundings(&solids.key), cube.side <= LARGEST_SEARCHED) {
            Content::Split(node.inherited.as_deref().cloned().unwrap_or_default())
        } else {
            Content::Free
        }
    }

    /// The least node that holds both cells.
    #[inline]
    pub fn around(mut self, one: Cell, other: Cell) -> Self {
        while let Content::Split(children) = self.content()
            && let nth = self.cube.octant(one)
            && nth == self.cube.octant(other)
        {
            (self.node, self.cube) = (&children[nth], self.cube.child(nth));
        }
        self
    }

    /// The leaf that holds a cell of this node.
    #[inline]
    pub fn leaf(self, cell: Cell) -> Leaf<'a> {
        let own = self.around(cell, cell);
        Leaf {
            cube: own.cube,
            brick: if let Content::Brick(brick) = own.content() { Some(brick) } else { None },
        }
    }

    /// Visits the leaves that hold any cell from `least` to `most`, which must be in this node.
    pub fn visit(self, [least, most]: [Cell; 2], visit: &mut impl FnMut(Leaf<'a>)) {
        let own = self.around(least, most);
        let Content::Split(children) = own.content() else { return visit(own.leaf(least)) };
        let [low, high] = [least, most].map(|cell| own.cube.octant(cell));
        for nth in (0..8).filter(|nth| nth & low == low && nth | high == high) {
            Self { node: &children[nth], cube: own.cube.child(nth), ..own }
                .visit([least, most], visit);
        }
    }
}

/// Remembers the leaves that it has found, since the root is some 20 levels up.
pub(super) struct Finder<'a, const D: usize> {
    pub root: Branch<'a, D>,
    /// By the low bits of their places.
    recent: Vec<Option<Leaf<'a>>>,
}

impl<'a, const D: usize> Finder<'a, D> {
    pub fn new(root: Branch<'a, D>) -> Self {
        Self { root, recent: vec![None; 512] }
    }

    #[inline]
    pub fn leaf(&mut self, cell: Cell) -> Leaf<'a> {
        let place = |axis: usize| (cell[axis].div_euclid(SIDE) & 7) << (axis * 3);
        match &mut self.recent[(place(0) | place(1) | place(2)) as usize] {
            Some(own) if own.cube.holds(cell) => *own,
            other => *other.insert(self.root.leaf(cell)),
        }
    }

    /// Whether all cells on the line between two are free.
    pub fn sees(&mut self, from: Cell, to: Cell) -> bool {
        let way = [0, 1, 2].map(|axis| i64::from(to[axis] - from[axis]));
        let steps = way.iter().fold(1, |most, own| own.abs().max(most));
        // Fixed point, with 32 bits after the point.
        let slope = way.map(|own| (own << 32) / steps);
        let cell = |step: i64| {
            std::array::from_fn(|axis| from[axis] + ((slope[axis] * step + (1 << 31)) >> 32) as i32)
        };
        let (mut step, mut leaf) = (1, self.leaf(from));
        while step < steps {
            let at: Cell = cell(step);
            if !leaf.cube.holds(at) {
                leaf = self.leaf(at);
            }
            step += match leaf.brick {
                Some(brick) if !brick.free.has(at) => return false,
                Some(_) => 1,
                None => {
                    let room = |axis: usize| {
                        i64::from(if way[axis] > 0 {
                            leaf.cube.last()[axis] - at[axis]
                        } else {
                            at[axis] - leaf.cube.origin[axis]
                        })
                    };
                    (0..3)
                        .filter(|&axis| way[axis] != 0)
                        .map(|axis| room(axis) * steps / way[axis].abs())
                        .min()
                        .unwrap_or(steps)
                        + 1
                }
            };
        }
        true
    }
}
