name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.10"
      - name: Install the tools
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
          python -m pip install --requirement .ci/requirements-package.txt
      - name: Build
        run: .ci/package dist
      - name: Try the command and the wheel
        run: |
          program=target/$(rustc --print host-tuple)/release/hivetool
          test "$("$program" --version)" = "hivetool ${GITHUB_REF_NAME#v}"
          "$program" stats data
          python -m pip install dist/*.whl
          hivetool stats data
          python examples/train_policy.py data/logs.zip
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: built
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        # Each platform has made the same source distribution, so one replaces the other.
        run: |
          mkdir dist
          for platform in built/*; do cp "$platform"/* dist; done
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "hivetool ${GITHUB_REF_NAME#v}"
