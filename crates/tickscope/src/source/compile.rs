//! Compiling the program's code as a script, a module or a CommonJS function.

use std::ops::Range;
use std::rc::Rc;

use boa_engine::{Context, JsError, JsNativeError, Module};
use oxc::allocator::Allocator;
use tickscope_core::Environment;

use super::code::{Code, Unit};
use super::process_env::ProcessEnv;
use super::{File, Sources};
use crate::boa::marks::Marks;
use crate::boa::{self, Compiled, Failure, Goal, Pass, Refusal, Spans, Syntax, with_room_to_parse};
use crate::{Error, ErrorKind, Format};

/// Turns files into what Boa runs.
pub(crate) struct Compiler {
    pub(crate) sources: Rc<Sources>,
    pub(crate) marks: Marks,
    pub(crate) environment: Environment,
}

impl Compiler {
    /// Whether modules are found and compiled as Node does it, and not as a browser or a bundler does.
    pub(crate) fn loads_as_node(&self) -> bool {
        self.environment == Environment::Node || self.sources.is_under_test.get()
    }

    /// A file as plain JavaScript.
    fn code_of(&self, file: Rc<File>) -> Result<Code, Error> {
        match &*file.extension() {
            #[cfg(feature = "typescript")]
            "ts" | "mts" | "cts" | "tsx" | "jsx" => {
                super::typescript::transpile(&file.extension(), file, &self.sources)
            }
            #[cfg(not(feature = "typescript"))]
            "ts" | "mts" | "cts" | "tsx" | "jsx" => Err(super::missing_feature(&file.name, "typescript")),
            "vue" | "svelte" | "astro" => {
                let message =
                    format!("{} needs its framework's compiler, which tickscope doesn't run", file.name);
                let help =
                    "build first, as in `vite build --sourcemap`, and give tickscope the folder `dist/`";
                Err(Error::new(ErrorKind::Load, message).with_help(help))
            }
            _ => Ok(Code::of_javascript(file)),
        }
    }

    /// Compiles an entry. With no `format` and no telling extension, its syntax says whether it is a module.
    pub(crate) fn compile_entry(
        &self,
        file: Rc<File>,
        format: Option<Format>,
        context: &mut Context,
    ) -> Result<Compiled, Error> {
        let goal = match (format, &*file.extension()) {
            (Some(Format::Module), _) | (None, "mjs" | "mts") => Some(Goal::Module),
            (Some(_), _) | (None, "cjs" | "cts") => Some(self.script_goal()),
            _ => None,
        };
        self.compile_file(file, goal, context)
    }

    /// Compiles a whole file, or the part of it that `range` covers.
    pub(crate) fn compile(
        &self,
        file: Rc<File>,
        range: Option<Range<usize>>,
        is_module: bool,
        context: &mut Context,
    ) -> Result<Compiled, Error> {
        let goal = Some(if is_module { Goal::Module } else { Goal::Script });
        match range {
            Some(range) => self.compile_code(&Code::of_part(file, range), goal, false, context),
            None => self.compile_file(file, goal, context),
        }
    }

    pub(crate) fn compile_module(&self, file: Rc<File>, context: &mut Context) -> Result<Module, Error> {
        match self.compile_file(file, Some(Goal::Module), context)? {
            Compiled::Module(module) => Ok(module),
            Compiled::Script(_) => unreachable!("the goal was a module"),
        }
    }

    /// The function `(exports, require, module, __filename, __dirname)` whose body is the program.
    #[cfg(feature = "packages")]
    pub(crate) fn compile_commonjs(
        &self,
        program: &crate::Program,
        context: &mut Context,
    ) -> Result<boa_engine::JsObject, Error> {
        let compiled = self.compile_file(self.sources.add_file(program), Some(Goal::CommonJs), context)?;
        function_of(compiled, &program.name, context)
    }

    /// The function that a test runner's tools have made of a file.
    #[cfg(feature = "testing")]
    pub(crate) fn compile_transformed(
        &self,
        transformed: &super::Transformed,
        context: &mut Context,
    ) -> Result<boa_engine::JsObject, Error> {
        let code = transformed.code(&self.sources)?;
        function_of(self.compile_code(&code, Some(Goal::Script), false, context)?, &code.file.name, context)
    }

    fn script_goal(&self) -> Goal {
        if self.loads_as_node() { Goal::CommonJs } else { Goal::Script }
    }

    fn compile_file(
        &self,
        file: Rc<File>,
        goal: Option<Goal>,
        context: &mut Context,
    ) -> Result<Compiled, Error> {
        let is_bundler_input = || file.is_package() || self.sources.vite().is_some();
        let as_bundled = !self.loads_as_node() && goal != Some(Goal::Script) && is_bundler_input();
        self.compile_code(&self.code_of(file)?, goal, as_bundled, context)
    }

    fn compile_code(
        &self,
        code: &Code,
        goal: Option<Goal>,
        as_bundled: bool,
        context: &mut Context,
    ) -> Result<Compiled, Error> {
        let own = code.file.own_parts();
        let is_opaque = code.file.mapping.is_none() && code.file.looks_bundled();
        let guarded = if is_opaque { Spans::None } else { own.clone() };
        let passes = || {
            let process_env = as_bundled.then(|| Box::new(ProcessEnv) as Box<dyn Pass>);
            self.marks.pass(&own).into_iter().chain(process_env).collect()
        };
        let path = format!("#{}", self.sources.units.borrow().len());
        let compiled = with_room_to_parse(|| {
            let arena = Allocator::default();
            let syntax = match goal {
                Some(goal) => Syntax::parse(&arena, &code.text, goal),
                None => Syntax::detect(&arena, &code.text, self.script_goal()),
            };
            boa::compile(&syntax, &path, &guarded, passes, context)
        });
        let (compiled, rewritten) = compiled.map_err(|failure| self.syntax_error(failure, code))?;
        self.sources.units.borrow_mut().push(Rc::new(Unit { code: code.clone(), rewritten }));
        Ok(compiled)
    }

    fn syntax_error(&self, failure: Failure, code: &Code) -> Error {
        let error = |message, offset| {
            let label = self.sources.label(code.site(offset), "");
            Error::new(ErrorKind::Syntax, format!("SyntaxError: {message}")).with_label(Some(label))
        };
        match failure {
            Failure::Unsupported(Refusal { offset, what, help }) => {
                error(format!("tickscope doesn't supply {what}"), offset as usize).with_help(help)
            }
            Failure::Syntax(message, offset) => {
                let error = error(message, offset);
                let lacks_mark = code.text.contains('\0');
                let encoding = "the file has NUL bytes, as UTF-16 does; save it with the encoding UTF-8";
                Error {
                    help: super::pasted_help(&error).or(lacks_mark.then(|| encoding.to_owned())),
                    ..error
                }
            }
        }
    }

    /// What the program sees when code that it loads can't be read or parsed.
    pub(crate) fn throw(&self, error: Error) -> JsError {
        let text = error.to_string();
        match error.kind {
            ErrorKind::Syntax => {
                JsNativeError::syntax().with_message(text.replacen("SyntaxError: ", "", 1)).into()
            }
            _ if self.loads_as_node() => JsNativeError::error().with_message(text).into(),
            _ => JsNativeError::typ().with_message(text).into(),
        }
    }
}

#[cfg(feature = "packages")]
fn function_of(compiled: Compiled, name: &str, context: &mut Context) -> Result<boa_engine::JsObject, Error> {
    let function = match compiled {
        Compiled::Script(script) => script.evaluate(context).ok().and_then(|value| value.as_object()),
        Compiled::Module(_) => None,
    };
    function.ok_or_else(|| Error::new(ErrorKind::Syntax, format!("{name} has a stray `}}`")))
}
