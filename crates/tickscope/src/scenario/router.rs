//! Which reply a request gets.

use url::{Position, Url};

use super::{Reply, Scenario};

#[derive(Debug)]
pub(super) struct Route {
    pub(super) pattern: String,
    pub(super) method: Option<String>,
    /// Never empty.
    pub(super) replies: Vec<Reply>,
}

/// A request, as far as routes look at it.
#[derive(Clone, Copy, Debug)]
pub struct Asked<'a> {
    pub method: &'a str,
    pub url: &'a Url,
    /// The URL as the program wrote it.
    pub written: &'a str,
    pub is_same_origin: bool,
    pub body: &'a [u8],
}

impl Asked<'_> {
    pub fn path_and_query(&self) -> &str {
        &self.url[Position::BeforePath..Position::AfterQuery]
    }

    /// The URL as a route would name it.
    pub fn shown(&self) -> &str {
        if self.is_same_origin { self.path_and_query() } else { self.url.as_str() }
    }
}

/// Answers one run's requests, and so knows whose turn it is.
#[derive(Debug)]
pub struct Router {
    scenario: Scenario,
    route_uses: Vec<usize>,
    entries_used: Vec<bool>,
}

impl Router {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            route_uses: vec![0; scenario.world.routes.len()],
            entries_used: vec![false; scenario.world.har.entries.len()],
            scenario: scenario.clone(),
        }
    }

    /// From the first route that matches, or else from the HAR file.
    pub fn answer(&mut self, asked: Asked<'_>) -> Option<Reply> {
        let world = &self.scenario.world;
        if let Some(index) = world.routes.iter().position(|route| route.matches(asked)) {
            let (replies, uses) = (&world.routes[index].replies, &mut self.route_uses[index]);
            *uses += 1;
            return replies.get(*uses - 1).or(replies.last()).cloned();
        }
        let matching = world.har.matching(asked);
        let index = *matching.iter().find(|index| !self.entries_used[**index]).or(matching.last())?;
        self.entries_used[index] = true;
        Some(world.har.entries[index].reply.clone())
    }

    /// For a request with no answer: how it differs from the HAR file's requests to the same path.
    pub fn explain_miss(&self, asked: Asked<'_>) -> Option<String> {
        self.scenario.world.har.explain_miss(asked)
    }
}

impl Route {
    fn matches(&self, asked: Asked<'_>) -> bool {
        let urls = [asked.path_and_query(), asked.url.as_str(), asked.written];
        self.method.as_ref().is_none_or(|own| own.eq_ignore_ascii_case(asked.method))
            && urls.iter().any(|url| matches_wildcards(&self.pattern, url))
    }
}

/// `*` matches anything.
pub fn matches_wildcards(pattern: &str, text: &str) -> bool {
    let Some((head, last)) = pattern.rsplit_once('*') else { return pattern == text };
    let mut parts = head.split('*');
    let rest = parts.next().and_then(|first| text.strip_prefix(first));
    let rest = rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)));
    rest.is_some_and(|rest| rest.ends_with(last))
}
