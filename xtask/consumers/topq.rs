use topq::Topq;
use topq::timers::ManualTimer;

fn main() {
    let mut commands: Topq<&str, u8, _, 4> = Topq::new(ManualTimer::<1000>::new(0));
    commands.try_insert_forever("stop", 0).unwrap();
    commands.insert("drive", 5, 100);
    assert_eq!(commands.get_data(), Some(&"drive"));
    commands.timer().advance(101);
    assert_eq!(commands.get_data(), Some(&"stop"));
}
