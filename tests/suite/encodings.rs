//! Text that is not Unicode: guessed, or named with `--encoding`.

use encoding_rs::*;

use crate::containers::RawZip;
use crate::support::{Folder, SHORT, run};

fn game(white: &str, black: &str) -> String {
    format!("[GameType \"Base\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n1. wS1\n\n")
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, has_errors) = encoding.encode(text);
    assert!(!has_errors, "{text}");
    bytes.into_owned()
}

/// The players and warnings of each game.
fn read(bytes: impl AsRef<[u8]>, flags: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("a.pgn", bytes);
    let players = folder.run(&format!("export a.pgn --rows games {flags}")).ok();
    let warnings = folder.run(&format!("validate a.pgn --format csv {flags}")).ok();
    let rows = players.columns("white black").into_iter().zip(warnings.columns("warnings"));
    rows.map(|(players, warnings)| format!("{players} {warnings}").trim_end().to_owned()).collect()
}

#[test]
fn a_guess_of_windows_1252_is_a_note_that_names_the_flag() {
    let western = encode(&game("Søren Müller", "François"), WINDOWS_1252);
    assert_eq!(read(&western, ""), ["Søren Müller François"]);
    let folder = Folder::new();
    folder.write("a.pgn", western).write("b.pgn", game("Søren", "bo"));
    folder.write("aliases.csv", encode("Müller,bo\n", WINDOWS_1252));
    for line in ["validate a.pgn", "stats a.pgn", "games b.pgn --aliases aliases.csv"] {
        let notes = folder.run(line).ok().err;
        assert!(notes.contains("windows-1252") && notes.contains("--encoding"), "{line}");
        assert!(!folder.run(&format!("{line} --encoding cp1252")).ok().err.contains("--encoding"));
    }
    assert_eq!(folder.run("validate b.pgn").ok().err, "");
}

#[test]
fn the_code_pages_of_windows_have_their_usual_names() {
    let samples = [
        (SHIFT_JIS, "山田太郎", "cp932 ms932 windows-932 932"),
        (GBK, "王小明", "cp936 CP936"),
        (EUC_KR, "김민준", "cp949"),
        (BIG5, "王小明", "cp950"),
        (WINDOWS_874, "สมชาย", "cp874"),
        (WINDOWS_1250, "Jiří Dvořák", "cp1250 1250"),
        (UTF_8, "Zoë", "cp65001"),
    ];
    for (encoding, name, labels) in samples {
        for label in labels.split(' ') {
            let found = read(encode(&game(name, "bo"), encoding), &format!("--encoding {label}"));
            assert_eq!(found, [format!("{name} bo")], "{label}");
        }
    }
}

#[test]
fn another_encoding_is_guessed_with_a_warning_or_told_without() {
    let samples = [
        (WINDOWS_1251, "Иван Петров", "Мария Соколова"),
        (KOI8_U, "Иван Петров", "Мария Соколова"),
        (WINDOWS_1250, "Paweł Wiśniewski", "Łukasz Dąbrowski"),
        (WINDOWS_1253, "Γιώργος Παπαδόπουλος", "Μαρία"),
        (GBK, "王小明", "李春华"),
        (SHIFT_JIS, "山田太郎", "田中さくら"),
        (EUC_KR, "김민준", "이서연"),
    ];
    for (encoding, white, black) in samples {
        let bytes = encode(&game(white, black), encoding);
        assert_eq!(read(&bytes, ""), [format!("{white} {black} guessed-encoding")]);
        let flag = format!("--encoding {}", encoding.name());
        assert_eq!(read(&bytes, &flag), [format!("{white} {black}")]);
    }
}

#[test]
fn odd_bytes_may_come_late_and_straddle_the_parts_of_a_stream() {
    let early = game("ann", "bo").repeat(3_000);
    let club = "北京大学昆虫棋俱乐部".repeat(9);
    let late = game("王小明", &club).repeat(1_500);
    for (encoding, warning) in [(GBK, " guessed-encoding"), (UTF_8, "")] {
        let mut found = read(encode(&format!("{early}{late}"), encoding), "");
        assert_eq!(found.len(), 4_500);
        found.dedup();
        assert_eq!(found, ["ann bo".into(), format!("王小明 {club}{warning}")]);
    }
}

#[test]
fn a_name_that_is_utf_8_by_accident_follows_the_rest_of_the_text() {
    assert!(str::from_utf8(&encode("谢英", GBK)).is_ok());
    let bytes = encode(&(game("谢英", "王小明") + &game("李春华", "谢英")), GBK);
    assert_eq!(read(&bytes, "--encoding gbk"), ["谢英 王小明", "李春华 谢英"]);
    assert_eq!(read(&bytes, "")[0], "谢英 王小明 guessed-encoding");
}

#[test]
fn the_flag_overrides_windows_1252_but_not_unicode() {
    assert_eq!(
        read(encode(&game("Dvořák", "bo"), WINDOWS_1250), "--encoding cp1250"),
        ["Dvořák bo"]
    );
    let japanese = encode(&game("山田", "bo"), ISO_2022_JP);
    assert_eq!(read(japanese, "--encoding iso-2022-jp"), ["山田 bo"]);
    let text = game("Zoë", "Иван");
    let marked = format!("\u{feff}{text}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.into_bytes(), marked.into_bytes(), utf16] {
        for label in ["gbk", "koi8-r", "utf-16le"] {
            assert_eq!(read(&bytes, &format!("--encoding {label}")), ["Zoë Иван"], "{label}");
        }
    }
    run("stats data --encoding klingon").refused("such as windows-1250");
}

#[test]
fn the_flag_applies_to_aliases_and_to_names_of_members() {
    let folder = Folder::new();
    let name = encode("Jiří", WINDOWS_1250);
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(&name);
    header.set_size(SHORT.len() as u64);
    header.set_cksum();
    let mut tar = tar::Builder::new(Vec::new());
    tar.append(&header, SHORT.as_bytes()).unwrap();
    folder
        .write("a.zip", RawZip::default().add(&name, game("jd", "bo").as_bytes()).finish())
        .write("a.tar", tar.into_inner().unwrap())
        .write("aliases.csv", encode("Dvořák,jd\n", WINDOWS_1250));
    let run = folder.run("export a.zip a.tar --rows games --aliases aliases.csv --encoding cp1250");
    assert_eq!(run.ok().columns("source white"), ["a.zip/Jiří Dvořák", "a.tar/Jiří"]);
}
