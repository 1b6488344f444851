//! Fuzzes the target that `ZKWIKI_FUZZ_TARGET` names. One binary for all spares six links.
#![no_main]
#![allow(clippy::disallowed_methods, reason = "the macro can write an input to a file for debugging")]

use std::sync::LazyLock;

static TARGET: LazyLock<zk_fuzz::Target> = LazyLock::new(|| {
    let name = std::env::var("ZKWIKI_FUZZ_TARGET").unwrap_or_default();
    zk_fuzz::TARGETS.iter().find(|(known, _)| *known == name).expect("ZKWIKI_FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|text: &str| TARGET(text));
