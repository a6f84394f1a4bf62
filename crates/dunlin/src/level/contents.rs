//! The level of a continuous world as a whole.

use std::sync::Arc;

use super::area::{Area, Costs};
use super::link::Link;
use super::obstacle::{ObstacleData, Obstacles};
use crate::agents::whom::Side;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::id::{AreaId, KindId, LinkId, ObstacleId};
use crate::base::limits::{MAX_AREAS, MAX_LINKS};
use crate::base::shift::Shift;
use crate::base::slots::Slots;
use crate::spatial::Bounds;

/// The level of a continuous world.
pub(crate) struct Level<const D: usize> {
    /// With the bounds and the ground.
    pub obstacles: Obstacles<D>,
    pub areas: Slots<Area<D>>,
    pub links: Slots<Link<D>>,
    /// The kinds for which an area or a link has ever had a cost of its own, or that a gate has ever named.
    pub costed_kinds: Vec<KindId>,
    /// In order, the teams that a gate has ever named.
    pub gated_teams: Vec<u8>,
}

/// A [`Level`] without its indexes. It shares its pages with the level, so it is cheap to take.
#[derive(Clone)]
pub(crate) struct LevelData<const D: usize> {
    pub obstacles: ObstacleData<D>,
    pub areas: Slots<Area<D>>,
    pub links: Slots<Link<D>>,
    pub costed_kinds: Vec<KindId>,
    pub gated_teams: Vec<u8>,
}

impl<const D: usize> Level<D> {
    pub fn new(bounds: Bounds<D>) -> Self {
        Self {
            obstacles: Obstacles::within(bounds),
            areas: Slots::default(),
            links: Slots::default(),
            costed_kinds: Vec::new(),
            gated_teams: Vec::new(),
        }
    }

    /// The one that holds just these.
    pub fn of(obstacles: ObstacleData<D>, areas: Slots<Area<D>>, links: Slots<Link<D>>) -> Self {
        let mut level = Self::new(obstacles.bounds);
        level.obstacles.restore(&obstacles);
        areas.iter().for_each(|(.., area)| level.note_costs(&area.costs));
        links.iter().for_each(|(.., link)| level.note_costs(&link.costs));
        obstacles
            .slots
            .iter()
            .for_each(|(slot, generation, _)| level.note_gate(ObstacleId { slot, generation }));
        Self { areas, links, ..level }
    }

    pub fn data(&self) -> LevelData<D> {
        LevelData {
            obstacles: self.obstacles.data(),
            areas: self.areas.clone(),
            links: self.links.clone(),
            costed_kinds: self.costed_kinds.clone(),
            gated_teams: self.gated_teams.clone(),
        }
    }

    /// Becomes what `data` was taken from. Only obstacles that differ cost anything.
    pub fn restore(&mut self, data: &LevelData<D>) {
        let LevelData { obstacles, areas, links, costed_kinds, gated_teams } = data;
        self.obstacles.restore(obstacles);
        (self.areas, self.links) = (areas.clone(), links.clone());
        self.costed_kinds.clone_from(costed_kinds);
        self.gated_teams.clone_from(gated_teams);
    }

    /// A copy with the same handles, about another origin.
    pub fn shifted(&self, shift: Shift<D>) -> Result<Self> {
        let ObstacleData { bounds, slots, mut ground } = self.obstacles.data();
        let slots = slots.try_map(|obstacle| obstacle.shift(shift))?;
        if let Some(ground) = ground.as_mut() {
            *ground = ground.shifted(shift)?;
        }
        let areas = self.areas.try_map(|area| area.shape.shift(shift))?;
        let links =
            self.links.try_map(|link| link.ends.iter_mut().try_for_each(|end| shift.apply(end)))?;
        let level = Self::of(ObstacleData { bounds, slots, ground }, areas, links);
        Ok(Self {
            costed_kinds: self.costed_kinds.clone(),
            gated_teams: self.gated_teams.clone(),
            ..level
        })
    }

    #[inline]
    pub fn bounds(&self) -> &Bounds<D> {
        self.obstacles.bounds()
    }

    /// `kind`, unless it has the usual costs everywhere.
    pub fn own_costs(&self, kind: KindId) -> Option<KindId> {
        self.costed_kinds.contains(&kind).then_some(kind)
    }

    /// Gives those that an obstacle is open to a navmesh of their own.
    pub fn note_gate(&mut self, id: ObstacleId) {
        let gate = self.obstacles.get(id).ok().filter(|own| own.is_fixed());
        for whom in gate.iter().flat_map(|own| &own.open_to) {
            for kind in whom.kinds().into_iter().flatten() {
                self.costed_kinds.extend((!self.costed_kinds.contains(&kind)).then_some(kind));
            }
            if let Side::Team(team) = whom.side
                && let Err(place) = self.gated_teams.binary_search(&team)
            {
                self.gated_teams.insert(place, team);
            }
        }
    }

    fn note_costs(&mut self, costs: &Costs) {
        for &(kind, _) in &costs.special {
            self.costed_kinds.extend((!self.costed_kinds.contains(&kind)).then_some(kind));
        }
    }

    pub fn areas(&self) -> impl Iterator<Item = (AreaId, &Area<D>)> {
        self.areas.iter().map(|(slot, generation, area)| (AreaId { slot, generation }, area))
    }

    /// It must have been checked.
    pub fn add_area(&mut self, area: Area<D>) -> Result<AreaId> {
        check::count("areas", self.areas.len() + 1, MAX_AREAS)?;
        self.note_costs(&area.costs);
        let (slot, generation) = self.areas.insert(area);
        Ok(AreaId { slot, generation })
    }

    pub fn remove_area(&mut self, id: AreaId) -> Result<Arc<Area<D>>> {
        self.areas.remove(id.slot, id.generation).ok_or(Error::StaleArea(id))
    }

    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link<D>)> {
        self.links.iter().map(|(slot, generation, link)| (LinkId { slot, generation }, link))
    }

    pub fn link(&self, id: LinkId) -> Option<&Link<D>> {
        self.links.get(id.slot, id.generation)
    }

    /// It must have been checked.
    pub fn add_link(&mut self, link: Link<D>) -> Result<LinkId> {
        check::count("links", self.links.len() + 1, MAX_LINKS)?;
        self.note_costs(&link.costs);
        let (slot, generation) = self.links.insert(link);
        Ok(LinkId { slot, generation })
    }

    /// Gives the link if that changed it.
    pub fn set_link_open(&mut self, id: LinkId, is_open: bool) -> Result<Option<Link<D>>> {
        let link =
            Some(self.link(id).ok_or(Error::StaleLink(id))?).filter(|link| link.is_open != is_open);
        let link = link.map(|link| link.clone().with_open(is_open));
        Ok(link.inspect(|link| drop(self.links.replace(id.slot, link.clone()))))
    }

    pub fn remove_link(&mut self, id: LinkId) -> Result<Arc<Link<D>>> {
        self.links.remove(id.slot, id.generation).ok_or(Error::StaleLink(id))
    }
}
