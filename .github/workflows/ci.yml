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

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust, its source, the Cortex-M target and QEMU
        run: |
          rustup toolchain install stable --profile minimal --component clippy,rustfmt,rust-src
          rustup default stable
          rustup target add thumbv6m-none-eabi
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends qemu-system-arm
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            benches
            firmware
      - run: cargo xtask ci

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
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: target/bench/against/target
      # HEAD merges the pull request into its first parent. The event's base.sha can be older than that.
      - run: cargo xtask bench --against HEAD^1
