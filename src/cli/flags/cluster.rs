//! The flags that spread a census or a proof over several processes.

use crate::peg::layers::{Connect, Place};
use std::path::{Path, PathBuf};

const HEADING: &str = "Cluster (needs a build with --features cluster, and a trusted network)";

#[derive(clap::Args)]
pub struct ClusterFlags {
    /// Share the layers among processes: this file has a HOST:PORT line for each
    #[arg(long, value_name = "FILE", requires_all = ["process", "work_dir"], help_heading = HEADING)]
    hosts: Option<PathBuf>,
    /// Which of the hosts this process is, from 0
    #[arg(long, value_name = "I", requires = "hosts", help_heading = HEADING)]
    process: Option<usize>,
    /// How long another process may be absent or silent before it counts as lost
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "hosts", help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    peer_timeout: u32,
}

impl ClusterFlags {
    /// The name for this process's share of `corpus`. Processes often share a folder, so each has its own.
    pub fn share_of(&self, corpus: &Path) -> PathBuf {
        let Some(process) = self.process.filter(|_| corpus != Path::new("-")) else { return corpus.into() };
        let mut name = corpus.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{process}"));
        if let Some(extension) = corpus.extension() {
            name.extend([".".as_ref(), extension]);
        }
        corpus.with_file_name(name)
    }

    pub fn is_shared(&self) -> bool {
        self.hosts.is_some()
    }

    /// With `--hosts`, this process's place and a function that connects to the others. No port is open until it is called.
    #[cfg(feature = "cluster")]
    pub fn peers(&self) -> anyhow::Result<Option<(Place, Box<Connect>)>> {
        use crate::peg::layers::cluster::{Cluster, read_hosts};
        let Some((path, process)) = self.hosts.as_ref().zip(self.process) else { return Ok(None) };
        let hosts = read_hosts(path)?;
        hosts.warnings.iter().for_each(|warning| crate::cli::message::note(format_args!("warning: {warning}")));
        let hosts = hosts.addresses;
        let last = hosts.len() - 1;
        anyhow::ensure!(process <= last, "--process is {process}, but {} lists processes 0 to {last}", path.display());
        let timeout = std::time::Duration::from_secs(self.peer_timeout.into());
        let place = Place { index: process, processes: hosts.len() };
        Ok(Some((
            place,
            Box::new(move |purpose, budget| {
                Ok(Box::new(Cluster::join(hosts.clone(), process, purpose, timeout, budget)?))
            }),
        )))
    }

    #[cfg(not(feature = "cluster"))]
    pub fn peers(&self) -> anyhow::Result<Option<(Place, Box<Connect>)>> {
        anyhow::ensure!(!self.is_shared(), "--hosts needs a dwindle that was built with `--features cluster`");
        Ok(None)
    }
}
