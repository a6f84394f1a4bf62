//! Encodes a picture as PNG.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder, EncodingError, Filter};
use tiny_skia::Pixmap;

pub fn write(out: impl Write, picture: &Pixmap) -> io::Result<()> {
    let mut encoder = Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Balanced);
    // Thin lines on a flat ground pack best as they are.
    encoder.set_filter(Filter::NoFilter);
    let pixels = picture.pixels().iter();
    let rgb: Vec<u8> =
        pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&rgb)?;
        writer.finish()
    });
    written.map_err(|error| match error {
        EncodingError::IoError(cause) => cause,
        other => io::Error::other(other),
    })
}
