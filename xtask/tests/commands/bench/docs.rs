//! `--update-docs` and `--saved`.

use crate::fixture::{Repo, fixture, says};

const HEADLINES: &str = r#"
[bucket-queue]
cases = []

[topq]
rival = "Vec<T>"
native = ["read/no*"]
cases = [
    { text = "Good & <noisy>", rows = ["read/ahead", "*/noisy"] },
    { text = "Memory", rows = ["read/ahead"], against = "Vec<T>", measure = "bytes" },
    { text = "With a skipped row", rows = ["read/*"] },
]
"#;

const PAGE: &str = "docs/benchmarks/topq.md";
const CHART: &str = "docs/charts/topq.svg";

fn section(name: &str) -> String {
    format!("Prose.\n<!-- figures: {name} -->\nOld {name}.\n<!-- end of figures -->\n")
}

impl Repo {
    pub(super) fn with_manual(self) -> Self {
        self.write("benches/headlines.toml", HEADLINES);
        self.write("README.md", &["bucket-queue", "topq"].map(section).concat());
        self.write(PAGE, &["topq", "topq --native"].map(section).concat());
        self.with_fixed_suites()
    }

    fn manual(&self) -> [String; 3] {
        ["README.md", PAGE, CHART].map(|file| self.read(file))
    }
}

#[test]
fn the_manual_gets_figures_without_verdicts_and_the_readme_a_loss_that_nobody_chose() {
    let repo = fixture!().with_manual();
    says(&repo.xtask("bench topq --update-docs"), r#"the README leaves out "With a skipped row""#);
    let [readme, page, chart] = repo.manual();

    assert!(readme.starts_with(&section("bucket-queue")) && !readme.contains("Old topq."));
    says(
        &readme,
        "(docs/charts/topq.svg) [The benchmarks](docs/benchmarks/topq.md) show every loss. It is slower than `Vec<T>` \
         in 1 of 3 cases, and at worst takes 2.0x the time ([Reads](docs/benchmarks/topq.md#reads)). It is larger than \
         `Vec<T>` in none of 3 cases. <!--",
    );
    says(&page, r"| Good & \<noisy> | 2.5x as fast as Vec\<T> |");
    assert!(page.contains(" cores)") && !chart.contains(" cores)"), "the page names the processor, and not the chart");
    assert!(chart.contains("Good &amp; &lt;noisy&gt;") && chart.contains("2.5x"), "{chart}");
    assert!(chart.contains("<title>The speed and memory of topq") && chart.contains("logarithmic"), "{chart}");

    says(&page, "| [Reads](#reads) | read | 1.5x | 0.50x | 4.0x |");
    says(&page, "| behind | 10.0 | 5.00 | 0.500x | 0% | | noisy |");
    says(&page, "| ahead | 1,000 | 4,000 | 4.00x |");
    says(&page, "Skipped (no data): real.");
    assert!(!page.contains("Target") && !page.contains("MISSED") && page.ends_with(&section("topq --native")));

    let output = repo.xtask("bench --native --update-docs");
    says(&output, "lists no native rows for bucket-queue");
    says(&output, "Rows: 1 run, 0 skipped.");
    let [same_readme, both, same_chart] = repo.manual();
    let (default, native) = both.split_once("--native -->").unwrap();
    assert!(page.starts_with(default) && (same_readme, same_chart) == (readme, chart));
    assert!(native.contains("| noisy") && !native.contains("| behind"), "{native}");
}

#[test]
fn a_row_whose_noise_is_larger_than_its_claim_is_counted_but_is_no_headline() {
    let mut repo = fixture!().with_manual();
    repo.env.push(("LOUD", "1".into()));
    says(&repo.xtask("bench topq --update-docs"), r#"leaves out "Good & <noisy>", since its noise is larger"#);
    let [readme, page, chart] = repo.manual();
    says(&readme, "in 2 of 3 cases, and at worst takes 2.0x the time");
    says(&page, "| noisy | 10.0 | 1.00 | 0.100x | 800% |");
    assert!(!chart.contains("noisy"));
}

#[test]
fn saved_figures_give_the_same_pages_and_a_filtered_run_replaces_only_its_rows() {
    let mut repo = fixture!().with_manual();
    repo.refuses("bench topq --saved", "no figures are saved; run `cargo xtask bench topq`");
    repo.xtask("bench topq --update-docs");
    let timed = repo.manual();

    repo.env.push(("BEHIND_NS", "8".into()));
    repo.xtask("bench topq --quick");
    repo.run("git", &["restore", "README.md", PAGE]);
    assert!(!repo.xtask("bench topq --saved --update-docs").contains("topq/read/ahead"), "a row was timed");
    assert_eq!(repo.manual(), timed);

    repo.xtask("bench topq --filter behind");
    repo.xtask("bench topq --saved --update-docs");
    says(&repo.read(PAGE), "| ahead | 10.0 | 40.0 | 4.00x | 0% | | behind | 10.0 | 8.00 | 0.800x |");

    repo.xtask("bench topq --quick --native --filter ahead");
    says(&repo.xtask("bench topq --quick --native --saved"), "skipped: not timed yet");
}

#[test]
fn a_lost_marker_or_a_headline_without_rows_is_refused_before_anything_is_timed() {
    let repo = fixture!().with_manual();
    repo.write("benches/headlines.toml", &HEADLINES.replace("*/noisy", "*/quiet"));
    repo.refuses("bench topq --update-docs", r#"no row of topq matches "*/quiet""#);

    repo.write("benches/headlines.toml", &HEADLINES.replace(r#"against = "Vec<T>""#, r#"against = "Vec""#));
    repo.write("README.md", &format!("<!-- figures: topq -->\n{}", section("bucket-queue")));
    repo.refuses("bench topq --update-docs", "README.md: it needs the line <!-- figures: topq -->, and <!-- end of");

    // Only a run can tell which contenders a row has.
    repo.write("README.md", &section("topq"));
    let output = repo.xtask_fails("bench topq --update-docs");
    says(&output, "add --saved to the command");
    says(&output, "read/ahead has no figures to compare ours with Vec");

    repo.write("benches/headlines.toml", &HEADLINES.replace(r#"rival = "Vec<T>""#, r#"rival = "Heap""#));
    says(&repo.xtask_fails("bench topq --saved --update-docs"), "no row of topq has figures for `Heap`");
}
