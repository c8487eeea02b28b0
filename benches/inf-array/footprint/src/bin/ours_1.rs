use inf_array::IdMap;

footprint::program!(IdMap of u64);
