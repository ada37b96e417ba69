//! `include_dir!` can't tell Cargo which files it read.

fn main() {
    println!("cargo::rerun-if-changed=messages");
    println!("cargo::rerun-if-changed=page");
    println!("cargo::rerun-if-changed=playground");
}
