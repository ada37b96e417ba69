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
          # The oldest Linux runners, since a binary needs the glibc that it was built with.
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022, suffix: .exe }
          - { platform: win32-arm64, runner: windows-11-arm, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      BINARY: tickscope${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update --no-self-update stable && cargo +stable build --release --locked --package tickscope-cli
      - name: Hold the tag to the version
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
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: out

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Attach the binaries
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*/binaries/*
      - name: Publish the binaries' packages, and then the launcher that needs them
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for platform in */; do
            npm publish --access public "./${platform}npm/tickscope-${platform%/}-${GITHUB_REF_NAME#v}.tgz"
          done
          npm publish "./linux-x64/npm/tickscope-${GITHUB_REF_NAME#v}.tgz"
