# zkwiki's half. To correct it for good, also set `enrichment_source: manual`.
title: "How Long Must a Tide Gauge Run? Separating the Lunar and Solar Tides"
authors: []
year:
doi:
source_page_strategy: pdf-labels
enrichment_source: pdf-metadata
enriched_at:
original: raw/2026-12-25-how-long-must-a-tide-gauge-run-separating-the-lunar-and.pdf
note: wiki/sources/how-long-must-a-tide-gauge-run-separating-the-lunar-and.md
sha256: "1028b26ad4b6b2953c25cd3fb53cb9f4593900dbb5018d5bb1e4a6ea54248f32"
done_at: "2026-12-25T12:00:00+00:00"

# Your half, which zkwiki never rewrites.
status: raw # raw, reviewed or cited
relevance: # core, supporting or peripheral
methodology:
