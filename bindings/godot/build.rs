//! Keeps the library in memory on Linux. Godot unloads it at its end, and the engine's worker threads, which
//! outlive every world, would crash the game if they were still running its code.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
}
