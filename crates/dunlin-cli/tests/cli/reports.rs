//! The trace and the summary.

use dunlin::Simd;
use dunlin_scene::{AnyScene, Loader};

use crate::{CHASE, Folder};

pub fn rows(trace: &[u8]) -> Vec<Vec<String>> {
    csv::Reader::from_reader(trace).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_trace_holds_the_engines_exact_numbers_from_tick_zero() {
    let folder = Folder::with_scene(CHASE);
    folder.succeed("run scene.toml --trace out.csv");
    let trace = folder.read("out.csv");
    assert!(trace.starts_with(b"tick,agent,kind,x,y,vx,vy,hx,hy,awareness,status\n"));
    let rows = rows(&trace);
    assert_eq!(rows.len(), 2 * 61);

    let Ok(AnyScene::TwoD(mut scene)) = Loader::new().load("", CHASE) else { panic!("not 2D") };
    for (tick, pair) in rows.chunks(2).enumerate() {
        for ((row, agent), name) in pair.iter().zip(scene.world().agents()).zip(["rex", "1"]) {
            assert_eq!(row[..3], [&tick.to_string(), name, "hound"]);
            let numbers: Vec<f32> = row[3..9].iter().map(|cell| cell.parse().unwrap()).collect();
            assert_eq!(numbers, [agent.position(), agent.velocity(), agent.heading()].concat());
            assert_eq!(row[9..], ["idle", "moving"]);
        }
        let dt = scene.dt();
        scene.world_mut().step(dt).unwrap();
    }
}

#[test]
fn a_3d_trace_adds_its_columns_after_the_planar_ones() {
    let folder = Folder::with_scene(
        "world.space = '3d'
        kinds.a = {}
        agents = [{ kind = 'a', position = [1, 2, 3], velocity = [0, 0, 0.5] }]",
    );
    assert_eq!(
        folder.succeed("run scene.toml --ticks 0 --trace -"),
        "tick,agent,kind,x,y,vx,vy,hx,hy,z,vz,hz,awareness,status,ux,uy,uz\n\
         0,0,a,1.0,2.0,0.0,0.0,0.0,0.0,3.0,0.5,1.0,idle,moving,0.0,1.0,0.0\n"
    );
}

#[test]
fn every_keeps_each_kth_tick() {
    let trace = Folder::with_scene(CHASE).succeed("run scene.toml --ticks 10 --every 4 --trace -");
    let ticks: Vec<_> = rows(trace.as_bytes()).into_iter().map(|row| row[0].clone()).collect();
    assert_eq!(ticks, ["0", "0", "4", "4", "8", "8"]);
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    for name in ["=1+1,\"x\"", "+a", "-a", "@a", " =a"] {
        let scene = CHASE.replace(r#""rex""#, &format!("'{name}'")).replace("hound", "-k");
        let trace = Folder::with_scene(&scene).succeed("run scene.toml --ticks 0 --trace -");
        assert_eq!(rows(trace.as_bytes())[0][1..3], [format!("'{name}"), "'-k".into()]);
    }
}

#[test]
fn the_summary_tells_what_ran() {
    let folder = Folder::with_scene(CHASE);
    let summary = folder.summary("scene.toml --ticks 7 --seed 9 --threads 3 --simd scalar");
    for (key, wanted) in [("agents", 2), ("ticks", 7), ("seed", 9), ("threads", 3)] {
        assert_eq!(summary[key], wanted, "{key}");
    }
    assert_eq!(summary["simd"], "scalar");
    assert!(summary["ns_per_agent_step"].as_f64().unwrap() > 0.0);
    let line = folder.succeed("run scene.toml --ticks 7 --seed 9");
    assert!(line.starts_with("2 agents, 7 ticks"), "{line}");
    assert!(line.contains(summary["checksum"].as_str().unwrap()), "{line}");
    assert!(folder.summary("scene.toml --ticks 0")["ns_per_agent_step"].is_null());
}

#[test]
fn the_checksum_depends_on_the_seed_but_not_on_threads_or_lanes() {
    let folder = Folder::with_scene(
        "world = { size = [200, 200], edges = 'wrap' }
        kinds.a.behaviors = [{ type = 'separation' }, { type = 'alignment' }]
        agents = [{ kind = 'a', count = 10_007, speed = 1 }]",
    );
    let checksum =
        |way: &str| folder.summary(&format!("scene.toml --ticks 5 {way}"))["checksum"].take();
    let wanted = checksum("--threads 1");
    assert_eq!(checksum("--threads 5"), wanted);
    for simd in Simd::available() {
        assert_eq!(checksum(&format!("--simd {}", simd.name())), wanted);
    }
    assert_ne!(checksum("--seed 1"), wanted);
}

#[test]
fn check_describes_a_good_scene() {
    let said = Folder::with_scene(CHASE).succeed("check scene.toml");
    assert_eq!(said, "scene.toml: ok (2D, 2 agents of 1 kind, 60 ticks)\n");
}
