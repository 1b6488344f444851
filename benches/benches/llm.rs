//! Repairing and checking a model's reply.
#![allow(clippy::unwrap_used)]

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use serde_json::{Value, json};
use zk_llm::Schema;

/// The points of one chunk's notes, and ten times as many.
const POINTS: [usize; 2] = [10, 100];

fn notes_schema() -> Value {
    let point = json!({"type": "object", "properties": {"claim": {"type": "string"}, "quote": {"type": "string"}}});
    json!({"type": "object", "properties": {"points": {"type": "array", "items": point, "maxItems": 100}}})
}

fn replies(criterion: &mut Criterion) {
    let source = notes_schema();
    criterion.bench_function("llm/compile", |b| b.iter(|| Schema::from_json(black_box(&source)).unwrap()));

    let schema = Schema::from_json(&source).unwrap();
    let sentence = "Spring tides occurred within two days of each new and full moon, and reached 4.2 m.";
    let mut group = criterion.benchmark_group("llm");
    for points in POINTS {
        let clean = format!("{:#}", json!({"points": vec![json!({"claim": sentence, "quote": sentence}); points]}));
        let slipshod = clean.replace("moon, ", "moon,\n\\lambda ").replace("m.\"\n", "m.\",\n");
        let damaged = format!("<think>{sentence}</think>Here you are:\n```json\n{slipshod}\n```");
        let unclosed = r#"{"points": ["#.repeat(clean.len() / 12);
        for (name, reply, is_valid) in
            [("clean", clean, true), ("damaged", damaged, true), ("unclosed", unclosed, false)]
        {
            assert_eq!(schema.parse::<Value>(&reply).is_ok(), is_valid);
            group.throughput(Throughput::Bytes(reply.len() as u64));
            group.bench_function(BenchmarkId::new(name, points), |b| {
                b.iter(|| schema.parse::<Value>(black_box(&reply)))
            });
        }
    }
    group.finish();
}

criterion_group!(benches, replies);
criterion_main!(benches);
