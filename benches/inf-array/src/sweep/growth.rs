//! The calls that have no twin in std, on clustered ids.

use inf_array::{CHUNK_LEN, IdMap, IdSet, InfArray};

use super::*;

fn register_alone<C: Subject>(suite: &mut Suite, owner: &str, calls: &[Call<C>]) {
    for (call, entries) in calls.iter().flat_map(|call| [1000, 100_000].map(|entries| (call.clone(), entries))) {
        suite.row(format!("growth/{owner}::{}/{entries}", call.name), move |bench| {
            let inputs = Input::all(Keys::Clustered, entries);
            call.enter(bench.ops(call.ops(&inputs)), &inputs).run()
        });
    }
}

fn chunk_of(id: u64) -> u64 {
    id / CHUNK_LEN as u64
}

pub fn register(suite: &mut Suite) {
    let map = calls! { IdMap<u64, u64>, |map, other, input, id|
        Ask "get_disjoint_mut" fold(map.get_disjoint_mut([&id, &(id ^ 1)]).into_iter());
        Read "rank" map.rank(&id);
        Read "select" map.select(input.ids.len() / 2);
        Meet "join" walk(map.join(other));
        Meet "join_mut" walk(map.join_mut(other));
        Once "drain" fold(map.drain(input.middle.clone()));
        Once "shrink_to_fit" map.shrink_to_fit();
    };
    register_alone(suite, "IdMap", &map);

    let set = calls! { IdSet<u64>, |set, other, input, id|
        Read "rank" set.rank(&id);
        Read "select" set.select(input.ids.len() / 2);
    };
    register_alone(suite, "IdSet", &set);

    let array = calls! { InfArray<u64>, |array, other, input, id|
        Ask "with_len" InfArray::<u64>::with_len(id).len();
        Ask "grow_to" array.grow_to(id);
        Ask "push_hole" array.push_hole();
        Ask "first_hole" array.first_hole();
        Ask "next_hole" array.next_hole(id);
        Ask "chunk" array.chunk(chunk_of(id)).map(|chunk| chunk.count());
        Ask "chunk_mut" array.chunk_mut(chunk_of(id)).map(|chunk| chunk.count());
        Ask "chunk_and_position" { let (chunk, at) = array.chunk_and_position(id); chunk.and_then(|it| it.get(at)) };
        Ask "chunk_and_position_mut"
            { let (chunk, at) = array.chunk_and_position_mut(id); chunk.and_then(|mut it| it.get_mut(at).copied()) };
        Read "rank" array.rank(id);
        Read "select" array.select(input.ids.len() as u64 / 2);
        Read "slots" walk(array.slots(input.middle.clone()));
        Read "chunks" fold(array.chunks().map(|chunk| fold(chunk.iter())));
        Read "chunks_mut" fold(array.chunks_mut().map(|mut chunk| fold(chunk.iter_mut())));
        Read "transform" array.transform(input.middle.clone(), 1, |_, slot| slot.map(|value| !value));
        Meet "join" walk(array.join(other));
        Meet "join_mut" walk(array.join_mut(other));
        Once "shrink_to_fit" array.shrink_to_fit();
        Once "set_chunk" array.set_chunk(chunk_of(id), vec![Some(7); 1000]).is_ok();
        Once "set_chunk_values" array.set_chunk_values(chunk_of(id), vec![7; 1000]).is_ok();
        Load "from_slots" keep(array, InfArray::from_slots(input.ids.iter().map(|&id| is_among(2, id).then_some(id)))).len();
    };
    register_alone(suite, "InfArray", &array);
}
