//! Small grey frames, and the lossless Y4M files that hold them.

use crate::{Error, Result, error::quoted, numeric::hash, prose::grouped};

const MOST_PIXELS: usize = 20_000_000;

#[derive(Debug)]
pub struct Footage {
    pub width: usize,
    pub height: usize,
    /// Frame after frame, each row-major. One frame is a still, which is panned across.
    pub pixels: Vec<u8>,
    /// A 360° panorama, whose right edge joins its left.
    pub wraps: bool,
}

impl Footage {
    pub fn frames(&self) -> usize {
        self.pixels.len() / (self.width * self.height)
    }

    /// A user's photograph. The shipped panorama is one frame too, but stands in for a film.
    pub(crate) fn is_picture(&self) -> bool {
        self.frames() == 1 && !self.wraps
    }

    pub(crate) fn noun(&self) -> &'static str {
        if self.is_picture() { "picture" } else { "video" }
    }

    pub fn hash(&self) -> String {
        let size = [self.width, self.height].into_iter().flat_map(|side| (side as u32).to_le_bytes());
        hash(size.chain(self.pixels.iter().copied()))
    }

    pub fn is_y4m(bytes: &[u8]) -> bool {
        bytes.starts_with(b"YUV4MPEG2")
    }

    /// Reads the brightness plane of each frame, as it stands.
    pub fn from_y4m(bytes: &[u8]) -> Result<Footage> {
        let refuse = |cause: &str| Error::File(format!("This Y4M file {cause}."));
        // The decoder reports a cut-off frame as a plain end of file, so count what it has consumed.
        let position = std::cell::Cell::new(0);
        let limits = y4m::Limits { bytes: 3 * MOST_PIXELS };
        let decoder = y4m::Decoder::new_with_limits(Counting { bytes, position: &position }, limits);
        let unread = |format: &str| {
            Error::File(format!(
                "This Y4M file has {format}, which cannot be read. Convert it with: ffmpeg -i INPUT -pix_fmt gray frames.y4m"
            ))
        };
        let mut decoder = decoder.map_err(|error| match error {
            y4m::Error::UnknownColorspace => unread(&stated_format(bytes)),
            y4m::Error::OutOfMemory => refuse("has frames that are far too large. Scale it down"),
            _ => refuse("has a damaged header"),
        })?;
        let (width, height, depth) = (decoder.get_width(), decoder.get_height(), decoder.get_bit_depth());
        if depth != 8 {
            return Err(unread(&format!("{depth}-bit pixels")));
        }
        let mut pixels = Vec::new();
        while position.get() < bytes.len() {
            let number = pixels.len() / (width * height) + 1;
            let frame = decoder
                .read_frame()
                .map_err(|_| refuse(&format!("is cut off or damaged in frame {number}")))?;
            if pixels.len() + width * height > MOST_PIXELS {
                let most = grouped(MOST_PIXELS as u64);
                return Err(refuse(&format!(
                    "has more than the {most} pixels allowed in all. Scale it down or shorten it"
                )));
            }
            pixels.extend_from_slice(frame.get_y_plane());
        }
        if pixels.is_empty() {
            return Err(refuse("has no frames"));
        }
        Ok(Footage { width, height, pixels, wraps: false })
    }

    pub fn to_y4m(&self) -> Result<Vec<u8>> {
        if self.width * self.height == 0 {
            return Err(Error::File("The frames have no pixels.".into()));
        }
        let mut bytes = Vec::with_capacity(self.pixels.len() + 8 * self.frames() + 100);
        let write = |bytes: &mut Vec<u8>| {
            let header = y4m::encode(self.width, self.height, y4m::Ratio::new(30, 1));
            let mut encoder = header.with_colorspace(y4m::Colorspace::Cmono).write_header(bytes)?;
            let mut frames = self.pixels.chunks(self.width * self.height);
            frames.try_for_each(|frame| encoder.write_frame(&y4m::Frame::new([frame, &[], &[]], None)))
        };
        write(&mut bytes).map_err(|_| Error::File("The frames are not all of one size.".into()))?;
        Ok(bytes)
    }
}

/// What a Y4M header's C field, such as `C411` or `C420p16`, says of the pixels.
fn stated_format(bytes: &[u8]) -> String {
    let header = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let field = header.split(|&byte| byte == b' ').find(|field| field.starts_with(b"C"));
    let field = String::from_utf8_lossy(field.unwrap_or_default());
    match field.rsplit(['p', 'o']).next().and_then(|bits| bits.parse::<u8>().ok()) {
        Some(bits) => format!("{bits}-bit pixels"),
        None => format!("the colour format {}", quoted(&field)),
    }
}

struct Counting<'a> {
    bytes: &'a [u8],
    position: &'a std::cell::Cell<usize>,
}

impl std::io::Read for Counting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = (&self.bytes[self.position.get()..]).read(buffer)?;
        self.position.set(self.position.get() + count);
        Ok(count)
    }
}
