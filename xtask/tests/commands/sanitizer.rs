use crate::fixture::{Repo, says};

#[test]
#[ignore = "needs the AddressSanitizer runtime"]
fn only_a_test_that_says_forget_may_leak_and_it_is_still_checked() {
    let mut repo = Repo::empty();
    repo.env.push(("CI", "true".into()));
    // Cargo takes these in place of any other flags, so they must not switch the sanitizer off.
    repo.env.extend([("CARGO_ENCODED_RUSTFLAGS", "--cfg=a_users_flag".into()), ("RUSTFLAGS", "--cfg=another".into())]);
    let write_test = |name: &str, body: &str| {
        repo.write_crate(".", "inf-array", "0.1.0", "[workspace]\n", "");
        repo.write("tests/suite.rs", &format!("use std::hint::black_box;\n#[test]\nfn {name}() {{ {body} }}"));
    };
    let leak = "for _ in 0..100 { std::mem::forget(black_box(vec![1_u8; 100])) }";
    let use_after_free = "let freed = black_box(vec![1_u8; 100]).as_ptr(); black_box(unsafe { *black_box(freed) });";

    for check in ["ci test-asan", "ci test-asan-quick"] {
        write_test("leaks", leak);
        says(&repo.xtask_fails(check), "LeakSanitizer: detected memory leaks");
        write_test("forgets", leak);
        says(&repo.xtask(check), "test forgets ... ok");
        write_test("forgets", use_after_free);
        says(&repo.xtask_fails(check), "heap-use-after-free");
    }
}
