//! Groups documents into topics, and names the topics.
//!
//! The grouping is the Louvain method (Blondel, Guillaume, Lambiotte and Lefebvre, 2008) on the graph of neighbours. The
//! documents are visited in the order in which they were given, so the same library has the same topics.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::vocabulary::{KEYWORD_MERIT, keys_of, length_merit, overlap};
use crate::{Neighbour, Vocabulary};

/// Nearly all moves are made in the first few rounds.
const MOST_ROUNDS: usize = 8;
/// A weaker likeness is worth a hint under a note. A chain of such ties would join documents of any subject.
const LEAST_TIE: f32 = 0.1;
const MOST_TERMS: usize = 6;
/// A document that has a term in its title counts as this many more that use it.
const TITLE_MERIT: f32 = 1.5;
/// A term that texts of any field have makes a poor name.
const GENERAL_MERIT: f32 = 0.6;

/// Returns the positions of each topic's documents, the largest topic first. A document that is much like no other is
/// in none.
///
/// `neighbours` is what [`crate::neighbours`] returned.
pub fn topics(neighbours: &[Vec<Neighbour>]) -> Vec<Vec<usize>> {
    let mut links: Vec<Vec<(usize, f32)>> = vec![Vec::new(); neighbours.len()];
    for (position, found) in neighbours.iter().enumerate() {
        for neighbour in found.iter().filter(|it| it.position < neighbours.len() && it.score() >= LEAST_TIE) {
            links[position].push((neighbour.position, neighbour.score()));
            links[neighbour.position].push((position, neighbour.score()));
        }
    }
    let mut groups: Vec<Vec<usize>> = (0..neighbours.len()).map(|position| vec![position]).collect();
    loop {
        let (communities, count) = communities(&links);
        if count == links.len() {
            break;
        }
        let mut merged_groups = vec![Vec::new(); count];
        let mut merged_links: Vec<Vec<(usize, f32)>> = vec![Vec::new(); count];
        for ((group, links), community) in groups.into_iter().zip(links).zip(&communities) {
            merged_groups[*community].extend(group);
            merged_links[*community].extend(links.into_iter().map(|(other, weight)| (communities[other], weight)));
        }
        groups = merged_groups;
        links = merged_links.into_iter().map(summed).collect();
    }
    groups.retain(|group| group.len() > 1);
    for group in &mut groups {
        group.sort_unstable();
    }
    groups.sort_by_key(|group| (Reverse(group.len()), group[0]));
    groups
}

/// Moves each node to the community of a neighbour while that raises the modularity.
///
/// Returns each node's community, numbered from 0, and how many there are.
fn communities(links: &[Vec<(usize, f32)>]) -> (Vec<usize>, usize) {
    let degrees: Vec<f32> = links.iter().map(|links| links.iter().map(|(_, weight)| weight).sum()).collect();
    let total: f32 = degrees.iter().sum();
    let mut communities: Vec<usize> = (0..links.len()).collect();
    let mut community_degrees = degrees.clone();
    let mut weights = vec![0.0; links.len()];
    for _ in 0..MOST_ROUNDS {
        let mut has_moved = false;
        for (node, links) in links.iter().enumerate().filter(|(_, links)| !links.is_empty()) {
            let own = communities[node];
            community_degrees[own] -= degrees[node];
            for (other, weight) in links.iter().filter(|(other, _)| *other != node) {
                weights[communities[*other]] += weight;
            }
            let gain = |community: usize| weights[community] - community_degrees[community] * degrees[node] / total;
            let candidates = links.iter().map(|(other, _)| communities[*other]);
            let best = candidates.fold(own, |best, other| if gain(other) > gain(best) { other } else { best });
            for (other, _) in links {
                weights[communities[*other]] = 0.0;
            }
            community_degrees[best] += degrees[node];
            communities[node] = best;
            has_moved |= best != own;
        }
        if !has_moved {
            break;
        }
    }
    let mut numbers: HashMap<usize, usize> = HashMap::default();
    for community in &mut communities {
        let next = numbers.len();
        *community = *numbers.entry(*community).or_insert(next);
    }
    (communities, numbers.len())
}

/// Makes one link of all those to the same node.
fn summed(mut links: Vec<(usize, f32)>) -> Vec<(usize, f32)> {
    links.sort_by_key(|(other, _)| *other);
    let sum = |same: &[(usize, f32)]| (same[0].0, same.iter().map(|(_, weight)| weight).sum());
    links.chunk_by(|a, b| a.0 == b.0).map(sum).collect()
}

/// Returns up to six terms for each topic, best first: those that many of its documents have, and few others do.
///
/// Each document is given as its vocabulary and its keywords. No term is that of one document alone, and no two topics
/// have the same first term.
pub fn topic_names(topics: &[Vec<usize>], documents: &[(&Vocabulary, &[String])]) -> Vec<Vec<String>> {
    let mut everywhere: HashMap<u32, u32> = HashMap::default();
    for term in documents.iter().flat_map(|(vocabulary, _)| vocabulary.terms()) {
        *everywhere.entry(term.key).or_default() += 1;
    }
    let rank = |topic: &Vec<usize>| {
        let members: Vec<_> = topic.iter().filter_map(|at| documents.get(*at).copied()).collect();
        candidates(&members, &everywhere)
    };
    let mut all: Vec<Vec<String>> = Vec::new();
    for (topic, ranked) in topics.iter().zip(topics.par_iter().map(rank).collect::<Vec<_>>()) {
        // Beyond their first few terms, two or three documents share words by chance.
        let most = MOST_TERMS.min(topic.len() + 1);
        let mut names: Vec<String> = Vec::new();
        for name in ranked {
            let is_taken = |other: &Vec<String>| other.first().is_some_and(|first| first.eq_ignore_ascii_case(name));
            let names_another = names.is_empty() && all.iter().any(is_taken);
            if !names_another && !names.iter().any(|earlier| overlap(earlier, name)) {
                names.push(name.to_owned());
            }
            if names.len() == most {
                break;
            }
        }
        all.push(names);
    }
    all
}

/// How the documents of one topic use a term.
#[derive(Default)]
struct Usage<'d> {
    documents: u32,
    titles: u32,
    is_general: bool,
    name: Option<&'d str>,
}

/// Returns the keywords and terms that could name a topic, best first.
fn candidates<'d>(members: &[(&'d Vocabulary, &'d [String])], everywhere: &HashMap<u32, u32>) -> Vec<&'d str> {
    let mut inside: HashMap<u32, Usage<'d>> = HashMap::default();
    for (vocabulary, _) in members {
        for term in vocabulary.terms() {
            let usage = inside.entry(term.key).or_default();
            usage.documents += 1;
            usage.titles += u32::from(term.is_in_title);
            usage.is_general = term.is_general;
        }
        for (term, name) in vocabulary.named() {
            inside.entry(term.key).or_default().name.get_or_insert(name);
        }
    }
    let merit = |key: u32| {
        let usage = inside.get(&key).filter(|usage| usage.documents > 1)?;
        let purity = usage.documents as f32 / *everywhere.get(&key)? as f32;
        let support = usage.documents as f32 + TITLE_MERIT * usage.titles as f32;
        Some(support * purity * if usage.is_general { GENERAL_MERIT } else { 1.0 })
    };
    let mut ranked: Vec<(f32, &str)> = Vec::new();
    for (key, name) in inside.iter().filter_map(|(key, usage)| Some((*key, usage.name?))) {
        ranked.extend(merit(key).map(|merit| (merit * length_merit(name), name)));
    }
    let keywords: HashSet<&str> =
        members.iter().flat_map(|(_, keywords)| keywords.iter().map(String::as_str)).collect();
    let is_shared = |keyword: &str| {
        members.iter().filter(|(_, keywords)| keywords.iter().any(|other| other.contains(keyword))).nth(1).is_some()
    };
    for keyword in keywords {
        // A vocabulary has no numbers, so only the keywords can tell that of "SARS-CoV-2" from another.
        let words = keyword.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('-').unwrap_or(keyword);
        let merits: Option<Vec<f32>> = keys_of(words).into_iter().map(merit).collect();
        let least = merits.and_then(|merits| merits.into_iter().min_by(f32::total_cmp));
        let least = least.filter(|_| words == keyword || is_shared(keyword));
        ranked.extend(least.map(|merit| (merit * KEYWORD_MERIT * length_merit(keyword), keyword)));
    }
    // Of two spellings, that in lower case sorts last.
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(a.1)));
    ranked.into_iter().map(|(_, name)| name).collect()
}
