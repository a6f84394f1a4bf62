//! The label of a scene's world, which keeps it from loading a state that another scene saved.

use crc32fast::Hasher;
use toml::de::{DeTable, DeValue};

/// Keys that can change without changing what a saved state means.
const IDLE_KEYS: [&str; 2] = ["duration", "version"];

/// It goes by the keys and values in their order, and not by comments, layout or encoding. Saved states
/// hold it, so it must stay the same in every release.
pub(super) fn of(root: &DeTable) -> String {
    let mut hash = Hasher::new();
    add_table(&mut hash, root, &IDLE_KEYS);
    format!("scene {:08x}", hash.finalize())
}

fn add_table(hash: &mut Hasher, table: &DeTable, left_out: &[&str]) {
    for (key, value) in table.iter().filter(|(key, _)| !left_out.contains(&&**key.get_ref())) {
        hash.update(key.get_ref().as_bytes());
        add_value(hash, value.get_ref());
    }
}

fn add_value(hash: &mut Hasher, value: &DeValue) {
    hash.update(b"(");
    match value {
        DeValue::Table(table) => add_table(hash, table, &[]),
        DeValue::Array(items) => items.iter().for_each(|item| add_value(hash, item.get_ref())),
        DeValue::String(text) => text.lines().for_each(|line| hash.update(line.as_bytes())),
        DeValue::Integer(number) => hash.update(number.as_str().as_bytes()),
        DeValue::Float(number) => hash.update(number.as_str().as_bytes()),
        DeValue::Boolean(flag) => hash.update(&[u8::from(*flag)]),
        DeValue::Datetime(_) => {}
    }
    hash.update(b")");
}
