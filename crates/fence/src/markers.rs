//! What the markers of chat templates look like, given the text between their brackets.

/// Markers whose brackets face the wrong way (MiniMax).
pub(crate) const IRREGULAR: [&str; 7] =
    ["]~b]", "]~!b[", "[e~[", "]<]minimax[>[", "]<]image[>[", "]<]video[>[", "]<]speech[>["];

/// Names that count only in this very case, because `Box<S>` and `Option<User>` are ordinary code.
const ANGLE_WORDS: &str = "s bos eos pad unk sop eop eod eot SYS AI 用户 system user assistant role tools functions \
    escape image reponame";

const ANGLE_NAMES: &str = "think thinking tool_call tool_calls tool_response tool_responses tool_result tool_results \
    tool_output tool_sep toolcall available_tools arg_key arg_value function_call function_calls function_results \
    image_soft_token audio_soft_token endoftext file_sep im_start im_end img_context";

const ANGLE_PREFIXES: &str = "start_of_ end_of_ begin_of_ beginning_of_ start_function_ end_function_ seed: mm: \
    minimax: longcat_ fim_ function= parameter= __media __image";

/// Names that a number follows.
const NUMBERED: &str = "unused special_ extra_id_ control_ img-";

/// Names that count only in this very case, because `[audio]` and `[args]` are ordinary text.
const SQUARE_WORDS: &str = "THINK IMG img ARGS PREFIX MIDDLE SUFFIX AUDIO TRANSCRIBE BOS EOS EOT";

const SQUARE_NAMES: &str = "inst system_prompt available_tools tool_calls tool_results tool_content call_id img_break \
    img_end begin_audio model_settings gmask smask beginfinalresponse endfinalresponse";

const ROLES: &str = "system user assistant end endoftext";

/// Whether `<body>` is a marker. `spaced` says that white space was taken out of `body`.
pub(crate) fn is_angle_marker(body: &str, spaced: bool) -> bool {
    let lower = body.to_ascii_lowercase();
    is_barred(&lower, spaced)
        || (!spaced && listed(ANGLE_WORDS, body))
        || listed(ANGLE_NAMES, &lower)
        || ANGLE_PREFIXES.split(' ').any(|prefix| lower.starts_with(prefix))
        || is_numbered(&lower)
}

/// Whether `[body]` is a marker.
pub(crate) fn is_square_marker(body: &str, spaced: bool) -> bool {
    let lower = body.to_ascii_lowercase();
    (lower.starts_with('|') && lower.ends_with('|') && is_barred(&lower, spaced))
        || listed(SQUARE_WORDS, body)
        || listed(SQUARE_NAMES, &lower)
        || is_numbered(&lower)
}

/// Whether `<word` starts a marker however it goes on, as in DeepSeek's `<|DSML|invoke name="f">`.
pub(crate) fn is_marker_start(word: &str) -> bool {
    let barred = word.strip_prefix('|').and_then(|rest| rest.split_once('|'));
    barred.is_some_and(|(name, rest)| name.len() > 2 && is_name(name) && (rest.is_empty() || is_name(rest)))
}

fn is_barred(body: &str, spaced: bool) -> bool {
    let name = body.trim_matches('|');
    if name.len() == body.len() {
        return false;
    }
    // Gemma 4 quotes with `<|"|>`. `<|x|>` is a mean, and `f <| xs |> g` a pipeline.
    body == "|\"|"
        || (name.chars().count() > 1 && is_name(name) && (!spaced || name.contains('_') || listed(ROLES, name)))
}

fn is_name(text: &str) -> bool {
    text.contains(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || "_-.:/=".contains(c))
}

fn is_numbered(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len() && listed(NUMBERED, stem)
}

fn listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry == name)
}
