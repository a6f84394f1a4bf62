//! Teams, and the words that name some of the agents.

use dunlin::{Kind, Navigate, Separation, Target, Watch, Whom, World2};
use dunlin_scene::{Loader, Scene};

use crate::{load_2d, refused_at};

/// `it` has this goal, and the kind `c` these keys.
fn field(goal: &str, keys: &str) -> String {
    format!(
        "kinds = {{ a = {{}}, b = {{}}, c = {{ {keys} }} }}
        agents = [
            {{ kind = 'a', name = 'it', team = 'red', position = [0, 0], goal = {goal} }},
            {{ kind = 'b', team = 'dark blue', position = [5, 0] }},
            {{ kind = 'b', position = [9, 0] }},
            {{ kind = 'b', team = 'red', position = [7, 0] }},
        ]"
    )
}

fn goal_of_it(scene: &Scene<World2>) -> Target<2> {
    scene.world().agent(scene.agent_named("it").unwrap()).unwrap().goal().unwrap()
}

fn warnings(text: &str) -> Vec<String> {
    Loader::new().load("test.toml", text).unwrap().warnings().map(String::from).collect()
}

#[test]
fn teams_are_numbered_in_the_order_of_the_file() {
    let scene = load_2d(field("[0, 0]", ""));
    assert_eq!(Vec::from_iter(scene.teams()), [(1, "red"), (2, "dark blue")]);
    assert_eq!([scene.team_named("dark blue"), scene.team_named("blue")], [Some(2), None]);
    assert_eq!(Vec::from_iter(scene.world().agents().map(|agent| agent.team())), [1, 2, 0, 1]);
}

#[test]
fn a_target_is_a_side_some_kinds_or_both() {
    let scene = load_2d(field("[0, 0]", ""));
    let [a, b] = ["a", "b"].map(|name| scene.kind_named(name).unwrap());
    for (goal, whom) in [
        ("'enemy'", Whom::enemies()),
        ("'friend'", Whom::friends()),
        ("'dark blue'", Whom::team(2)),
        ("'team 7'", Whom::team(7)),
        ("'dark blue b'", Whom::team(2).of([b])),
        ("'team 7 a'", Whom::team(7).of([a])),
        ("['b', 'a', 'b']", Whom::anybody().of([a, b])),
        ("['enemy a', 'enemy b']", Whom::enemies().of([a, b])),
        ("['enemy a', 'enemy', 'enemy b']", Whom::enemies()),
    ] {
        assert_eq!(goal_of_it(&load_2d(field(goal, ""))), Target::Among(whom), "{goal}");
    }
    assert_eq!(goal_of_it(&load_2d(field("['b']", ""))), Target::Nearest(b));
}

#[test]
fn a_scenes_own_names_win_over_the_words() {
    let with = |more: &str, agent: &str| {
        load_2d(format!(
            "agents = [{{ kind = 'a', name = 'it', position = 'A', goal = 'enemy' }}, {{ kind = 'a', {agent} }}]
            world.layout = 'A....'
            kinds.a = {{}}
            {more}"
        ))
    };
    let scene = with("kinds.enemy = {}", "");
    assert_eq!(goal_of_it(&scene), scene.kind_named("enemy").unwrap().into());
    let scene = with("", "name = 'enemy'");
    assert_eq!(goal_of_it(&scene), scene.agent_named("enemy").unwrap().into());
    assert_eq!(goal_of_it(&with("", "team = 'enemy'")), Whom::team(1).into());
}

#[test]
fn kinds_take_the_words_when_they_are_loaded_and_when_they_are_retuned() {
    let keys = "watch = { for = ['enemy', 'a'], fear = { 'red b' = 3 } }, \
        behaviors = [{ type = 'navigate', target = 'enemy b' }, { type = 'separation', of = 'friend' }]";
    let mut retuned = load_2d(field("[0, 0]", ""));
    retuned.retune(&Loader::new(), "more", format!("kinds.c = {{ {keys} }}")).unwrap();
    for scene in [load_2d(field("[0, 0]", keys)), retuned] {
        let [a, b, c] = ["a", "b", "c"].map(|name| scene.kind_named(name).unwrap());
        let watch = Watch::new().with_target(Whom::enemies()).with_target(a);
        let wanted = Kind::<2>::new()
            .with_watch(watch.with_fear((Whom::team(1).of([b]), 3.0)))
            .with_behavior(Navigate::new().with_target(Whom::enemies().of([b])))
            .with_behavior(Separation::new().among(Whom::friends()));
        assert_eq!(format!("{:?}", scene.world().kind(c).unwrap()), format!("{wanted:?}"));
    }
}

#[test]
fn an_order_goes_to_a_team() {
    let orders = |members| {
        let text = field("[0, 0]", "").replace("= {}", "= { behaviors = [{ type = 'navigate' }] }");
        format!("{text}\norders = [{{ members = {members}, goal = [0, 30] }}]")
    };
    for (members, wanted) in
        [("'red'", [true, false, false, true]), ("'red b'", [false, false, false, true])]
    {
        let mut scene = load_2d(orders(members));
        scene.step().unwrap();
        let marching = scene.world().agents().map(|agent| agent.goal() == Some(Target::Station));
        assert_eq!(Vec::from_iter(marching), wanted);
    }
    refused_at(&orders("'enemy'"), "'enemy'", "an order has no team");
    refused_at(&orders("'dark blue a'"), "'dark blue a'", "has no agents");
}

#[test]
fn mistakes_are_shown_at_their_place() {
    for (goal, keys, at, words) in [
        ("'enemies'", "", "'enemies'", "did you mean `enemy`?"),
        ("'rde'", "", "'rde'", "unknown agent, kind or team"),
        ("'team 0'", "", "'team 0'", "unknown"),
        ("'team 256'", "", "'team 256'", "unknown"),
        ("['enemy', 'b']", "", "'b']", "must be of one side"),
        ("['a', 'it']", "", "'it']", "unknown kind or team `it`"),
        ("['a', 1]", "", "1]", "must be text"),
        ("[0, 0]", "watch.for = 'freind'", "'freind'", "did you mean `friend`?"),
        (
            "[0, 0]",
            "behaviors = [{ type = 'cohesion', of = 'Red' }]",
            "'Red'",
            "did you mean `red`?",
        ),
    ] {
        refused_at(&field(goal, keys), at, words);
    }
    for (team, words) in
        [("2", "a name in quotes"), ("''", "leave it out"), ("'feared'", "is taken")]
    {
        refused_at(&field("[0, 0]", "").replace("'dark blue'", team), team, words);
    }
}

#[test]
fn too_many_teams_or_kinds_are_refused() {
    let teams = |count| {
        let entry = |nth| format!("[[agents]]\nkind = 'a'\nposition = [0, 0]\nteam = 't{nth}'\n");
        format!("kinds.a = {{}}\n{}", String::from_iter((1..=count).map(entry)))
    };
    assert_eq!(load_2d(teams(255)).team_named("t255"), Some(255));
    refused_at(&teams(256), "'t256'", "255 teams at most");

    let names = Vec::from_iter((0..9).map(|nth| format!("k{nth}")));
    let kinds = String::from_iter(names.iter().map(|name| format!("kinds.{name} = {{}}\n")));
    let text =
        |behavior| format!("{kinds}kinds.a.behaviors = [{{ type = {behavior} = {names:?} }}]");
    refused_at(&text("'seek', target"), "[\"k0", "8 kinds at most");
    load_2d(text("'cohesion', of"));
}

#[test]
fn names_that_mislead_get_a_warning() {
    let text = field("[0, 0]", "");
    assert_eq!(warnings(&text), [""; 0]);
    let [warning] = &warnings(&text.replace("dark blue", "Red"))[..] else { panic!() };
    assert!(warning.contains("`Red` and `red` are two teams"), "{warning}");
    let [warning] = &warnings(&text.replace("dark blue", "b"))[..] else { panic!() };
    assert!(warning.contains("the name means the kind"), "{warning}");
    assert_eq!(
        warnings("kinds.a = {}\nagents = [{ kind = 'a', team = 'a', position = [0, 0] }]"),
        [""; 0]
    );
}
