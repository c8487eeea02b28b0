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
      - name: Install Rust, the Cortex-M target and QEMU
        run: |
          rustup toolchain install stable --profile minimal --component clippy,rustfmt --target thumbv6m-none-eabi
          rustup default stable
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends qemu-system-arm
      - run: cargo xtask ci

  regressions:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Install valgrind
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends valgrind
      - run: cargo xtask bench --against "$BASE"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
