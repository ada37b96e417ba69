//! Reads the runner's command out of the `test` script. The script itself is not run, since it may lint or build too.

use std::collections::BTreeMap;

use super::Runner;

/// How deep scripts may call each other.
const MOST_NESTING: usize = 5;
const PACKAGE_MANAGERS: [&str; 7] = ["npm", "pnpm", "yarn", "run-s", "run-p", "npm-run-all", "concurrently"];
/// Commands that run the rest of their line.
const WRAPPERS: [&str; 9] = ["cross-env", "env", "npx", "pnpx", "nyc", "c8", "istanbul", "dotenv", "env-cmd"];
const OTHER_RUNNERS: [&str; 14] = [
    "ava",
    "bun",
    "craco",
    "cypress",
    "deno",
    "jasmine",
    "karma",
    "ng",
    "playwright",
    "qunit",
    "react-scripts",
    "tap",
    "tape",
    "uvu",
];
/// Options that would watch, write files, stop early or replace our reporter.
const DROPPED: &str = "--watch --watchAll --ui --run --coverage --collectCoverage --reporter --reporters -R --json \
    --reporter-option --reporter-options --outputFile -u --update --updateSnapshot --bail -b --ci --typecheck --test \
    --test-reporter --test-reporter-destination --test-update-snapshots --experimental-test-coverage";
/// Options that take no value, so that the word after one is a file.
const SWITCHES: &str = "--watch --watchAll --ui --run --coverage --collectCoverage --json -u --update \
    --updateSnapshot --bail -b --ci --typecheck --test --test-update-snapshots --test-only --test-force-exit --globals \
    --dom --silent --verbose --runInBand -i --forceExit --detectOpenHandles --passWithNoTests --colors --color \
    --logHeapUsage --recursive --exit --check-leaks --parallel --sort --forbid-only --full-trace --async-only \
    --allow-uncaught --enable-source-maps --expose-gc --trace-warnings --trace-deprecation --throw-deprecation";

#[derive(Debug, PartialEq)]
pub(super) struct Script {
    pub(super) runner: Runner,
    pub(super) config: Option<String>,
    pub(super) arguments: Vec<String>,
    pub(super) patterns: Vec<String>,
    pub(super) node_arguments: Vec<String>,
    pub(super) env: Vec<(String, String)>,
    pub(super) unread_script: Option<String>,
}

impl Script {
    pub(super) fn bare(runner: Runner) -> Self {
        let (config, arguments, patterns, node_arguments, env) = Default::default();
        Self { runner, config, arguments, patterns, node_arguments, env, unread_script: None }
    }

    /// Whether one of its own paths, as far as that has no wildcard, is a part of `file`.
    fn names(&self, file: &str) -> bool {
        let starts =
            self.patterns.iter().filter_map(|it| it.trim_start_matches("./").split(['*', '{']).next());
        starts.filter(|start| !start.is_empty()).any(|start| file.contains(start))
    }

    /// It starts Mocha with its own package required, and turns its own options into variables.
    fn of_ts_mocha(words: &[String]) -> Self {
        let (mut passed_on, mut env) = (vec!["--require".to_owned(), "ts-mocha".to_owned()], Vec::new());
        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            match word.as_str() {
                "-p" | "--project" => env.extend(words.next().map(|file| ("TS_NODE_PROJECT".into(), file))),
                "--paths" => env.push(("TS_CONFIG_PATHS".into(), "true".into())),
                "--type-check" => env.push(("TS_TYPE_CHECK".into(), "true".into())),
                _ => passed_on.push(word),
            }
        }
        Self { env, ..Self::with_arguments(Runner::Mocha, &passed_on) }
    }

    fn with_arguments(runner: Runner, words: &[String]) -> Self {
        let mut script = Self::bare(runner);
        let mut words = words.iter().filter(|word| *word != "--").peekable();
        if runner == Runner::Vitest {
            words.next_if(|word| matches!(word.as_str(), "run" | "watch" | "dev"));
        }
        while let Some(word) = words.next() {
            if !word.starts_with('-') {
                script.patterns.push(word.clone());
                continue;
            }
            let (name, attached) =
                word.split_once('=').map_or((&**word, None), |(name, it)| (name, Some(it)));
            let is_listed = |list: &str| list.split_whitespace().any(|it| name.split('.').next() == Some(it));
            let is_switch = match (runner, name) {
                (Runner::Mocha, "-u") => false,
                (Runner::Mocha, "-c") | (Runner::Mocha | Runner::Vitest, "-w") => true,
                _ if name.starts_with("--no-") || name.starts_with("--experimental-") => {
                    !name.ends_with("loader")
                }
                _ => is_listed(SWITCHES) && !name.contains('.'),
            };
            let is_value = |next: &&String| {
                let is_literal = matches!(next.as_str(), "true" | "false") || next.parse::<u32>().is_ok();
                attached.is_none() && !next.starts_with('-') && (!is_switch || is_literal)
            };
            let value = words.next_if(is_value);
            match (runner, name) {
                (Runner::Mocha, "-u" | "-c") => {
                    script.arguments.extend([word].into_iter().chain(value).cloned())
                }
                (Runner::Mocha | Runner::Vitest, "-w") => {}
                (_, "--config" | "-c") => script.config = attached.map(str::to_owned).or(value.cloned()),
                _ if is_listed(DROPPED) => {}
                _ => script.arguments.extend([word].into_iter().chain(value).cloned()),
            }
        }
        script
    }
}

/// Of the runners that `test` starts, the one that it gives `file`, or else the first. An `Err` names a runner that
/// tickscope can't drive.
pub(super) fn read(scripts: &BTreeMap<String, String>, file: &str) -> Result<Option<Script>, String> {
    let mut other = None;
    let mut found = ["test", "test:unit"]
        .iter()
        .flat_map(|name| named(name, &[], scripts, 0, &mut other))
        .collect::<Vec<_>>();
    let place = found.iter().position(|script| script.names(file)).unwrap_or(0);
    match (found.drain(..).nth(place), other) {
        (None, Some(other)) => Err(other),
        (script, _) => Ok(script),
    }
}

fn named(
    name: &str,
    more: &[String],
    scripts: &BTreeMap<String, String>,
    depth: usize,
    other: &mut Option<String>,
) -> Vec<Script> {
    let line = scripts.get(name).filter(|_| depth <= MOST_NESTING);
    let Some(words) = line.and_then(|line| shlex::split(line)) else { return Vec::new() };
    let words = [&words, more].concat();
    let commands = words.split(|word| matches!(word.as_str(), "&&" | "||" | ";" | "|"));
    commands.flat_map(|words| command(words, scripts, depth, other)).collect()
}

fn command(
    words: &[String],
    scripts: &BTreeMap<String, String>,
    depth: usize,
    other: &mut Option<String>,
) -> Vec<Script> {
    let (mut env, mut before) = (Vec::new(), None::<(&str, usize)>);
    for (index, word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        let program = word.rsplit('/').next().unwrap_or(word);
        let program = program.strip_suffix(".js").or(program.strip_suffix(".mjs")).unwrap_or(program);
        let is_managed = before.is_some_and(|(before, _)| PACKAGE_MANAGERS.contains(&before));
        let mut found = match (program, word.split_once('=')) {
            (_, Some((name, value))) if name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') => {
                env.push((name.to_owned(), value.to_owned()));
                Vec::new()
            }
            _ if is_managed && scripts.contains_key(word) => {
                let takes_arguments = matches!(before, Some(("npm" | "pnpm" | "yarn", _)));
                named(word, if takes_arguments { rest } else { &[] }, scripts, depth + 1, other)
            }
            ("vitest", _) => vec![Script::with_arguments(Runner::Vitest, rest)],
            ("jest", _) => vec![Script::with_arguments(Runner::Jest, rest)],
            ("mocha" | "_mocha", _) => vec![Script::with_arguments(Runner::Mocha, rest)],
            ("ts-mocha", _) => vec![Script::of_ts_mocha(rest)],
            // It hands its files to `node:test`.
            ("borp", _) => {
                let mut patterns = Script::with_arguments(Runner::Node, rest).patterns;
                if patterns.is_empty() {
                    patterns.push("**/*.test.{js,mjs,cjs}".to_owned());
                }
                vec![Script { patterns, ..Script::bare(Runner::Node) }]
            }
            ("node" | "tsx", _) if rest.iter().any(|it| it == "--test") => {
                let mut script = Script::with_arguments(Runner::Node, rest);
                script.node_arguments = std::mem::take(&mut script.arguments);
                script.node_arguments.extend((program == "tsx").then(|| "--import=tsx".to_owned()));
                return vec![Script { env, ..script }];
            }
            _ if program == "node" || WRAPPERS.contains(&program) || PACKAGE_MANAGERS.contains(&program) => {
                before = Some((program, index));
                Vec::new()
            }
            _ if OTHER_RUNNERS.contains(&program) => {
                other.get_or_insert_with(|| program.to_owned());
                return Vec::new();
            }
            // Some other program, unless this is an argument of a wrapper.
            _ if before.is_none() => return Vec::new(),
            _ => Vec::new(),
        };
        for script in &mut found {
            if let Some(("node", start)) = before {
                script.node_arguments = words[start + 1..index].to_vec();
            }
            script.env.splice(0..0, env.iter().cloned());
        }
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(test: &str) -> Result<Option<Script>, String> {
        parsed_for(test, "")
    }

    fn parsed_for(test: &str, file: &str) -> Result<Option<Script>, String> {
        let scripts = [("test", test), ("unit", "TZ=UTC jest -c unit.json"), ("lint", "eslint jest")];
        read(&scripts.into_iter().map(|(name, line)| (name.to_owned(), line.to_owned())).collect(), file)
    }

    fn script(test: &str) -> Script {
        parsed(test).unwrap().unwrap()
    }

    #[test]
    fn scripts_are_followed_to_the_runner() {
        let found = script("npm run lint && cross-env A=1 npm run unit -- --runInBand src");
        assert_eq!((found.runner, found.config.as_deref()), (Runner::Jest, Some("unit.json")));
        assert_eq!(found.env, [("A".into(), "1".into()), ("TZ".into(), "UTC".into())]);
        assert_eq!((found.arguments, found.patterns), (vec!["--runInBand".into()], vec!["src".into()]));
        assert_eq!(parsed("npm test"), Ok(None));
    }

    #[test]
    fn nothing_watches_or_writes() {
        assert_eq!(
            script("vitest run --coverage -u --reporter dot --bail 1 -w"),
            Script::bare(Runner::Vitest)
        );
        let mocha = script("nyc --reporter=lcov mocha -u tdd -R dot --exit 'test/**/*.js'");
        assert_eq!(mocha.arguments, ["-u", "tdd", "--exit"]);
        assert_eq!(mocha.patterns, ["test/**/*.js"]);
    }

    #[test]
    fn node_keeps_its_options() {
        let jest = script("node --experimental-vm-modules node_modules/jest/bin/jest.js");
        assert_eq!(
            (jest.runner, jest.node_arguments),
            (Runner::Jest, vec!["--experimental-vm-modules".into()])
        );
        let node = script("node --import tsx --test test/*.ts");
        assert_eq!(node.node_arguments, ["--import", "tsx"]);
        assert_eq!(node.patterns, ["test/*.ts"]);
    }

    #[test]
    fn a_file_goes_to_the_runner_that_the_script_gives_it_to() {
        let runner =
            |file| parsed_for("borp --timeout 100 && jest ./test/jest", file).unwrap().unwrap().runner;
        assert_eq!(["test/a.test.js", "test/jest/a.js"].map(runner), [Runner::Node, Runner::Jest]);
    }

    #[test]
    fn ts_mocha_is_mocha_with_a_compiler() {
        let found = script("nyc ts-mocha -p tsconfig.json 'test/*.ts'");
        assert_eq!((found.runner, found.arguments.join(" ")), (Runner::Mocha, "--require ts-mocha".into()));
        assert_eq!(found.env, [("TS_NODE_PROJECT".into(), "tsconfig.json".into())]);
    }

    #[test]
    fn another_runner_is_named() {
        assert_eq!(parsed("xo && c8 ava"), Err("ava".into()));
        assert_eq!(script("playwright test && vitest").runner, Runner::Vitest);
    }
}
