//! What a step derives from the world's state. It stays as the step left it until the next one,
//! for queries and explanations.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::army::Army;
use super::registry::Registry;
use super::tick::Tick;
use crate::body::Terrain;
use crate::crowd::{Avoider, Card, Party};
use crate::id::KindId;
use crate::jobs::Crew;
use crate::kind::Kind;
use crate::math::Point;
use crate::math::random::Dice;
use crate::navigation::Planner;
use crate::obstacle::{Nearby, Obstacles};
use crate::sense::{Attentions, Census, Plan, Sorted};
use crate::space::{Bounds, Index, SortedLayer, Sorter};
use crate::steer::program::Program;
use crate::table::Table;

pub(super) struct Workspace<const D: usize> {
    /// Kinds have changed since `programs` and `plan` were made.
    pub outdated: bool,
    /// Obstacles or bodies have changed, so an agent may be deep inside an obstacle.
    pub unsettled: bool,
    programs: Arc<Vec<Program<D>>>,
    plan: Arc<Plan>,
    /// For each kind.
    avoiders: Arc<[Option<Avoider>]>,
    cards: Vec<Card<D>>,
    pub index: Index,
    /// The agents as the last step found them. They have the same places in the world's table.
    pub before: Table<D>,
    pub census: Census,
    pub dt: f32,
    pub dice: Dice,
    /// For each layer, the bits of the furthest that any agent is from where it was sorted.
    pub drifts: Vec<AtomicU32>,
    /// For edits.
    pub nearby: Nearby<D>,
    sorter: Sorter,
}

impl<const D: usize> Workspace<D> {
    pub fn new() -> Self {
        Self {
            outdated: false,
            unsettled: false,
            programs: Arc::default(),
            plan: Arc::default(),
            avoiders: Arc::default(),
            cards: Vec::new(),
            index: Index::default(),
            before: Table::new(),
            census: Census::default(),
            dt: 0.0,
            dice: Dice::new(0),
            drifts: Vec::new(),
            nearby: Nearby::default(),
            sorter: Sorter::default(),
        }
    }

    /// Takes on all of `other` but its scratch space.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            outdated,
            unsettled,
            programs,
            plan,
            avoiders,
            index,
            before,
            census,
            dt,
            dice,
            drifts,
            cards: _,
            nearby: _,
            sorter: _,
        } = other;
        (self.outdated, self.unsettled, self.dt, self.dice) = (*outdated, *unsettled, *dt, *dice);
        (self.programs, self.plan, self.avoiders) =
            (programs.clone(), plan.clone(), avoiders.clone());
        (self.index, self.census) = (index.clone(), census.clone());
        self.before.copy_from(before);
        self.drifts = drifts.iter().map(|drift| drift.load(Relaxed).into()).collect();
    }

    pub fn drift(&self, layer: usize) -> f32 {
        f32::from_bits(self.drifts[layer].load(Relaxed))
    }

    pub fn sorted_layer<'a>(&'a self, bounds: &'a Bounds<D>, layer: usize) -> SortedLayer<'a, D> {
        SortedLayer { index: &self.index, bounds, xs: &self.before.position[0], layer }
    }

    /// Lets searches find the agent at `place` at a new position, unless that would slow them.
    pub fn still_finds(&mut self, bounds: &Bounds<D>, place: usize, position: Point<D>) -> bool {
        if place >= self.index.len() {
            return false;
        }
        let layer = self.index.layout.layer_of(self.before.labels[place].kind);
        let drift = bounds.offset(self.before.position(place), position).length();
        let near = drift <= self.index.layout.row_height(layer);
        if near {
            self.drifts[layer].fetch_max(drift.to_bits(), Relaxed);
        }
        near
    }

    pub fn replan(&mut self, kinds: &[Kind<D>], programs: &Arc<Vec<Program<D>>>) {
        if !std::mem::take(&mut self.outdated) {
            return;
        }
        self.programs = programs.clone();
        let parties: Vec<_> = programs
            .iter()
            .zip(kinds)
            .map(|(program, kind)| Party {
                physique: &program.physique,
                avoid: kind.avoid().zip(program.avoid),
            })
            .collect();
        self.avoiders =
            (0..programs.len() as u16).map(|kind| Avoider::new(KindId(kind), &parties)).collect();
        let mut interests: Vec<_> =
            programs.iter().map(|program| program.interest.clone()).collect();
        for (interest, avoider) in interests.iter_mut().zip(&*self.avoiders) {
            if let Some(avoider) = avoider {
                (interest.avoided, interest.avoid_range) =
                    (avoider.avoided().collect(), avoider.range);
            }
        }
        self.plan = Arc::new(Plan::new(&interests));
        if self.index.layout != self.plan.layout {
            self.index = Index { layout: self.plan.layout.clone(), rows: Vec::new() };
        }
        self.drifts.resize_with(self.index.layers(), AtomicU32::default);
    }

    /// Takes the snapshot that the tick reads.
    pub fn sort(&mut self, crew: Crew, table: &Table<D>) {
        self.sorter.sort(crew, &mut self.index, table, &mut self.before);
        self.census.take(&self.plan, &self.index, &self.before);
        if self.avoiders.iter().any(Option::is_some) {
            self.write_cards(crew);
        }
    }

    fn write_cards(&mut self, crew: Crew) {
        let Self { cards, before, programs, avoiders, .. } = self;
        cards.resize(before.len(), Card::default());
        let grain = crew.grain(before.len());
        crew.each(cards.chunks_mut(grain).enumerate(), |_, (nth, cards)| {
            for (place, card) in (nth * grain..).zip(cards) {
                let kind = before.labels[place].kind.index();
                *card = Card::new(before, place, &programs[kind].physique, avoiders[kind].as_ref());
            }
        });
        // It stands for nobody.
        cards.push(Card::default());
    }

    pub fn tick<'a>(
        &'a self,
        bounds: &'a Bounds<D>,
        registry: &'a Registry<D>,
        (obstacles, planner, army): (&'a Obstacles<D>, &'a Planner<D>, &'a Army<D>),
        attentions: &'a Attentions<D>,
        seed: u64,
    ) -> Tick<'a, D> {
        Tick {
            sorted: Sorted {
                bounds,
                table: &self.before,
                index: &self.index,
                ground: obstacles.ground.as_ref(),
                dice: self.dice,
            },
            plan: &self.plan,
            avoiders: &self.avoiders,
            cards: &self.cards,
            army,
            programs: &self.programs,
            census: &self.census,
            registry,
            obstacles,
            attentions,
            planner,
            terrain: Terrain::new(bounds, obstacles, self.unsettled),
            seed,
            dt: self.dt,
        }
    }
}
