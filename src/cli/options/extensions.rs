//! What the extension of an output's name promises.

use std::ffi::OsStr;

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
    xlsx xlsm xlsb xls ods tsv feather arrow avro orc sqlite sqlite3 db duckdb \
    xml yaml yml toml pdf doc docx odt rtf \
    zip gz tgz zst bz2 xz lz4 7z rar tar";

/// Text under such a name is of no use to any program.
const PICTURES: &str =
    "png apng jpg jpeg jxl gif webp bmp tif tiff avif heic heif ico eps emf wmf svgz";

pub(in crate::cli) fn own_format(extension: &OsStr) -> Option<&'static str> {
    OWN.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, format)| format)
}

pub(super) fn is_foreign(extension: &OsStr) -> bool {
    is_among(FOREIGN, extension)
}

pub(super) fn is_of_a_picture(extension: &OsStr) -> bool {
    is_among(PICTURES, extension)
}

fn is_among(list: &str, extension: &OsStr) -> bool {
    list.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}
