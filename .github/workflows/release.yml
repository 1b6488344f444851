# A tag such as v0.1.1 builds the binaries, and puts them into a draft release for a maintainer to publish.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        # Each is built on its own kind of machine, so that it can be tried there. A Linux binary needs a glibc
        # as new as its builder's, so those builders are old ones.
        include:
          - { platform: x86_64-linux, os: ubuntu-22.04, binary: zkwiki }
          - { platform: aarch64-linux, os: ubuntu-22.04-arm, binary: zkwiki }
          - { platform: x86_64-macos, os: macos-15-intel, binary: zkwiki }
          - { platform: aarch64-macos, os: macos-latest, binary: zkwiki }
          - { platform: x86_64-windows, os: windows-latest, binary: zkwiki.exe }
    env:
      BINARY: target/release/${{ matrix.binary }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: cargo build --release --locked
      - name: Check that the tag names this version
        run: test "$("$BINARY" --version)" = "zkwiki ${GITHUB_REF_NAME#v}"
      - name: Try the binary on the example papers
        run: |
          "$BINARY" add examples/library.bib --vault "$RUNNER_TEMP/my-wiki"
          "$BINARY" lint --vault "$RUNNER_TEMP/my-wiki"
      - run: scripts/pack-release "$BINARY" "$PLATFORM" target/packed
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/packed/*
          if-no-files-found: error

  draft:
    name: Draft the release
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: packed
          merge-multiple: true
      - name: Write the checksums
        working-directory: packed
        run: sha256sum zkwiki-* >SHA256SUMS
      - name: Take the changelog's first section for the notes
        run: awk '/^## /{ sections++; next } sections == 1' CHANGELOG.md >notes.md
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file notes.md packed/*
        env:
          GH_TOKEN: ${{ github.token }}
