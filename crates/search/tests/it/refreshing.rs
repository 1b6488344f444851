use std::fs;
use std::sync::Mutex;

use super::*;

#[test]
fn only_new_and_changed_files_are_loaded_and_unlisted_ones_go() {
    let mut index = Index::in_memory(Language::default()).unwrap();
    index.refresh([("kept", 1), ("edited", u64::MAX), ("deleted", 1)], |_| Some(note("ebb"))).unwrap();
    let loaded = Mutex::new(Vec::new());
    let load = |key: &str| {
        loaded.lock().unwrap().push(key.to_owned());
        Some(note("flood"))
    };
    let mut searcher = index.refresh([("kept", 1), ("edited", 2), ("new", 1)], load).unwrap();
    assert_eq!((searcher.changes().indexed, searcher.changes().removed), (2, 1));
    assert_eq!(keys(&searcher.search(&Query::new("ebb")).unwrap()), ["kept"]);
    assert_eq!(keys(&searcher.search(&Query::new("flood")).unwrap()), ["edited", "new"]);
    assert_eq!(loaded.lock().unwrap().len(), 2);
}

#[test]
fn an_unchanged_collection_is_neither_loaded_nor_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("index");
    let run = |files: &[(&str, u64)], load: fn(&str) -> Option<Document>| {
        let mut index = Index::open(&path, Language::default()).unwrap();
        let results = index.refresh(files.iter().copied(), load).unwrap().search(&Query::new("ebb")).unwrap();
        assert_eq!(keys(&results), ["a"]);
        let modified = |path| fs::metadata(path).unwrap().modified().unwrap();
        (fs::read(&path).unwrap(), modified(path.as_path()), modified(folder.path()))
    };
    let before = run(&[("a", u64::MAX)], |_| Some(note("ebb")));
    assert!(before == run(&[("a", u64::MAX)], |key| panic!("{key} was loaded")));
    assert!(before == run(&[("a", u64::MAX), ("unreadable", 1)], |_| None));
}

#[test]
fn an_unreadable_file_is_reported_not_searched_and_tried_again() {
    let mut index = Index::in_memory(Language::default()).unwrap();
    index.refresh([("a", 1)], |_| Some(note("ebb"))).unwrap();
    let mut searcher = index.refresh([("a", 2)], |_| None).unwrap();
    assert_eq!(searcher.changes().unreadable, ["a"]);
    assert!(searcher.search(&Query::new("ebb")).unwrap().hits.is_empty());
    drop(searcher);
    assert_eq!(index.refresh([("a", 2)], |_| Some(note("ebb"))).unwrap().changes().indexed, 1);
}

#[test]
fn a_loader_that_panics_leaves_the_index_as_it_was() {
    let mut index = Index::in_memory(Language::default()).unwrap();
    index.refresh([("a", 1)], |_| Some(note("ebb"))).unwrap();
    let failing = || drop(index.refresh([("b", 1)], |_| panic!("cannot load")));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(failing)).is_err());
    let results = index.refresh([("a", 1)], |_| None).unwrap().search(&Query::new("ebb")).unwrap();
    assert_eq!(keys(&results), ["a"]);
}

#[test]
fn a_search_returns_only_listed_keys_whatever_another_user_adds() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Index::open(folder.path().join("index"), Language::default()).unwrap();
    let mut ours = open();
    let mut searcher = ours.refresh([("a", 1)], |_| Some(note("ebb"))).unwrap();
    open().refresh([("a", 1), ("b", 1)], |_| Some(note("ebb"))).unwrap();
    assert_eq!(keys(&searcher.search(&Query::new("ebb")).unwrap()), ["a"]);
}

#[test]
fn handles_can_move_between_threads() {
    fn is_send<T: Send>() {}
    is_send::<Index>();
    is_send::<zk_search::Searcher<'_>>();
}
