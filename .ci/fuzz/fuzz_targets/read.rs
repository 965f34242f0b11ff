//! No bytes panic or hang a reader, and whatever is read as a game survives every writer.
//!
//! `READER` holds the fuzzer to one of `pgn`, `uhp`, `sgf`, `json`, `arena`, `console`, `table`,
//! `text`, `archive`, `xlsx`, `ods` and `xls`. For a workbook, the bytes are its page.

#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use hivetool::{Archive, Format, Game, Position};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

const ODS: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

fn check(game: &Game) {
    for format in [Format::Pgn, Format::Uhp, Format::Sgf, Format::JsonLines] {
        let again: Game = game.to_text(format).parse().expect("what was written is read");
        assert_eq!(again.to_text(Format::Uhp), game.to_text(Format::Uhp));
        assert!(format == Format::Uhp || again.ending() == game.ending());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = match READER.as_str() {
        "pgn" => "[",
        "uhp" => "Base",
        "sgf" => "(;",
        "json" => "{\"",
        "arena" => "ann [wG1 ]",
        "console" => "newgame",
        "table" => "white,",
        "text" => "",
        "xlsx" => return read_all(&xlsx(bytes)),
        "ods" => return read_all(&zipped(&[("mimetype", ODS), ("content.xml", bytes)])),
        "xls" => return read_all(&xls(bytes)),
        _ => return read_all(bytes),
    };
    let text = String::from_utf8_lossy(bytes);
    let text = format!("{}{text}", if text.trim_start().starts_with(start) { "" } else { start });
    read_all(text.as_bytes());
    text.parse::<Position>().iter().for_each(|position| drop(position.forced_win(2)));
});

fn read_all(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("room for it");
    drop(Archive::new([&file]).threads(1).for_each(check));
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    for (name, bytes) in members {
        zip.start_file(*name, options.compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(page: &[u8]) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml").as_bytes()),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="a" r:id="a"/></sheets></workbook>"#),
        (
            "xl/styles.xml",
            br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/a.xml", page),
    ])
}

fn xls(stream: &[u8]) -> Vec<u8> {
    let empty = Cursor::new(Vec::new());
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, empty).unwrap();
    file.create_stream("Workbook").unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}
