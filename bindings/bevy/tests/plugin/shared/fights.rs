//! Teams, orders, blows and hits, in a world whose units are not Bevy's.

use bevy_dunlin::dunlin::{Event, Fog, Probe, Status, Target, Whom};

use super::*;

const ARMY: &str = r#"
    kinds.rock = {}
    kinds.soldier = { max_speed = 8, avoid = true, behaviors = [{ type = "navigate" }] }
    kinds.mine = { touch = "enemy" }
"#;

fn field(more: &str) -> Game2 {
    let simulation = Simulation2::from_text("field.toml", &format!("{ARMY}{more}")).unwrap();
    Game::of(simulation.with_plane(Plane::XyDown).with_scale(10.0).unwrap())
}

fn point(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

#[test]
fn an_archer_stops_in_range_of_an_enemy_and_faces_as_told() {
    let mut game = field("");
    game.spawn((Agent::new("rock"), Team(1), at(-20.0, 0.0)));
    let enemy = game.spawn((Agent::new("rock"), Team(2), at(200.0, 0.0)));
    let duties = (Team(1), AttackRange::new(0.0, 80.0), ArrivalFacing(Vec3::Y));
    let goal = Goal::Among(Whom::enemies());
    let archer = game.spawn((Agent::new("soldier"), duties, goal, DesiredVelocity::default()));
    game.run(40);
    assert_near(game.get::<DesiredVelocity>(archer).0, [80.0, 0.0, 0.0], 5.0);
    game.run(300);
    assert_eq!(game.state(archer).status(), Status::Arrived);
    let apart = game.translation(archer).distance(game.translation(enemy));
    assert!((50.0..95.0).contains(&apart), "{apart}");
    assert_near(game.get::<Transform>(archer).rotation * Vec3::X, [0.0, 1.0, 0.0], 0.05);

    game.entity(archer).remove::<(Team, AttackRange, ArrivalFacing)>();
    game.run(1);
    let state = game.state(archer);
    assert_eq!((state.team(), state.range(), state.facing()), (0, None, None));
}

#[test]
fn one_who_holds_is_moved_only_by_a_blow() {
    let mut game = field("");
    let guard = game.spawn((Agent::new("soldier"), HoldPosition, Goal::Point(point(90.0, 0.0))));
    game.run(20);
    assert_eq!(game.translation(guard), Vec3::ZERO);
    game.entity(guard).insert(Impulse(point(0.0, 200.0)));
    game.run(200);
    let thrown = game.translation(guard);
    assert!(thrown.x == 0.0 && thrown.y > 10.0 && !game.entity(guard).contains::<Impulse>());
    game.entity(guard).remove::<HoldPosition>();
    game.run(300);
    assert_near(game.translation(guard), [90.0, 0.0, 0.0], 5.0);
}

#[test]
fn a_pushed_waypoint_is_queued_and_the_goal_returns_after_them() {
    let mut game = field("");
    let way = Waypoints::once([point(30.0, 0.0), point(30.0, 300.0)]);
    let scout = game.spawn((Agent::new("soldier"), way, Goal::Point(point(-10.0, 0.0))));
    let events = game.collect::<AgentEvent2>(90);
    assert!(events.iter().any(|told| matches!(told.event, Event::Waypoint { index: 0, .. })));
    game.entity(scout).get_mut::<Waypoints>().unwrap().points.push(point(0.0, 300.0));
    game.run(1);
    let id = game.state(scout).id();
    assert_eq!(game.simulation().world().waypoints(id).unwrap(), [[3.0, -30.0], [0.0, -30.0]]);

    game.entity(scout).get_mut::<Waypoints>().unwrap().points[0].x = f32::NAN;
    assert_eq!(game.collect::<Problem>(3).len(), 1);
    game.entity(scout).remove::<Waypoints>();
    game.run(1);
    assert_eq!(game.state(scout).goal(), Some(Target::Point([-1.0, 0.0])));
}

#[test]
fn a_gate_lets_its_team_through_to_a_building() {
    let mut game = field("");
    let pen = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
    game.spawn(Obstacle::wall(pen.map(|[x, y]| point(x, y) * 50.0)).open_to(Whom::team(1)));
    let keep = game.spawn(Obstacle::cuboid(Vec3::splat(40.0)));
    let [friend, foe] = [(1, -90.0), (2, 90.0)].map(|(team, x)| {
        game.spawn((Agent::new("soldier"), Team(team), at(x, 0.0), Goal::Obstacle(keep)))
    });
    game.run(240);
    assert_near(game.translation(friend), [-25.0, 0.0, 0.0], 6.0);
    assert!(game.translation(foe).x > 50.0);
    game.entity(keep).despawn();
    assert!(game.collect::<Problem>(2).is_empty());
    assert_eq!(game.state(friend).goal(), None);
}

#[test]
fn a_scenes_agent_has_its_team_and_tells_whom_it_touches() {
    let mut game = field("agents = [{ kind = 'mine', team = 'red', position = [5, 0] }]");
    game.run(1);
    let mine = game.agents()[0];
    let Team(red) = game.get(mine);
    let walker = game.spawn((Agent::new("rock"), Team(red + 1), Drive(point(60.0, 0.0))));
    let mut touches = game.collect::<AgentEvent2>(60);
    touches.retain(|told| matches!(told.event, Event::Touched { .. }));
    let pairs: Vec<_> = touches.iter().map(|told| (told.entity, told.other)).collect();
    assert_eq!(pairs, [(mine, Some(walker))]);
}

#[test]
fn probes_blasts_fog_and_cover_are_asked_in_bevys_terms() {
    let mut game = field("");
    let wall = game.spawn((Obstacle::cuboid(point(10.0, 40.0)), at(60.0, 50.0)));
    let victim = game.spawn((Agent::new("soldier"), Team(2), at(30.0, 50.0)));
    game.run(1);
    let kind = game.state(victim).kind();
    let simulation = game.simulation();
    let [gun, end, behind] = [0.0, 90.0, 70.0].map(|x| simulation.to_world(point(x, 50.0)));
    let mut hits = Vec::new();
    simulation.world().probe(&[Probe::ray(gun, end), Probe::ray(end, gun)], &mut hits).unwrap();
    assert_eq!(simulation.entity(hits[0].agent().unwrap()), Some(victim));
    assert_near(simulation.to_bevy(hits[0].position()), [25.0, 50.0, 0.0], 0.1);
    let back = hits.iter().find(|hit| hit.probe() == 1).unwrap();
    assert_eq!(simulation.obstacle_entity(back.obstacle().unwrap()), Some(wall));

    let mut fog = Fog::new([-10.0; 2], [10.0; 2], 0.5).unwrap();
    simulation.world().reveal(2, &mut fog).unwrap();
    assert!(fog.is_visible(simulation.to_world(point(45.0, 50.0))) && !fog.is_visible(behind));
    let cover = simulation.world_mut().find_cover(kind, [3.0, -5.0], gun, 10.0).unwrap();
    assert!(simulation.to_bevy(cover.unwrap()).x > 55.0);

    let struck = simulation.world_mut().blast(gun, 5.0, 10.0, Whom::team(2)).unwrap();
    assert_eq!(struck, [simulation.agent(victim).unwrap()]);
    game.run(30);
    assert!(game.translation(victim).x > 32.0);
}
