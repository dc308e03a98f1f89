//! `report`.

use crate::support::Sandbox;

const HEADER: &str = "id,game,board,status,strategy,threads,moves,lower_bound,seconds,nodes\n";
const TWO_STRATEGIES: &str = "a,peg,xx.,solved,plain,1,1,1,2,100\nb,peg,x.x,unsolvable,plain,1,,,8,400\n\
                              c,peg,.xx,unknown,plain,1,,1,60,900\na,peg,xx.,solved,default,1,1,1,0.25,10\n\
                              b,peg,x.x,unsolvable,default,1,,,1,40\nc,peg,.xx,solved,default,1,1,1,3,50\n";

/// The words of the table's row for `strategy`.
fn row(text: &str, strategy: &str) -> String {
    text.lines().find(|line| line.starts_with(strategy)).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Parses an SVG file, and returns its text.
fn svg_text(sandbox: &Sandbox, name: &str) -> String {
    let svg = sandbox.read(name);
    let document = roxmltree::Document::parse(&svg).unwrap();
    document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
}

#[test]
fn the_table_has_coverage_means_and_speed_up() {
    let results = format!("{HEADER}{TWO_STRATEGIES}");
    let text = Sandbox::new().pipe("report -", &results).exits(0).stdout;
    assert_eq!(row(&text, "plain"), "plain 2/3 1 1 1 4.00 s 200 1.00× (2) -");
    assert_eq!(row(&text, "default"), "default 3/3 2 1 0 500 ms 20.0 8.00× (2) -");
    assert!(
        text.contains("Gained (1): c\n") && text.contains("charged twice the longest run, that is 120 s"),
        "{text}"
    );
    let text = Sandbox::new().pipe("report - --baseline default", &results).exits(0).stdout;
    assert!(row(&text, "plain").contains("0.125× (2)"));
    Sandbox::new().pipe("report - --baseline best", &results).exits(2).says(r#"["plain", "default"]"#);
}

#[test]
fn the_page_holds_each_plot_and_text_stays_text() {
    let sandbox = Sandbox::new();
    let rows = TWO_STRATEGIES.replace("plain", "<script>&\x1b");
    let dispute = "<img>,peg,x,solved,default,1,0,0,0,0\n<img>,peg,x,unsolvable,other,1,,,0,0\n";
    sandbox.write("r.csv", format!("{HEADER}{rows}{dispute}"));
    let text = sandbox.run("report r.csv --versus default -o v1.2.html").exits(0).stdout;
    assert!(text.starts_with("warning: Runs contradict each other on 1 puzzle: <img>") && !text.contains('\x1b'));
    let page = sandbox.read("v1.2.html");
    assert!(!page.contains("<script") && !page.contains("<img") && page.contains("&lt;img&gt;"));
    for plot in ["cactus", "cactus-nodes", "speed-up", "speed-up-nodes", "scatter-time", "scatter-nodes", "moves"] {
        let name = format!("v1.2-{plot}.svg");
        assert!(page.contains(&sandbox.read(&name)));
        assert_eq!(svg_text(&sandbox, &name).contains("<script>&"), plot != "moves", "{plot}");
    }
}

#[test]
fn it_reads_what_the_other_commands_write() {
    let sandbox = Sandbox::new();
    sandbox.run("peg batch triangle5 -o peg.csv").exits(0);
    sandbox.run("flood batch 12131/11111 -o flood.csv").exits(0);
    sandbox.write("layers.csv", sandbox.run("peg table build xx.x -o t").exits(0).stdout);
    let text = sandbox.run("report peg.csv flood.csv layers.csv -o all.html").exits(0).stdout;
    assert!(text.contains("peg: 1 puzzle\n") && text.contains("flood: 1 puzzle\n"));
    assert_eq!(row(&text, "layers.csv"), "layers.csv 9 5 1 peg");
    assert!(svg_text(&sandbox, "all-census-layers.svg").contains("positions"));
    assert!(svg_text(&sandbox, "all-flood-moves.svg").contains("proven fewest"));
}

/// Twenty puzzles of two families. `merson` saves a factor of 8 on the large ones, and without it the last two are lost.
fn ablation() -> String {
    let mut text = String::from("id,game,board,find,status,reason,strategy,seconds,nodes,family\n");
    for number in 0..20 {
        let (family, gain) = if number < 10 { ("small", 1.0) } else { ("large_&", 8.0) };
        let noise = if number % 2 == 0 { 1.1 } else { 1.0 / 1.1 };
        let plain = if number == 0 { 1.0 } else { 1e3 };
        let merson = if number < 18 { gain * noise } else { 1e3 };
        for (strategy, factor) in
            [("plain", plain), ("default", 1.0), ("default,-beam", noise), ("default,-merson", merson)]
        {
            let outcome = if factor < 1e3 { "solved," } else { "unknown,time-limit" };
            text += &format!("p{number},peg,xx.,shortest,{outcome},\"{strategy}\",{},7,{family}\n", factor / 100.0);
        }
    }
    text
}

#[test]
fn an_ablation_ends_in_a_finding() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", ablation());
    sandbox.run("report r.csv --by Family -o r.html").exits(0);
    let page = sandbox.read("r.html");
    for sentence in [
        "Question: the fewest moves, proven.",
        "as the rows that hit them show: about 10 s.",
        "The part that matters most is merson. Without it, the slow-down is 2.52× (95% interval 1.48–4.29, 18 puzzles).",
        "2 puzzles are lost: p18, p19. With open puzzles charged, the slow-down is ",
        "No clear effect on the time of these puzzles: beam.",
        "In Family small, 10 puzzles, no part clearly saves time.",
        "In Family large_&amp;, 10 puzzles, merson has the largest clear effect. Without it, the slow-down is 8.00×",
    ] {
        assert!(page.contains(sentence), "{sentence}");
    }
    let scatter = sandbox.read("r-scatter-nodes.svg");
    assert!(
        scatter.contains(">18</text>") && scatter.contains("<title>p18, p19: about 7 nodes under default, open under")
    );
    assert!(svg_text(&sandbox, "r-cactus.svg").contains("limit 10 s"));

    let text =
        sandbox.run("report r.csv --only default,-merson --baseline default --by family -o r.tex").exits(0).stdout;
    assert_eq!(row(&text, "no merson"), "no merson 2.52× 1.48–4.29 18 2 0 1.00× 1.00–1.00 18/20 2.04 s");
    let table = sandbox.read("r.tex");
    assert!(
        table.contains(r"no merson & 2.52$\times$ & 1.48--4.29 & 18 & 2 & 2.04 s \\") && table.contains(r"large\_\&")
    );
    // The 18 ratios above, and for each lost puzzle twice the limit of 10 s over 10 ms: (8^8 * 2000^2)^(1/20).
    let charged = row(text.split_once("\nopen puzzles charged").unwrap().1, "no merson");
    assert!(charged.starts_with("no merson 4.91× ") && charged.ends_with(" 20"), "{charged}");
    assert!(text.contains("With open puzzles charged, the slow-down is 4.91×") && table.contains(r"4.91$\times$"));
    assert!(!text.contains("beam") && !text.contains("plain"));
    let text = sandbox.run("report r.csv --only plain --by family").exits(0).stdout;
    assert_eq!(row(&text, "small"), "small 1/10 10.0 ms 7.0 18.0 s");
    sandbox.run("report r.csv --only best").exits(2).says("no strategy");
    sandbox.run("report r.csv --by size").exits(2).says("no column \"size\"").says("family");
}

#[test]
fn only_the_plots_of_an_earlier_report_of_the_same_name_are_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", ablation());
    sandbox.run("report r.csv --by family -o r.html").exits(0);
    sandbox.run("report r.csv -o r-peg.html").exits(0);
    sandbox.write("r-layers.svg", "<svg>a drawing of the user's</svg>");
    sandbox.write("r-flood-moves.svg", "<svg>from the first release</svg>");
    sandbox.write("r.html", "<figure><svg>from the first release</svg></figure>");
    sandbox.run("report r.csv --only default -o r.html").exits(0).says("removed r-by-2.svg");
    let names = ["cactus", "layers", "peg-speed-up", "speed-up", "by-1", "flood-moves"];
    assert_eq!(
        names.map(|name| sandbox.path(&format!("r-{name}.svg")).exists()),
        [true, true, true, false, false, false]
    );
}

#[test]
fn another_solver_needs_only_the_columns_of_the_manual() {
    let manual = include_str!("../../docs/report.md");
    let theirs = manual.split("```csv\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("symk.csv", theirs);
    sandbox.write("c.csv", "id,board\np01,xx.x.\np02,x.x\np03,xx.\n");
    sandbox.run("peg batch c.csv --find shortest --threads 1 --time-limit 30m -o ours.csv").exits(0);
    let text = sandbox.run("report symk.csv ours.csv").exits(0).stdout;
    assert!(text.starts_with("peg: 3 puzzles\n") && text.contains("Limits for each run: 1,800 s."), "{text}");
    assert!(row(&text, "symk").starts_with("symk 2/3 1 1 1 ") && text.contains("1 puzzle is gained: p03."), "{text}");
    let text = sandbox.run("report symk.csv ours.csv --time-limit 10s").exits(0).stdout;
    assert!(
        row(&text, "symk").starts_with("symk 1/3 ") && text.contains("twice the time limit, that is 20 s"),
        "{text}"
    );

    sandbox.write("symk.csv", theirs.replace("1,true", "2,true"));
    assert!(sandbox.run("report symk.csv ours.csv").stdout.contains("contradict each other on 1 puzzle: p01"));
    sandbox.run("report symk.csv").exits(2).says("symk.csv needs a game column");
}

#[test]
fn a_time_that_could_be_thousands_or_a_fraction_is_refused() {
    let report = |separator: &str, times: &[&str]| {
        let rows: String = times.iter().zip(1..).map(|(time, id)| format!("p{id}|peg|solved|\"{time}\"\n")).collect();
        Sandbox::new().pipe("report -", &format!("id|game|status|seconds\n{rows}").replace('|', separator))
    };
    report(",", &["1,800"]).exits(2).says("line 2: seconds is \"1,800\"").says("write 1800 or 1.8000");
    report(";", &["0.5", "1,800"]).exits(2).says("line 3: seconds is");
    report(";", &["0,5", "1.800"]).exits(2).says("line 3: seconds is");
    for (separator, times) in [(",", &["1.800"][..]), (",", &["1,8"]), (";", &["1,800"]), ("\t", &["0,125", "1,800"])] {
        let text = report(separator, times).exits(0).stdout;
        assert!(text.contains(" (1.80 s)"), "{times:?}: {text}");
    }
}

#[test]
fn audits_and_endings_are_plotted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "part,pegs,dead,refuted,wrong\n<mine>,1,0,0,0\n<mine>,2,8,2,3\npagoda,2,8,8,0\n");
    let header = "pegs,positions,up_to_symmetry,dead_ends,games,chance";
    sandbox.write("e.csv", format!("{header}\n3,1,1,0,0,0\n2,4,2,3,577116156815309849672,0.75\n1,1,1,1,8,2.5e-1\n"));
    let text = sandbox.run("report a.csv e.csv -o r.html").exits(0).stdout;
    assert_eq!(row(&text, "<mine>"), "<mine> 8 2 25.0% - 3");
    assert!(
        text.contains("<mine> is unsound") && text.contains("577,116,156,815,309,849,680  2 pegs (75.0%)"),
        "{text}"
    );
    assert!(svg_text(&sandbox, "r-audit-refuted.svg").contains("<mine>, 2 pegs: 2 of 8"));
    assert!(svg_text(&sandbox, "r-census-games.svg").contains("2 pegs: 577116156815309849672"));
    sandbox.pipe("report -", "part,pegs,dead,refuted,wrong\nx,1,2,3,0\n").exits(2).says("line 2: more layouts");
    sandbox.pipe("report -", &format!("{header}\n1,1,1,1,1,NaN\n")).exits(2).says("line 2: chance");
    sandbox.pipe("report -", &format!("{HEADER}refuted,peg,xx.,solved,plain,1,1,1,2,100\n")).exits(0);
}

#[test]
fn bad_input_is_named_and_good_rows_still_count() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", format!("{HEADER}z,peg,x,won,plain,1,,,1,1\n{TWO_STRATEGIES}"));
    let text = sandbox.run("report r.csv").exits(2).says("r.csv, line 2").stdout;
    assert!(text.starts_with("warning:") && row(&text, "plain").contains("2/3"));
    sandbox.run("report r.csv -o r.csv").exits(2).says(".html");
    sandbox.run("report r.csv r.csv").exits(2).says("twice");
    sandbox.run("report missing.csv").exits(2).says("missing.csv");
    sandbox.pipe("report -", HEADER).exits(2).says("no results");
    sandbox.pipe("report -", "id,board\n").exits(2).says("no results file");
    sandbox.pipe("report -", "pegs,positions,up_to_symmetry\n1,x,1\n").exits(2).says("line 2");
}
