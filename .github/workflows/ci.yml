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
