//! Lists `scenes/*.toml` for `gallery.rs`, so that a new file there is built in by itself.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scenes");
    let mut names = Vec::new();
    for entry in fs::read_dir("scenes")? {
        let file_name = entry?.file_name();
        let name = file_name.to_str().and_then(|name| name.strip_suffix(".toml"));
        // Editors leave hidden lock files beside the files that they have open.
        names.extend(name.filter(|name| !name.starts_with('.')).map(String::from));
    }
    names.sort();
    let rows = names.iter().map(|name| {
        let path = format!("/scenes/{name}.toml");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
    });
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("gallery.rs"), format!("&[{}]", rows.collect::<String>()))
}
