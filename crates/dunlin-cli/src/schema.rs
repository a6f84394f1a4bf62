//! The JSON Schema of scene files, from which editors complete keys and show what they mean.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::catalog::{Form, Key, ROOT, Variants};

/// The schema as text.
pub fn schema() -> String {
    let mut root = table(ROOT.iter());
    // Draft 7 is the newest that the editors for TOML all read.
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "Dunlin scene".into();
    format!("{root:#}")
}

fn of_form(form: &Form) -> Value {
    match *form {
        Form::Dial(dial) if dial.is_whole => json!({ "type": "integer" }),
        Form::Dial(_) | Form::Number => json!({ "type": "number", "minimum": 0 }),
        Form::Whole => json!({ "type": "integer", "minimum": 0 }),
        Form::Flag => json!({ "type": "boolean" }),
        Form::Text | Form::Color => json!({ "type": "string" }),
        Form::Choice(names) => choice(names),
        Form::Vector => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
        }
        Form::List(item) => json!({ "type": "array", "items": of_form(item) }),
        Form::Either(forms) => json!({ "anyOf": forms.iter().map(of_form).collect::<Vec<_>>() }),
        Form::Table(keys) => table(keys.iter()),
        Form::Named(form) => json!({ "type": "object", "additionalProperties": of_form(form) }),
        Form::Variants(variants) => of_variants(variants),
    }
}

/// It offers the usual spellings, and accepts any letter case.
fn choice(names: &[&str]) -> Value {
    let any_case = |name: &&str| -> String {
        name.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
    };
    let pattern = format!("^({})$", names.iter().map(any_case).collect::<Vec<_>>().join("|"));
    json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": pattern }] })
}

fn table<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    let (mut properties, mut aliases, mut required) = (Map::new(), Map::new(), Vec::new());
    for key in keys {
        let mut property = of_form(&key.form);
        // As patterns, other spellings are accepted without being offered.
        aliases.extend(key.alias.map(|alias| (format!("^{alias}$"), property.clone())));
        property["description"] = key.about.into();
        properties.insert(key.name.into(), property);
        required.extend((key.required && key.alias.is_none()).then_some(key.name));
    }
    json!({
        "type": "object",
        "properties": properties,
        "patternProperties": aliases,
        "required": required,
        "additionalProperties": false,
    })
}

fn of_variants(Variants { selector, common, variants, custom }: &Variants) -> Value {
    let branch = |keys: &[Key], name: Value| {
        let mut branch = table(keys.iter().chain(*common));
        branch["properties"][selector] = name;
        branch
    };
    let known = variants.iter().map(|variant| {
        let mut name = choice(&[variant.name]);
        name["description"] = variant.about.into();
        branch(variant.keys, name)
    });
    let names = Vec::from_iter(BTreeSet::from_iter(variants.iter().map(|variant| variant.name)));
    let own = custom.map(|keys| branch(keys, json!({ "type": "string", "not": choice(&names) })));
    json!({ "type": "object", "required": [selector], "anyOf": known.chain(own).collect::<Vec<_>>() })
}

#[cfg(test)]
mod tests;
