# zkwiki's half. To correct it for good, also set `enrichment_source: manual`.
title: The winter survey
authors: []
year:
doi:
source_page_strategy: none
enrichment_source: heuristic
enriched_at:
original: raw/2026-12-25-the-winter-survey-l9oiao3.md.txt
note: wiki/sources/the-winter-survey-l9oiao3.md
sha256: "09609a7b25ef59f6613c4d92cf447a98dc3c8367393d3d814aa1e940d97c402b"
done_at: "2026-12-25T12:00:00+00:00"

# Your half, which zkwiki never rewrites.
status: raw # raw, reviewed or cited
relevance: # core, supporting or peripheral
methodology:
