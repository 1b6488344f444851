//! Indexing a source with its first question of each kind, and later questions.

use criterion::{Criterion, criterion_group, criterion_main};
use zk_benches::prose::{SIZES, paragraphs, repeating, throughput};
use zk_verify::{Source, find};

const CLAIM: &str = "The tidal flocon of the marine sedim was 4.2 m at slack water.";

fn first_question(criterion: &mut Criterion) {
    throughput(criterion, "verify/quote", paragraphs, |text| find(text, CLAIM));
    throughput(criterion, "verify/sentences", paragraphs, |text| Source::new(text).sentences().len());
    throughput(criterion, "verify/numbers", paragraphs, |text| Source::new(text).missing_numbers(CLAIM));
    throughput(criterion, "verify/term", paragraphs, |text| Source::new(text).has_inflected_term("tidal flocons"));
    throughput(criterion, "verify/support", paragraphs, |text| Source::new(text).support(CLAIM));
    throughput(criterion, "verify/hostile", repeating("a "), |text| {
        find(text, &format!("{}aa", &text[..text.len() / 10]))
    });
}

fn later_questions(criterion: &mut Criterion) {
    for size in SIZES {
        let source = Source::new(paragraphs(size));
        criterion.bench_function(&format!("verify/later-quote/{size}"), |bencher| bencher.iter(|| source.find(CLAIM)));
        criterion
            .bench_function(&format!("verify/later-support/{size}"), |bencher| bencher.iter(|| source.support(CLAIM)));
    }
}

criterion_group!(benches, first_question, later_questions);
criterion_main!(benches);
