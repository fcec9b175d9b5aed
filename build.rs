//! Rebuilds the binary when the sample corpus, which it embeds, changes.

fn main() {
    println!("cargo::rerun-if-changed=sample-corpus");
}
