//! Scrubbing and disarming, on prose and on text made of unclosed markup.

use criterion::{Criterion, criterion_group, criterion_main};
use zk_benches::prose::{paragraphs, repeating, throughput};
use zk_scrub::{disarm_block, disarm_inline, scrub};

const HOSTILE: &str = "<a x=\"[[![b](<!--`<%<<b>b>http://";

fn scrubbing(criterion: &mut Criterion) {
    throughput(criterion, "scrub/prose", paragraphs, scrub);
    throughput(criterion, "scrub/hostile", repeating(HOSTILE), scrub);
    throughput(criterion, "disarm/inline", paragraphs, disarm_inline);
    throughput(criterion, "disarm/block", paragraphs, disarm_block);
    throughput(criterion, "disarm/hostile", repeating(HOSTILE), disarm_block);
}

criterion_group!(benches, scrubbing);
criterion_main!(benches);
