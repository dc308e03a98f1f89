//! `verify` and `replay`.

use crate::support::Sandbox;

const HEADER: &str =
    "id,game,board,goal,rule,pivot,max_moves,status,reason,moves,solution,optimal,lower_bound,certificate";

fn results(rows: &[&str]) -> String {
    format!("{HEADER}\n{}\n", rows.join("\n"))
}

const TRUE_ROWS: [&str; 6] = [
    "won,peg,xx.x.,e1,,,,solved,,1,a1-c1-e1,true,1,",
    "class,peg,xx.,a1,,,,unsolvable,position-class,,,false,,parity:1 1 0",
    "searched,peg,x.x,any,,,,unsolvable,exhausted,,,false,,",
    "<b>&,flood,12131,,best-pivot,b1,,solved,,3,1@b1 3@b1 1@b1,false,1,",
    "apart,flood,1_23,,fixed,a1,,unsolvable,islands,,,false,,",
    "open,flood,12131,,free,,,unknown,time-limit,,,false,,",
];

#[test]
fn counts_what_it_checked_and_what_it_did_not() {
    let sandbox = Sandbox::new();
    let clean = results(&TRUE_ROWS);
    for text in [clean.clone(), format!("Run 1;;\r\n{}", clean.replace(',', ";").replace("true", "TRUE"))] {
        let run = sandbox.pipe("verify -", &text).exits(0);
        run.prints("6 rows: 0 false, 0 unreadable, 1 with no claim");
        run.prints("4 claims checked and true (2 solution, 1 certificate, 1 islands)");
        run.prints("2 claims unchecked, resting on the search alone (1 optimal, 1 exhausted)");
    }
}

#[test]
fn every_kind_of_false_row_is_caught() {
    let sandbox = Sandbox::new();
    for (row, why) in [
        ("a,peg,xx.x.,e1,,,,solved,,1,a1-c1 b1-d1,false,,", "move 2 (b1-d1) is illegal"),
        ("a,peg,xx.x.,a1,,,,solved,,1,a1-c1-e1,false,,", "miss the goal"),
        ("a,peg,xx.x.,e1,,,,solved,,2,a1-c1-e1,false,,", "moves is 2"),
        ("a,peg,xx.x.,e1,,,0,solved,,1,a1-c1-e1,false,,", "max_moves"),
        ("a,peg,xx.x.,e1,,,,solved,,1,a1-c1-e1,false,2,", "lower_bound is above"),
        ("a,peg,xx.x.,e1,,,,solved,,1,a1-c1-e1,true,0,", "optimal must be"),
        ("a,peg,xx.,c1,,,,unsolvable,position-class,,,false,,parity:1 1 0", "the certificate fails"),
        ("a,peg,xx.,a1,,,,unsolvable,islands,,,false,,parity:1 1 0", "not the certificate's"),
        ("a,peg,xx.,a1,,,,unsolvable,pagoda,,,false,,", "no certificate"),
        ("a,peg,x..,a1,,,,unsolvable,exhausted,,,false,,", "solved as it stands"),
        ("a,peg,xx.,a1,,,,unknown,time-limit,,,true,,", "not solved"),
        ("a,flood,12131,,best-pivot,e1,,solved,,3,1@b1 3@b1 1@b1,false,,", "pivot e1"),
        ("a,flood,1_23,,best-pivot,,,unsolvable,islands,,,false,,", "can be flooded"),
    ] {
        let run = sandbox.pipe("verify -", &results(&[TRUE_ROWS[0], row])).exits(1);
        run.prints("line 3: \"a\" is false");
        run.prints(why);
    }
    sandbox.pipe("verify -", &results(&["a,peg,xx."])).exits(2).says("line 2: the row has 3 cells");
    sandbox.pipe("verify -", "id,board\na,xx.\n").exits(2).says("no results file");
}

#[test]
fn a_cell_that_does_not_apply_must_be_empty() {
    let sandbox = Sandbox::new();
    let (error, unknown) = ("peg,xx.,,error,", "peg,xx.,,unknown,");
    let (islands, flooded, won) = ("flood,1_23,,unsolvable,a1", "flood,12,1@b1,solved,", "peg,xx.,a1-c1,solved,");
    for (row, reason, column, cell, why) in [
        (error, "", "lower_bound", "9", "lower_bound must be empty"),
        (error, "", "solutions", "9", "solutions must be empty"),
        (unknown, "time-limit", "solutions", "0", "solutions must be empty"),
        (unknown, "time-limit", "pegs_left", "1", "pegs_left must be empty"),
        (unknown, "exhausted", "par", "", "its reason is no limit"),
        (won, "exhausted", "par", "", "its reason is no limit"),
        (won, "", "rule", "free", "rule must be empty"),
        (islands, "exhausted", "par", "", "must be islands or move-bound"),
        (islands, "islands", "certificate", "parity:1", "certificate must be empty"),
        (islands, "islands", "solutions", "9", "yet counts solutions"),
        (flooded, "", "pegs_left", "1", "pegs_left must be empty"),
        (flooded, "", "jumps", "1", "jumps must be empty"),
        (flooded, "", "sweep", "1", "sweep must be empty"),
        (flooded, "", "goal", "2", "goal must be empty in a flood row with the status solved"),
    ] {
        let text = format!("id,game,board,solution,status,pivot,reason,{column}\na,{row},{reason},{cell}\n");
        sandbox.pipe("verify -", &text).exits(1).prints(why);
    }
    sandbox.write("in.csv", "id,board,goal\na,12,2\nb,1?,2\n");
    sandbox.run("flood batch in.csv -o out.csv").exits(2);
    sandbox.run("verify out.csv").exits(0);
}

#[test]
fn a_repeated_column_is_refused_unless_it_was_kept() {
    let sandbox = Sandbox::new();
    for names in ["optimal,par,optimal", "optimal,par,Optimal", "Optimal,par,OPTIMAL", "optimal,table_hits,optimal"] {
        let text = format!("id,game,board,status,solution,{names}\na,peg,xx.,solved,a1-c1,false,0,true\n");
        sandbox.pipe("verify --strict -", &text).exits(2).says("columns 6 and 8 are both optimal");
    }
    sandbox.write("in.csv", "id,board,Optimal,Seconds\na,xx.,maybe,few\n");
    sandbox.run("peg batch in.csv --keep Optimal,Seconds -o out.csv").exits(0);
    sandbox.run("verify out.csv").exits(0);
}

#[test]
fn a_file_with_no_rows_proves_nothing() {
    let (sandbox, text) = (Sandbox::new(), format!("{HEADER}\n"));
    sandbox.pipe("verify -", &text).exits(0);
    sandbox.pipe("verify --strict -", &text).exits(1).prints("There are no rows");
}

#[test]
fn typed_moves_are_refereed() {
    let sandbox = Sandbox::new();
    sandbox.run("verify xx.x. --moves A1-C1,C1-E1").exits(0).prints("in 1 move (2 jumps)");
    sandbox.run("verify 12131 --pivot a1 --moves 2,1,3,1").exits(0).prints("in 4 moves");
    sandbox.run("verify english --moves d2-d4").exits(1).prints("legal, but they leave 31 pegs");
    let illegal = "english --moves (2,4)-(4,4),(1,4)-(3,4) --notation rc";
    let sentence = "Move 2 ((1,4)-(3,4)) is illegal: (2,4) holds no peg.";
    sandbox.run(&format!("verify {illegal}")).exits(1).prints(sentence);
    sandbox.run(&format!("replay {illegal}")).exits(1).says(sentence);
    sandbox.run("replay english --moves d2-d4").exits(0).prints("  4  x x x[x]x x x\n");
    sandbox.run("verify english --moves d2-").exits(2).says("--moves");
}

#[test]
fn a_row_is_replayed_as_text_a_sheet_and_a_page() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", results(&TRUE_ROWS));
    let run = sandbox.run("replay r.csv --id <b>&").exits(0);
    run.prints("Move 2 of 3: 3@b1, 2 regions left\n     a  b  c  d  e\n  1 [3](3)[3] 3  1\n");

    sandbox.run("replay r.csv --id <b>& -o r.svg").exits(0);
    let sheet = sandbox.read("r.svg");
    let sheet = roxmltree::Document::parse(&sheet).unwrap();
    let of_class = |class| sheet.descendants().filter(|node| node.attribute("class") == Some(class)).count();
    assert_eq!(sheet.root_element().first_element_child().unwrap().text(), Some("<b>&"));
    assert_eq!((of_class("frame"), of_class("colour")), (4, 3 + 2 + 2 + 1));

    sandbox.run("replay r.csv --id <b>& -o r.html").exits(0);
    let page = sandbox.read("r.html");
    assert_eq!(page.matches("<figure>").count(), 4);
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>") && !page.contains("http"));

    sandbox.run("replay xx.x. --goal ..xx. --moves a1-c1 -o goal.svg").exits(0);
    assert!(sandbox.read("goal.svg").contains(r#"class="goal""#));
    sandbox.run("replay english --moves d2-d4").exits(0).prints("31 pegs left. This is not a solution.");

    sandbox.run("replay r.csv").exits(2).says("--id won");
    sandbox.run("replay r.csv --id class").exits(2).says("its status is unsolvable");
    sandbox.run("replay r.csv --id nobody").exits(2).says("no row");
}

#[test]
fn a_sweep_is_checked_and_that_it_is_the_longest_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "id,board,find,par\na,xx.x.x.,longest-sweep,1\n");
    sandbox.run("peg batch in.csv -o out.csv").exits(0).says("par: 1 met but not proven optimal");
    let row = &crate::support::rows(&sandbox.read("out.csv"))[0];
    assert_eq!([&row["sweep"], &row["optimal"], &row["lower_bound"]], ["3", "true", ""]);
    sandbox.run("verify out.csv").exits(0);
    sandbox.run("verify --strict out.csv").exits(1);
    sandbox.write("false.csv", "id,game,board,status,solution,sweep\na,peg,xx.x.,solved,a1-c1-e1,3\n");
    assert!(sandbox.run("verify false.csv").exits(1).stdout.contains("sweep is 3, but the solution makes it 2"));
}
