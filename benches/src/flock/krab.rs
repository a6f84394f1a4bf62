//! FLOCK on krabmaga's neighbor field, with its fastest query and without its scheduler.

use std::fmt;
use std::hash::{Hash, Hasher};

use glam::Vec2;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D, toroidal_distance};
use krabmaga::engine::location::Real2D;

use super::workload::{self, Boid, Tally, VIEW};

#[derive(Clone, Copy)]
struct Bird {
    id: u32,
    boid: Boid,
}

impl PartialEq for Bird {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Bird {}

impl Hash for Bird {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Bird {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(formatter)
    }
}

impl Location2D<Real2D> for Bird {
    fn get_location(self) -> Real2D {
        Real2D { x: self.boid.position.x, y: self.boid.position.y }
    }

    fn set_location(&mut self, location: Real2D) {
        self.boid.position = Vec2::new(location.x, location.y);
    }
}

pub fn stepper(agents: usize) -> impl FnMut() {
    let side = workload::side(agents, 2);
    let mut field = Field2D::new(side, side, VIEW, true);
    let bird = |(id, (position, velocity)): (u32, ([f32; 2], [f32; 2]))| Bird {
        id,
        boid: Boid { position: position.into(), velocity: velocity.into() },
    };
    let mut birds: Vec<Bird> = (0..).zip(workload::start(agents)).map(bird).collect();
    move || {
        for &bird in &birds {
            field.set_object_location(bird, bird.get_location());
        }
        field.lazy_update();
        for bird in &mut birds {
            let (here, mut tally) = (bird.get_location(), Tally::default());
            for Bird { boid, .. } in field.get_neighbors_within_relax_distance(here, VIEW) {
                let along = |there: f32, here: f32| toroidal_distance(there, here, side);
                tally.consider(
                    Vec2::new(along(boid.position.x, here.x), along(boid.position.y, here.y)),
                    boid.velocity,
                );
            }
            bird.boid = tally.advance(bird.boid, side);
        }
    }
}
