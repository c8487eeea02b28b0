use crate::fixture::{Repo, says};

#[test]
#[ignore = "needs the AddressSanitizer runtime"]
fn only_a_test_that_says_forget_may_leak_and_it_is_still_checked() {
    let mut repo = Repo::empty();
    repo.env.push(("CI", "true".into()));
    let write_test = |name: &str, body: &str| {
        let source = format!("use std::hint::black_box;\n#[test]\nfn {name}() {{ {body} }}");
        repo.write_crate(".", "topq", "0.3.0", "[workspace]\n", &source);
    };
    let leak = "for _ in 0..100 { std::mem::forget(black_box(vec![1_u8; 100])) }";

    write_test("leaks", leak);
    says(&repo.xtask_fails("ci test-asan"), "LeakSanitizer: detected memory leaks");
    write_test("forgets", leak);
    says(&repo.xtask("ci test-asan"), "test forgets ... ok");
    write_test("forgets", "let freed = black_box(vec![1_u8; 100]).as_ptr(); black_box(unsafe { *black_box(freed) });");
    says(&repo.xtask_fails("ci test-asan"), "heap-use-after-free");
}
