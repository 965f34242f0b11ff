//! What the extension of an output's name promises.

use std::ffi::OsStr;
use std::path::Path;

use crate::cli::Failure;

/// The extensions of formats that some command writes, each with the name of that format.
const OWN: [(&str, &str); 14] = [
    ("csv", "csv"),
    ("json", "json"),
    ("jsonl", "jsonl"),
    ("ndjson", "jsonl"),
    ("parquet", "parquet"),
    ("pq", "parquet"),
    ("html", "html"),
    ("htm", "html"),
    ("svg", "svg"),
    ("dot", "dot"),
    ("gv", "dot"),
    ("pgn", "pgn"),
    ("sgf", "sgf"),
    ("uhp", "uhp"),
];

/// The extensions of formats that no command writes.
const FOREIGN: &str = "\
    npz npy h5 hdf5 pkl pickle pt pth safetensors tfrecord mat rds rdata \
    tsv feather arrow avro orc sqlite sqlite3 db duckdb \
    xml yaml yml toml pdf doc docx odt rtf \
    zip gz tgz zst bz2 xz lz4 7z rar tar";

const WORKBOOKS: &str = "xlsx xlsm xlsb xls ods numbers";

const PICTURES: &str =
    "png apng jpg jpeg jxl gif webp bmp tif tiff avif heic heif ico eps emf wmf svgz";

pub(in crate::cli) fn own_format(extension: &OsStr) -> Option<&'static str> {
    OWN.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, format)| format)
}

/// Refuses a name that promises a format which no command writes.
pub(in crate::cli) fn check_extension(flag: &str, path: &Path) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default();
    let advice = match extension {
        _ if is_among(PICTURES, extension) => "`show` draws a board as .svg",
        _ if is_among(WORKBOOKS, extension) => {
            "a spreadsheet opens a .csv that is written with --excel"
        }
        _ if is_among(FOREIGN, extension) => "--help lists the formats",
        _ => return Ok(()),
    };
    Err(Failure::of_flag(flag, format!("hivetool cannot write .{}; {advice}", extension.display())))
}

fn is_among(list: &str, extension: &OsStr) -> bool {
    list.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}
