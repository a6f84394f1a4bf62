//! The words that the fuzzer of scenes splices into its inputs.

use std::collections::BTreeSet;

use dunlin_scene::schema::{Form, Key, all_keys};

use crate::derived::Derived;

const HEAD: &str = r#"# Words of scene files. `cargo xtask` writes this.

# Values
"true"
"false"
"[0, 0]"
"[0, 0, 0]"
"\"\"\""
"\"all\""
"nan"
"inf"

# The sample levels
"\"mound.r16\""
"\"room.gltf\""
"\"room.ldtk\""
"\"room.map\""
"\"room.obj\""
"\"room.tmj\""
"\"room.tmx\""
"\"room.txt\""

# Encodings
"\xef\xbb\xbf"
"\xff\xfe"
"\xfe\xff"
"\x0d\x0a"
"\xcc\x81"
"\xc2\xa0"

# Keys and choices
"#;

pub fn derive() -> Vec<Derived> {
    let words: BTreeSet<_> = all_keys().into_iter().flat_map(words_of).collect();
    let lines = words.iter().map(|word| format!("{word:?}\n"));
    vec![Derived {
        path: "fuzz/scene.dict".into(),
        text: lines.fold(HEAD.into(), |all, line| all + &line),
    }]
}

fn words_of(key: &Key) -> Vec<String> {
    let mut names = Vec::from_iter([key.name].into_iter().chain(key.alias));
    let mut values = Vec::new();
    if let Some(choices) = key.form.choices() {
        values.extend(choices.options.iter().map(|choice| choice.name));
    }
    if let Some(variants) = key.form.variants() {
        names.push(variants.selector);
        values.extend(variants.all().map(|variant| variant.name));
    }
    let header = match key.form {
        Form::Table(_) => Some(format!("[{}]", key.name)),
        Form::List(_) if !key.form.keys().is_empty() => Some(format!("[[{}]]", key.name)),
        _ => None,
    };
    let names = names.iter().map(|name| format!("{name} = "));
    names.chain(values.iter().map(|value| format!("{value:?}"))).chain(header).collect()
}
