//! A moment of the game as a scene for POV-Ray. `models.inc` says what each thing looks like.

use dunlin::World3;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::game::Game;
use crate::terrain::{CELL, COLUMNS, ROWS, corners};

fn vector(Vec3 { x, y, z }: Vec3) -> String {
    format!("<{x:.2}, {y:.2}, {z:.2}>")
}

/// Turns a model from +x to `along`, and moves it to a point.
fn placed(model: String, along: Vec2, at: Vec3) -> String {
    format!(
        "union {{ {model} rotate y * {:.1} translate {} }}\n",
        -along.to_angle().to_degrees(),
        vector(at)
    )
}

pub fn scene(game: &Game, world: &World3) -> String {
    let terrain = &game.level.terrain;
    let summit = vector(terrain.point(terrain.summit));
    let mut scene =
        format!("#version 3.7;\n#declare Summit = {summit};\n{}", include_str!("models.inc"));
    scene += "mesh {\n";
    for corner in corners(COLUMNS - 1, ROWS - 1) {
        let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|step| vector(terrain.point(corner + step * CELL)));
        scene += &format!("Cell({a}, {b}, {c}, {d}, {})\n", terrain.material(corner));
    }
    scene += "}\n";
    for block in game.level.blocks.iter().filter(|block| game.works.stands(block)) {
        let model = format!(
            "{:?}({}, {}, {})",
            block.part,
            block.half.x,
            block.half.y,
            block.top - block.bottom
        );
        scene += &placed(model, block.along, block.roof());
    }
    for agent in world.agents() {
        let model = format!("{:?}(Team[{}])", game.units[&agent.id()].role, agent.team());
        scene += &placed(model, Vec3::from(agent.heading()).xz(), agent.position().into());
    }
    scene
}
