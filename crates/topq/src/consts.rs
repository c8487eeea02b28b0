//! Capacities by name, for code written against topq 0.2.0. `U4` is just `4`, which new code can write instead.

macro_rules! capacities {
    ($($name:ident = $value:literal,)*) => {$(
        #[doc = concat!("A capacity of ", $value, ".")]
        pub const $name: usize = $value;
    )*};
}

capacities! {
    U0 = 0, U1 = 1, U2 = 2, U3 = 3, U4 = 4, U5 = 5, U6 = 6, U7 = 7, U8 = 8, U9 = 9,
    U10 = 10, U11 = 11, U12 = 12, U13 = 13, U14 = 14, U15 = 15, U16 = 16, U17 = 17, U18 = 18, U19 = 19,
    U20 = 20, U21 = 21, U22 = 22, U23 = 23, U24 = 24, U25 = 25, U26 = 26, U27 = 27, U28 = 28, U29 = 29,
    U30 = 30, U31 = 31, U32 = 32, U33 = 33, U34 = 34, U35 = 35, U36 = 36, U37 = 37, U38 = 38, U39 = 39,
    U40 = 40, U41 = 41, U42 = 42, U43 = 43, U44 = 44, U45 = 45, U46 = 46, U47 = 47, U48 = 48, U49 = 49,
    U50 = 50, U51 = 51, U52 = 52, U53 = 53, U54 = 54, U55 = 55, U56 = 56, U57 = 57, U58 = 58, U59 = 59,
    U60 = 60, U61 = 61, U62 = 62, U63 = 63, U64 = 64, U128 = 128, U256 = 256, U512 = 512, U1024 = 1024,
}
