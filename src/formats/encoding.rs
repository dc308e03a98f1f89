//! Bytes to UTF-8, as a stream, whatever encoding they were saved in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Decoder, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::io::{self, Read};

/// Bytes read at a time, and the most that a guess is based on.
const CHUNK: u64 = 1 << 16;

/// Decodes a stream. ASCII passes through, so the guess is made where the first other byte is met.
pub struct Decoding {
    source: Box<dyn Read + Send>,
    /// Bytes that were looked at before any text was asked for.
    first: Option<Vec<u8>>,
    decoder: Option<Decoder>,
    started: bool,
    ended: bool,
}

impl Decoding {
    pub fn new(source: Box<dyn Read + Send>) -> Self {
        Self { source, first: None, decoder: None, started: false, ended: false }
    }

    /// The first few bytes, which stay unread. There are none once text has been read.
    pub fn first_bytes(&mut self) -> &[u8] {
        const FEW: u64 = 4;
        if self.first.is_none() && !self.started {
            let mut first = Vec::new();
            let mut rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
            // An error comes again with the next read. The end does not, on a terminal.
            let has_ended = rest.by_ref().take(FEW).read_to_end(&mut first).is_ok_and(|read| (read as u64) < FEW);
            let again = io::Cursor::new(first.clone());
            self.source = if has_ended { Box::new(again) } else { Box::new(again.chain(rest)) };
            self.first = Some(first);
        }
        self.first.as_deref().filter(|_| !self.started).unwrap_or_default()
    }

    /// Up to `most` bytes as they are, in place of any text.
    pub fn into_bytes(self, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.source.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    /// Appends some more text. Returns false once there is none.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let mut bytes = Vec::new();
        self.read_chunk(&mut bytes)?;
        if !std::mem::replace(&mut self.started, true) {
            refuse_binary(&bytes).inspect_err(|_| self.ended = true)?;
            let declared = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(&bytes));
            self.decoder = declared.map(Encoding::new_decoder_with_bom_removal);
        }
        if self.decoder.is_none() && !bytes.is_ascii() {
            // The first such byte may be the chunk's last.
            self.read_chunk(&mut bytes)?;
            self.decoder = Some(guess(&bytes, self.ended).new_decoder_without_bom_handling());
        }
        match &mut self.decoder {
            Some(decoder) => {
                text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
                let (_, read, _) = decoder.decode_to_string(&bytes, text, self.ended);
                debug_assert_eq!(read, bytes.len());
            }
            None => text.push_str(&String::from_utf8_lossy(&bytes)),
        }
        Ok(true)
    }

    fn read_chunk(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        // A terminal would wait for a second end of input.
        if !std::mem::replace(&mut self.ended, true) {
            self.ended = (self.source.by_ref().take(CHUNK).read_to_end(bytes)? as u64) < CHUNK;
        }
        Ok(())
    }
}

/// Names the files that people mistake for text.
fn refuse_binary(start: &[u8]) -> io::Result<()> {
    const KINDS: [(&[u8], &str); 7] = [
        (b"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"),
        (b"\xD0\xCF\x11\xE0", "a workbook; save the sheet as CSV"),
        (b"\x1F\x8B", "compressed; unpack it first, or pipe it in through zcat"),
        (b"\x89PNG", "an image, not text"),
        (b"\xFF\xD8\xFF", "an image, not text"),
        (b"%PDF-", "a PDF, not text"),
        (b"\xFF\xFE\0\0", "UTF-32; save it as UTF-8"),
    ];
    let is_other_image = matches!(start.get(..6), Some(b"GIF87a" | b"GIF89a"))
        || matches!(start.get(4..12), Some(b"ftypheic" | b"ftypmif1" | b"ftypavif"))
        || start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP");
    if is_other_image {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "the file is an image, but no PNG or JPEG; convert it"));
    }
    // UTF-16 that starts with a NUL looks like UTF-32 at first.
    let is_utf16 = start.starts_with(b"\xFF\xFE") && start.chunks_exact(4).any(|unit| unit[2] > 0x10 || unit[3] > 0);
    match KINDS.iter().find(|(magic, _)| start.starts_with(magic) && !is_utf16) {
        Some((_, kind)) => Err(io::Error::new(io::ErrorKind::InvalidData, format!("the file is {kind}"))),
        None => Ok(()),
    }
}

/// UTF-16 with no byte-order mark.
///
/// A C program's spaced printout also has NULs at every other byte, but only in its corners: there some
/// symbols and line ends have no NUL beside them.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let fits = |high: usize| {
        let units = || bytes.chunks_exact(2).map(|unit| (unit[high], unit[1 - high]));
        let narrow = units().filter(|&(high, low)| high == 0 && low != 0).count();
        let line_ends = units().filter(|&unit| unit == (0, b'\n')).count();
        let all = bytes.len() / 2;
        let mostly = 2 * line_ends > bytes.iter().filter(|&&byte| byte == b'\n').count();
        let has_nul = units().any(|unit| unit == (0, 0));
        let has_spaced_ascii = units().any(|(high, low)| b".*xXoO01".contains(&high) && b" \n".contains(&low));
        narrow > 0 && (narrow == all || !bytes.is_ascii() && mostly && !has_nul && !has_spaced_ascii)
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(high, _)| fits(high)).map(|(_, encoding)| encoding)
}

/// The encoding of `sample`, which holds some bytes outside ASCII.
fn guess(sample: &[u8], is_whole: bool) -> &'static Encoding {
    /// With fewer bytes outside ASCII, the detector's choice among all the world's encodings is close to chance.
    const ENOUGH_EVIDENCE: usize = 64;
    match std::str::from_utf8(sample) {
        Ok(_) => return UTF_8,
        Err(cut) if cut.error_len().is_none() && !is_whole => return UTF_8,
        Err(_) => {}
    }
    let valid: usize = sample.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let invalid: usize = sample.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    // One damaged row must not garble the others. Chinese, two bytes a character, is seldom valid UTF-8 by chance.
    if valid >= 4 * invalid || valid > 0 && invalid == 1 && GBK.decode_without_bom_handling(sample).1 {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole);
    let anywhere = detector.guess(None, Utf8Detection::Deny);
    let runs = || sample.split(u8::is_ascii).filter(|run| !run.is_empty());
    // Circles and squares, in row 1 of GB 2312, are no language that the detector knows.
    let is_drawing =
        runs().flat_map(|run| run.chunks(2)).filter(|pair| matches!(pair, [0xA1, 0xEE..=0xF6])).count() > 2;
    // Accented letters come one or two at a time, inside words of plain ones.
    let mut words = sample.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let stands_apart =
        runs().any(|run| run.len() > 2) || words.any(|word| word.len() == 2 && !word.iter().any(u8::is_ascii));
    let (mut distinct, mut evidence) = (Vec::new(), 0);
    for run in runs() {
        if evidence < ENOUGH_EVIDENCE && !distinct.contains(&run) {
            distinct.push(run);
            evidence += run.len();
        }
    }
    if is_drawing {
        GBK
    } else if anywhere == GBK || anywhere == BIG5 || evidence >= ENOUGH_EVIDENCE {
        anywhere
    } else if runs().all(|run| run.len() % 2 == 0) && (anywhere != WINDOWS_1252 || stands_apart) {
        detector.guess(Some(b"cn"), Utf8Detection::Deny)
    } else if runs().all(|run| run.len() <= 2) {
        WINDOWS_1252
    } else {
        anywhere
    }
}
