//! Text for a person, on standard error and standard output.

use crate::experiment::Sanitised;
use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when nobody is reading.
///
/// Messages hold file names and ids, so their control codes are replaced.
pub fn note(message: impl Display) {
    Sanitised::new(io::stderr()).write_all(format!("{message}\n").as_bytes()).ok();
}

/// Prints `text`. A reader that has left, as `head` does, is no error: the command must still write its file and exit with its verdict.
pub fn say(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
