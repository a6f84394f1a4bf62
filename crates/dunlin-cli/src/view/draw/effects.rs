//! Rings that spread and fade: for hits, catches, noises and clicks.

use super::batch::tint;
use super::pen::Pen;
use crate::picture::colors::{FEELER, FLASH, Rgb};
use crate::simulation::{Happening, Simulation, Vector};

const SECONDS: f32 = 0.5;
const MOST_RINGS: usize = 200;
/// In points.
const FLASH_RADIUS: f32 = 18.0;

struct Ring {
    center: Vector,
    /// In the world, or else that of a flash.
    radius: Option<f32>,
    color: Rgb,
    /// From 0 to 1.
    age: f32,
}

#[derive(Default)]
pub struct Effects(Vec<Ring>);

impl Effects {
    /// Takes in the events of a tick.
    pub fn note(&mut self, world: &impl Simulation) {
        let hits =
            world.happenings().filter(Happening::is_contact).filter_map(|event| event.position);
        let room = MOST_RINGS.saturating_sub(self.0.len());
        self.0.extend(hits.take(room).map(|center| Ring {
            center,
            radius: None,
            color: FLASH,
            age: 0.0,
        }));
    }

    pub fn ripple(&mut self, center: Vector, radius: f32) {
        self.0.push(Ring { center, radius: Some(radius), color: FEELER, age: 0.0 });
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|ring| ring.age += seconds / SECONDS);
        self.0.retain(|ring| ring.age < 1.0);
    }

    pub fn are_showing(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn draw(&self, pen: &mut Pen) {
        for &Ring { center, radius, color, age } in &self.0 {
            let radius = radius.unwrap_or(pen.length_of(FLASH_RADIUS));
            pen.ring(center, radius * age.sqrt(), tint(color, 1.0 - age * age), 2.0);
        }
    }
}
