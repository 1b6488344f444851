//! The seeds, and every input on which a fuzzer once found a fault.

#[test]
fn every_kept_case_passes_its_target() {
    for (name, target) in zk_fuzz::TARGETS {
        let cases: Vec<_> =
            std::fs::read_dir(format!("{}/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().collect();
        assert!(!cases.is_empty(), "{name} has no seed");
        for case in cases {
            let path = case.unwrap().path();
            println!("{}", path.display());
            target(&std::fs::read_to_string(path).unwrap());
        }
    }
}
