//! Folders and archives: nested, piped, damaged and cut off.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Folder, SHORT, case, pipe, verdicts};

type Members<'a> = [(&'a str, &'a [u8])];

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(members: &Members) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, *bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

fn fill<W: Write + std::io::Seek>(
    mut writer: ZipWriter<W>,
    members: &Members,
    options: SimpleFileOptions,
) -> W {
    for (name, bytes) in members {
        writer.start_file(*name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap()
}

pub fn zip(members: &Members) -> Vec<u8> {
    fill(ZipWriter::new(Cursor::new(Vec::new())), members, SimpleFileOptions::default())
        .into_inner()
}

/// Different games, so that they do not pack into a few bytes.
fn many_games() -> Vec<u8> {
    std::fs::read("data/club.pgn").unwrap().repeat(3)
}

fn sources(input: &[u8]) -> Vec<String> {
    let mut sources = pipe("validate - --format csv", input).ok().columns("source");
    sources.dedup();
    sources
}

#[test]
fn containers_are_opened_by_content_and_nested() {
    let game = SHORT.as_bytes();
    let inner = zip(&[("a.txt", game), ("README", b"Hello"), ("__MACOSX/._a.sgf", b"\0\x05")]);
    let packed =
        zstd::encode_all(&tar(&[("./b/inner.bin", &inner), ("c.gz", &gzip(game))])[..], 1).unwrap();
    assert_eq!(sources(&packed), ["-/b/inner.bin/a.txt", "-/c.gz"]);
    assert_eq!(
        pipe("stats - --format json", &packed).json()["files"],
        serde_json::json!({"read": 2, "skipped": 2})
    );
    assert_eq!(verdicts([gzip(game), gzip(game), vec![0; 900]].concat()), ["valid 6"; 2]);
    assert_eq!(sources(&[tar(&[("a", game)]), tar(&[("b", game)])].concat()), ["-/a", "-/b"]);
}

#[test]
fn every_kind_of_zip_gives_the_same_games() {
    let (large, nested) = (many_games(), zip(&[("x.txt", SHORT.as_bytes())]));
    let members: &Members = &[
        ("a.txt", SHORT.as_bytes()),
        ("empty", b""),
        ("large.pgn", &large),
        ("n.zip", &nested),
        ("z.txt", SHORT.as_bytes()),
    ];
    let expected = pipe("validate - --format csv", zip(members)).ok();
    assert_eq!(expected.rows().len(), 603);
    for (method, is_zip64) in [CompressionMethod::Stored, CompressionMethod::Deflated]
        .into_iter()
        .flat_map(|m| [(m, false), (m, true)])
    {
        let options = SimpleFileOptions::default().compression_method(method).large_file(is_zip64);
        let seekable = fill(ZipWriter::new(Cursor::new(Vec::new())), members, options).into_inner();
        let streamed = fill(ZipWriter::new_stream(Vec::new()), members, options).into_inner();
        for bytes in [seekable, streamed] {
            assert!(
                pipe("validate - --format csv", bytes).out == expected.out,
                "{method}, zip64: {is_zip64}"
            );
        }
    }
}

#[test]
fn a_cut_off_archive_yields_its_whole_games_and_one_report() {
    let (large, small) = (many_games(), case("formats/pass.sgf"));
    let names: Vec<_> = (0..40).map(|number| format!("{number}.sgf")).collect();
    let smalls: Vec<_> = names.iter().map(|name| (name.as_str(), small.as_bytes())).collect();
    let one = [("a.pgn", &large[..])];
    let archives = [
        gzip(&large),
        zstd::encode_all(&large[..], 1).unwrap(),
        zip(&one),
        tar(&one),
        zip(&smalls),
        tar(&smalls),
        gzip(&tar(&one)),
    ];
    for (index, bytes) in archives.iter().enumerate() {
        for percent in [50, 61, 75] {
            let mut found = verdicts(&bytes[..bytes.len() * percent / 100]);
            assert_eq!(
                found.pop().unwrap(),
                "unreadable  truncated",
                "archive {index} at {percent}%"
            );
            assert!(
                found.iter().all(|verdict| verdict.starts_with("valid")),
                "archive {index} at {percent}%: {found:?}"
            );
            assert!(found.len() > 10 || index == 1, "archive {index} at {percent}%");
        }
    }
}

#[test]
fn damage_to_one_member_spares_the_others() {
    let game = case("formats/pass.sgf");
    let members = ["a.sgf", "b.sgf", "c.sgf"].map(|name| (name, game.as_bytes()));
    for (bytes, offsets) in [(zip(&members), vec![-30, 30]), (tar(&members), vec![0])] {
        for offset in offsets {
            let mut damaged = bytes.clone();
            damaged[memchr::memmem::find(&bytes, b"b.sgf").unwrap().strict_add_signed(offset)] ^=
                0x55;
            assert_eq!(verdicts(&damaged), ["valid 9", "unreadable  io", "valid 9"], "{offset}");
        }
    }
}

#[test]
fn a_folder_is_read_in_sorted_order_and_other_files_are_counted() {
    let folder = Folder::new();
    let readme = format!(
        "# Games\n\nThese came from the club, and each line is one game, which looks like this:\n\n{SHORT}\nAsk at the club for more of them.\n"
    );
    folder
        .write("in/b.txt", SHORT)
        .write("in/a/z.dat", case("formats/pass.sgf"))
        .write("in/c.sgf", "lost");
    folder
        .write("in/README.md", readme)
        .write("in/index.html", "<html>\n1. wS1\n")
        .write("in/package.json", "{\"name\": \"x\"}");
    folder.write(
        "in/test.rs",
        "use a;\nuse b;\nfn c() {\nlet d = r#\"\n{\"history\": \"wS1 ;\"}\n\"#;\n}\n",
    );
    folder.write("in/a/README", "Moves look like this:\n\n    wA1 -bQ\n");
    let run = folder.run("validate in --format csv --verbose");
    assert_eq!(
        run.columns("source status"),
        ["in/a/z.dat valid", "in/b.txt valid", "in/c.sgf unreadable"]
    );
    assert!(run.err.contains("skipped 5 files") && run.err.contains("in/README.md"), "{}", run.err);
    assert!(
        folder
            .run("export in")
            .ok()
            .err
            .contains("left out 1 of 3 games: 1 unreadable (1 not-a-record)")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn links_and_odd_names_do_not_end_a_run() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    folder
        .write(std::ffi::OsStr::from_bytes(b"in/caf\xe9.txt"), SHORT)
        .write("elsewhere.txt", SHORT);
    for (target, link) in [
        (".", "in/loop"),
        ("self", "in/self"),
        ("gone", "in/gone.pgn"),
        ("../elsewhere.txt", "in/linked"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let rows = folder.run("validate in --format csv").columns("source status error_code");
    assert_eq!(rows, ["in/caf\u{fffd}.txt valid", "in/gone.pgn unreadable io", "in/linked valid"]);
    folder.run("export in -o elsewhere.txt").refused("never replaced");
}
