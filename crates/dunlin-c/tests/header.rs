//! The committed header is the one that the source gives. `UPDATE_HEADER=1` writes it anew.

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut made = Vec::new();
    bindings.unwrap().write(&mut made);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write("include/dunlin.h", &made).unwrap();
    }
    assert!(
        std::fs::read("include/dunlin.h").unwrap() == made,
        "run this test with UPDATE_HEADER=1"
    );
}
