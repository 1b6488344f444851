//! Token counts without a tokenizer.

/// Estimates the tokens of `text`, erring on the high side for the tokenizers of current multilingual models.
///
/// It counts by kind of character, since four characters to a token holds only for English prose: a digit or a Chinese
/// character is often a token or more by itself.
///
/// ```
/// assert!(zk_llm::estimate_tokens("潮汐随月亮变化") >= 7);
/// assert!(zk_llm::estimate_tokens("Tides follow the moon") <= 7);
/// ```
pub fn estimate_tokens(text: &str) -> usize {
    let hundredths: u64 = text.chars().map(hundredths_of_a_token).sum();
    usize::try_from(hundredths.div_ceil(100)).unwrap_or(usize::MAX)
}

fn hundredths_of_a_token(c: char) -> u64 {
    match c {
        ' ' => 20,
        'a'..='z' => 25,
        'A'..='Z' => 60,
        '\0'..='\x7f' => 100,
        // Cyrillic, Hebrew and Arabic.
        '\u{400}'..='\u{6ff}' => 60,
        // Accented Latin, which also splits its word, and Greek.
        '\u{80}'..='\u{7ff}' => 110,
        // CJK, Hangul, Indic scripts and symbols.
        '\u{800}'..='\u{ffff}' => 150,
        // Emoji and mathematical letters fall back to bytes.
        _ => 300,
    }
}
