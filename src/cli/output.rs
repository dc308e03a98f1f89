//! What `-o` names, for commands that write one file in one go.

use crate::experiment::{Destination, Draft};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Standard output, or a file that appears whole on [`Self::commit`] and else not at all. Its errors name it.
pub struct OutputFile {
    draft: Draft,
    name: String,
}

impl OutputFile {
    /// `None` and `-` are standard output, and one of `inputs` is refused.
    ///
    /// Call it before a search, so that a bad path costs no wait.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let draft = Destination::new(path, inputs)?.open().map_err(|error| cannot_write(&name, error))?;
        Ok(Self { draft, name })
    }

    pub fn commit(self) -> io::Result<()> {
        self.draft.commit().map_err(|error| cannot_write(&self.name, error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.writer().write(bytes).map_err(|error| cannot_write(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.writer().flush().map_err(|error| cannot_write(&self.name, error))
    }
}

/// The kind is kept, since a closed pipe is told by it.
fn cannot_write(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

/// The extension of `path`, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
