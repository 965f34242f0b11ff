//! Excel and OpenDocument workbooks are read wherever a CSV is.

use std::io::{Cursor, Write};

use crate::containers::{gzip, zip};
use crate::support::{Folder, SHORT, exported, pipe, verdicts};

const SHEET: &str = "Round,White,Black,Result\n1,Zoë,bo,1-0\n1,cy,dev,½-½\n2,bo,cy,0-1\n";
const GAMES: [&str; 3] = ["Zoë bo white", "cy dev draw", "bo cy black"];

fn cells(table: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    let rows = table.lines().enumerate();
    rows.flat_map(|(row, line)| {
        line.split(',').enumerate().map(move |(column, text)| (row, column, text))
    })
    .filter(|(.., text)| !text.is_empty())
}

/// The XML of an Excel page. A number above 40,000 is shown as a date.
fn excel_page(table: &str, rest: &str) -> String {
    let cell = |(row, column, text): (usize, usize, &str)| {
        let place = format!("{}{}", char::from(b'A' + column as u8), row + 1);
        let cell = match text.parse::<u32>() {
            Ok(number) => {
                format!(r#"<c r="{place}" s="{}"><v>{number}</v></c>"#, u8::from(number > 40_000))
            }
            Err(_) => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        format!(r#"<row r="{}">{cell}</row>"#, row + 1)
    };
    format!(
        "<worksheet><sheetData>{}</sheetData>{rest}</worksheet>",
        cells(table).map(cell).collect::<String>()
    )
}

fn excel_of(pages: &[String]) -> Vec<u8> {
    let each = |pattern: &str| {
        (1..=pages.len()).map(|page| pattern.replace('#', &page.to_string())).collect::<String>()
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let sheets = each("<sheet name=\"Page #\" sheetId=\"#\" r:id=\"r#\"/>");
    let links = each(&format!(
        r#"<Relationship Id="r#" Type="{kind}/worksheet" Target="worksheets/#.xml"/>"#
    ));
    let parts = [
        (
            "_rels/.rels".to_owned(),
            format!(
                r#"<Relationships><Relationship Id="w" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{kind}"><sheets>{sheets}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/styles.xml".into(),
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#
                .into(),
        ),
    ];
    let pages =
        (1..).zip(pages).map(|(page, text)| (format!("xl/worksheets/{page}.xml"), text.clone()));
    let parts: Vec<_> = parts.into_iter().chain(pages).collect();
    zip(&parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

pub fn xlsx(table: &str) -> Vec<u8> {
    excel_of(&[excel_page(table, "")])
}

fn open_document_of(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"Page 1\">\
         {rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", content.as_bytes()),
    ])
}

fn open_document_rows(table: &str) -> String {
    let cell = |text| {
        format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |line: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            line.split(',').map(|text| cell(text.to_owned())).collect::<String>()
        )
    };
    table.lines().map(row).collect()
}

pub fn ods(table: &str) -> Vec<u8> {
    open_document_of(&open_document_rows(table))
}

fn xls_of<'a>(cells: impl Iterator<Item = (usize, usize, &'a str)>) -> Vec<u8> {
    let words = |words: &[usize]| {
        words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect::<Vec<_>>()
    };
    let record = |kind, body: &[u8]| [&words(&[kind, body.len()]), body].concat();
    let start = |kind| record(0x809, &words(&[0x600, kind, 0, 0, 0, 0, 0, 0]));
    let end = record(0xa, &[]);
    let mut stream = [start(5), record(0x85, b"\x2a\0\0\0\0\0\x06\0Page 1"), end.clone()].concat();
    stream[24] = stream.len() as u8;
    stream.extend(start(0x10));
    for (row, column, text) in cells {
        let letters: Vec<_> = text.encode_utf16().map(usize::from).collect();
        stream.extend(record(
            0x204,
            &[words(&[row, column, 0, letters.len()]), vec![1], words(&letters)].concat(),
        ));
    }
    stream.extend(end);
    stream.resize(stream.len().max(4096), 0);
    let mut file =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

fn xls(table: &str) -> Vec<u8> {
    xls_of(cells(table))
}

type Writer = fn(&str) -> Vec<u8>;
const KINDS: [(&str, Writer); 3] = [("xlsx", xlsx), ("ods", ods), ("xls", xls)];

#[test]
fn each_kind_is_read_when_it_is_named_found_packed_or_piped() {
    for (extension, write) in KINDS {
        let name = format!("results.{extension}");
        let folder = Folder::new();
        folder
            .write(format!("in/{name}"), write(SHEET))
            .write("a.zip", zip(&[(&name, &write(SHEET))]));
        for input in [&format!("in/{name}"), "in", "a.zip"] {
            let run = folder.run(&format!("export {input} --rows games")).ok();
            assert_eq!(run.columns("white black result"), GAMES, "{input}");
            assert!(run.columns("source")[0].ends_with(&format!("{name}/Page 1")), "{}", run.out);
        }
        assert_eq!(exported(gzip(&write(SHEET)), "white black result"), GAMES, "{extension}");
        assert_eq!(
            verdicts(write(&format!("White,Black,Game\nann,bo,{SHORT}"))),
            ["valid 6"],
            "{extension}"
        );
    }
}

#[test]
fn aliases_and_ratings_may_be_workbooks() {
    for (extension, write) in KINDS {
        let folder = Folder::new();
        folder.write("a.csv", SHEET).write("names", write("name,alias\nBob,bo\n"));
        folder.write("ratings", write("Player,Rating\nBob,1700\n"));
        let run = folder
            .run("export a.csv --rows games --aliases names --ratings ratings --black Bob")
            .ok();
        assert_eq!(run.columns("black black_rating"), ["Bob 1700"], "{extension}");
    }
}

#[test]
fn every_page_with_a_heading_is_a_table() {
    let pages = [SHEET, "Name,Fee\nbo,paid\n", "", "Round,White,Black,Result\n3,dev,bo,1-0\n"];
    let workbook = excel_of(&pages.map(|table| excel_page(table, "")));
    let run = pipe("export - --rows games", workbook).ok();
    assert_eq!(run.columns("source"), ["-/Page 1", "-/Page 1", "-/Page 1", "-/Page 4"]);
}

#[test]
fn a_date_is_the_cells_own_and_a_merged_value_holds_for_its_rows() {
    let table = "Date,White,Black,Result\n45718,ann,bo,1-0\n,cy,dev,0-1\n,ann,cy,1-0\n";
    let merged = r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    let expected = ["ann 2025-03-02", "cy 2025-03-02", "ann"];
    assert_eq!(exported(excel_of(&[excel_page(table, merged)]), "white date"), expected);

    let date = r#"<table:table-cell table:number-rows-spanned="2" office:value-type="date" office:date-value="2025-03-02"><text:p>03/02/25"#;
    let rows = open_document_rows(table)
        .replace(r#"<table:table-cell office:value-type="string"><text:p>45718"#, date);
    assert_eq!(exported(open_document_of(&rows), "white date"), expected);
}

#[test]
fn a_result_that_has_become_a_date_is_a_fault_of_its_row() {
    let run =
        pipe("validate - --format csv", xlsx("White,Black,Result\nann,bo,1-0\ncy,dev,45689\n"));
    assert_eq!(
        run.columns("status error_code error_line"),
        ["valid", "unreadable ambiguous-cell 3"]
    );
}

#[test]
fn a_far_cell_costs_nothing_or_is_refused() {
    let far = r#"<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>x</t></is></c></row></sheetData>"#;
    let page = excel_page(SHEET, "").replace("</sheetData>", far);
    assert_eq!(exported(excel_of(&[page]), "white black result"), GAMES);

    let repeated = open_document_rows("ann,bo,1-0")
        .replace("<table:table-row", r#"<table:table-row table:number-rows-repeated="1000000""#)
        .replace("<table:table-cell", r#"<table:table-cell table:number-columns-repeated="5000""#);
    assert_eq!(verdicts(open_document_of(&repeated)), ["unreadable  limit"]);
    assert_eq!(verdicts(xls_of(cells(SHEET).chain([(65_535, 255, "x")]))), ["unreadable  limit"]);
}

#[test]
fn a_damaged_workbook_is_one_fault_and_stops_the_standings() {
    for (extension, write) in KINDS {
        let whole = write(SHEET);
        let folder = Folder::new();
        folder
            .write(format!("in/results.{extension}"), &whole[..whole.len() / 3])
            .write("in/a.txt", SHORT);
        assert_eq!(
            folder.run("validate in --format csv").columns("status"),
            ["valid", "unreadable"],
            "{extension}"
        );
        folder.run("standings in").refused(&format!("results.{extension}"));
    }
}
