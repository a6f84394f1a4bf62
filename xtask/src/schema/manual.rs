//! The tables of keys in the manual. Each stands between `<!-- cargo xtask: WHAT -->` and `<!-- end -->`,
//! where [`Page::block`] says what `WHAT` may be.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, bail};
use dunlin_scene::schema::{Choices, Form, Key, ROOT, Spaces, Variant, Variants, all_keys};

use super::prose::{code, exceptions, listed, wrap};
use crate::derived::{Derived, in_repository};

const START: &str = "<!-- cargo xtask: ";
const END: &str = "<!-- end -->";

/// A key that more variants have than this does not list them.
const MAX_OWNERS: usize = 5;

pub fn derive() -> Result<Vec<Derived>> {
    let pages =
        [("docs/scenes.md", false), ("docs/tile-scenes.md", true)].map(|(path, on_tiles)| {
            let text = fs::read_to_string(in_repository(path))?;
            let text =
                Page { text: &text, on_tiles }.fill().with_context(|| format!("in {path}"))?;
            Ok(Derived { path: path.into(), text })
        });
    pages.into_iter().collect()
}

struct Page<'a> {
    text: &'a str,
    on_tiles: bool,
}

impl Page<'_> {
    fn fill(&self) -> Result<String> {
        let (mut filled, mut rest) = (String::new(), self.text);
        while let Some((before, marked)) = rest.split_once(START) {
            let (what, marked) = marked.split_once(" -->").context("a marker is not closed")?;
            let old_and_rest = marked.split_once(END).filter(|(old, _)| !old.contains(START));
            (_, rest) = old_and_rest.with_context(|| format!("`{what}` has no {END}"))?;
            let mut block = self.block(what)?;
            if self.on_tiles {
                block = block.replace("](#", "](scenes.md#");
            }
            filled += &format!("{before}{START}{what} -->\n{block}{END}");
        }
        Ok(filled + rest)
    }

    /// A path is such as `kinds.avoid`.
    fn block(&self, what: &str) -> Result<String> {
        let variants = |path| find(path)?.variants().context("it has no variants");
        Ok(match what.split_once(' ').unwrap_or((what, "")) {
            ("keys", "") => table(&["Key", "Default", "Meaning"], self.key_rows(ROOT, "", "")),
            ("keys", path) => {
                let rows = self.key_rows(find(path)?.keys(), &format!("{path}."), "");
                table(&["Key", "Default", "Meaning"], rows)
            }
            ("variants", path) => self.variants(variants(path)?),
            ("variant-keys", path) => self.variant_keys(variants(path)?),
            ("choices", name) => {
                let key = all_keys().into_iter().find(|key| key.name == name);
                choice_table(key.with_context(|| format!("there is no key `{name}`"))?)?
            }
            ("tile-keys", "") => self.tile_keys(),
            ("spellings", "") => spellings(),
            _ => bail!("there is no block `{what}`"),
        })
    }

    fn has_block(&self, what: &str) -> bool {
        self.text.contains(&format!("{START}{what} -->"))
    }

    /// The keys of a table that has no block of its own follow its row, so that none is left out.
    fn key_rows(&self, keys: &[Key], path: &str, prefix: &str) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for key in keys.iter().filter(|key| key.spaces.include_sort(false)) {
            let (path, name) = (format!("{path}{}", key.name), format!("{prefix}{}", key.name));
            let mut meaning = self.meaning(key);
            if path == format!("kinds.behaviors.{}", key.name) {
                meaning += &exceptions(key);
            }
            rows.push(vec![code(&name), key.default.words(), meaning]);
            if !self.has_block(&format!("keys {path}")) {
                rows.extend(self.key_rows(
                    key.form.keys(),
                    &format!("{path}."),
                    &format!("{name}."),
                ));
            }
        }
        rows
    }

    /// With its choices, unless they have a table of their own.
    fn meaning(&self, key: &Key) -> String {
        match key.form.choices().filter(|_| !self.has_block(&format!("choices {}", key.name))) {
            Some(choices) => format!("{} {}", key.about, choices_in_line(choices)),
            None => key.about.into(),
        }
    }

    fn variants(&self, all: &Variants) -> String {
        let row = |variant: &Variant| {
            let only = match variant.spaces {
                Spaces::TwoD => "2D only. ",
                Spaces::ThreeD => "3D only. ",
                _ => "",
            };
            let keys = Vec::from_iter(variant.keys.iter().map(|key| code(key.name)));
            vec![code(variant.name), format!("{only}{}", variant.about), keys.join(", ")]
        };
        table(
            &[&code(all.selector), "Meaning", "Its own keys"],
            all.of_sort(self.on_tiles).map(row),
        )
    }

    /// Variants in which a key means the same share its row.
    fn variant_keys(&self, all: &Variants) -> String {
        let mut rows: Vec<([String; 3], Vec<String>)> = Vec::new();
        for variant in all.of_sort(self.on_tiles) {
            for key in variant.keys {
                let cells = [code(key.name), key.default.words(), self.meaning(key)];
                match rows.iter_mut().find(|(known, _)| *known == cells) {
                    Some((_, owners)) => owners.push(code(variant.name)),
                    None => rows.push((cells, vec![code(variant.name)])),
                }
            }
        }
        rows.sort_by(|([one, ..], _), ([other, ..], _)| one.cmp(other));
        let rows = rows.into_iter().map(|([name, default, meaning], owners)| {
            let owners = if owners.len() > MAX_OWNERS {
                "all that have it".into()
            } else {
                owners.join(", ")
            };
            vec![name, owners, default, meaning]
        });
        table(&["Key", "Of", "Default", "Meaning"], rows)
    }

    /// Every key of tiles but those of behaviors, by section.
    fn tile_keys(&self) -> String {
        let (sections, top): (Vec<_>, Vec<_>) =
            ROOT.iter().partition(|key| !key.form.keys().is_empty());
        let mut rows =
            self.tile_rows("Top level", top.into_iter().map(|key| (key.name.into(), key)), false);
        for section in sections.into_iter().filter(|key| key.spaces.include_sort(true)) {
            let header = match section.form {
                Form::Table(_) => format!("`[{}]`", section.name),
                Form::Named(_) => format!("`[{}.NAME]`", section.name),
                _ => format!("`[[{}]]`", section.name),
            };
            let is_new = section.spaces == Spaces::Tiles;
            let mut own = self.tile_rows(&header, tile_keys_within(section, ""), is_new);
            if is_new {
                own.insert(0, vec![header, String::new(), String::new(), section.about.into()]);
                own[1][0].clear();
            }
            rows.extend(own);
        }
        table(&["Section", "Key", "Default", "On tiles"], rows)
    }

    /// The keys that are the same as in 2D share the last row. `is_new`: 2D has no such section.
    fn tile_rows(
        &self,
        header: &str,
        keys: impl IntoIterator<Item = (String, &'static Key)>,
        is_new: bool,
    ) -> Vec<Vec<String>> {
        let (mut rows, mut same) = (Vec::new(), Vec::new());
        for (name, key) in keys {
            let (default, meaning) = match key.on_tiles {
                Some((default, about)) => (default, about.into()),
                None if is_new || key.spaces == Spaces::Tiles => (key.default, self.meaning(key)),
                None => {
                    same.push(code(&name));
                    continue;
                }
            };
            rows.push(vec![String::new(), code(&name), default.words(), meaning]);
        }
        if !same.is_empty() {
            rows.push(vec![String::new(), same.join(", "), String::new(), "As in 2D.".into()]);
        }
        if let Some(first) = rows.first_mut() {
            first[0] = header.into();
        }
        rows
    }
}

/// Its keys for tiles, with dotted names. A table within it is opened only if tiles differ there.
fn tile_keys_within(parent: &Key, prefix: &str) -> Vec<(String, &'static Key)> {
    let differs = |key: &Key| key.on_tiles.is_some() || key.spaces != Spaces::All;
    let mut keys = Vec::new();
    for key in parent.form.keys().iter().filter(|key| key.spaces.include_sort(true)) {
        let name = format!("{prefix}{}", key.name);
        match key.form {
            Form::Table(inner) if inner.iter().any(differs) => {
                keys.extend(tile_keys_within(key, &format!("{name}.")));
            }
            _ => keys.push((name, key)),
        }
    }
    keys
}

fn find(path: &str) -> Result<Form> {
    path.split('.').try_fold(Form::Table(ROOT), |form, name| {
        let key = form.keys().iter().find(|key| key.name == name);
        key.map(|key| key.form).with_context(|| format!("there is no key `{path}`"))
    })
}

fn quoted(name: &str) -> String {
    format!("`\"{name}\"`")
}

fn choices_in_line(choices: &Choices) -> String {
    if choices.options.iter().all(|option| option.about.is_empty()) {
        return format!("Choose from {}.", listed(choices.names().map(quoted), "and"));
    }
    let explained = choices.options.iter().map(|option| {
        let (first, rest) = option.about.split_at(option.about.ceil_char_boundary(1));
        format!("{}: {}{rest}", quoted(option.name), first.to_lowercase())
    });
    Vec::from_iter(explained).join(" ")
}

fn choice_table(key: &Key) -> Result<String> {
    let choices = key.form.choices().with_context(|| format!("`{}` has no choices", key.name))?;
    let rows = choices.options.iter().map(|option| vec![quoted(option.name), option.about.into()]);
    Ok(table(&[&code(key.name), "Meaning"], rows))
}

fn spellings() -> String {
    let keys = all_keys();
    let selectors = keys.iter().filter_map(|key| key.form.variants()).map(|all| all.selector);
    let choices = keys.iter().filter(|key| key.form.choices().is_some()).map(|key| key.name);
    let names = |names: BTreeSet<&str>| listed(names.into_iter().map(code), "and");
    let text = format!(
        "The values of {} match in any letter case; keys and the names that a scene gives match exactly. \
        {} are accepted too.",
        names(selectors.chain(choices).collect()),
        names(keys.iter().filter_map(|key| key.alias).collect()),
    );
    wrap(&text, 105).join("\n") + "\n"
}

fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut text = format!("| {} |\n|{}\n", headings.join(" | "), "---|".repeat(headings.len()));
    for row in rows {
        text.extend(
            row.iter().map(|cell| if cell.is_empty() { "| ".into() } else { format!("| {cell} ") }),
        );
        text += "|\n";
    }
    text
}
