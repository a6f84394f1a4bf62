//! Changing kinds while a scene runs.

use dunlin_scene::{AnyScene, Loader};

const ROUND: &str = r#"
    [kinds.guard]
    color = "red"
    max_speed = 1
    behaviors = [{ type = "follow_path", points = [[1, 1], [8, 1], [8, 8]], mode = "loop" }]

    [kinds.dog]
    max_speed = 0.5
    behaviors = [{ type = "wander" }]

    [[agents]]
    kind = "guard"
    position = [1, 1]

    [[agents]]
    kind = "dog"
    position = [3, 6]
"#;

macro_rules! in_space {
    ($name:ident, $variant:ident, $world:literal, $ticks:literal) => {
        #[test]
        fn $name() {
            let (loader, text) = (Loader::new(), format!("world = {}\n{ROUND}", $world));
            let [mut scene, mut twin] = [(); 2].map(|()| match loader.load("a", &text).unwrap() {
                AnyScene::$variant(scene) => scene,
                _ => unreachable!(),
            });
            let guard = scene.kind_named("guard").unwrap();
            let changed = text.replace("red", "blue").replace("max_speed = 1", "max_speed = 2");
            for _ in 0..$ticks {
                scene.retune(&loader, "a", &text).unwrap();
                [&mut scene, &mut twin].into_iter().for_each(|scene| scene.step().unwrap());
            }
            assert!(
                scene.world().save() == twin.world().save(),
                "the same settings change nothing"
            );

            for (from, to, cause) in [
                ("0.5", "-1", "max_speed"),
                ("[kinds.dog]", "[kinds.cat]\n[kinds.dog]\nmas = 1", "`mas`"),
            ] {
                let error = scene.retune(&loader, "a", changed.replace(from, to)).unwrap_err();
                assert!(error.message().contains(cause) && error.place().is_some(), "{error}");
                assert!(scene.world().save() == twin.world().save());
                assert_eq!(
                    (scene.kind_color(guard), scene.kinds().count()),
                    (Some([255, 0, 0]), 2)
                );
            }
            scene.retune(&loader, "a", changed).unwrap();
            assert_eq!(scene.world().kind(guard).unwrap().max_speed(), 2.0);
            assert_eq!(scene.kind_color(guard), Some([0, 0, 255]));

            let (before, agent) =
                (scene.world().snapshot(), scene.world().agents().next().unwrap().id());
            assert!(
                ["dog", "7", "noticed"]
                    .iter()
                    .all(|name| scene.set_agent_name(agent, Some(name)).is_err())
            );
            scene.set_agent_name(agent, Some("boss")).unwrap();
            scene.retune(&loader, "a", "kinds.cat.watch.for = 'boss'").unwrap();
            scene.world_mut().restore(&before);
            scene.retune(&loader, "a", "[kinds.rat]\n[kinds.cat]").unwrap();
            let names: Vec<_> = scene.kinds().map(|(_, name)| name).collect();
            assert_eq!(names, ["guard", "dog", "rat", "cat"]);
        }
    };
}

in_space!(in_2d_it_is_all_or_nothing, TwoD, "{}", 700);
in_space!(on_tiles_it_is_all_or_nothing, Tiles, "{ space = 'tiles', size = [10, 10] }", 20);
