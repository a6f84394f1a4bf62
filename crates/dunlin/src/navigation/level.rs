//! The areas and links of a world, and what has changed since routes were planned.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::area::Area;
use super::link::Link;
use crate::check;
use crate::error::{Error, Result};
use crate::id::{AreaId, KindId, LinkId};
use crate::limits::{MAX_AREAS, MAX_LINKS};
use crate::math::{Extent, Rect, Vector};
use crate::obstacle::{Blocks, Obstacle, Obstacles, Shape};
use crate::slots::Slots;

/// More changes than this in one tick count as a change of everything.
const MOST_CHANGES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// `None` is everywhere.
    pub place: Option<Rect>,
    /// It may have made a way shorter, also one that does not pass there yet.
    pub opens: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Level<const D: usize> {
    pub(super) areas: Arc<Slots<Area<D>>>,
    pub(super) links: Arc<Slots<Link<D>>>,
    pub(super) changes: Vec<Change>,
    /// The kinds for which an area or a link has ever had a cost of its own.
    special: BTreeSet<KindId>,
}

/// Whether routes go round it. One that moves by itself is left to the steering.
pub(super) fn is_fixed<const D: usize>(obstacle: &Obstacle<D>) -> bool {
    obstacle.blocks() != Blocks::Sight && obstacle.velocity() == [0.0; D]
}

impl<const D: usize> Level<D> {
    fn note(&mut self, change: Change) {
        if self.changes.len() < MOST_CHANGES {
            self.changes.push(change);
        } else {
            self.changes[0] = Change { place: None, opens: true };
        }
    }

    fn note_shape(&mut self, shape: &Shape<D>, opens: bool) {
        self.note(Change { place: Obstacles::extent_of(shape).map(Rect::of), opens });
    }

    pub fn note_everything(&mut self) {
        self.note(Change { place: None, opens: true });
    }

    /// Notes an obstacle that has come, or if `gone` has left.
    pub fn note_obstacle(&mut self, obstacle: &Obstacle<D>, gone: bool) {
        if is_fixed(obstacle) {
            self.note_shape(obstacle.shape(), gone);
        }
    }

    pub(super) fn singles_out(&self, kind: KindId) -> bool {
        self.special.contains(&kind)
    }

    pub fn areas(&self) -> impl Iterator<Item = (AreaId, &Area<D>)> {
        self.areas.iter().map(|(slot, generation, area)| (AreaId { slot, generation }, area))
    }

    pub fn add_area(&mut self, area: Area<D>, kinds: usize) -> Result<AreaId> {
        area.validate(kinds)?;
        check::count("areas", self.areas.len() + 1, MAX_AREAS)?;
        self.special.extend(area.tariff.special.iter().map(|special| special.0));
        self.note_shape(&area.shape, true);
        let (slot, generation) = Arc::make_mut(&mut self.areas).insert(area);
        Ok(AreaId { slot, generation })
    }

    pub fn remove_area(&mut self, id: AreaId) -> Result<()> {
        let area = Arc::make_mut(&mut self.areas)
            .remove(id.slot, id.generation)
            .ok_or(Error::StaleArea(id))?;
        self.note_shape(&area.shape, true);
        Ok(())
    }

    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link<D>)> {
        self.links.iter().map(|(slot, generation, link)| (LinkId { slot, generation }, link))
    }

    pub fn link(&self, id: LinkId) -> Option<&Link<D>> {
        self.links.get(id.slot, id.generation)
    }

    pub fn add_link(&mut self, link: Link<D>, kinds: usize) -> Result<LinkId> {
        link.validate(kinds)?;
        check::count("links", self.links.len() + 1, MAX_LINKS)?;
        self.special.extend(link.tariff.special.iter().map(|special| special.0));
        self.note_link(&link, true);
        let (slot, generation) = Arc::make_mut(&mut self.links).insert(link);
        Ok(LinkId { slot, generation })
    }

    pub fn remove_link(&mut self, id: LinkId) -> Result<()> {
        let link = Arc::make_mut(&mut self.links)
            .remove(id.slot, id.generation)
            .ok_or(Error::StaleLink(id))?;
        self.note_link(&link, false);
        Ok(())
    }

    fn note_link(&mut self, link: &Link<D>, opens: bool) {
        let place = Rect::of(Extent::between(Vector(link.ends[0]), Vector(link.ends[1])));
        self.note(Change { place: Some(place), opens });
    }
}
