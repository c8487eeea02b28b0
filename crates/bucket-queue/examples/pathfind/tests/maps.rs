use super::{GRAPH, MAP, SCENARIO, assert_refused, damaged, saved_forms};
use crate::grid::Terrain::{Ground, Wall, Water};
use crate::grid::{Cell, Grid};
use crate::{scenario, solve};

fn ring() -> Grid {
    Grid::parse(MAP).unwrap()
}

#[test]
fn the_height_comes_first_and_x_is_the_column() {
    let grid = ring();
    assert_eq!((grid.width(), grid.height()), (6, 3));
    assert!(!grid.is_wall(Cell { x: 4, y: 2 }) && grid.is_wall(Cell { x: 4, y: 0 }));
    let problem = scenario::parse(SCENARIO, &grid).unwrap()[0];
    assert_eq!((problem.line, problem.goal, problem.length), (2, Cell { x: 4, y: 2 }, 5.41421));
}

#[test]
fn grass_and_swamp_are_ground() {
    let grid = Grid::parse("height 1\nwidth 7\nmap\n.GS@OTW").unwrap();
    assert_eq!(grid, Grid::new(7, vec![Ground, Ground, Ground, Wall, Wall, Wall, Water]));
}

#[test]
fn water_connects_to_water_and_never_to_ground() {
    let grid = Grid::parse("height 3\nwidth 4\nmap\n.WW.\n.WWW\n....").unwrap();
    let length = |ends: &str| {
        let problems = scenario::parse(&format!("0 lake.map 4 3 {ends} 99"), &grid).unwrap();
        let results = solve::scenario(&grid, problems);
        assert_eq!(results.skipped, []);
        results.longest.map(|route| format!("{:.2}", route.length))
    };
    assert_eq!(length("1 0 3 1").as_deref(), Some("2.41"));
    assert_eq!(length("2 0 3 1").as_deref(), Some("2.00"), "a route in water may not cut a corner of ground");
    assert_eq!(length("0 0 3 2").as_deref(), Some("5.00"), "a route on ground may not cut a corner of water");
    for ends in ["0 0 1 0", "1 0 0 0", "0 0 3 0"] {
        assert_eq!(length(ends), None, "{ends}");
    }
}

#[test]
fn maps_read_the_same_however_they_were_saved() {
    let others = [MAP.to_lowercase(), MAP.replace("height 3\nwidth 6", "width 6\nheight 3")];
    for text in saved_forms(MAP).into_iter().chain(others) {
        assert_eq!(Grid::parse(&text).unwrap(), ring(), "{text:?}");
    }
}

#[test]
fn scenarios_read_the_same_however_they_were_saved() {
    let expected = scenario::parse(SCENARIO, &ring()).unwrap();
    let others = [
        SCENARIO.replace("version 1", "version 1.0"),
        SCENARIO.replace("ring.map", "maps/My Maps/level 2.map"),
        SCENARIO.replace("ring.map", "ring"),
        SCENARIO.replace("ring.map", "\"ring.map\""),
        SCENARIO.replace('\t', ","),
        SCENARIO.replace('\t', ", "),
        SCENARIO.replace('\t', ";") + ";;;;;;;;\n",
    ];
    for text in saved_forms(SCENARIO).into_iter().chain(others) {
        assert_eq!(scenario::parse(&text, &ring()).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    let cases = [
        (MAP, "", 1, "is empty"),
        (MAP, SCENARIO, 1, "expected a map's header"),
        (MAP, GRAPH, 1, "looks like a graph"),
        (MAP, "type octile\nheight 3\n", 2, "ends before the line \"map\""),
        ("octile", "hex", 1, "must be \"octile\""),
        ("height 3", "height", 2, "ends before the height"),
        ("height 3", "height 0", 2, "height must be a whole number from 1"),
        ("height 3", "height -3", 2, "not \"-3\""),
        ("height 3", "height 99999999999999999999", 2, "to 268435456"),
        ("height 3", "height 200000000", 3, "6 by 200000000 is over the limit"),
        ("height 3", "height 40000000", 7, "after 3 of the map's 40000000 rows"),
        ("height 3", "height 2", 7, "more rows than the height, 2"),
        ("height 3", "width 6", 3, "width is given twice"),
        ("height 3\n", "", 3, "gives no height"),
        (".T..@@", ".T..@", 6, "has 5 cells, but the width is 6"),
        (".T..@@", ".T..@@.", 6, "has 7 cells"),
        (".T..@@", ".é..@@", 6, "cell 2 is 'é'"),
    ];
    assert_refused(MAP, Grid::parse, &cases);
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_cause() {
    let cases = [
        (SCENARIO, "version 1\n", 1, "ends before the first problem"),
        (SCENARIO, MAP, 1, "expected \"version\""),
        ("version 1", "version 2", 1, "must be 1"),
        ("\t5.41421", "", 2, "ends before the length"),
        ("5.41421", "5.41421\t7", 2, "unexpected \"7\""),
        ("5.41421", "5,41421", 2, "not \"5,41421\""),
        ("5.41421", "NaN", 2, "length must be a number"),
        ("5.41421", "inf", 2, "length must be a number"),
        ("5.41421", "-1", 2, "length must be a number"),
        ("6\t3", "3\t6", 2, "a map of 3 by 6 cells, but this one is 6 by 3"),
        ("4\t2", "6\t2", 2, "goal x must be a whole number from 0 to 5"),
        ("0\t1\t2", "0\t3\t2", 3, "start y must be a whole number from 0 to 2"),
    ];
    assert_refused(SCENARIO, |text| scenario::parse(text, &ring()), &cases);
}

#[test]
fn a_route_goes_round_corners() {
    let grid = ring();
    let results = solve::scenario(&grid, scenario::parse(SCENARIO, &grid).unwrap());
    assert_eq!((results.matched, results.wrong.len()), (2, 0));
    let route = Vec::from_iter(results.longest.unwrap().cells.iter().map(|cell| (cell.x, cell.y)));
    // The only other route as short has its diagonal one step later.
    assert!(
        [(3, 1), (2, 1)].map(|turn| vec![(0, 0), (1, 0), (2, 0), turn, (3, 2), (4, 2)]).contains(&route),
        "{route:?}"
    );
}

#[test]
fn damaged_files_are_solved_or_refused_at_one_of_their_lines() {
    let maps = damaged(MAP).map(|map| (map, SCENARIO.to_owned()));
    for (map, scen) in maps.chain(damaged(SCENARIO).map(|scen| (MAP.to_owned(), scen))) {
        match Grid::parse(&map).and_then(|grid| Ok((scenario::parse(&scen, &grid)?, grid))) {
            Ok((problems, grid)) => {
                let results = solve::scenario(&grid, problems.iter().copied());
                assert_eq!(results.matched + results.wrong.len() + results.skipped.len(), problems.len());
            }
            Err(error) => assert!((1..=8).contains(&error.line), "{error:?}"),
        }
    }
}
