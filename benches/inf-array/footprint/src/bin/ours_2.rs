use inf_array::IdMap;

footprint::program!(IdMap of u64, [u32; 3]);
