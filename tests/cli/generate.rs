//! `peg generate` and `flood generate`.

use crate::support::{Row, Sandbox, column};
use std::collections::HashSet;

fn generate(line: &str) -> Vec<Row> {
    Sandbox::new().run(line).exits(0).rows()
}

/// The results of `batch` on a generated corpus.
fn solve(game: &str, flags: &str) -> Vec<Row> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{game} generate {flags} -o corpus.csv")).exits(0);
    sandbox.run(&format!("{game} batch corpus.csv")).exits(0).rows()
}

/// Published work names its corpus by a seed, so these never change.
#[test]
fn seeds_give_the_same_boards_for_ever() {
    for (flags, third_board) in [
        ("peg generate --kind random", "__.xx__/__..x__/..xxx.x/xx.xxx./..xx.x./__...__/__.xx__"),
        (
            "peg generate --kind in-class --goal d4 --pegs 8-24",
            "__...__/__..x__/xx..xxx/.....xx/...xxx./__x.x__/__.x.__",
        ),
        ("peg generate triangle6", "._____/.x____/.xx___/xx..__/.x..x_/xx..xx"),
        ("peg generate french --pegs 33", "__xx.__/_xx.xx_/x..xxxx/xxxxxxx/xxxxxxx/_xxxxx_/__xxx__"),
        ("flood generate --size 6x4", "115421/332231/236356/651423"),
        ("flood generate --size 6x4 --kind random --moves 7 --colours 4", "232144/134142/344244/242311"),
        ("flood generate --size 8x6 --moves 4", "41112222/41112222/42222222/33133332/22122222/22122222"),
    ] {
        assert_eq!(generate(&format!("{flags} --seed 1 --count 3"))[2]["board"], third_board, "{flags}");
    }
    let steered = &generate("flood generate --kind steered --moves 6 --count 3")[2]["board"];
    assert!(steered.ends_with("2222231355/2222233134/2222231114/3455511111/3555111111/3155511111/3115111111"));
}

#[test]
fn a_longer_corpus_begins_with_the_shorter_and_another_seed_differs() {
    for command in ["peg generate", "flood generate", "flood generate --moves 3"] {
        let boards = |flags| column(&generate(&format!("{command} {flags}")), "board").join(" ");
        assert!(boards("--seed 5 -n 6").starts_with(&boards("--seed 5 -n 4")));
        assert_ne!(boards("--seed 5 -n 4"), boards("--seed 6 -n 4"));
    }
}

#[test]
fn solvable_layouts_are_solved_and_parity_refutes_none_in_class() {
    for flags in ["english --goal d4 --pegs 2-14", "triangle5 --pegs 14 -n 3", "square6 --lattice diagonal --pegs 9"] {
        assert!(solve("peg", flags).iter().all(|row| row["status"] == "solved"), "{flags}");
    }
    let refuted_by_parity = |kind| {
        let rows = solve("peg", &format!("--goal d4 --pegs 8 --kind {kind}"));
        rows.iter().filter(|row| row["reason"] == "position-class").count()
    };
    assert!(refuted_by_parity("in-class") == 0 && refuted_by_parity("random") > 80);
}

#[test]
fn no_two_layouts_are_equal_up_to_symmetry() {
    // Two pegs on a 3 by 3 board: 36 layouts, 8 up to symmetry.
    let flags = "peg generate xxx/xxx/xx. --kind random --pegs 2";
    assert_eq!(column(&generate(&format!("{flags} -n 8")), "board").into_iter().collect::<HashSet<_>>().len(), 8);
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{flags} -n 9 -o corpus.csv")).exits(2).says("found only 8");
    assert!(!sandbox.path("corpus.csv").exists());
}

#[test]
fn the_chosen_minimum_is_the_proven_one() {
    for flags in [
        "",
        "--rule best-pivot --lattice triangular",
        "--lattice kami2",
        "--pivot centre",
        "--kind random --size 3x3",
        "--kind steered",
        "--kind steered --pivot a1",
    ] {
        for row in solve("flood", &format!("--moves 4 -n 5 {flags}")) {
            assert_eq!(["moves", "par", "optimal"].map(|name| row[name].as_str()), ["4", "4", "true"], "{flags}");
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "xx.");
    for (line, cause) in [
        ("peg generate --pegs 34", "from 1 to 33 pegs"),
        ("peg generate --pegs 9-3", "rising range"),
        ("peg generate --goal a1", "a1 is not on the board"),
        ("peg generate board.txt -o board.txt", "would overwrite the input"),
        ("flood generate --size 2x2 --moves 4", "no board of this size"),
        ("flood generate --size 200", "more than 16384 regions"),
        ("flood generate --size 60000", "more than 4096 columns"),
        ("flood generate --colours 37", "2..=36"),
        ("flood generate --lattice graph", "[possible values: square, diagonal, triangular, kami2]"),
        ("flood generate --pivot z1", "z1 is not on the board"),
    ] {
        sandbox.run(line).exits(2).says(cause);
    }
    sandbox.run("flood generate --kind random --moves 21 --node-limit 1").exits(3).says("node-limit");
    assert_eq!(generate("flood generate -n 1 --prefix =1+1")[0]["id"], "'=1+1-1");
}
