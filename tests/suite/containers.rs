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

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// An xz stream of uncompressed chunks, whose dictionary is 4 KiB doubled so many times.
fn xz(bytes: &[u8], doublings: u8) -> Vec<u8> {
    let checked = |bytes: &[u8]| [bytes, &crc(bytes)].concat();
    let pad = |bytes: &mut Vec<u8>| bytes.resize(bytes.len().next_multiple_of(4), 0);
    let mut block = checked(&[2, 0, 0x21, 1, 2 * doublings, 0, 0, 0]);
    for chunk in bytes.chunks(4096) {
        block.extend([&[1][..], &(chunk.len() as u16 - 1).to_be_bytes(), chunk].concat());
    }
    block.push(0);
    let mut index = vec![0, 1];
    for mut size in [block.len(), bytes.len()] {
        while size >= 0x80 {
            index.push(size as u8 | 0x80);
            size >>= 7;
        }
        index.push(size as u8);
    }
    pad(&mut block);
    pad(&mut index);
    let footer = [index.len() as u8 / 4, 0, 0, 0, 0, 0];
    let header = [&b"\xfd7zXZ\0"[..], &checked(&[0, 0])].concat();
    [&header[..], &block, &checked(&index), &crc(&footer), &footer, b"YZ"].concat()
}

/// A zip that is written field by field, for what the `zip` crate does not write.
#[derive(Default)]
pub struct RawZip {
    body: Vec<u8>,
    directory: Vec<u8>,
    flags: u8,
    method: u8,
    extra: Vec<u8>,
    is_zip64: bool,
    count: u16,
}

impl RawZip {
    const ENCRYPTED: u8 = 1;
    const DESCRIPTORS: u8 = 8;

    pub fn add(mut self, name: &[u8], content: &[u8]) -> Self {
        let packed = match self.method {
            12 => bzip2(content),
            95 => xz(content, 0),
            _ => content.to_vec(),
        };
        let narrow = |number| if self.is_zip64 { [0xff; 4] } else { (number as u32).to_le_bytes() };
        let wide = |number| (number as u64).to_le_bytes();
        let offset = self.body.len();
        let mut extra = self.extra.clone();
        if self.is_zip64 {
            extra.extend([1, 0, 24, 0]);
            extra.extend([content.len(), packed.len(), offset].map(wide).concat());
        }
        let kind = [45, 0, self.flags, 0, self.method, 0, 0, 0, 0, 0];
        let totals = [crc(content), narrow(packed.len()), narrow(content.len())].concat();
        let lengths = [name.len() as u8, 0, extra.len() as u8, 0];
        let (stated, descriptor) = match (self.flags & Self::DESCRIPTORS, self.is_zip64) {
            (0, _) => (totals.clone(), Vec::new()),
            (_, false) => (vec![0; 12], totals.clone()),
            (_, true) => (
                vec![0; 12],
                [&crc(content)[..], &wide(packed.len()), &wide(content.len())].concat(),
            ),
        };
        let local = [b"PK\x03\x04", &kind[..], &stated, &lengths, name, &extra];
        self.body.extend([local.concat(), packed, descriptor].concat());
        let listing = [b"PK\x01\x02\x2d\0", &kind[..], &totals, &lengths, &[0; 10]].concat();
        self.directory.extend([&listing[..], &narrow(offset), name, &extra].concat());
        self.count += 1;
        self
    }

    fn add_deleted(self, name: &[u8], content: &[u8]) -> Self {
        Self { directory: self.directory.clone(), count: self.count, ..self.add(name, content) }
    }

    pub fn finish(self) -> Vec<u8> {
        let place = [self.directory.len(), self.body.len()];
        let mut bytes = [self.body, self.directory].concat();
        let mut narrow = place.map(|number| (number as u32).to_le_bytes());
        if self.is_zip64 {
            let [count, end] = [self.count.into(), bytes.len()];
            let wide =
                [count, count, place[0], place[1]].map(|number| (number as u64).to_le_bytes());
            let record =
                [&b"PK\x06\x06\x2c"[..], &[0; 7], &[45, 0, 45, 0], &[0; 8], &wide.concat()];
            let locator = [&b"PK\x06\x07\0\0\0\0"[..], &(end as u64).to_le_bytes(), &[1, 0, 0, 0]];
            bytes.extend([record.concat(), locator.concat()].concat());
            narrow = [[0xff; 4]; 2];
        }
        let counts = self.count.to_le_bytes().repeat(2);
        [&bytes[..], b"PK\x05\x06", &[0; 4], &counts, &narrow.concat(), &[0; 2]].concat()
    }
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
    let large = many_games();
    let nested = zip(&[("x.txt", SHORT.as_bytes())]);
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
    let large = many_games();
    let small = case("formats/pass.sgf");
    let names: Vec<_> = (0..40).map(|number| format!("{number}.sgf")).collect();
    let smalls: Vec<_> = names.iter().map(|name| (name.as_str(), small.as_bytes())).collect();
    let one = [("a.pgn", &large[..])];
    let archives = [
        gzip(&large),
        zstd::encode_all(&large[..], 1).unwrap(),
        tar(&one),
        tar(&smalls),
        gzip(&tar(&one)),
        xz(&large, 0),
        xz(&tar(&smalls), 0),
        bzip2(&large.repeat(2)),
    ];
    let zipped = zip(&smalls);
    assert_eq!(verdicts(&zipped[..zipped.len() / 2]), ["unreadable  truncated"]);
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
    let damaged = |mut bytes: Vec<u8>, offset| {
        let name = memchr::memmem::find(&bytes, b"b.sgf").unwrap();
        bytes[name.strict_add_signed(offset)] ^= 0x55;
        verdicts(bytes)
    };
    for offset in [-30, 30] {
        assert_eq!(damaged(zip(&members), offset), ["valid 9", "unreadable  io", "valid 9"]);
    }
    // A tar has no directory by which to find the next member.
    assert_eq!(damaged(tar(&members), 0), ["valid 9", "unreadable  io"]);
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

const GAME: &[u8] = SHORT.as_bytes();
/// Too much to hold, so that a file must seek and a pipe cannot.
const BULK: usize = 5 << 20;

/// The member, status and error code of each game in a file, when it is named and when it is found.
#[track_caller]
fn members_on_disk(bytes: &[u8]) -> Vec<String> {
    let folder = Folder::new();
    folder.write("in/f", bytes);
    let [named, found] = ["in/f", "in"].map(|input| {
        folder.run(&format!("validate {input} --format csv")).columns("source status error_code")
    });
    assert_eq!(named, found);
    named.iter().map(|row| row.replace("in/f/", "")).collect()
}

fn members_in_pipe(bytes: &[u8]) -> Vec<String> {
    let rows = pipe("validate - --format csv", bytes).columns("source status error_code");
    rows.iter().map(|row| row.replace("-/", "")).collect()
}

#[test]
fn a_deleted_member_stays_deleted() {
    for is_zip64 in [false, true] {
        let start = || RawZip { is_zip64, ..RawZip::default() }.add_deleted(b"x", GAME);
        let rest =
            |zip: RawZip| zip.add(b"a", GAME).add_deleted(b"y", GAME).add(b"b", GAME).finish();
        let small = rest(start());
        let medium = rest(start().add(b"bulk", &vec![0; BULK / 2]));
        let large = rest(start().add(b"bulk", &vec![0; BULK]));
        let padded = [&small[..], &[0; 3_000]].concat();
        let commented = [&small[..small.len() - 2], &[0xff; 2], &[b'c'; 0xffff]].concat();
        for bytes in [&small, &medium, &large, &padded, &commented] {
            assert_eq!(members_on_disk(bytes), ["a valid", "b valid"]);
        }
        for bytes in [&small, &medium, &gzip(&small)] {
            assert_eq!(members_in_pipe(bytes), ["a valid", "b valid"]);
        }
        assert_eq!(members_on_disk(&zip(&[("n", &small)])), ["n/a valid", "n/b valid"]);
    }
}

#[test]
fn a_zip_may_follow_any_stub() {
    let stubs = [
        b"#!/bin/sh\nunzip \"$0\"\nexit\n".to_vec(),
        b"MZ\0\0PK\x03\x04\0PK\x01\x02\0PK\x05\x06\0 are the marks that it looks for".to_vec(),
        [&b"\x7fELF"[..], &vec![0; BULK]].concat(),
    ];
    for stub in stubs {
        let fill = |zip: RawZip| zip.add(b"a", GAME).add_deleted(b"x", GAME).finish();
        let adjusted = fill(RawZip { body: stub.clone(), ..RawZip::default() });
        let plain = [stub.clone(), fill(RawZip::default())].concat();
        let zip64 = [stub, fill(RawZip { is_zip64: true, ..RawZip::default() })].concat();
        for bytes in [adjusted, plain, zip64] {
            assert_eq!(members_on_disk(&bytes), ["a valid"]);
        }
    }
}

#[test]
fn members_are_read_by_any_method() {
    let large = many_games();
    for (method, is_zip64) in [(0, false), (0, true), (12, false), (95, true)] {
        let zip = RawZip { flags: RawZip::DESCRIPTORS, method, is_zip64, ..RawZip::default() };
        let zip = zip.add(b"empty", b"").add(b"large", &large);
        let zip = RawZip { flags: zip.flags | RawZip::ENCRYPTED, ..zip }.add(b"secret", GAME);
        let whole = RawZip { flags: RawZip::DESCRIPTORS, ..zip }.add(b"z", GAME).finish();
        let mut expected = vec!["large valid"; 600];
        expected.extend(["secret unreadable io", "z valid"]);
        assert_eq!(members_on_disk(&whole), expected, "method {method}");
        assert_eq!(members_in_pipe(&whole), expected, "method {method}");
    }
}

#[test]
fn names_of_members_are_utf_8_or_else_cp437() {
    let with_path = |of_name: &[u8]| {
        let extra = [&b"up\x09\0\x01"[..], &crc(of_name), "Ян".as_bytes()].concat();
        RawZip { extra, ..RawZip::default() }.add(b"??", GAME)
    };
    let expected = [
        (RawZip::default().add(b"M\x81ller", GAME), "Müller valid"),
        (RawZip::default().add("Müller".as_bytes(), GAME), "Müller valid"),
        (with_path(b"??"), "Ян valid"),
        (with_path(b"renamed since"), "?? valid"),
    ];
    for (zip, row) in expected {
        let whole = zip.finish();
        assert_eq!(members_in_pipe(&whole), [row]);
    }
}

#[test]
fn a_tar_needs_no_mark() {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, content) in [("old.pgn/", &b""[..]), ("old.pgn/a", GAME), ("b", GAME)] {
        let mut header = tar::Header::new_old();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, name, content).unwrap();
    }
    assert_eq!(members_on_disk(&builder.into_inner().unwrap()), ["old.pgn/a valid", "b valid"]);
}

#[test]
fn xz_and_bzip2_may_be_joined_or_cut_anywhere() {
    for pack in [bzip2, |bytes: &[u8]| xz(bytes, 0)] {
        let one = pack(GAME);
        assert_eq!(verdicts(one.repeat(2)), ["valid 6"; 2]);
        assert_eq!(members_on_disk(&pack(&tar(&[("a", GAME)]))), ["a valid"]);
        let folder = Folder::new();
        for length in 6..one.len() {
            folder.write(length.to_string(), &one[..length]);
        }
        let mut codes = folder.run("validate . --format csv").columns("error_code");
        codes.retain(|code| !code.is_empty());
        assert_eq!(codes, vec!["truncated"; one.len() - 6]);
    }
}

#[test]
fn an_xz_dictionary_may_have_128_mib() {
    assert_eq!(verdicts(xz(GAME, 15)), ["valid 6"]);
    assert_eq!(verdicts(xz(GAME, 16)), ["unreadable  limit"]);
}

#[test]
fn a_last_line_without_an_end_survives_a_cut() {
    let packed = gzip(&std::fs::read("data/site.json").unwrap());
    let mut found = verdicts(&packed[..packed.len() - 4]);
    assert_eq!(found.pop().unwrap(), "unreadable  truncated");
    assert_eq!(found, verdicts(&packed));
}

#[test]
fn files_of_other_programs_are_named_for_what_they_are() {
    let compound = |stream: &str| {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap();
        file.into_inner().into_inner()
    };
    let open_document = |kind: &str| {
        let media_type = format!("application/vnd.oasis.opendocument.{kind}");
        RawZip::default().add(b"mimetype", media_type.as_bytes()).finish()
    };
    let office = |part| zip(&[("[Content_Types].xml", b"<Types/>"), (part, b"<x/>")]);
    let reported = [
        (b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "7z archive; unpack it"),
        (b"Rar!\x1a\x07\x01\0".to_vec(), "rar archive; unpack it"),
        (office("word/document.xml"), "Word"),
        (open_document("text"), "Word"),
        (compound("WordDocument"), "Word"),
        (format!("{{\\rtf1\n{SHORT}}}").into_bytes(), "save it as plain text"),
    ];
    let skipped = [
        (compound("Catalog"), "may be"),
        (b"%PDF-1.7\n".to_vec(), "PDF"),
        (b"PAR1\x15\0".to_vec(), "Parquet"),
    ];
    for (files, counts) in [(&reported[..], [3, 0]), (&skipped[..], [1, 2])] {
        for (bytes, words) in files {
            let folder = Folder::new();
            folder.write("in/a", GAME).write("in/f", bytes).write("in/z", zip(&[("f", bytes)]));
            let named = folder.run("validate in/f --format csv");
            assert_eq!(named.columns("status error_code"), ["unreadable not-a-record"], "{words}");
            assert!(named.out.contains(words), "{}", named.out);
            let files = &folder.run("stats in --format json").json()["files"];
            assert_eq!([&files["read"], &files["skipped"]], counts, "{words}");
        }
    }
}

#[test]
fn a_large_gzip_gives_the_same_on_any_number_of_threads() {
    // Noise in the comments keeps it large when packed.
    let mut random = fastrand::Rng::with_seed(1);
    let line = |_| format!("{} # {:x}\n", SHORT.trim_end(), random.u128(..));
    let whole = gzip((0..12_000).map(line).collect::<String>().as_bytes());
    assert!(whole.len() > 3 << 16);
    let cut = whole[..whole.len() * 2 / 3].to_vec();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2..][..64].fill(0xff);
    let folder = Folder::new();
    for (packed, is_sound) in [(whole, true), (cut, false), (damaged, false)] {
        folder.write("games.gz", packed);
        let rows = |threads| {
            folder.run(&format!("validate games.gz --format csv --threads {threads}")).out
        };
        let alone = rows(1);
        assert_eq!(alone.matches(",valid,").count() == 12_000, is_sound);
        assert!(alone == rows(4));
        // A run that stops early does not wait for the thread that unpacks.
        folder.run("show games.gz --game 1 --threads 4").ok();
    }
}

#[test]
fn a_zip_whose_directory_would_lose_or_multiply_games_is_a_fault() {
    let sound = || RawZip::default().add(b"a", GAME).add(b"b", GAME);
    let joined = [sound().finish(), sound().finish()].concat();
    assert_eq!(members_on_disk(&joined), ["in/f unreadable io"]);
    let wrapped = RawZip { count: 1, ..sound() };
    assert_eq!(members_on_disk(&wrapped.finish()), ["a valid", "in/f unreadable io"]);
    let namesakes = sound().add(b"a", GAME);
    assert_eq!(members_on_disk(&namesakes.finish()).last().unwrap(), "in/f unreadable io");

    let mut overlapping = RawZip::default().add(b"a", &GAME.repeat(100));
    let listing = overlapping.directory.clone();
    for name in b'b'..=b'z' {
        overlapping.directory.extend([&listing[..listing.len() - 1], &[name]].concat());
        overlapping.count += 1;
    }
    assert_eq!(members_on_disk(&overlapping.finish()), ["in/f unreadable limit"]);
}

#[test]
fn the_games_before_the_damage_in_a_short_stream_are_read() {
    assert_eq!(
        verdicts([&gzip(GAME)[..], b"these bytes are no gzip"].concat()),
        ["valid 6", "unreadable  io"]
    );
}

#[test]
fn a_stray_byte_anywhere_in_an_xz_is_reported() {
    let whole = std::fs::read("tests/inputs/games.pgn.xz").unwrap();
    let folder = Folder::new();
    for at in 6..whole.len() {
        folder.write(format!("{at}.xz"), [&whole[..at], b"\xc3", &whole[at..]].concat());
    }
    let mut rows = folder.run("validate . --format csv").columns("source status");
    rows.retain(|row| row.ends_with("unreadable"));
    rows.dedup();
    assert_eq!(rows.len(), whole.len() - 6);
}
