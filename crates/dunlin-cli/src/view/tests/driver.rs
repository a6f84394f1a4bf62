//! Works the real window with `xdotool`, and reads it as a screen reader would.

use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use eframe::egui::accesskit::{Node, Role, TreeUpdate};
use eframe::egui::{
    self, ColorImage, Context, Event, FullOutput, Pos2, RawInput, Rect, ViewportCommand, pos2,
};
use winit::platform::x11::EventLoopBuilderExtX11;

use crate::view::{App, Opened, Source, options};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Default)]
struct Seen {
    tree: Option<TreeUpdate>,
    picture: Option<Arc<ColorImage>>,
    frames: u64,
}

#[derive(Clone, Default)]
pub struct Driver {
    context: Arc<OnceLock<Context>>,
    seen: Arc<Mutex<Seen>>,
}

impl egui::Plugin for Driver {
    fn debug_name(&self) -> &'static str {
        "driver"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        for event in &input.events {
            if let Event::Screenshot { image, .. } = event {
                self.seen.lock().unwrap().picture = Some(image.clone());
            }
        }
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let mut seen = self.seen.lock().unwrap();
        (seen.tree, seen.frames) =
            (output.platform_output.accesskit_update.take(), seen.frames + 1);
    }
}

fn words(node: &Node) -> &str {
    node.label().or(node.value()).unwrap_or_default()
}

fn bounds(node: &Node) -> Option<Rect> {
    let rect = node.bounds()?;
    Some(Rect::from_min_max(
        pos2(rect.x0 as f32, rect.y0 as f32),
        pos2(rect.x1 as f32, rect.y1 as f32),
    ))
}

impl Driver {
    /// Opens `scene`, and lets `user` work the window from another thread.
    pub fn run(scene: &Path, user: impl FnOnce(&Self)) {
        let (driver, scene) = (Self::default(), scene.to_owned());
        let own = driver.clone();
        // A failure of `user` leaves this thread to end with the process.
        let window = std::thread::spawn(move || {
            let mut options = options();
            options.viewport = options.viewport.with_position(Pos2::ZERO);
            options.event_loop_builder = Some(Box::new(|builder| {
                builder.with_x11().with_any_thread(true);
            }));
            let opened = Opened::new(Source::open(&scene).unwrap()).unwrap();
            let create = |context: &eframe::CreationContext| {
                context.egui_ctx.enable_accesskit();
                own.context.get_or_init(|| context.egui_ctx.clone());
                context.egui_ctx.add_plugin(own);
                Ok(Box::new(App::new(context, Some(opened))?) as _)
            };
            eframe::run_native("Dunlin", options, Box::new(create)).unwrap();
        });
        driver
            .wait("the window", || window.is_finished() || driver.seen.lock().unwrap().frames > 3);
        user(&driver);
        driver.context.wait().send_viewport_cmd(ViewportCommand::Close);
        driver.wait("the window to close", || window.is_finished());
        window.join().unwrap();
    }

    #[track_caller]
    pub fn wait(&self, what: &str, mut is_done: impl FnMut() -> bool) {
        let began = Instant::now();
        while !is_done() {
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
            self.context.get().inspect(|context| context.request_repaint());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn look<T>(&self, what: &str, find: impl Fn(&TreeUpdate) -> Option<T>) -> T {
        let mut found = None;
        self.wait(what, || {
            found = self.seen.lock().unwrap().tree.as_ref().and_then(&find);
            found.is_some()
        });
        found.unwrap()
    }

    /// The widget with the fewest words that has `part` among them.
    #[track_caller]
    pub fn find(&self, part: &str) -> (String, Rect) {
        self.look(part, |tree| {
            let nodes =
                tree.nodes.iter().map(|(_, node)| node).filter(|node| node.role() != Role::TextRun);
            let node = nodes
                .filter(|node| words(node).contains(part))
                .min_by_key(|node| words(node).len())?;
            Some((words(node).into(), bounds(node)?))
        })
    }

    /// The slider of this name, or the first to the right of such a label.
    #[track_caller]
    pub fn slider(&self, name: &str) -> Rect {
        let label = self.find(name).1;
        self.look(name, |tree| {
            let sliders = tree.nodes.iter().filter(|(_, node)| node.role() == Role::Slider);
            let beside = sliders.filter_map(|(_, node)| bounds(node));
            let beside = beside.filter(|rect| {
                rect.y_range().contains(label.center().y) && rect.left() >= label.left()
            });
            beside.min_by(|one, other| one.left().total_cmp(&other.left()))
        })
    }

    pub fn pixel(&self, at: Pos2) -> [u8; 3] {
        self.seen.lock().unwrap().picture = None;
        self.context
            .wait()
            .send_viewport_cmd(ViewportCommand::Screenshot(egui::UserData::default()));
        self.wait("a screenshot", || self.seen.lock().unwrap().picture.is_some());
        let color =
            self.seen.lock().unwrap().picture.as_ref().unwrap()[(at.x as usize, at.y as usize)];
        [color.r(), color.g(), color.b()]
    }

    /// Waits until the window has had frames in which to see it.
    fn send(&self, words: &str) {
        assert!(
            Command::new("xdotool").args(words.split(' ')).status().expect("xdotool").success()
        );
        let frames = self.seen.lock().unwrap().frames;
        self.wait("the next frames", || self.seen.lock().unwrap().frames > frames + 3);
    }

    fn point(&self, at: Pos2) {
        self.send(&format!("mousemove {:.0} {:.0}", at.x, at.y));
    }

    pub fn click(&self, at: Pos2) {
        self.point(at);
        self.send("click 1");
    }

    pub fn drag(&self, from: Pos2, to: Pos2) {
        self.point(from);
        self.send("mousedown 1");
        [0.5, 1.0].into_iter().for_each(|share| self.point(from.lerp(to, share)));
        self.send("mouseup 1");
    }
}
