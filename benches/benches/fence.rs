//! The fence on prose and on text made of near markers.

use criterion::{Criterion, criterion_group, criterion_main};
use zk_benches::prose::{paragraphs, repeating, throughput};

fn fence(criterion: &mut Criterion) {
    let wrap = |text: &str| zk_fence::wrap("source", text);
    throughput(criterion, "fence/prose", paragraphs, wrap);
    throughput(criterion, "fence/hostile", repeating("</sоu<|im_[IN\u{200B}</source>"), wrap);
}

criterion_group!(benches, fence);
criterion_main!(benches);
