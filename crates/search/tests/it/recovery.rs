use std::path::{Path, PathBuf};
use std::{fs, thread};

use tempfile::TempDir;
use zk_search::{Error, Searcher};

use super::*;

const PAGES: usize = 30;

fn refresh(index: &mut Index) -> Searcher<'_> {
    let files = (0..PAGES).map(|page| (page.to_string(), 1));
    index.refresh(files, |key| Some(note(&format!("Logbook {key}: the tides turned.")))).unwrap()
}

fn open(path: &Path) -> Index {
    Index::open(path, Language::default()).unwrap()
}

fn built() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("index");
    refresh(&mut open(&path));
    (folder, path)
}

#[track_caller]
fn assert_whole(searcher: &mut Searcher<'_>) {
    let results = searcher.search(&Query::new("tide logbok 7").limit(99)).unwrap();
    assert_eq!((results.hits.len(), keys(&results)[0]), (PAGES, "7"));
}

#[test]
fn a_file_that_is_no_index_is_rebuilt() {
    let (_folder, path) = built();
    let sound = fs::read(&path).unwrap();
    let with = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    // Bytes 18 and 19 are the versions needed to write and to read the file.
    let headers = [with(18, 9), with(19, 9), with(16, 3), with(47, 9), with(59, 9)];
    let others = [Vec::new(), b"text".to_vec(), vec![0xA5; 50_000], sound[..sound.len() / 2].to_vec()];
    for content in headers.into_iter().chain(others) {
        fs::write(&path, content).unwrap();
        assert_whole(&mut refresh(&mut open(&path)));
        open(&path).refresh([("new", 1)], |_| Some(note("ebb"))).unwrap();
    }
}

#[test]
fn any_page_may_be_lost_between_a_refresh_and_a_search() {
    let (_folder, path) = built();
    let sound = fs::read(&path).unwrap();
    for start in (0..sound.len()).step_by(8192) {
        fs::write(&path, &sound).unwrap();
        let mut index = open(&path);
        let mut searcher = refresh(&mut index);
        assert_eq!(searcher.changes().indexed, 0);
        let mut damaged = sound.clone();
        damaged[start..start + 8192].fill(0xA5);
        // A new change counter makes SQLite forget the pages that it has cached.
        damaged[27] ^= 1;
        fs::write(&path, damaged).unwrap();
        assert_whole(&mut searcher);
    }
}

#[test]
fn another_language_rebuilds_even_under_a_searcher() {
    let (_folder, path) = built();
    let mut english = open(&path);
    let mut searcher = refresh(&mut english);
    let mut german = Index::open(&path, Language::from_code("de")).unwrap();
    assert_eq!(refresh(&mut german).changes().indexed, PAGES);
    assert_whole(&mut searcher);
    assert_eq!(searcher.changes().indexed, PAGES);
}

#[test]
fn another_format_rebuilds() {
    let (_folder, path) = built();
    let mut bytes = fs::read(&path).unwrap();
    let signature = bytes.windows(10).position(|window| window == b"zk-search ").unwrap();
    bytes[signature + 10] = b'0';
    fs::write(&path, bytes).unwrap();
    assert_eq!(refresh(&mut open(&path)).changes().indexed, PAGES);
}

#[cfg(unix)]
#[test]
fn a_file_deleted_while_open_is_made_again() {
    let (_folder, path) = built();
    let mut index = open(&path);
    refresh(&mut index);
    fs::remove_file(&path).unwrap();
    assert_whole(&mut refresh(&mut index));
    assert_eq!(refresh(&mut open(&path)).changes().indexed, 0);
}

#[test]
fn several_users_can_meet_a_missing_or_damaged_file_at_once() {
    for content in [&[][..], &[0xA5; 9_000]].repeat(3) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("index");
        fs::write(&path, content).unwrap();
        thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| assert_whole(&mut refresh(&mut open(&path))));
            }
        });
    }
}

#[test]
fn a_missing_folder_is_an_error_that_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let error = Index::open(folder.path().join("missing").join("words.sqlite"), Language::default()).unwrap_err();
    assert!(matches!(error, Error::Storage { .. }));
    assert!(error.to_string().contains("words.sqlite") && error.remedy().contains("folder"), "{error}");
}
