use super::{GRAPH, assert_refused, damaged, saved_forms};
use crate::graph::Graph;
use crate::solve::{self, Reach};

/// The start, the nodes reached, the farthest with its distance, and the sum.
fn reach(text: &str) -> (u64, usize, (u64, u64), u128) {
    let Reach { start_id, nodes, farthest_id, farthest_distance, sum_of_distances } =
        solve::graph(&Graph::parse(text).unwrap());
    (start_id, nodes, (farthest_id, farthest_distance), sum_of_distances)
}

#[test]
fn arcs_go_one_way_and_the_shorter_route_wins() {
    assert_eq!(reach(GRAPH), (1, 4, (4, 6), 13));
}

#[test]
fn graphs_read_the_same_however_they_were_saved() {
    let others = [GRAPH.replace(' ', "\t"), GRAPH.replace(' ', ","), GRAPH.replace("p sp 5 5\n", "")];
    for text in saved_forms(GRAPH).into_iter().chain(others) {
        assert_eq!(Graph::parse(&text).unwrap(), Graph::parse(GRAPH).unwrap(), "{text:?}");
    }
}

#[test]
fn ids_from_zero_zero_weights_and_self_loops_are_read() {
    let arcs = "a 1 2 4\na 0 0 0\na 0 1 0\na 1 0 0\na 1 2 3\n";
    assert_eq!(reach(arcs), (0, 3, (2, 3), 3));
    assert_eq!(reach(&format!("p sp 3 5\n{arcs}")), (0, 3, (2, 3), 3));
}

#[test]
fn the_lowest_id_is_the_start_even_if_no_arc_names_it() {
    assert_eq!(reach("p sp 200000000 1\na 2 3 5\n"), (1, 1, (1, 0), 0));
}

#[test]
fn the_largest_ids_and_weights_do_not_overflow() {
    let (id, weight) = (u64::MAX, u64::from(u32::MAX));
    let text = format!("a 7 9000000000 {weight}\na 9000000000 {id} {weight}\n");
    assert_eq!(reach(&text), (7, 3, (id, 2 * weight), 3 * u128::from(weight)));
}

#[test]
fn a_bad_graph_is_refused_with_its_line_and_cause() {
    let cases = [
        (GRAPH, "\n\n", 1, "is empty"),
        (GRAPH, "c nothing\nc here\n", 2, "ends before the first arc"),
        ("a 5 1 9\n", "", 7, "ends after 4 of its 5 arcs"),
        ("a 5 1 9\n", "a 5 1", 8, "ends before the weight"),
        ("sp 5 5", "sp 5 4", 8, "more arcs than the \"p\" line's count, 4"),
        ("sp 5 5", "sp 4 5", 8, "start must be a whole number from 0 to 4"),
        ("sp 5 5", "sp 99999999999 5", 2, "node count must be a whole number from 1 to 268435456"),
        ("sp 5 5", "sp 5 99999999999", 2, "arc count must be"),
        ("sp 5 5", "max 5 5", 2, "must be \"sp\""),
        ("a 1 2 7", "a 0 2 7", 2, "ids run from 0 to 5"),
        ("a 1 2 7", "a 1 2 -7", 3, "not \"-7\""),
        ("a 1 2 7", "a 1 2 7.5", 3, "not \"7.5\""),
        ("a 1 2 7", "a 1 2 7,500", 3, "not \"7,500\""),
        ("a 1 2 7", "a 1 2 4294967296", 3, "to 4294967295"),
        ("a 1 2 7", "a 1 2 7 8", 3, "unexpected \"8\""),
        ("a 1 2 7", "v 1 2 7", 3, "must start with c, p or a"),
        ("a 1 2 7", "p sp 5 5", 3, "only one \"p\" line"),
    ];
    assert_refused(GRAPH, Graph::parse, &cases);
}

#[test]
fn damaged_files_are_solved_or_refused_at_one_of_their_lines() {
    for text in damaged(GRAPH) {
        match Graph::parse(&text) {
            Ok(graph) => assert!((1..=5).contains(&solve::graph(&graph).nodes), "{text:?}"),
            Err(error) => assert!((1..=9).contains(&error.line), "{error:?}"),
        }
    }
}
