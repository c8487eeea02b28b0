//! Files as people and programs write them.

use crate::file::{Format, read};
use crate::number::Thousands;

const THREE: [u64; 3] = [1_234, 12_345, 1_234_567];

fn with(text: &str, format: &Format) -> Result<Vec<u64>, String> {
    read(text.as_bytes(), format).map(|(ids, _)| ids).map_err(|error| format!("{error:#}"))
}

fn ids(text: &str) -> Vec<u64> {
    with(text, &Format::default()).unwrap()
}

fn told(text: &str, thousands: Thousands) -> Result<Vec<u64>, String> {
    with(text, &Format { thousands: Some(thousands), column: None })
}

fn in_column(text: &str, name: &str) -> Result<Vec<u64>, String> {
    with(text, &Format { thousands: None, column: Some(name.into()) })
}

#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let message = with(text, &Format::default()).unwrap_err();
    assert!(message.starts_with(start), "{text:?}: {message}");
}

#[test]
fn separators_quotes_and_line_ends_make_no_difference() {
    for text in ["7,1,30", "7 1\t30\n", "\u{feff}7;1;30;\r\n\r\n", "7\r1\r30", "\"7\",\"\", \"1\"\n,,\n030", "7|1|30"] {
        assert_eq!(ids(text), [7, 1, 30], "{text:?}");
    }
}

#[test]
fn a_bad_id_is_named_with_its_line() {
    for word in ["id", "-1", "1.5", "1e3", "18446744073709551615", "18446744073709551616"] {
        assert_refused(&format!("1\r\n\r\n2,{word}\r\n"), &format!("line 3: `{word}` is not an id"));
    }
    for text in ["", " ,\n", "id\n"] {
        assert_eq!(ids(text), []);
    }
}

#[test]
fn a_separator_that_could_be_for_thousands_is_named_and_the_option_settles_it() {
    for (mark, name, thousands) in [(" ", "space", Thousands::Space), (",", "comma", Thousands::Comma)] {
        for text in ["1_234\n12_345\n1_234_567\n", "1_234;12_345;1_234_567", "1_234, 12_345,  1_234_567"] {
            let text = &text.replace('_', mark);
            assert_refused(text, &format!("line 1: `1{mark}234` could be one id with a thousands separator"));
            assert!(with(text, &Format::default()).unwrap_err().contains(&format!("--thousands {name} ")));
            assert_eq!(told(text, thousands).unwrap(), THREE, "{text:?}");
            assert_eq!(told(text, Thousands::None).unwrap(), [1, 234, 12, 345, 1, 234, 567], "{text:?}");
        }
    }
    assert_refused("id\n5\n999\n1,000.00\n", "line 4: `1,000.00` could be one id");
    assert_refused("1,234\n3,45\n", "line 1: `1,234` could be one id");
    assert!(told("1,234\n3,45\n", Thousands::Comma).unwrap_err().starts_with("line 2: `3,45` is not an id"));
}

#[test]
fn thousands_that_can_be_nothing_else_need_no_option() {
    for text in [
        "\"1,234\"\n\"12,345\",\"1,234,567\"",
        "1\u{a0}234\n12\u{a0}345\n1\u{a0}234\u{a0}567",
        "id;name\n1,234;a\n12 345;b\n1,234,567;c",
    ] {
        assert_eq!(ids(text), THREE, "{text:?}");
    }
}

#[test]
fn a_list_is_not_mistaken_for_thousands() {
    assert_eq!(ids("96,97\n98,99\n100,101\n"), Vec::from_iter(96..102));
    assert_eq!(ids("100, 200, 300"), [100, 200, 300]);
    assert_eq!(ids("100 101 102 103 104 105 106 107"), Vec::from_iter(100..108));
}

#[test]
fn ids_are_read_under_a_header() {
    for header in ["id", "\"User ID\"", "ids;;", "Export of 2026\n\nid", "# ids"] {
        assert_eq!(ids(&format!("{header}\r\n7\r\n1\r\n30\r\n")), [7, 1, 30], "{header:?}");
    }
    assert_eq!(read(b"User ID\n7,1,30", &Format::default()).unwrap().1.as_deref(), Some("User ID"));
}

#[test]
fn a_first_line_with_numbers_is_not_dropped_as_a_header() {
    for (line, word) in [("-1", "-1"), ("1e3", "1e3"), ("x,5", "x"), ("ids: 1 2", "ids:")] {
        assert_refused(&format!("{line}\n7\n"), &format!("line 1: `{word}` is not an id"));
    }
    assert_refused("id\nn/a\n7\n", "line 2: `n/a` is not an id");
}

#[test]
fn only_one_column_of_a_table_holds_ids() {
    let table = "name,age, ID \n\"Lee,\nAnn\",41,7\n\n,,\nBo,39,1,\n";
    assert_eq!(ids(table), [7, 1]);
    assert_eq!(ids(",id\n0,7\n1,30\n"), [7, 30]);
    assert_eq!(in_column(table, "Age").unwrap(), [41, 39]);
    assert_refused(&format!("{table}Cy,5,x"), "line 7: `x` is not an id");
    assert_refused(&format!("{table}Cy,5,"), "line 7 has no id");
    assert_refused(&format!("{table}Cy,5,1,234"), "line 7 has more fields than the header");
    assert_refused("key\tage\n7\t41", "line 1: the header `key\\tage` has no column `id`");
    assert!(in_column("7\n", "id").unwrap_err().contains("no header"));
}

#[test]
fn utf_16_is_read_in_either_byte_order() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter("\u{feff}id\r\n7\r\n1\r\n30\r\n".encode_utf16().flat_map(bytes_of));
        assert_eq!(read(&bytes, &Format::default()).unwrap().0, [7, 1, 30]);
    }
}

#[test]
fn a_stray_quote_loses_no_row() {
    for delimiter in ["\t", ",", ";"] {
        let table = |text: &str| text.replace('_', delimiter);
        assert_eq!(ids(&table("id_size\n7_5\" disk\n1_b\n30_\"c")), [7, 1, 30]);
        assert_eq!(ids(&table("id_note\n7_\"say \"\"hi\"\"\n\"\n1_\"a\n\nb\"\n")), [7, 1]);
        for text in ["id_name\n7_a\n1_\"b\n30_c\n", "id_name\n7_a\n1_\"b\n30_\"c\n", "name_id\na_7\n\"b_1\n\"c_30\n"] {
            assert_refused(&table(text), "line 3: a quote runs on into the next rows");
        }
        assert_refused(&table("id_\"name\n7_a\n1_b\"c\n30_d"), "line 1: a quote runs on into the next rows");
    }
    assert_refused("id\tname\n7\t\"a\n1\t5\"\n30\tc\n", "line 2: a quote runs on into the next rows");
    assert_eq!(ids("id,address\n7,\"Lee,\n1, High St\"\n"), [7]);
}

#[test]
fn columns_are_never_read_as_one_list() {
    let pandas = [",0\n0,17\n1,42\n", ",0\n0,17\n", "0    17\n1    42\n", "   id\n0  17\n1  42\n"];
    let r = ["\"x\"\n\"1\" 17\n\"2\" 42\n", "\"id\"\n\"1\" 17\n", "\"id\" \"age\"\n\"1\" 17 30\n\"2\" 42 31\n"];
    let lined_up = ["id age\n7 41", "id    age\n17    30\n42\n50    31\n", "user id   age\n17    30\n42    31\n"];
    for text in pandas.into_iter().chain(r).chain(lined_up).chain(["17,1\n42,1\n"]) {
        let message = with(text, &Format::default()).unwrap_err();
        assert!(message.contains("looks like a table") && message.contains("--column"), "{text:?}: {message}");
    }
    assert_eq!(in_column(pandas[0], "0").unwrap(), [17, 42]);
    assert!(in_column("\"id\"\n\"1\" 170\n\"2\" 420\n", "id").unwrap_err().contains("looks like a table"));
    assert!(in_column(r[2], "id").unwrap_err().ends_with("between commas, semicolons or tabs"));
    assert_eq!(told("17,1\n42,2\n", Thousands::None).unwrap(), [17, 1, 42, 2]);
    assert_eq!(ids("9,3,8\n7,1,2\n5,4\n"), [9, 3, 8, 7, 1, 2, 5, 4]);
}

#[test]
fn a_decimal_comma_does_not_add_the_id_0() {
    for word in ["1792,0", "1792,00"] {
        assert_refused(&format!("5\n{word}\n"), &format!("line 2: `{word}` could end in decimals"));
        assert_eq!(ids(&format!("id;name\n{word};a\n")), [1792]);
    }
    assert_eq!(ids("2,1,0"), [2, 1, 0]);
}

#[test]
fn the_delimiter_is_the_one_that_yields_the_column() {
    for text in ["id,2023,2024\n7,5,6\n1,5,6\n", "id,\"size; cm\"\n7,5\n1,5\n", "a,b|c;id\n1,5;7\n2,5;1\n"] {
        assert_eq!((ids(text), in_column(text, "id").unwrap()), (vec![7, 1], vec![7, 1]), "{text:?}");
    }
    assert_eq!(in_column("id,2023,2024\n7,5,6\n", "2024").unwrap(), [6]);
    assert_eq!(in_column("id,\"size; cm\"\n7,5\n", "size; cm").unwrap(), [5]);
}
