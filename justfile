export CARGO_PROFILE_DEV_INCREMENTAL := "true"

# List the recipes
default:
    @just --list

# Run the tests, the slow ones too; they need only Rust
test:
    cargo test --workspace -- --include-ignored

# Check format, lints and types, in every language
lint:
    tools/lint

# Record the fixtures that have no recording, or the given ones, in real engines
[positional-arguments]
record *ARGS: tools
    node tools/record/record.mjs "$@"

# Time the workloads, or those named, beside their peers
[positional-arguments]
bench *WORDS: tools release
    node tools/bench/bench.mjs target/release/tickscope "$@"

# Compare random programs with real engines, and shrink each difference; see --help
[positional-arguments]
fuzz *ARGS: tools release
    node tools/fuzz/fuzz.mjs "$@"

# Run test262's language/ and built-ins/ from a checkout of it, and compare with the expected failures
[positional-arguments]
test262 CHECKOUT *ARGS: release
    TICKSCOPE=target/release/tickscope node tools/test262/test262.mjs "$@"

# Run Node's own tests of its modules from a checkout of denoland/node_test, and compare with the expected failures
[positional-arguments]
node-tests FOLDER *ARGS: release
    node tools/node/node-tests.mjs target/release/tickscope "$@"

# Run the 872 Promises/A+ tests on your promise class
[no-cd]
aplus ADAPTER: tools release
    "{{ justfile_directory() }}/tools/aplus/run" "{{ justfile_directory() }}/target/release/tickscope" {{ quote(ADAPTER) }}

# Build the playground as a static site, in target/playground
playground:
    tools/playground/build

# Do all that CI does
ci:
    .ci/run

[private]
tools:
    @[ -d tools/node_modules ] || npm ci --prefix tools --no-audit --no-fund

[private]
release:
    cargo build --release --package tickscope-cli
