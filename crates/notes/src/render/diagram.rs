//! Draws relations as a Mermaid flowchart.

use crate::check::names;
use crate::note::Edge;

pub(super) fn mermaid(edges: &[Edge]) -> String {
    let mut nodes: Vec<String> = Vec::new();
    let mut node = |name: &str| {
        let key = names::key(name);
        match nodes.iter().position(|known| *known == key) {
            Some(index) => format!("n{index}"),
            None => {
                nodes.push(key);
                format!("n{}[\"{}\"]", nodes.len() - 1, escaped(name))
            }
        }
    };
    let arrow = |edge: &Edge| format!("  {} -->|\"{}\"| {}\n", node(&edge.from), escaped(&edge.label), node(&edge.to));
    let arrows: String = edges.iter().map(arrow).collect();
    if arrows.is_empty() { arrows } else { format!("```mermaid\nflowchart LR\n{arrows}```") }
}

/// Spells all but letters, digits and harmless marks as Mermaid's numeric codes.
fn escaped(label: &str) -> String {
    let spelt =
        |c: char| if c.is_alphanumeric() || " ,-".contains(c) { c.to_string() } else { format!("#{};", u32::from(c)) };
    // Mermaid takes any line with "direction TB" in it for that statement, so no space follows the word.
    label.chars().map(spelt).collect::<String>().replace("irection ", "irection#32;")
}
