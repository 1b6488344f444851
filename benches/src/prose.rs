//! Generated prose, and a way to time a function over it.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};

/// The bytes of text in a paper, and in a book.
pub const SIZES: [usize; 2] = [60_000, 600_000];

/// Returns at least `bytes` of paragraphs like a paper's: common and rare words, with a number or citation now and then.
pub fn paragraphs(bytes: usize) -> String {
    seeded_paragraphs(bytes, 1)
}

/// As [`paragraphs`], with other words for each `seed`.
pub fn seeded_paragraphs(bytes: usize, seed: u64) -> String {
    let common: Vec<&str> = "the of and in to a was with that for is on were by at from".split(' ').collect();
    let syllables: Vec<&str> = "ti dal es tu ar sed im ent mar ine flo con ver ra pro sta".split(' ').collect();
    let mut state = seed;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let mut text = String::new();
    while text.len() < bytes {
        text.push_str("The");
        for _ in 0..12 + below(20) {
            text.push(' ');
            match below(200) {
                0 => text.push_str(&format!("{}.{} m", below(90), below(10))),
                1 => text.push_str(&format!("[{}]", below(60))),
                2 => text.push_str("(p < 0.05),"),
                3 => text.push_str("“slack” water’s"),
                4..90 => text.push_str(common[below(common.len())]),
                _ => (0..2 + below(2)).for_each(|_| text.push_str(syllables[below(syllables.len())])),
            }
        }
        text.push_str(if below(6) == 0 { ".\n\n" } else { ". " });
    }
    text.trim_end().to_owned()
}

/// Times `run` on the text that `make` gives for each of the [`SIZES`].
pub fn throughput<T>(criterion: &mut Criterion, name: &str, make: impl Fn(usize) -> String, run: impl Fn(&str) -> T) {
    let mut group = criterion.benchmark_group(name);
    for size in SIZES {
        let text = make(size);
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| bencher.iter(|| run(black_box(&text))));
    }
}

/// Returns a maker of hostile text, which repeats `pattern`.
pub fn repeating(pattern: &str) -> impl Fn(usize) -> String {
    move |bytes| pattern.repeat(bytes / pattern.len())
}
