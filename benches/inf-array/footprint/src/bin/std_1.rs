use std::collections::BTreeMap;

footprint::program!(BTreeMap of u64);
