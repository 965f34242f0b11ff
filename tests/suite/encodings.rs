//! Text that is not Unicode: never guessed, but named with `--encoding`.

use encoding_rs::*;

use crate::containers::RawZip;
use crate::support::{Folder, SHORT, pipe, run};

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
fn another_encoding_gives_a_warning_unless_it_is_named() {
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
        assert!(read(&bytes, "")[0].ends_with(" not-unicode"), "{white}");
        let flag = format!("--encoding {}", encoding.name());
        assert_eq!(read(&bytes, &flag), [format!("{white} {black}")]);
    }
}

#[test]
fn odd_bytes_may_come_late_and_straddle_the_parts_of_a_stream() {
    let early = game("ann", "bo").repeat(3_000);
    let club = "北京大学昆虫棋俱乐部".repeat(9);
    let late = game("王小明", &club).repeat(1_500);
    for (encoding, flags) in [(GBK, "--encoding gbk"), (UTF_8, "")] {
        let mut found = read(encode(&format!("{early}{late}"), encoding), flags);
        assert_eq!(found.len(), 4_500);
        found.dedup();
        assert_eq!(found, ["ann bo".into(), format!("王小明 {club}")]);
    }
}

#[test]
fn the_flag_holds_for_every_file_without_a_mark() {
    assert_eq!(
        read(encode(&game("Dvořák", "bo"), WINDOWS_1250), "--encoding cp1250"),
        ["Dvořák bo"]
    );
    let japanese = encode(&game("山田", "bo"), ISO_2022_JP);
    assert_eq!(read(japanese, "--encoding iso-2022-jp"), ["山田 bo"]);
    let text = game("Zoë", "Иван");
    let marked = format!("\u{feff}{text}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.into_bytes(), utf16] {
        for label in ["gbk", "koi8-r", "utf-16le"] {
            assert_eq!(read(&bytes, &format!("--encoding {label}")), ["Zoë Иван"], "{label}");
        }
    }
    let unmarked: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&unmarked, "--encoding utf-16le"), ["Zoë Иван"]);
    assert!(pipe("validate -", unmarked).out.contains("UTF-16"));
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

#[test]
fn a_stray_byte_concerns_only_its_own_game() {
    let western = encode(&game("Søren", "bo"), WINDOWS_1252);
    let text = [game("Zoë", "bo").into_bytes(), western, game("Zoë", "bo").into_bytes()].concat();
    assert_eq!(read(&text, ""), ["Zoë bo", "S\u{fffd}ren bo not-unicode", "Zoë bo"]);
    assert!(pipe("validate -", &text).out.contains("-:8:"));
    pipe("standings -", text).refused("--encoding");
}

#[test]
fn a_table_or_a_side_file_with_such_a_byte_is_refused_whole() {
    let folder = Folder::new();
    folder.write("a.csv", encode("White,Black,Result\nann,bo,1-0\nZoë,bo,1-0\n", WINDOWS_1252));
    folder.write("b.pgn", game("ann", "bo")).write("names", encode("Zoë,ann\n", WINDOWS_1252));
    assert_eq!(folder.run("validate a.csv --format csv").columns("error_code"), ["not-unicode"]);
    for line in ["standings a.csv b.pgn", "stats a.csv", "stats b.pgn --aliases names"] {
        folder.run(line).refused("save it as UTF-8");
        folder.run(&format!("{line} --encoding cp1252")).ok();
    }
}
