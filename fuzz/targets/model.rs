#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tfidf::fuzz_model(bytes));
