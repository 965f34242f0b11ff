//! The names that `-o` refuses.

use crate::support::{Folder, SHORT};

#[test]
fn an_extension_that_no_command_writes_is_refused() {
    let folder = Folder::new();
    folder.write("game.txt", SHORT);
    for line in [
        "export -o a.npz",
        "export --format jsonl -o a.XLSX",
        "export -o a.csv.gz",
        "convert -o a.zip",
    ] {
        folder.run(&format!("{line} game.txt")).refused("hivetool cannot write .");
    }
    assert_eq!(folder.names(""), ["game.txt"]);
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

#[test]
fn a_table_of_the_users_is_never_replaced() {
    let tables = [
        "Round,White,Black,Result\n1,ann,bo,1-0\n".to_owned(),
        "round,white,black,result\n1,ann,bo,1-0\n".to_owned(),
        "White,Black,Result,White,Black,Result\nann,bo,1-0,cy,dev,0-1\n".to_owned(),
        format!("white,black,moves\nann,bo,{SHORT}"),
    ];
    for table in tables {
        let folder = Folder::new();
        folder.write("club/results.csv", &table).write("club/game.txt", SHORT);
        for line in
            ["standings club", "export club", "standings club/game.txt", "games club/game.txt"]
        {
            folder.run(&format!("{line} -o club/results.csv")).refused("never replaced");
        }
        assert_eq!(folder.read("club/results.csv"), table);
    }
    let folder = Folder::new();
    folder.write("club/members.csv", "Name,Fee\nann,paid\n").write("club/game.txt", SHORT);
    folder.run("players club -o club/members.csv").refused("never replaced");
}

#[test]
fn hivetools_own_table_is_replaced() {
    let folder = Folder::with_copies(&["examples"]);
    let commands = [
        "standings",
        "players",
        "games",
        "validate",
        "stats",
        "openings",
        "export",
        "export --rows games",
        "export --columns ply,move",
    ];
    for command in commands.repeat(2) {
        folder.run(&format!("{command} examples/swiss -o examples/swiss/out.csv")).ok();
    }
    for _ in 0..2 {
        folder
            .run("export examples/swiss --rows games --columns white,black,result -o out.csv")
            .ok();
    }
}
