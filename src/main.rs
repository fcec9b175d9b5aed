//! The `tfidf` binary. The wheel's command starts in `python` instead.

use std::process::ExitCode;

// With that feature the library has the allocator, since the extension module needs it too.
#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    tfidf::program::main(std::env::args_os().collect()).into()
}
