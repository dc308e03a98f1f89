//! `--certify`.

use crate::experiment::{Certifier, ResultsFolder};
use crate::render::counted;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CertifyFlag {
    /// Write a proof of each optimal, lower_bound, exhausted and move-bound here, for `dwindle verify` to check
    #[arg(long, value_name = "FOLDER", help_heading = "Results")]
    certify: Option<PathBuf>,
}

impl CertifyFlag {
    pub fn certifier(&self, results: ResultsFolder) -> anyhow::Result<Option<Certifier>> {
        Ok(self.certify.as_deref().map(|folder| Certifier::new(folder, results)).transpose()?)
    }
}

/// What to tell the user of the proofs that are missing. It fails if one could not be written.
pub fn missing_proofs(certifier: &Certifier) -> anyhow::Result<Option<String>> {
    if let Some(failure) = certifier.failure() {
        anyhow::bail!("{failure}");
    }
    let rows = certifier.unproven() as usize;
    Ok((rows > 0).then(|| {
        format!(
            "{} left without a proof: a limit came first, the goal has a ?, or the claim is false, \
             as after an edit or an unsound outside rule",
            counted(rows, "row")
        )
    }))
}
