# List the recipes
default:
    @just --list

# Run the tests; they need only Rust
test:
    cargo test --workspace

# Check format, lints and types, in every language
lint:
    .ci/lint

# Record the fixtures that have no recording, or the given ones, in real engines
[positional-arguments]
record *ARGS: tools
    node .ci/record/record.mjs "$@"

# Time the workloads beside Node and fake timers
bench: tools release
    node .ci/bench/bench.mjs target/release/tickscope

# Run the 872 Promises/A+ tests on your promise class
[no-cd]
aplus ADAPTER: tools release
    "{{ justfile_directory() }}/.ci/aplus/run" "{{ justfile_directory() }}/target/release/tickscope" {{ quote(ADAPTER) }}

# Do all that CI does
ci:
    .ci/run

[private]
tools:
    @[ -d .ci/node_modules ] || npm ci --prefix .ci --no-audit --no-fund

[private]
release:
    cargo build --release
