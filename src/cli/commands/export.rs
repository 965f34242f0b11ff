//! `hivetool export`

use crate::analysis::export::{
    Export, OptionalColumn, Orientations, choose_columns, is_of_a_piece, usual_columns,
};
use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, InputOptions};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::table::{LineFormat, ParquetSchema, ParquetWriter, TableFormat, TableWriter};
use crate::select::{Fact, Scope, Split};

/// Write a row for each position or each game, as CSV, JSON Lines or Parquet
#[derive(clap::Args)]
#[command(after_help = help())]
pub(in crate::cli) struct Args {
    /// What a row stands for; matches are the positions at which --where holds
    #[arg(long, value_enum, default_value = "positions", ignore_case = true)]
    rows: ExportRows,
    /// The columns to write, joined by commas; see below
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Turn each position, and its moves, to one orientation
    #[arg(long)]
    canonical: bool,
    /// Write each position in all twelve orientations
    #[arg(long, conflicts_with = "canonical")]
    augment: bool,
    /// Coordinates start anew in each position, or stay put through a game
    #[arg(long, value_enum, default_value = "position", ignore_case = true)]
    frame: Coordinates,
    /// Write each position only the first time that it comes
    #[arg(long)]
    unique: bool,
    /// Add a column that puts each game in train, validation or test
    #[arg(long, value_name = "80/10/10")]
    split: Option<Split>,
    /// Keep this share of the rows, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = rate)]
    sample: Option<f64>,
    /// Vary --split and --sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    destination: Destination<ExportFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ExportRows {
    Positions,
    Games,
    Matches,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Coordinates {
    Position,
    Game,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ExportFormat {
    Csv,
    Jsonl,
    Parquet,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    rate.ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("write a share from 0 to 1, as in 0.1")
}

fn help() -> String {
    let usual = |rows| usual_columns(rows).collect::<Vec<_>>().join(", ");
    let others = |rows, scope| {
        let facts = Fact::all(rows).filter(|fact| fact.scope == scope && !fact.is_relative);
        let is_other =
            |name: &&str| !is_of_a_piece(name) && usual_columns(rows).all(|usual| usual != *name);
        facts.map(|fact| fact.name.as_str()).filter(is_other).collect::<Vec<_>>().join(", ")
    };
    format!(
        "An input may also be a list of position strings or HOP, one to a line.\n\n\
         Columns of games: {}\nOn request: {}, tag(NAME)\n\n\
         Columns of positions: {}\nOn request: those of games but `moves`, {}, and wQ_q, wQ_r, wQ_height and so on \
         for each piece.\n\n\
         `default` stands for the usual columns, `pieces` for those of all pieces, `all` for every column. \
         Each white_ and black_ column has my_ and their_ twins, for the side of --player or --where, or else the side to move.\n\n\
         Examples:\n  \
         hivetool export archive/ -o positions.csv\n  \
         hivetool export archive/ --rows games -o games.csv\n  \
         hivetool export archive/ --dedupe --split 80/10/10 --columns default,pieces,action -o set.parquet",
        usual(Scope::Game),
        others(Scope::Game, Scope::Game),
        usual(Scope::Position),
        others(Scope::Position, Scope::Position),
    )
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let export = self.export()?;
        let archive = self.input.archive_with_split(export.split)?;
        if export.only_matches && !self.input.has_query() {
            return Err(Failure::of_flag(
                "--rows matches",
                "say what must match with --where QUERY",
            ));
        }
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let summary = match format {
            ExportFormat::Csv => write_lines(
                &export,
                &archive,
                TableFormat::Csv(self.destination.dialect()),
                &mut out,
            ),
            ExportFormat::Jsonl => write_lines(&export, &archive, TableFormat::JsonLines, &mut out),
            ExportFormat::Parquet => write_parquet(&export, &archive, &mut out),
        }?;
        out.finish()?;
        console::account_for(&summary);
        Ok(())
    }

    fn export(&self) -> Result<Export, Failure> {
        let scope = if self.rows == ExportRows::Games { Scope::Game } else { Scope::Position };
        let keeps_frame = self.frame == Coordinates::Game;
        if scope == Scope::Game && (self.canonical || self.unique || self.augment || keeps_frame) {
            let reason = "--canonical, --augment, --frame and --unique apply to positions; \
                          --dedupe drops repeated games";
            return Err(Failure::of_flag("--rows games", reason));
        } else if self.canonical && keeps_frame {
            return Err(Failure::of_flag(
                "--frame game",
                "--canonical turns each position by itself; leave one out",
            ));
        }
        let optional_columns = [
            OptionalColumn { column: "split", flag: "--split", is_given: self.split.is_some() },
            OptionalColumn { column: "orientation", flag: "--augment", is_given: self.augment },
        ];
        let columns = choose_columns(&self.columns, scope, &optional_columns).map_err(|error| {
            Failure::of_flag("--columns", format!("{error}; --help lists them"))
        })?;
        let view = match (self.canonical, self.augment) {
            (true, _) => Orientations::Canonical,
            (_, true) => Orientations::All,
            _ => Orientations::AsPlayed,
        };
        Ok(Export {
            scope,
            columns,
            view,
            keeps_frame,
            only_matches: self.rows == ExportRows::Matches,
            is_unique: self.unique,
            split: self.split.map(|split| split.seeded(self.seed)),
            sample: self.sample,
            seed: self.seed,
        })
    }
}

fn write_lines(
    export: &Export,
    archive: &Archive,
    format: TableFormat,
    out: &mut Output,
) -> Result<Summary, Failure> {
    let names: Vec<_> = export.columns.iter().map(|fact| fact.name.as_str()).collect();
    let line_format = LineFormat::new(format, &names);
    let mut table = TableWriter::new(format, &names, out);
    let summary = archive.export(export, &line_format, |bytes| table.write_encoded(&bytes))?;
    table.finish()?;
    Ok(summary)
}

fn write_parquet(export: &Export, archive: &Archive, out: &mut Output) -> Result<Summary, Failure> {
    if out.is_terminal() {
        return Err(Failure::of_flag("--format parquet", "it is not text; name a file with -o"));
    }
    let columns: Vec<_> =
        export.columns.iter().map(|fact| (fact.name.as_str(), fact.kind())).collect();
    let schema = ParquetSchema::new(&columns)?;
    let mut file = ParquetWriter::new(&schema, out);
    let summary = archive.export(export, &schema, |group| file.write(group))?;
    file.finish()?;
    Ok(summary)
}
