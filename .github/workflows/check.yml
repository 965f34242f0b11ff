name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The script installs Debian's browsers and Wine.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # Go builds actionlint.
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - run: .ci/check
