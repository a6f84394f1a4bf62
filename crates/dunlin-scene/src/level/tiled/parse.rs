//! Reading either form of Tiled's files.

use serde::de::DeserializeOwned;

use super::xml;
use crate::level::json;

pub(super) fn parse<T: xml::FromXml + DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.trim_start().starts_with('<') {
        return xml::parse(text);
    }
    json::parse("Tiled", text)
}
