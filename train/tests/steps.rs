//! A tiny training from end to end.

use std::fs;
use std::path::Path;
use std::process::Command;

use hivetool::training::Net;

const TINY: &str = "--from-scratch --games 200 --nodes 60 --gate-games 40 --gate-nodes 60";

fn train(step: &str, folder: &Path, threads: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--example", "train", "--"]);
    let output = command.arg(step).arg(folder).args(TINY.split(' ')).args(["--threads", threads]);
    let output = output.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_run_that_is_stopped_and_resumed_learns_the_same_as_one_that_is_not() {
    let scratch = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| scratch.path().join(name));
    let log = train("run", &whole, "2");
    let surprise = |line: &str| line.rsplit_once("best move ")?.1.parse::<f64>().ok();
    let surprises: Vec<_> = log.lines().filter_map(surprise).collect();
    assert!(surprises[2] < surprises[0] - 0.2 && log.contains("is accepted"), "{log}");

    assert!(train("fit", &resumed, "1").contains("run `play` first"));
    // Each step loses its last files, as if it had been stopped before it wrote them.
    for (step, lost) in [
        ("play", &["games/1.txt"][..]),
        ("fit", &["epoch-2.bin", "candidate.bin"]),
        ("gate", &["gate/1.txt", "verdict.txt"]),
    ] {
        train(step, &resumed, "1");
        for name in lost {
            fs::remove_file(resumed.join("1").join(name)).unwrap();
        }
        train(step, &resumed, "1");
    }
    let [first, second] =
        [&whole, &resumed].map(|folder| fs::read(folder.join("best.bin")).unwrap());
    assert!(first == second && Net::from_bytes(&first).is_ok());
    assert!(first != fs::read(whole.join("1/start.bin")).unwrap());
}
