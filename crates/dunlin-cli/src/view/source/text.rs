//! Writing a scene back in the encoding and with the line endings that it came in.

#[derive(Clone, Copy, Default, PartialEq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    encoding: Encoding,
    has_mark: bool,
    has_returns: bool,
}

impl Style {
    /// The text of a file that the scene reader has accepted, with plain line endings.
    pub fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let first_zero = bytes.iter().position(|&byte| byte == 0);
        let encoding = match (bytes, first_zero) {
            ([0xff, 0xfe, ..], _) => Encoding::Utf16Little,
            ([0xfe, 0xff, ..], _) => Encoding::Utf16Big,
            (_, Some(at)) if at % 2 == 1 => Encoding::Utf16Little,
            (_, Some(_)) => Encoding::Utf16Big,
            (_, None) => Encoding::Utf8,
        };
        let units = |unit| bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<u16>>();
        let text = match encoding {
            Encoding::Utf8 => String::from_utf8(bytes.into()).ok()?,
            Encoding::Utf16Little => {
                String::from_utf16(&units(u16::from_le_bytes as fn(_) -> _)).ok()?
            }
            Encoding::Utf16Big => String::from_utf16(&units(u16::from_be_bytes)).ok()?,
        };
        let style = Self {
            encoding,
            has_mark: text.starts_with('\u{feff}'),
            has_returns: text.contains("\r\n"),
        };
        let lines =
            text.trim_start_matches('\u{feff}').split('\n').map(|line| line.trim_end_matches('\r'));
        Some((lines.collect::<Vec<_>>().join("\n").replace('\r', "\n"), style))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let text =
            format!("{mark}{text}").replace('\n', if self.has_returns { "\r\n" } else { "\n" });
        match self.encoding {
            Encoding::Utf8 => text.into(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
