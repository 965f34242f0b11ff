//! `hivetool export`

use crate::analysis::export::{Export, ExportOptions, is_of_a_piece, usual_columns};
use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, InputOptions};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::table::{LineFormat, ParquetSchema, ParquetWriter, TableFormat, TableWriter};
use crate::select::{Fact, Scope};

/// Write a row for each position or each game, as CSV, JSON Lines or Parquet
#[derive(clap::Args)]
#[command(after_help = help())]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    rows: ExportOptions,
    #[command(flatten)]
    destination: Destination<ExportFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ExportFormat {
    Csv,
    Jsonl,
    Parquet,
}

fn help() -> String {
    let usual = |rows| usual_columns(rows).collect::<Vec<_>>().join(", ");
    let listed = |rows, is_wanted: &dyn Fn(&Fact) -> bool| {
        let facts = Fact::all(rows).filter(|fact| is_wanted(fact) && !fact.is_relative);
        let is_other = |name: &&str| {
            !is_of_a_piece(name)
                && !name.starts_with("black_")
                && usual_columns(rows).all(|usual| usual != *name)
        };
        facts.map(|fact| fact.name.as_str()).filter(is_other).collect::<Vec<_>>().join(", ")
    };
    let others = |rows| listed(rows, &|fact| fact.scope == rows && !fact.is_judged());
    format!(
        "An input may also be a list of position strings or HOP, one to a line.\n\n\
         Columns of games: {}. On request: {}, tag(NAME)\n\
         Columns of positions: {}. On request: those of games but `moves`, {}, and wQ_q, wQ_r, wQ_height and so on\n\
         Judged by the engine: {}\n\
         `default`, `pieces`, `judged` and `all` (but the judged) stand for several. \
         Each white_ has a black_, a my_ and a their_ twin; my side is that of --player or --where, or else the side to move.\n\n\
         Examples:\n  \
         hivetool export archive/ -o positions.csv\n  \
         hivetool export archive/ --rows games -o games.csv\n  \
         hivetool export archive/ --dedupe --split 80/10/10 --columns default,judged -o set.parquet",
        usual(Scope::Game),
        others(Scope::Game),
        usual(Scope::Position),
        others(Scope::Position),
        listed(Scope::Position, &Fact::is_judged),
    )
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let export = self.rows.export(self.input.has_query())?;
        let archive = self.input.archive_with_split(export.split)?;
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
