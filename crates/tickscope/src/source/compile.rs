//! Parsing the program's code as a script, a module or a CommonJS function.

use std::path::Path;
use std::rc::Rc;

use boa_engine::parser::source::UTF8Input;
use boa_engine::{Context, JsError, JsNativeError, JsResult, Module, Script, Source};
use tickscope_core::Environment;

use super::Sources;
use super::unit::{Code, File, Unit};
use crate::boa::markers::{self, Marks};
use crate::boa::using::first_using;
use crate::boa::{Goal, Insertion, keywords, with_room_to_parse};
use crate::{Error, ErrorKind, Format};

#[derive(Clone)]
pub(crate) enum Compiled {
    /// On Node, its value is the CommonJS function.
    Script(Script),
    Module(Module),
}

impl Code {
    pub(crate) fn of_file(file: Rc<File>) -> Result<Self, Error> {
        if matches!(&*file.extension(), "ts" | "mts" | "cts" | "tsx" | "jsx") {
            #[cfg(feature = "typescript")]
            return super::typescript::transpile(&file.extension(), file);
            #[cfg(not(feature = "typescript"))]
            return Err(super::missing_feature(&file.name, "typescript"));
        }
        // A shebang is legal only at the very start, where our own text may go.
        let text =
            file.text.strip_prefix("#!").map_or_else(|| file.text.clone(), |rest| format!("//{rest}").into());
        Ok(Self { file, text, anchors: [(0, 0)].into() })
    }

    /// At the top level of a script, `await (x)` would parse as a call of a function of that name.
    fn awaits_parentheses(&self) -> bool {
        let top_level = |line: &&str| !line.starts_with([' ', '\t', '/', '*']) && !line.contains("async");
        self.text
            .lines()
            .filter(top_level)
            .any(|line| ["await (", "await(", "await ["].iter().any(|it| line.contains(it)))
    }
}

/// Turns files into what Boa runs.
pub(crate) struct Compiler {
    pub(crate) sources: Rc<Sources>,
    pub(crate) marks: Marks,
    pub(crate) environment: Environment,
}

impl Compiler {
    /// Compiles an entry. With no `format` and no telling extension, it is a module if it only parses as one.
    pub(crate) fn compile_entry(
        &self,
        file: Rc<File>,
        format: Option<Format>,
        context: &mut Context,
    ) -> Result<Compiled, Error> {
        let format = format.or(match &*file.extension() {
            "mjs" | "mts" => Some(Format::Module),
            "cjs" | "cts" => Some(Format::Script),
            _ => None,
        });
        let code = Code::of_file(file)?;
        let script_goal = if self.environment == Environment::Node { Goal::CommonJs } else { Goal::Script };
        let script =
            |context: &mut Context| self.parse_script(&code, script_goal, context).map(Compiled::Script);
        let module = |context: &mut Context| self.parse_module(&code, context).map(Compiled::Module);
        let further = |first: Error, second: Error| if second.site() > first.site() { second } else { first };
        match format {
            Some(Format::Module) => module(context),
            Some(_) => script(context),
            None if code.awaits_parentheses() => module(context).or_else(|_| script(context)),
            None => script(context).or_else(|first| module(context).map_err(|second| further(first, second))),
        }
    }

    /// Compiles a whole file, or the part of it that `range` covers.
    pub(crate) fn compile(
        &self,
        file: Rc<File>,
        range: Option<std::ops::Range<usize>>,
        is_module: bool,
        context: &mut Context,
    ) -> Result<Compiled, Error> {
        let code = match range {
            Some(range) => Code { anchors: [(0, range.start)].into(), text: file.text[range].into(), file },
            None => Code::of_file(file)?,
        };
        match is_module {
            true => self.parse_module(&code, context).map(Compiled::Module),
            false => self.parse_script(&code, Goal::Script, context).map(Compiled::Script),
        }
    }

    /// The function `(exports, require, module, __filename, __dirname)` whose body is the program.
    #[cfg(feature = "packages")]
    pub(crate) fn compile_commonjs(
        &self,
        program: &crate::Program,
        context: &mut Context,
    ) -> Result<boa_engine::JsObject, Error> {
        self.compile_function(&Code::of_file(self.sources.add_file(program))?, context)
    }

    #[cfg(feature = "packages")]
    pub(crate) fn compile_function(
        &self,
        code: &Code,
        context: &mut Context,
    ) -> Result<boa_engine::JsObject, Error> {
        let script = self.parse_script(code, Goal::CommonJs, context)?;
        let function = script.evaluate(context).ok().and_then(|value| value.as_object());
        function.ok_or_else(|| Error::new(ErrorKind::Syntax, format!("{} has a stray `}}`", code.file.name)))
    }

    pub(crate) fn compile_module(&self, file: Rc<File>, context: &mut Context) -> Result<Module, Error> {
        self.parse_module(&Code::of_file(file)?, context)
    }

    fn parse_script(&self, code: &Code, goal: Goal, context: &mut Context) -> Result<Script, Error> {
        self.parse(code, goal, |source| Script::parse(source, None, context))
    }

    fn parse_module(&self, code: &Code, context: &mut Context) -> Result<Module, Error> {
        self.parse(code, Goal::Module, |source| Module::parse(source, None, context))
    }

    fn parse<T>(
        &self,
        code: &Code,
        goal: Goal,
        mut parse: impl FnMut(Source<'_, UTF8Input<&[u8]>>) -> JsResult<T>,
    ) -> Result<T, Error> {
        self.refuse_using(code, goal)?;
        let mut attempt = |repairs| {
            with_room_to_parse(|| {
                let unit = Rc::new(Unit::new(code.clone(), self.insertions(code, goal, repairs)));
                let path = format!("#{}", self.sources.units.borrow().len());
                let parsed = parse(Source::from_reader(unit.text.as_bytes(), Some(Path::new(&path))))
                    .map_err(|error| self.syntax_error(&error, &unit))?;
                self.sources.units.borrow_mut().push(unit);
                Ok(parsed)
            })
        };
        let parsed = attempt(Vec::new());
        if parsed.is_err()
            && let repairs = keywords::rename(&code.text, goal)
            && !repairs.is_empty()
        {
            return attempt(repairs);
        }
        parsed
    }

    fn refuse_using(&self, code: &Code, goal: Goal) -> Result<(), Error> {
        let Some(offset) = first_using(&code.text, goal) else { return Ok(()) };
        Err(Error::new(ErrorKind::Syntax, "SyntaxError: tickscope doesn't supply `using` declarations")
            .with_label(Some(self.sources.label(code.site(offset as usize), "")))
            .with_help("declare it with `const`, and dispose of it in a `finally` block"))
    }

    fn insertions(&self, code: &Code, goal: Goal, repairs: Vec<Insertion>) -> Vec<Insertion> {
        // What a production build would supply to a package that reads `process.env`.
        let lacks_process = self.environment == Environment::Window
            && !self.sources.are_under_test.get()
            && code.file.is_package();
        let prelude = match lacks_process && code.text.contains("process.env") {
            true => "var process = { env: { NODE_ENV: 'production' } };",
            false => "",
        };
        let (before, after) = match goal {
            // The prelude stays outside the function, where it can't displace a "use strict".
            Goal::CommonJs => (
                format!(
                    "(() => {{{prelude}; return function (exports, require, module, __filename, __dirname) {{"
                ),
                "\n}})()",
            ),
            // Boa refuses a module that ends with `export { x }` and no semicolon.
            Goal::Module if code.text.contains("export") => (prelude.to_owned(), "\n;"),
            Goal::Module => (prelude.to_owned(), ""),
            Goal::Script => (String::new(), ""),
        };
        let mut insertions = vec![Insertion { at: 0, text: before, means: 0 }];
        insertions.extend(repairs);
        if !code.file.is_package() {
            insertions.extend(markers::mark(&code.text, goal, self.marks));
        }
        let last = code.text.trim_end().len();
        insertions.push(Insertion { at: code.text.len(), text: after.to_owned(), means: last });
        insertions.sort_by_key(|insertion| insertion.at);
        insertions
    }

    fn syntax_error(&self, error: &JsError, unit: &Unit) -> Error {
        let text = error.as_native().map_or_else(|| error.to_string(), |native| native.message().to_owned());
        let placed = text.rsplit_once(" at line ").and_then(|(message, place)| {
            let (line, column) = place.split_once(", col ")?;
            Some((message, unit.site(line.parse().ok()?, column.parse().ok()?)))
        });
        let (message, site) = placed.unwrap_or_else(|| {
            let last_line = unit.text.trim_end().lines().enumerate().last().unwrap_or_default();
            let message =
                if text == "abrupt end" { "unexpected end of input; a bracket is still open" } else { &text };
            (message, unit.site(last_line.0 as u32 + 1, last_line.1.chars().count() as u32 + 1))
        });
        let mut error = Error::new(ErrorKind::Syntax, format!("SyntaxError: {message}"));
        error.labels.push(self.sources.label(site, ""));
        error.help = super::pasted_help(&error).or_else(|| {
            let lacks_mark = unit.text.contains('\0');
            lacks_mark
                .then(|| "the file has NUL bytes, as UTF-16 does; save it with the encoding UTF-8".to_owned())
        });
        error
    }

    /// What the program sees when code that it loads can't be read or parsed.
    pub(crate) fn throw(&self, error: Error) -> JsError {
        let text = error.to_string();
        match error.kind {
            ErrorKind::Syntax => {
                JsNativeError::syntax().with_message(text.replacen("SyntaxError: ", "", 1)).into()
            }
            _ if self.environment == Environment::Node => JsNativeError::error().with_message(text).into(),
            _ => JsNativeError::typ().with_message(text).into(),
        }
    }
}
