use collections::topq::timers::ManualTimer;
use collections::{BucketQueue, InfArray, Topq};

fn main() {
    let mut places = InfArray::new();
    places.insert(1 << 40, "dock");

    let mut open = BucketQueue::new();
    open.extend([(7_u32, 0), (2, 1 << 40)]);
    let (_, nearest) = open.pop().unwrap();

    let mut goal: Topq<_, u8, _, 2> = Topq::new(ManualTimer::<1000>::new(0));
    goal.try_insert_forever(places.get(nearest), 0).unwrap();
    assert_eq!(goal.get_data(), Some(&Some(&"dock")));
}
