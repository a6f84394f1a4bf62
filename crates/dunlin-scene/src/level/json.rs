//! The JSON of level editors.

use serde::de::DeserializeOwned;

use super::limits::MAX_JSON_OBJECTS;

/// `editor` is what errors call the format.
pub(super) fn parse<T: DeserializeOwned>(editor: &str, text: &str) -> Result<T, String> {
    if text.bytes().filter(|&byte| byte == b'{').count() > MAX_JSON_OBJECTS {
        return Err(format!("a JSON file may hold {MAX_JSON_OBJECTS} objects at most"));
    }
    serde_json::from_str(text).map_err(|cause| format!("not valid {editor} JSON: {cause}"))
}
