//! The words that announce an output, such as `Expected output` or `Node 输出顺序`.

use tickscope::Host;

use super::example::Mark;
use crate::stated::{ARROWS, words};

/// Each list has English words, and Chinese ones with the longer first.
const OUTPUT: &str = "output outputs prints logs 运行结果 执行结果 输出 打印 輸出";
/// These announce a value as often as an output.
const RESULT: &str = "result results answer answers print printed log logged shows displays alerts returns \
                      结果 答案 返回 显示 結果";
const FILLERS: &str = "the this it they both in on is are will be should expected actual correct final console order \
                       browser browsers js 顺序 依次 分别 预期 期望 实际 正确 最终 最后 控制台 浏览器 如下 环境 所以 因此 \
                       在 中 的 为 是 会 出 了";
/// These make a sentence speak of what doesn't happen, or of other code than was shown.
const SUPPOSING: &str = "not never t would might may instead expect think unless without change replace remove \
                         不会 不是 并非 没有 可能 以为 而不 期待 希望 想要 改成 改为 换成 去掉";
const UNCERTAIN: &str = "不确定 不一定 不固定 取决于 随机";
const CONDITIONS: &str = "if 如果 假如 假设";
const RUNNING: &str = "run execute 运行";

/// An announcement of an output, at the start of a comment or of a line of prose.
pub(super) struct Label {
    pub(super) host: Option<Host>,
    /// Its length in bytes, with the colon.
    pub(super) length: usize,
    /// The most that it can make of what follows.
    pub(super) mark: Mark,
}

impl Label {
    pub(super) fn at_start_of(text: &str) -> Option<Self> {
        let trimmed = text.trim_start();
        let (length, mark) = match ARROWS.iter().chain(&["> "]).find(|arrow| trimmed.starts_with(**arrow)) {
            Some(arrow) => {
                let length = text.len() - trimmed.len() + arrow.len();
                let (words, mark) = known_words(&text[length..]).unwrap_or((0, Mark::Placed));
                (length + words, mark)
            }
            None => known_words(text).or_else(|| up_to_keyword(text))?,
        };
        Some(Self { host: host_mentioned_in(&text[..length]), length, mark })
    }
}

/// The length of the word of `list` that `text` starts with.
fn starting_word(text: &str, list: &str) -> Option<usize> {
    let english = &text[..text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len())];
    let is_there = |word: &&str| {
        if word.is_ascii() { word.eq_ignore_ascii_case(english) } else { text.starts_with(word) }
    };
    list.split_whitespace().find(is_there).map(str::len)
}

/// Where the first word of `list` in `text` starts.
fn find_word(text: &str, list: &str) -> Option<usize> {
    let mut starts = text.char_indices().filter(|&(at, c)| {
        c.is_alphabetic() && !(c.is_ascii() && text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()))
    });
    starts.find_map(|(at, _)| starting_word(&text[at..], list).map(|_| at))
}

fn has_word(text: &str, list: &str) -> bool {
    find_word(text, list).is_some()
}

/// Any other word would make it prose: `Output is unpredictable:` announces nothing.
fn known_words(text: &str) -> Option<(usize, Mark)> {
    let is_decoration = |c: char| c.is_whitespace() || "*_#().（），,".contains(c);
    let (mut end, mut end_of_keywords, mut mark) = (0, 0, None);
    loop {
        let rest = text[end..].trim_start_matches(is_decoration);
        let keyword = [(OUTPUT, Mark::Labelled), (RESULT, Mark::Placed)]
            .into_iter()
            .find_map(|(list, mark)| Some((starting_word(rest, list)?, mark)));
        let host = || {
            words(rest)
                .next()
                .filter(|word| rest.starts_with(word) && host_named(word).is_some())
                .map(str::len)
        };
        let Some(length) = keyword.map(|it| it.0).or_else(|| starting_word(rest, FILLERS)).or_else(host)
        else {
            break;
        };
        end = text.len() - rest.len() + length;
        mark = mark.max(keyword.map(|it| it.1));
        if keyword.is_some() || !rest[..length].is_ascii() {
            end_of_keywords = end;
        }
    }
    let (mark, rest) = (mark?, text[end..].trim_start_matches(is_decoration));
    match rest.strip_prefix([':', '：']).or(rest.is_empty().then_some(rest)) {
        Some(after) => Some((text.len() - after.len(), mark)),
        None if starting_word(rest, UNCERTAIN).is_some() => None,
        None => Some((end_of_keywords, Mark::Placed)),
    }
}

/// As in `after a second it prints`.
fn up_to_keyword(text: &str) -> Option<(usize, Mark)> {
    let start = [OUTPUT, RESULT].into_iter().filter_map(|list| find_word(text, list)).min()?;
    let (length, _) = known_words(&text[start..])?;
    (!is_supposed(&text[..start])).then_some((start + length, Mark::Hinted))
}

/// Whether `text` speaks of what the code doesn't do, or of what other code or another version does.
pub(super) fn is_supposed(text: &str) -> bool {
    let names_a_version = host_mentioned_in(text).is_some() && text.contains(|c: char| c.is_ascii_digit());
    has_word(text, SUPPOSING) || (has_word(text, CONDITIONS) && !has_word(text, RUNNING)) || names_a_version
}

pub(super) fn host_named(word: &str) -> Option<Host> {
    match &*word.to_lowercase() {
        "chrome" => Some(Host::Chromium),
        "nodejs" => Some(Host::Node),
        name => name.parse().ok(),
    }
}

/// The host that `text` names, if it names just one.
pub(super) fn host_mentioned_in(text: &str) -> Option<Host> {
    let mut hosts = words(text).filter_map(host_named);
    let first = hosts.next()?;
    hosts.all(|other| other == first).then_some(first)
}

pub(super) fn is_about_output(text: &str) -> bool {
    has_word(text, OUTPUT) || has_word(text, RESULT)
}
