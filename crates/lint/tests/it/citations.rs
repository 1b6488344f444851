//! What is read as a citation. The vault is empty, so each one is unmatched.

use zk_lint::audit::MAX_MANUSCRIPT_BYTES;
use zk_lint::{Error, Manuscript, Syntax};
use zk_vault::Side;

use crate::support::*;

fn assert_tokens(syntax: Syntax, cases: &[(&str, &str)]) {
    let wiki = Wiki::new();
    let tokens = |text: &str| {
        let works = wiki.audit(syntax, text).unmatched;
        works.iter().flat_map(|work| &work.citations).map(ToString::to_string).collect::<Vec<_>>().join("; ")
    };
    let wrong: Vec<_> =
        cases.iter().map(|(text, wanted)| (text, tokens(text), wanted)).filter(|it| it.1 != *it.2).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn lines(syntax: Syntax, text: &str) -> Vec<(String, Vec<usize>)> {
    Wiki::new()
        .audit(syntax, text)
        .unmatched
        .into_iter()
        .map(|work| (work.citations[0].to_string(), work.lines))
        .collect()
}

#[test]
fn author_and_year_in_the_usual_styles() {
    let cases = [
        ("It rises (Example, 2019).", "Example 2019"),
        ("It rises (Example 2019: 33; Sample & Dummy 2020, pp. 3-4).", "Example 2019; Sample & Dummy 2020"),
        (
            "It rises (e.g., Example *et al.*, 2018a, b, 2019; see also Sample, n.d.).",
            "Example et al. 2018a; Example et al. 2018b; Example et al. 2019; Sample n.d.",
        ),
        ("It rises (Example, Sample, and Dummy, 2019).", "Example, Sample & Dummy 2019"),
        ("It rises (Example 2019, Sample 2020) [Dummy 2021].", "Example 2019; Sample 2020; Dummy 2021"),
        ("Recently, Example and Sample (2019) agreed.", "Example & Sample 2019"),
        ("Following Example (2019, 2020), and Sample's (2021) view.", "Example 2019; Example 2020; Sample 2021"),
        ("Example and colleagues (2019) agree, as Sample et al. 2020 do.", "Example et al. 2019; Sample et al. 2020"),
        (
            "As van der Example (2019, p. 3) has it (d'Exemple, 2020; Müster-Fräu, 2021).",
            "van der Example 2019; d'Exemple 2020; Müster-Fräu 2021",
        ),
        (
            "Sobe (EXEMPLO; AMOSTRA, 2019; DA SILVA et al., 2020, p. 17).",
            "EXEMPLO & AMOSTRA 2019; DA SILVA et al. 2020",
        ),
        ("Es steigt (vgl. Muster/Beispiel 2019, S. 3; Probe u. a. 2020).", "Muster & Beispiel 2019; Probe et al. 2020"),
        ("It rises (Exam-\nple et\nal., 2019; Sample, A. B., 1867/1976).", "Exam-ple et al. 2019; Sample 1976"),
        ("It rises (Example Harbour Board, 2019).", "Example Harbour Board 2019"),
        ("潮位上升（王等，2019）。", "王 et al. 2019"),
    ];
    assert_tokens(Syntax::Plain, &cases);
}

#[test]
fn a_capitalised_word_before_a_year_does_not_reach_the_report() {
    let cases = [
        ("In Marmalade 2019 it rose. Marmalade, 2019. The Marmalade (2019) rose.", ""),
        ("It rose (March 2019), (Spring, 2019), (since 2019), (Table 2019) and (Marmalade 2010–2015).", ""),
        ("It rose (as it did in Marmalade 2019).", ""),
        ("It rose in Marmalade (2019).", "M… 2019"),
        ("Our marmalade rose (Marmalade, 2019).", "M… 2019"),
        ("Secret Marmalade, Example and Sample (2019) agreed.", "Example & Sample 2019"),
        ("It rose (see Marmalade, Example et al., 2019).", "Example et al. 2019"),
        ("Secret Marmalade Example et al. (2019) agreed.", "Example et al. 2019"),
    ];
    assert_tokens(Syntax::Markdown, &cases);
}

#[test]
fn markdown() {
    let cases = [
        ("It rises [see @a2019, p. 3; -@b_c:d]. @e says so, as does @{f.g}.", "@a2019; @b_c:d; @e; @f.g"),
        ("Write to a@example.org about @fig-tides and @tbl:ports.", ""),
        ("---\nnote: \"[@a]\"\n---\n`[@b]` <!-- [@c] --> %% [@d] %%\n\n```\n[@e]\n```\n$x[1]$", ""),
        (
            "It rises \\citep{a} (doi:10.1000/Tide(3)x), <https://doi.org/10.1000/b>.",
            "@a; doi:10.1000/tide(3)x; doi:10.1000/b",
        ),
    ];
    assert_tokens(Syntax::Markdown, &cases);
}

#[test]
fn latex() {
    let cases = [
        (r"\cite{a,b} \citep[see][p.~3]{c} \Textcite*{d} \parencites[3]{e}[4]{f} \nocite{*}", "@a; @b; @c; @d; @e; @f"),
        ("50\\% \\cite{a} % \\cite{b}\n\\begin{verbatim}\\cite{c}\\end{verbatim} \\verb|\\cite{d}|", "@a"),
        (r"\newcommand{\mycite}[1]{\cite{#1}} \setcitestyle{round} \begin{tabular}{@{}l} $x[1]$ \item[2]", ""),
        (r#"M\"{u}ster \& Prob\'e~(2019) agreed."#, "Müster & Probé 2019"),
        (r"\cite{the marmalade is a secret}", ""),
    ];
    assert_tokens(Syntax::Latex, &cases);
    let text = "\\begin{equation}\nx\n\\end{equation}\n\\cite{a,% first\n  b}\n\\cite{a}";
    assert_eq!(lines(Syntax::Latex, text), [("@a".to_owned(), vec![4, 6]), ("@b".to_owned(), vec![5])]);
    let unchecked = Wiki::new().audit(Syntax::Latex, r"\input{one} \include{two} \cite{no key}").unchecked;
    assert_eq!(unchecked.iter().map(|it| it.count).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn typst() {
    let cases = [
        ("It rises @a @b[p. 3]. #cite(<c>, form: \"prose\") and #cite(label(\"d/e\")).", "@a; @b; @c; @d/e"),
        ("#import \"@preview/x:0.1.0\": *\n= Tides <intro>\nSee @intro, a\\@example.org. // @a\n/* @b */ `@c`", ""),
        ("See https://example.org and @a.", "@a"),
    ];
    assert_tokens(Syntax::Typst, &cases);
}

#[test]
fn numbers_in_the_style_that_the_manuscript_uses() {
    let list: String = (1..=6).map(|number| format!("{number}. Example A. Tides, part {number}. 2019.\n")).collect();
    let with_list = |text: &str| format!("{text}\n\n## References\n\n{list}");
    let cases = [
        ("It rises [1, 3–5], over [0, 1] and [95, 100], as (2) shows, in x³.", "[1]; [3]; [4]; [5]"),
        ("Its range [1]–[3] [e.g. 5] [6, p. 12] [8].", "[1]; [2]; [3]; [5]; [6]; [8]"),
        ("It rises.¹˒² It falls³⁻⁵ by 4 m² and 10⁶, says ⁶Li, in [1].", "[1]; [2]; [3]; [4]; [5]"),
        ("It rises<sup>1,2</sup> and falls^4^.", "[1]; [2]; [4]"),
        ("It rises (1,2) and falls (4), by Eq. (3).", "[1]; [2]; [4]"),
        ("It rises [1] [2] [3] [4], near Marmalade (2019).", "[1]; [2]; [3]; [4]"),
        (
            "It rises, in a style of its own.",
            "reference 1; reference 2; reference 3; reference 4; reference 5; reference 6",
        ),
    ];
    let cases = cases.map(|(text, tokens)| (with_list(text), tokens));
    assert_tokens(Syntax::Markdown, &cases.each_ref().map(|(text, tokens)| (text.as_str(), *tokens)));
}

#[test]
fn lines_and_pages_are_those_of_the_manuscript() {
    let text = "\u{feff}One [@a].\r\n\r\n```\r\nx\r\n```\r\n> Two [@a].";
    assert_eq!(lines(Syntax::Markdown, text), [("@a".to_owned(), vec![1, 6])]);
    let draft =
        Manuscript::new("One (Example, 2019). Two (Example, 2019).", Syntax::Plain).with_pages([(0, 4), (21, 5)]);
    assert_eq!(zk_lint::audit(&Wiki::new().vault.view(Side::Shared), &draft).unwrap().unmatched[0].pages, [4, 5]);
}

#[test]
fn a_manuscript_past_a_limit_is_refused() {
    let wiki = Wiki::new();
    let audit = |text: &str| zk_lint::audit(&wiki.vault.view(Side::Shared), &Manuscript::new(text, Syntax::Plain));
    assert!(matches!(audit(&" ".repeat(MAX_MANUSCRIPT_BYTES + 1)), Err(Error::ManuscriptTooLarge)));
    assert!(matches!(audit(&"a [1-50] ".repeat(4001)), Err(Error::TooManyCitations)));
}
