//! `hivetool export`

use crate::analysis::export::{Column, Export, Scope, Split};
use crate::cli::failure::suggestion;
use crate::cli::options::{Destination, Input};
use crate::cli::{Failure, console};
use crate::render::table::{TableFormat, TableWriter};

/// Write a row for each position or each game, as CSV, JSON Lines or Parquet
#[derive(clap::Args)]
#[command(after_help = help())]
pub(in crate::cli) struct Args {
    /// What a row stands for
    #[arg(long, value_enum, default_value = "positions", ignore_case = true)]
    rows: Rows,
    /// The columns to write, joined by commas; see below
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Turn each position, and its moves, to one orientation
    #[arg(long)]
    canonical: bool,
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
    destination: Destination<Format>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Rows {
    Positions,
    Games,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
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
    let usual = |scope: Scope| scope.usual_columns().replace(',', ", ");
    let is_extra =
        |name: &String| !Scope::Position.usual_columns().split(',').any(|usual| usual == name);
    let names = Scope::Position.named_columns().into_iter().map(|column| column.name);
    format!(
        "Columns of positions: {}\n\nOn request: {}, and wQ_q, wQ_r, wQ_height and so on for each piece. \
         `default` stands for the usual columns, `pieces` for those of all pieces, `all` for every column.\n\n\
         Columns of games: {}\n\n\
         Examples:\n  \
         hivetool export archive/ -o positions.csv\n  \
         hivetool export archive/ --rows games -o games.csv\n  \
         hivetool export archive/ --dedupe --split 80/10/10 --columns default,pieces -o set.parquet",
        usual(Scope::Position),
        names.filter(is_extra).collect::<Vec<_>>().join(", "),
        usual(Scope::Game),
    )
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = match self.destination.format()? {
            Format::Csv => TableFormat::Csv(self.destination.dialect()),
            Format::Jsonl => TableFormat::JsonLines,
            Format::Parquet => TableFormat::Parquet,
        };
        let (export, archive) = (self.export()?, self.input.archive()?);
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        if format == TableFormat::Parquet && out.is_terminal() {
            return Err(Failure::of_flag(
                "--format parquet",
                "it is not text; name a file with -o",
            ));
        }
        let columns: Vec<_> =
            export.columns.iter().map(|column| (&*column.name, column.kind)).collect();
        let mut table = TableWriter::new(format, &columns, &mut out);
        let summary = export.run(&archive, |game, row| table.write_row(game, row))?;
        table.finish()?;
        out.finish()?;
        console::account_for(&summary);
        Ok(())
    }

    fn export(&self) -> Result<Export, Failure> {
        let scope = if self.rows == Rows::Games { Scope::Game } else { Scope::Position };
        if scope == Scope::Game && (self.canonical || self.unique) {
            let reason =
                "--canonical and --unique apply to positions; --dedupe drops repeated games";
            return Err(Failure::of_flag("--rows games", reason));
        }
        let (is_canonical, is_unique, Self { split, sample, seed, .. }) =
            (self.canonical, self.unique, self);
        let columns = self.columns(scope)?;
        Ok(Export {
            scope,
            columns,
            is_canonical,
            is_unique,
            split: *split,
            sample: *sample,
            seed: *seed,
        })
    }

    fn columns(&self, scope: Scope) -> Result<Vec<Column>, Failure> {
        let (named, pieces) = (scope.named_columns(), scope.piece_columns());
        let all: Vec<_> = named
            .iter()
            .chain(&pieces)
            .filter(|c| c.name != "split" || self.split.is_some())
            .collect();
        let names =
            |columns: &[&Column]| columns.iter().map(|c| c.name.clone()).collect::<Vec<_>>();
        let usual = || scope.usual_columns().split(',').map(String::from);
        let asked = self
            .columns
            .iter()
            .map(|name| name.trim())
            .chain(self.columns.is_empty().then_some("default"));
        let expanded = asked.chain(self.split.map(|_| "split")).flat_map(|name| match name {
            "default" => usual().collect(),
            "all" => usual().chain(names(&all)).collect(),
            "pieces" if scope == Scope::Position => names(&pieces.iter().collect::<Vec<_>>()),
            _ => vec![name.to_owned()],
        });
        let mut chosen: Vec<Column> = Vec::new();
        for name in expanded {
            let Some(&column) = all.iter().find(|column| column.name.eq_ignore_ascii_case(&name))
            else {
                let hint = match name.as_str() {
                    "split" => " without --split".to_owned(),
                    _ => suggestion(&name, all.iter().map(|column| column.name.as_str())),
                };
                return Err(Failure::of_flag(
                    "--columns",
                    format!("these rows have no column `{name}`{hint}; --help lists them"),
                ));
            };
            if chosen.iter().all(|earlier| earlier.name != column.name) {
                chosen.push(column.clone());
            }
        }
        Ok(chosen)
    }
}
