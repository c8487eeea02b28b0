use inf_array::InfArray;

fn main() {
    let mut array = InfArray::from_values(["a", "b"]);
    array.insert(1 << 53, "far");
    array.remove(1);
    assert_eq!(Vec::from_iter(array.iter()), [(0, &"a"), (1 << 53, &"far")]);
}
