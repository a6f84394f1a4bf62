//! `[[orders]]`, and mistakes in them.

use dunlin::{Formation, Order, Status, Target, World2};
use dunlin_scene::Scene;

use crate::{load_2d, load_3d, refused_at};

const ARMY: &str = "tick_rate = 20
agents = [
  { kind = 'foot', count = 4, area = { min = [0, 0], max = [6, 6] } },
  { kind = 'horse', name = 'chief', position = [-3, 0] },
  { kind = 'horse', position = [-3, 6] },
  { kind = 'cook', name = 'sam', position = [-9, 0] },
]
kinds.foot = { avoid = true, behaviors = [{ type = 'navigate' }] }
kinds.horse = { avoid = true, behaviors = [{ type = 'Navigate' }] }
kinds.cook.behaviors = [{ type = 'navigate', target = [-9, 0] }]
kinds.reserve.behaviors = [{ type = 'navigate' }]";

fn army(orders: &str) -> Scene<World2> {
    load_2d(format!("{ARMY}\norders = [{orders}]"))
}

fn run(scene: &mut Scene<World2>, ticks: u32) {
    (0..ticks).for_each(|_| scene.step().unwrap());
}

/// The spawn numbers of those who are under an order.
fn ordered(scene: &Scene<World2>) -> Vec<usize> {
    let agents = scene.world().agents().enumerate();
    agents.filter(|(_, agent)| agent.goal() == Some(Target::Station)).map(|(nth, _)| nth).collect()
}

#[test]
fn members_are_kinds_and_agents() {
    for (members, wanted) in [
        ("'foot'", &[0, 1, 2, 3][..]),
        ("'chief'", &[4]),
        ("['chief', 'foot']", &[0, 1, 2, 3, 4]),
        ("['horse', 'chief']", &[4, 5]),
    ] {
        let mut scene = army(&format!("{{ members = {members}, goal = [20, 0] }}"));
        run(&mut scene, 1);
        assert_eq!(ordered(&scene), wanted);
    }
}

#[test]
fn an_order_does_what_it_does_in_rust() {
    let slots = vec![[0.0, 0.0], [-1.0, 1.0], [-2.0, 2.0], [-3.0, 3.5]];
    for (text, formation) in [
        ("'line'", Formation::Line),
        ("'Column'", Formation::Column),
        ("'wedge'", Formation::Wedge),
        ("'box'", Formation::Box),
        ("'circle'", Formation::Circle),
        ("[[0, 0], [-1, 1], [-2, 2], [-3, 3.5]]", Formation::Custom(slots)),
    ] {
        let keys = "members = 'foot', goal = [9, 3], spacing = 2, facing = [0, 1]";
        let (mut read, mut built) = (army(&format!("{{ {keys}, formation = {text} }}")), army(""));
        let foot: Vec<_> = built.world().agents().take(4).map(|agent| agent.id()).collect();
        let order = Order::to([9.0, 3.0]).with_spacing(2.0).with_facing([0.0, 1.0]);
        built.world_mut().order(foot, order.with_formation(formation)).unwrap();
        run(&mut read, 300);
        run(&mut built, 300);
        assert_eq!(read.world().checksum(), built.world().checksum(), "{text}");
    }
}

#[test]
fn an_order_is_given_at_the_nearest_tick() {
    for (time, tick) in [(0.0, 0), (0.51, 10), (0.54, 11)] {
        let mut scene = army(&format!("{{ members = 'chief', goal = [9, 0], time = {time} }}"));
        run(&mut scene, tick);
        assert_eq!(ordered(&scene), [0; 0]);
        run(&mut scene, 1);
        assert_eq!(ordered(&scene), [4]);
    }
}

#[test]
fn orders_follow_their_times_and_then_the_file() {
    let mut scene = army(
        "{ members = 'foot', goal = [50, 50], time = 20 },
         { members = 'foot', goal = [4, 3], formation = 'line', facing = [-1, 0], time = 20 },
         { members = 'foot', goal = [15, 3], formation = 'line', facing = [1, 0] }",
    );
    for x in [15.0, 4.0] {
        run(&mut scene, 400);
        for agent in scene.world().agents().take(4) {
            assert!((agent.position()[0] - x).abs() < 0.3, "{:?}", agent.position());
            assert_eq!(agent.status(), Status::Arrived);
        }
    }
}

#[test]
fn a_world_that_is_put_back_gets_the_same_orders_again() {
    let orders =
        "{ members = 'foot', goal = [15, 3] }, { members = 'foot', goal = [0, 9], time = 2 }";
    let (mut scene, mut earlier) = (army(orders), army(orders));
    run(&mut earlier, 20);
    run(&mut scene, 80);
    std::mem::swap(scene.world_mut(), earlier.world_mut());
    run(&mut scene, 60);
    assert_eq!(scene.world().checksum(), earlier.world().checksum());
}

#[test]
fn removed_members_are_left_out() {
    let mut scene =
        army("{ members = 'horse', goal = [9, 0] }, { members = 'chief', goal = [0, 9] }");
    let chief = scene.agent_named("chief").unwrap();
    scene.world_mut().remove(chief).unwrap();
    run(&mut scene, 2);
    assert_eq!(ordered(&scene).len(), 1);
}

#[test]
fn a_goal_may_be_a_named_point_or_in_3d() {
    let common = "kinds.a.behaviors = [{ type = 'navigate' }]";
    let mut level = load_2d(format!(
        "{common}\nworld.layout = ['......', 'A...B.', '......']
         agents = [{{ kind = 'a', position = 'A' }}]\norders = [{{ members = 'a', goal = 'B' }}]"
    ));
    run(&mut level, 600);
    assert!((level.world().agents().next().unwrap().position()[0] - 4.5).abs() < 0.2);
    let mut sky = load_3d(&format!(
        "{common}\nagents = [{{ kind = 'a', position = [0, 0, 0] }}]
         orders = [{{ members = 'a', goal = [4, 3, 0], facing = [0, 0, 1] }}]"
    ));
    (0..600).for_each(|_| sky.step().unwrap());
    assert!((sky.world().agents().next().unwrap().position()[1] - 3.0).abs() < 0.2);
}

#[test]
fn mistakes_in_members_are_found_on_loading() {
    for (members, at, words) in [
        ("['foot', 'cheif']", "'cheif'", "mean `chief`"),
        ("[3]", "3", "name of an agent or kind"),
        ("[]", "[]", "at least one"),
        ("'reserve'", "'reserve'", "has no agents"),
        ("'cook'", "'cook'", "with no `target`"),
        ("'sam'", "'sam'", "`cook` has no behavior that follows an order"),
    ] {
        refused_at(&format!("{ARMY}\n[[orders]]\ngoal = [0, 0]\nmembers = {members}"), at, words);
    }
    let host = ARMY.replace("count = 4", "count = 4097");
    refused_at(&format!("{host}\norders = [{{ members = 'foot' }}]"), "'foot'", "limit is 4096");
}

#[test]
fn mistakes_in_a_late_order_are_found_on_loading() {
    let good = "[[orders]]\nmembers = 'horse'\ngoal = [0, 0]\ntime = 99";
    for (line, at, words) in [
        ("spaceing = 1", "spaceing", "mean `spacing`"),
        ("spacing = 0", "0", "spacing is 0"),
        ("facing = [0, 0]", "[0, 0]", "gives no direction"),
        ("facing = 90", "90", "a list of 2 numbers"),
        ("formation = 'wegde'", "'wegde'", "mean `wedge`"),
        ("formation = 3", "3", "a list of slots"),
        ("formation = [[0, 0], [1]]", "[1]", "pairs"),
        ("formation = [[0, 0]]", "[[0, 0]]", "each of the 2 members"),
        ("formation = [[0, 0], [1e30, 0]]", "[[0, 0]", "in `formation`"),
    ] {
        refused_at(&format!("{ARMY}\n{good}\n{line}"), at, words);
    }
    for (old, new, at, words) in [
        ("99", "-1", "-1", "`time` must be from 0"),
        ("[0, 0]", "[1e30, 0]", "[1e30", "goal is"),
        ("goal = [0, 0]", "", "[[orders]]", "`goal` is missing"),
        ("members = 'horse'", "", "[[orders]]", "`members` is missing"),
    ] {
        refused_at(&format!("{ARMY}\n{}", good.replace(old, new)), at, words);
    }
}

#[test]
fn too_many_orders_and_orders_on_tiles_are_refused() {
    refused_at(&format!("orders = [{}]", "{},".repeat(10_001)), "orders", "10000 `orders` at most");
    let tiles = "world = { space = 'tiles', size = [3, 3] }\n[[orders]]";
    refused_at(tiles, "orders", "no meaning on tiles");
}
