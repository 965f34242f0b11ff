//! `hivetool study`

use std::io::Write;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::archive::Purpose;
use crate::cli::options::InputOptions;
use crate::cli::{Failure, console};
use crate::store::interrupt;
use crate::study::{Server, Settings};

/// Open a board in the browser: try moves, ask the engine, drill your mistakes
#[derive(clap::Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false)))]
#[command(after_help = "\
The first line of output is the address to open. It holds a secret, and works only on this computer. \
Your work is saved as PGN in the data folder, and inputs are never changed. Ctrl-C ends it.

--player says who you are. Other people's games are read too, unless it is given twice or with --where.

Examples:
  hivetool study
  hivetool study archive/ --player ann")]
pub(in crate::cli) struct Args {
    /// Listen on this port [default: the same on each run, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Keep studies and the progress of drills here [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    input: InputOptions,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let archive = self.input.archive_in_background(Purpose::Checking)?;
        let settings = Settings {
            archive,
            plan: self.input.review_plan(),
            data_folder: self.data_folder()?,
            account_for: console::account_for,
        };
        let port = self.port.unwrap_or(0);
        let server = Server::bind(self.port, settings).map_err(|error| {
            Failure::of_flag("--port", format!("cannot listen on port {port}: {error}"))
        })?;
        writeln!(std::io::stdout(), "{}", server.address())?;
        let _launcher = if self.no_open { None } else { open_browser(&server.address()) };
        console::note("the board is at this address until you press Ctrl-C");
        server.run().map_err(|error| Failure::Message(format!("the server has stopped: {error}")))
    }

    fn data_folder(&self) -> Result<PathBuf, Failure> {
        let usual = || {
            let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some(folders.data_dir().join("hivetool"))
        };
        let folder = self.data_dir.clone().or_else(usual);
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        folder.ok_or_else(|| Failure::of_flag("--data-dir", "name a folder for your studies"))
    }
}

/// Other users can see a program's arguments. So the browser is given a private file that leads to the
/// address, and not the address with its secret.
fn open_browser(address: &str) -> Option<(interrupt::Guard, tempfile::NamedTempFile)> {
    // A browser in a snap has a temporary folder of its own, and reads only visible files at home.
    let home = etcetera::home_dir().ok().filter(|home| home.join("snap").is_dir());
    let folder = home.unwrap_or_else(std::env::temp_dir);
    let launch = || {
        let (guard, mut file) = interrupt::make_guarded(
            || tempfile::Builder::new().prefix("hivetool-").suffix(".html").tempfile_in(&folder),
            |file| {
                let path = file.path().to_owned();
                move || _ = std::fs::remove_file(path)
            },
        )?;
        write!(file, r#"<!DOCTYPE html><meta http-equiv="refresh" content="0; url={address}">"#)?;
        open::that_detached(file.path())?;
        std::io::Result::Ok((guard, file))
    };
    launch()
        .inspect_err(|_| console::note("no browser could be started; open the address yourself"))
        .ok()
}
