use zk_verify::Source;

const TEXT: &str = "Who measures the harbour's tidal-range in C++? The NOAA gauges do, at a rate. Salt marsh estu-\naries \
    and feed-\nforward analyses¹ follow.\n\nLas estaciones und Messungen. 研究潮汐能GPS。 조석은 A. Example";

#[test]
fn a_term_is_found_as_whole_words() {
    let source = Source::new(TEXT);
    for term in [
        "Harbour",
        "tidal range",
        "c++",
        "NOAA",
        "noaa",
        "estuaries",
        "feed-forward",
        "analyses",
        "潮汐",
        "GPS",
        "조석",
        "A. Example",
    ] {
        assert!(source.has_term(term), "{term}");
    }
    for term in ["", "?", "arbour", "WHO", "C", "rate salt", "follow las", "aries", "gauge", "潮能", "range tidal"] {
        assert!(!source.has_term(term), "{term}");
    }
}

#[test]
fn plain_inflections_count_when_asked_for() {
    let source = Source::new(TEXT);
    for term in ["NOAA gauge", "salt marshes", "estuary", "analysis", "measuring", "estación", "Messung"] {
        assert!(source.has_inflected_term(term) && !source.has_term(term), "{term}");
    }
    for term in ["rat", "harbourmaster", "tide"] {
        assert!(!source.has_inflected_term(term), "{term}");
    }
    assert_eq!(source.find_term("marsh estuary").unwrap().text(), "marsh estu-\naries");
}
