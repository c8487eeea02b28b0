name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

# Nothing is built twice or debugged here, and the caches would grow several times over.
env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: 0
  CARGO_PROFILE_TEST_DEBUG: 0

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust, its source, the Cortex-M target and QEMU
        run: |
          rustup toolchain install stable --profile minimal --component clippy,rustfmt,rust-src
          rustup default stable
          rustup target add thumbv6m-none-eabi
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends qemu-system-arm
      # Not rust-cache, which prunes from target/ whatever the root workspace does not depend on, such as the peers.
      - run: echo "RUST=$(rustc --version | tr -cd '[:alnum:].')" >> "$GITHUB_ENV"
      - uses: actions/cache@v5
        with:
          key: ${{ github.job }}-${{ env.RUST }}-${{ hashFiles('**/Cargo.lock') }}
          path: |
            ~/.cargo/registry
            target
            benches/target
            firmware/target
      - run: cargo xtask ci --skip test-asan-quick # the job address-sanitizer runs all of it
      - run: cargo xtask ci bench

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace --all-features

  address-sanitizer:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask ci test-asan

  miri:
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - run: cargo xtask ci miri

  rust-version:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install the Rust that Cargo.toml states
        run: rustup toolchain install "$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask ci rust-version

  test-32-bit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install the 32-bit target and its C library
        run: |
          rustup target add i686-unknown-linux-gnu
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends gcc-multilib
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask ci test-32-bit

  regressions:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Install valgrind
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends valgrind
      - run: echo "RUST=$(rustc --version | tr -cd '[:alnum:].')" >> "$GITHUB_ENV"
      - uses: actions/cache@v5
        with:
          key: ${{ github.job }}-${{ env.RUST }}-${{ hashFiles('**/Cargo.lock') }}
          path: |
            ~/.cargo/registry
            target/xtask
            target/bench/against/target
      # HEAD merges the pull request into its first parent. The event's base.sha can be older than that.
      - run: cargo xtask bench --against HEAD^1
