# A tag such as v0.2.0 builds and tests on each platform, and attaches the binaries and wheels to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked

      # On Linux this builds in a container with an old C library, so that the wheel runs on old systems too.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --out wheels

      - name: Install the wheel, and run it outside the checkout
        run: |
          python -m pip install wheels/*.whl
          cd "$RUNNER_TEMP"
          tfidf compare --doc bread --top 1 | grep sourdough
          python -c 'from tfidf_explorer import Vectorizer; assert Vectorizer().fit_transform(["red fox"]).nnz == 2'

      # Without the Python project, maturin puts the plain binary in a wheel, which is only unpacked.
      - run: rm pyproject.toml
      - name: Build the binary in the same way
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --locked --bindings bin --out binary

      - name: Pack the binary
        run: |
          mkdir dist tfidf
          python -m zipfile --extract binary/*.whl unpacked
          cp unpacked/*.data/scripts/* README.md LICENSE tfidf/
          cp wheels/*.whl dist/
          chmod +x tfidf/tfidf*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/tfidf-$TARGET.zip" tfidf
          else
            tar -czf "dist/tfidf-$TARGET.tar.gz" tfidf
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  attach:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Attach everything to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum -- * >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "CHANGELOG.md lists the changes."
