//! `hivetool completions` and `hivetool man`

use std::io::Write;
use std::path::PathBuf;

use clap::CommandFactory;

use crate::cli::output::Output;
use crate::cli::{Cli, Failure};
use crate::store::naming;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hivetool completions bash > ~/.local/share/bash-completion/completions/hivetool
  hivetool completions powershell >> $PROFILE")]
pub(in crate::cli) struct Completions {
    /// The shell that will load it
    shell: clap_complete::Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hivetool man | man -l -
  hivetool man --out-dir /usr/local/share/man/man1")]
pub(in crate::cli) struct Man {
    /// Write this page and one for each command to DIR
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hivetool", &mut script);
        let mut out = Output::stdout();
        out.write_all(&script)?;
        Ok(out.finish()?)
    }
}

impl Man {
    pub fn run(self) -> Result<(), Failure> {
        if let Some(folder) = self.out_dir {
            let written = std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
            return Ok(written.map_err(naming(folder.display()))?);
        }
        let mut out = Output::stdout();
        clap_mangen::Man::new(Cli::command()).render(&mut out)?;
        Ok(out.finish()?)
    }
}
