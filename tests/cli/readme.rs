//! The commands and links of the README and the tour.

use crate::support::Sandbox;
use std::fs;
use std::path::Path;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The lines of a page's shell blocks.
fn commands(page: &str) -> impl Iterator<Item = &str> {
    page.split("```sh").skip(1).flat_map(|block| block.split("```").next().unwrap().trim().lines())
}

#[test]
fn the_readmes_commands_run() {
    let sandbox = Sandbox::new();
    ["target", "data/corpora"].into_iter().for_each(|folder| fs::create_dir_all(sandbox.path(folder)).unwrap());
    for corpus in ["data/corpora/peg-sample.csv", "data/corpora/flood-sample.csv"] {
        fs::copy(repository().join(corpus), sandbox.path(corpus)).unwrap();
    }
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let mut ran = 0;
    for line in commands(&readme) {
        let arguments = line.strip_prefix("dwindle ").or(line.strip_prefix("cargo run --release -- "));
        let run = sandbox.run(arguments.unwrap()).exits(0);
        assert!(!run.stderr.contains("left open"), "{line}: {}", run.stderr);
        ran += 1;
    }
    assert!(ran >= 8 && sandbox.path("target/study.html").exists());
}

#[test]
fn the_tours_commands_run() {
    let (sandbox, tour) = (Sandbox::new(), fs::read_to_string(repository().join("docs/tour.md")).unwrap());
    for line in commands(&tour) {
        // A few puzzles are enough to try the commands.
        let line = line.strip_prefix("dwindle ").unwrap().replace("--count 40", "--count 3");
        let (arguments, file) = line.split_once(" > ").unwrap_or((&line, "said.txt"));
        sandbox.write(file, sandbox.run(arguments).exits(0).stdout);
    }
    for made in ["results-moves.svg", "solution.html", "layers.html", "ablation-speed-up.svg", "ablation.tex"] {
        assert!(sandbox.path(made).exists(), "{made}");
    }
}

#[test]
fn the_readme_links_every_page_of_the_manual() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for page in fs::read_dir(repository().join("docs")).unwrap() {
        let name = page.unwrap().file_name().into_string().unwrap();
        assert!(!name.ends_with(".md") || readme.contains(&format!("(docs/{name})")), "{name}");
    }
}
