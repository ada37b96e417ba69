//! The words that announce an output, such as `Expected output` or `Node 输出顺序`.

use tickscope::Host;

const KEYWORDS: [&str; 6] = ["output", "outputs", "prints", "logs", "输出", "打印"];
/// "The result of running" is an output, though "result" alone is usually a value.
const CHINESE_SYNONYMS: [&str; 2] = ["运行结果", "执行结果"];
const ENGLISH_FILLERS: [&str; 17] = [
    "the", "this", "it", "in", "on", "is", "will", "be", "expected", "actual", "correct", "final", "console",
    "order", "browser", "browsers", "js",
];
const CHINESE_FILLERS: [&str; 17] = [
    "顺序",
    "结果",
    "依次",
    "预期",
    "期望",
    "实际",
    "正确",
    "最终",
    "控制台",
    "浏览器",
    "如下",
    "环境",
    "在",
    "中",
    "的",
    "为",
    "是",
];

/// A comment's announcement of an output.
pub(super) struct Label {
    pub(super) host: Option<Host>,
    /// Its length in bytes, with the colon.
    pub(super) length: usize,
}

impl Label {
    /// Any other word makes the comment prose: `Output is unpredictable:` states nothing.
    pub(super) fn at_start_of(comment: &str) -> Option<Self> {
        let (label, after) = comment.split_once([':', '：']).unwrap_or((comment, ""));
        let words = words(label);
        let is_keyword = |word: &String| KEYWORDS.contains(&word.as_str());
        let is_known = |word: &String| {
            is_keyword(word)
                || ENGLISH_FILLERS.iter().chain(&CHINESE_FILLERS).any(|filler| filler == word)
                || host_named(word).is_some()
        };
        (words.iter().any(is_keyword) && words.iter().all(is_known))
            .then(|| Self { host: host_mentioned_in(label), length: comment.len() - after.len() })
    }
}

pub(super) fn host_named(word: &str) -> Option<Host> {
    match word {
        "chromium" | "chrome" => Some(Host::Chromium),
        "firefox" => Some(Host::Firefox),
        "node" | "nodejs" => Some(Host::Node),
        _ => None,
    }
}

/// The host that `text` names, if it names just one.
pub(super) fn host_mentioned_in(text: &str) -> Option<Host> {
    let mut hosts = words(text).into_iter().filter_map(|word| host_named(&word));
    let first = hosts.next()?;
    hosts.all(|other| other == first).then_some(first)
}

/// Whether a heading is over an output, rather than over the next topic.
pub(super) fn is_about_output(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    KEYWORDS.iter().chain(&["result", "answer", "结果", "答案"]).any(|word| heading.contains(word))
}

fn words(text: &str) -> Vec<String> {
    let mut spaced =
        CHINESE_SYNONYMS.iter().fold(text.to_lowercase(), |text, word| text.replace(word, "输出"));
    // Chinese has no spaces, so put some around the words that matter.
    for word in KEYWORDS.iter().chain(&CHINESE_FILLERS).filter(|word| !word.is_ascii()) {
        spaced = spaced.replace(word, &format!(" {word} "));
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
