name: Release

on:
  push:
    tags: ['v*']
  # Builds and packs, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was built with, and Debian 11 has 2.31.
          - { platform: linux-x64, runner: ubuntu-24.04, container: 'rust:1-bullseye' }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: 'rust:1-bullseye' }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022, suffix: .exe }
          - { platform: win32-arm64, runner: windows-11-arm, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PLATFORM: ${{ matrix.platform }}
      BINARY: tickscope${{ matrix.suffix }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup toolchain install --no-self-update stable --component llvm-tools
      - if: runner.os == 'Linux'
        run: tools/build-guided
      - if: runner.os != 'Linux'
        run: cargo build --release --locked --package tickscope-cli
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: test "$("target/release/$BINARY" --version)" = "tickscope ${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          tools/npm/pack "target/release/$BINARY" out/npm
          mkdir out/binaries
          cp "target/release/$BINARY" .
          tar -czf "out/binaries/tickscope-$PLATFORM.tar.gz" "$BINARY" LICENSE-MIT LICENSE-APACHE
      - name: Install the packages and run them
        run: |
          mkdir trial && cd trial && echo '{}' > package.json
          npm install --offline --no-audit ../out/npm/*.tgz
          test "$(echo 'setTimeout(console.log, 0, 42)' | npx --no tickscope -)" = 42
          cp ../js-fixtures/races/tests/search.test.mjs .
          npx --no tickscope test --fail-on failed,unsupported | grep FLAKY
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: out

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
      # For npm's trusted publishing, which needs no stored token.
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
      - id: npm
        run: echo "registry=$(npm config get registry)" >> "$GITHUB_OUTPUT"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          registry-url: ${{ steps.npm.outputs.registry }}
          package-manager-cache: false
      - name: Attach the binaries
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*/binaries/*
      - name: Publish the binaries' packages, and then the launcher that needs them
        run: |
          for platform in */; do
            npm publish --access public "./${platform}npm/tickscope-${platform%/}-${GITHUB_REF_NAME#v}.tgz"
          done
          npm publish "./linux-x64/npm/tickscope-${GITHUB_REF_NAME#v}.tgz"
