//! The names that `-o` warns of or refuses.

use crate::support::{Folder, SHORT};

#[test]
fn an_extension_that_no_command_writes_gets_a_warning() {
    let folder = Folder::new();
    folder.write("game.txt", SHORT);
    let cases = [
        ("export", "a.npz", "csv"),
        ("export --format jsonl", "a.XLSX", "jsonl"),
        ("export", "a.csv.gz", "csv"),
        ("convert", "a.zip", "pgn"),
    ];
    for (line, name, format) in cases {
        let err = folder.run(&format!("{line} game.txt -o {name}")).ok().err;
        assert!(err.starts_with("warning: "), "{err}");
        assert!(err.contains(&format!("{name} gets the format {format}")), "{err}");
        assert_eq!(folder.read(name), folder.run(&format!("{line} game.txt")).out);
    }
    for name in ["a", "a.out", "a.csv"] {
        assert_eq!(folder.run(&format!("export game.txt -o {name}")).ok().err, "");
    }
}

#[test]
fn the_name_of_a_picture_that_cannot_be_drawn_is_refused() {
    let folder = Folder::new();
    folder.write("game.txt", SHORT);
    for line in ["show -o a.png", "show --format svg -o a.JPG", "stats -o a.webp"] {
        folder.run(&format!("{line} game.txt")).refused(".svg");
    }
    assert_eq!(folder.names(""), ["game.txt"]);
}

#[test]
fn an_output_that_cannot_be_replaced_is_refused_before_any_reading() {
    let folder = Folder::new();
    folder.write("kept.csv", "old").write("folder/file", "");
    let mut permissions = folder.path("kept.csv").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("kept.csv"), permissions).unwrap();
    let long = "n".repeat(300);
    let cases = [
        ("kept.csv", "the file is read-only"),
        ("folder", "this names a folder"),
        ("new/", "this names a folder"),
        ("new/.", "this names a folder"),
        ("folder/file/", "this names a folder"),
    ];
    // Wine takes a name that is too long for one that is free.
    let too_long = cfg!(unix).then_some((long.as_str(), ""));
    for (name, reason) in cases.into_iter().chain(too_long) {
        // The input is empty, so a run that had read it would say that it found no game.
        folder.run(&format!("export - -o {name}")).refused(&format!("write {name}: {reason}"));
    }
    assert_eq!(folder.read("kept.csv"), "old");
    assert_eq!(folder.names(""), ["folder", "kept.csv"]);
}
