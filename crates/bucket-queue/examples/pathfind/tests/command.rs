use std::fs;
use std::io::Write;
use std::path::MAIN_SEPARATOR;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

use super::{GRAPH, MAP, SCENARIO};
use crate::{Args, Verdict, run};

/// A folder with ring.map, ring.map.scen and roads.gr.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("ring.map", MAP).with("ring.map.scen", SCENARIO).with("roads.gr", GRAPH)
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The verdict and output, or the error, with the folder's own path left out.
    fn run(&self, map: &str, scen: Option<&str>, svg: Option<&str>) -> Result<(Verdict, String), String> {
        let path = |name| self.0.path().join(name);
        let short = |text: String| text.replace(&format!("{}{MAIN_SEPARATOR}", self.0.path().display()), "");
        let mut out = Vec::new();
        match run(&Args { map: path(map), scen: scen.map(path), svg: svg.map(path) }, &mut out) {
            Ok(verdict) => Ok((verdict, short(String::from_utf8(out).unwrap()))),
            Err(error) => Err(short(error.to_string())),
        }
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_map_is_solved_with_the_scenario_beside_it() {
    let expected = "ring.map.scen: 2 of 2 lengths match the published ones, 0 wrong, 0 skipped\n\
                    longest route: 5.41, from (0, 0) to (4, 2), on line 2\n";
    assert_eq!(Folder::new().run("ring.map", None, None), Ok((Verdict::Right, expected.to_owned())));
}

#[test]
fn a_graph_is_known_by_its_name() {
    let expected = "ROADS.GR: Dijkstra from node 1\nnodes reached: 4\nfarthest: 6 (node 4)\nsum of distances: 13\n";
    let folder = Folder::new().with("ROADS.GR", GRAPH);
    assert_eq!(folder.run("ROADS.GR", None, None), Ok((Verdict::Right, expected.to_owned())));
}

#[test]
fn rows_on_walls_are_skipped_and_are_not_wrong() {
    let walls = "0 ring.map 6 3 1 1 0 0 9\n0 ring.map 6 3 0 0 1 1 9\n".repeat(4);
    let folder = Folder::new().with("walls.scen", format!("{SCENARIO}{walls}"));
    let (verdict, out) = folder.run("ring.map", Some("walls.scen"), None).unwrap();
    assert_eq!(verdict, Verdict::Right);
    assert!(out.contains("2 of 2 lengths match the published ones, 0 wrong, 8 skipped"), "{out}");
    assert!(out.contains("skipped: walls.scen:4: from (1, 1) to (0, 0) starts or ends on a wall\n"), "{out}");
    assert!(out.ends_with("skipped: 3 more\n"), "{out}");
}

#[test]
fn a_scenario_with_nothing_to_solve_fails_and_draws_nothing() {
    let folder = Folder::new().with("walls.scen", "0 ring.map 6 3 1 1 0 0 9\n0 ring.map 6 3 0 0 1 1 9\n");
    let error = folder.run("ring.map", Some("walls.scen"), Some("ring.svg")).unwrap_err();
    assert!(error.starts_with("every problem in walls.scen starts or ends on a wall of ring.map"), "{error}");
    assert!(!folder.0.path().join("ring.svg").exists());
}

#[test]
fn gzipped_files_give_the_same_results() {
    let (first, second) = GRAPH.split_at(GRAPH.len() / 2);
    let folder = Folder::new()
        .with("roads.gr.gz", gzip(GRAPH))
        .with("JOINED.GR.GZ", [gzip(first), gzip(second)].concat())
        .with("ring.map.gz", gzip(MAP))
        .with("both.map.gz", gzip(MAP))
        .with("both.map.scen.gz", gzip(SCENARIO));
    let results = |name| {
        let (verdict, out) = folder.run(name, None, None).unwrap();
        (verdict, out.split_once(':').unwrap().1.to_owned())
    };
    for (packed, plain) in [
        ("roads.gr.gz", "roads.gr"),
        ("JOINED.GR.GZ", "roads.gr"),
        ("ring.map.gz", "ring.map"),
        ("both.map.gz", "ring.map"),
    ] {
        assert_eq!(results(packed), results(plain), "{packed}");
    }
}

#[test]
fn a_download_that_was_cut_or_misnamed_is_refused() {
    let whole = gzip(GRAPH);
    for len in 0..whole.len() {
        let folder = Folder::new().with("cut.gr.gz", &whole[..len]);
        assert_eq!(folder.run("cut.gr.gz", None, None), Err("cannot read cut.gr.gz".to_owned()), "{len} bytes");
    }
    let error = Folder::new().with("roads.gr", whole).run("roads.gr", None, None).unwrap_err();
    assert!(error.starts_with("roads.gr is not plain text: it may be compressed"), "{error}");
}

#[test]
fn water_has_a_colour_of_its_own() {
    let folder = Folder::new().with("ring.map", MAP.replace('T', "W"));
    folder.run("ring.map", None, Some("ring.svg")).unwrap();
    let svg = folder.text("ring.svg");
    let colour_of = |run| svg.split("<path fill=").find(|path| path.contains(run)).map(|path| &path[..9]);
    assert_eq!([colour_of("M1 1h1"), colour_of("M4 1h2")], [Some("\"#a9cfe8\""), Some("\"#7b8494\"")]);
}

#[test]
fn another_length_or_no_route_is_wrong() {
    let rows = "0 ring.map 6 3 0 0 3 0 3.02\n0 ring.map 6 3 0 0 5 0 5\n0 ring.map 6 3 0 0 3 0 3.005\n";
    let (verdict, out) = Folder::new().with("ring.map.scen", rows).run("ring.map", None, None).unwrap();
    assert_eq!(verdict, Verdict::Wrong);
    assert!(out.contains("1 of 3 lengths match the published ones, 2 wrong"), "{out}");
    assert!(out.contains("ring.map.scen:1: from (0, 0) to (3, 0) is 3.000, but 3.02 is published"), "{out}");
    assert!(out.contains("ring.map.scen:2: from (0, 0) to (5, 0) has no route"), "{out}");
}

#[test]
fn the_picture_has_the_walls_and_the_longest_route() {
    let folder = Folder::new();
    folder.run("ring.map", None, Some("ring.svg")).unwrap();
    let svg = folder.text("ring.svg");
    for part in ["viewBox=\"0 0 6 3\"", "M1 1h1v1h-1zM4 1h2v1h-2z", "points=\"0,0 1,0 2,0 ", " 3,2 4,2 \""] {
        assert!(svg.contains(part), "no {part} in {svg}");
    }
}

#[test]
fn byte_order_marks_and_foreign_comments_are_read() {
    let utf16 = Vec::from_iter(format!("\u{feff}{GRAPH}").encode_utf16().flat_map(u16::to_le_bytes));
    let expected = Folder::new().run("roads.gr", None, None).unwrap();
    for bytes in [format!("\u{feff}{GRAPH}").into_bytes(), utf16, [b"c Universit\xe0\0\n", GRAPH.as_bytes()].concat()] {
        assert_eq!(Folder::new().with("roads.gr", bytes).run("roads.gr", None, None).unwrap(), expected);
    }
}

#[test]
fn errors_name_the_file() {
    let folder = Folder::new().with("cut.map", &MAP[..MAP.len() - 3]).with("alone.map", MAP);
    let cases = [
        ("none.map", None, None, "cannot read none.map"),
        ("alone.map", None, None, "cannot read alone.map.scen"),
        ("cut.map", None, None, "cut.map:7: the row has 4 cells, but the width is 6"),
        ("ring.map", None, Some("none/ring.svg"), "cannot write none/ring.svg"),
        ("ring.map", None, Some("ring.map"), "--svg would overwrite the input ring.map"),
        ("roads.gr", Some("ring.map.scen"), None, "roads.gr is a graph, and only a map has a scenario file"),
        ("roads.gr", None, Some("roads.svg"), "roads.gr is a graph, which has no coordinates for --svg to draw"),
    ];
    for (map, scen, svg, message) in cases {
        assert_eq!(folder.run(map, scen, svg), Err(message.to_owned()));
    }
    assert_eq!(folder.text("ring.map"), MAP);
}
