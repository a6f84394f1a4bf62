//! The playground as a user meets it.

mod driver;
mod playing;

use std::fs;
use std::time::Duration;

use driver::Driver;

const SCENE: &str = r#"# A hound runs round a hare.
[world]
size = [40, 40]
edges = "walls"

[kinds.hound] # Tune me.
max_speed = 2 # Not too fast.
behaviors = [{ type = "seek", target = "hare" }]

[kinds.prey]
radius = 2
color = "lime"

[[agents]]
kind = "prey"
name = "hare"
position = [20, 20]

[[agents]]
kind = "hound"
position = [1, 1]
max_speed = 0.01
"#;

fn tick(window: &Driver) -> u64 {
    window.find(", tick ").0.rsplit(' ').next().unwrap().parse().unwrap()
}

/// Real input from the X server goes to a real window. Run it with
/// `xvfb-run -s "-screen 0 1440x900x24" cargo test -- --ignored window`.
#[test]
#[ignore = "it needs a display and xdotool"]
fn the_window_selects_tunes_saves_and_survives_a_broken_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hunt.toml");
    fs::write(&path, SCENE).unwrap();
    Driver::run(&path, |window| {
        let world = window.find("World").1;
        window.wait("the hare to be drawn", || window.pixel(world.center()) == [0, 255, 0]);
        window.click(world.center());
        window.find("20.00, 20.00");

        window.click(window.find("hound").1.center());
        let slider = window.slider("max_speed");
        window.drag(slider.center(), slider.right_center() + eframe::egui::vec2(20.0, 0.0));
        assert_eq!(fs::read_to_string(&path).unwrap(), SCENE);
        window.click(window.find("Save").1.center());
        let tuned = SCENE.replace("max_speed = 2 ", "max_speed = 6 ");
        window.wait("the file to be saved", || fs::read_to_string(&path).unwrap() == tuned);

        fs::write(&path, tuned.replace("radius", "radios")).unwrap();
        assert!(window.find("did you mean `radius`").0.contains("hunt.toml:11"));
        let broken_at = tick(window);
        window.wait("the last good scene to run on", || tick(window) > broken_at + 10);

        fs::write(&path, tuned.replace("lime", "blue")).unwrap();
        window.wait("the mended file to be drawn", || window.pixel(world.center()) == [0, 0, 255]);
        assert!(tick(window) > broken_at, "a change to a kind does not start over");

        let line = window.slider("Time");
        window.drag(line.center(), line.left_center() - eframe::egui::vec2(10.0, 0.0));
        window.wait("the start", || tick(window) == 0);
        window.click(window.find("Step").1.center());
        window.wait("one step", || tick(window) == 1);
        std::thread::sleep(Duration::from_millis(300));
        assert_eq!(tick(window), 1);

        window.click(window.find("Gallery").1.center());
        window.click(window.find("stealth").1.center());
        window.find("A thief throws a stone to draw");
        window.find("Pause");
    });
}
