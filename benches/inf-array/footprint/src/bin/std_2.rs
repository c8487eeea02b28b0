use std::collections::BTreeMap;

footprint::program!(BTreeMap of u64, [u32; 3]);
