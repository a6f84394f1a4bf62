fn main() {
let _ = || {
use dunlin::{Area, Bounds, Kind, Navigate, Obstacle, Shape, Spawn, Status, World2};

let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
world.add_obstacle(Obstacle::wall([[20.0, 0.0], [20.0, 15.0]]))?;
world.add_area(Area::new(Shape::circle([12.0, 10.0], 4.0)).with_cost(5.0))?;
let courier = world.add_kind(Kind::new().with_behavior(Navigate::new()))?;
let courier = world.spawn(Spawn::at(courier, [2.0, 2.0]).with_goal([38.0, 2.0]))?;
while world.agent(courier)?.status() != Status::Arrived {
    world.step(1.0 / 60.0)?;
    if let Some(route) = world.route(courier)? {
        assert!(route.length() < 60.0); // the remaining distance
    }
}
Ok::<(), dunlin::Error>(())
};
}
