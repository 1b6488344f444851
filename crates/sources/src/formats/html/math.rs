//! MathML as a line of text.

use dom_query::NodeRef;

use super::dom;
use crate::inline;

/// The formula in the TeX that its author gave, else linearised.
pub(super) fn text(math: &NodeRef<'_>) -> String {
    let is_tex = |node: &NodeRef<'_>| dom::name(node) == "annotation" && node.attr_or("encoding", "").contains("tex");
    let tex = math.attr("alttext").or_else(|| math.descendants_it().find(is_tex).map(|node| node.text()));
    tex.and_then(|tex| inline::filled(&tex)).map_or_else(|| inline::line(&linear(math)), |tex| format!("${tex}$"))
}

fn linear(node: &NodeRef<'_>) -> String {
    if node.is_text() {
        return node.text().trim().replace(|c| ('\u{2061}'..='\u{2064}').contains(&c), " ");
    }
    let name = dom::name(node);
    let children = node.children_it(false).filter(|child| child.is_element() || child.is_nonempty_text());
    let parts: Vec<String> = children.map(|child| linear(&child)).collect();
    match (name.as_str(), parts.as_slice()) {
        ("annotation" | "annotation-xml" | "mphantom", _) => String::new(),
        ("mfrac", [over, under]) => format!("{}/{}", inline::grouped(over), inline::grouped(under)),
        ("msup" | "mover", [base, over]) => format!("{base}^{} ", inline::grouped(over)),
        ("msub" | "munder", [base, under]) => format!("{base}_{} ", inline::grouped(under)),
        ("msubsup" | "munderover", [base, under, over]) => {
            format!("{base}_{}^{} ", inline::grouped(under), inline::grouped(over))
        }
        ("msqrt", _) => format!("√{}", inline::grouped(&parts.concat())),
        ("mroot", [base, degree]) => format!("{}^(1/{degree})", inline::grouped(base)),
        ("mfenced", _) => format!("{}{}{}", node.attr_or("open", "("), parts.join(", "), node.attr_or("close", ")")),
        ("mtable", _) => parts.join("; "),
        ("mtext" | "mspace", _) => format!(" {} ", parts.concat()),
        ("mo", [sign]) if sign.starts_with(|c: char| c.is_alphabetic() || "=<>≤≥≈".contains(c)) => {
            format!(" {sign} ")
        }
        ("math" | "mrow" | "mstyle" | "semantics" | "mi" | "mn" | "mo" | "mtd", _) => parts.concat(),
        _ => parts.join(" "),
    }
}
