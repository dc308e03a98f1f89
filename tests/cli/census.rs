//! `peg census`.

use crate::support::{Row, Sandbox, numbers, rows};

fn total(rows: &[Row], name: &str) -> u64 {
    numbers(rows, name).iter().sum()
}

#[test]
fn the_central_game_has_the_published_positions_and_solutions() {
    let layers = Sandbox::new().run("peg census english --goal d4 --set winning --count").exits(0).rows();
    assert_eq!(
        (layers.len(), total(&layers, "positions"), total(&layers, "up_to_symmetry")),
        (32, 13_428_122, 1_679_072)
    );
    assert_eq!(layers[31]["paths"], "40861647040079968");
}

#[test]
fn the_small_triangle_has_its_published_games() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("peg census triangle5 --vacancy a1 --endings").exits(0);
    let layers = run.says("games: 568,630, of which 29,760 win. Random jumps win 1 game in 145.74").rows();
    assert_eq!((total(&layers, "games"), layers[13]["chance"].as_str()), (568_630, "0.006861755888"));
    sandbox.run("peg census triangle5 --endings --set winning").exits(2).says("needs --set reachable");
}

#[test]
fn where_nothing_wins_there_is_only_a_header() {
    let run = Sandbox::new().run("peg census french --set winning").exits(0).says("0 winning positions");
    assert_eq!(run.stdout, "pegs,positions,up_to_symmetry\n");
}

#[test]
fn a_winning_layer_is_a_corpus_of_solvable_puzzles() {
    let sandbox = Sandbox::new();
    sandbox
        .run("peg census triangle5 --vacancy a1 --goal a1 --set winning --layer 6 --corpus six.csv -o all.csv")
        .exits(0);
    let results = sandbox.run("peg batch six.csv").exits(0).rows();
    let layer = rows(&sandbox.read("all.csv")).into_iter().find(|row| row["pegs"] == "6").unwrap();
    assert_eq!(results.len().to_string(), layer["positions"]);
    assert!(results.iter().all(|row| row["status"] == "solved" && row["jumps"] == "5" && row["goal"] == "a1"));
}

#[test]
fn a_limit_exits_3_writes_no_file_and_a_work_folder_resumes() {
    let sandbox = Sandbox::new();
    let line = "peg census triangle6 --set reachable --work-dir work -o out.csv";
    sandbox.run(&format!("{line} --node-limit 5000")).exits(3).says("node-limit").says("resume");
    assert!(!sandbox.path("out.csv").exists());
    sandbox.write("work/layers/reachable-forward-18.layer", "not a layer");
    sandbox.run(line).exits(0).says("reachable-forward-18.layer is damaged").says("resumed");
    assert_eq!(sandbox.read("out.csv"), sandbox.run("peg census triangle6 --set reachable").exits(0).stdout);
    sandbox.run(&format!("{line} --vacancy a1")).exits(2).says("belongs to a census with");
    sandbox.run("peg census english --set reachable --memory-limit 16MiB").exits(3).says("--work-dir");
}

#[test]
fn outputs_that_would_lose_work_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "xx.x\n");
    sandbox.run("peg census board.txt -o board.txt").exits(2).says("input");
    sandbox.run("peg census board.txt --layer 2 --corpus a.csv -o ./a.csv").exits(2).says("different outputs");
    sandbox.run("peg census board.txt --layer 4 --corpus a.csv").exits(2).says("3 pegs");
    sandbox.run("peg census board.txt --work-dir board.txt").exits(2).says("cannot write board.txt");
}
