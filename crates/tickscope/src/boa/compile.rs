//! From parsed code to Boa's script or module, by way of the rewrite.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsError, JsResult, Module, Script, js_error};
use oxc::allocator::Allocator;
use rustc_hash::FxHashMap;

use super::constructs::Spelling;
use super::{
    Goal, PLATFORM_PATH, Pass, Refusal, Rewritten, Spans, Syntax, Workarounds, constructs, with_room_to_parse,
};

#[derive(Clone)]
pub(crate) enum Compiled {
    /// For CommonJS, its value is the function.
    Script(Script),
    Module(Module),
}

pub(crate) enum Failure {
    Unsupported(Refusal),
    /// Boa's message, and the offset in the code as written.
    Syntax(String, usize),
}

/// All code that has gone through the rewrite.
#[derive(Default)]
pub(super) struct Registry {
    /// By the path that Boa has for it.
    compiled: RefCell<FxHashMap<String, Rc<Rewritten>>>,
    /// From `eval` and `new Function`, for which Boa keeps no path.
    pub(super) evaluated: RefCell<Vec<Rc<Rewritten>>>,
}

impl Registry {
    /// Whether any of the program's code, or of its packages', is not guarded.
    pub(super) fn has_unguarded_code(&self) -> bool {
        self.compiled
            .borrow()
            .iter()
            .any(|(path, code)| !path.starts_with(PLATFORM_PATH) && !matches!(code.guarded, Spans::All))
    }

    /// The code that a path of Boa's may stand for, the likeliest first.
    pub(super) fn code_at(&self, path: &str) -> Vec<Rc<Rewritten>> {
        match self.compiled.borrow().get(path) {
            Some(code) => vec![code.clone()],
            None if path == SourcePath::Eval.to_string() => {
                self.evaluated.borrow().iter().rev().cloned().collect()
            }
            None => Vec::new(),
        }
    }
}

/// Compiles with the workarounds and the caller's own `passes`. Those that slow code down apply to `guarded` alone.
pub(crate) fn compile<'p>(
    syntax: &Syntax<'_>,
    path: &str,
    guarded: &Spans,
    passes: impl Fn() -> Vec<Box<dyn Pass + 'p>>,
    context: &mut Context,
) -> Result<(Compiled, Rc<Rewritten>), Failure> {
    let mut attempt = |code: Rewritten| {
        let (text, file) = (code.text(), Path::new(path));
        Workarounds::of(context).headroom.note_code(text.len());
        let compiled = match code.goal {
            Goal::Module => tickscope_parse::module(text, file, context).map(Compiled::Module),
            Goal::Script | Goal::CommonJs => {
                tickscope_parse::script(text, file, context).map(Compiled::Script)
            }
        };
        let compiled = compiled.map_err(|error| syntax_error(&error, &code))?;
        let code = Rc::new(code);
        Workarounds::of(context).registry.compiled.borrow_mut().insert(path.to_owned(), code.clone());
        Ok((compiled, code))
    };
    let mut refused_at = None;
    for spelling in [Spelling::AsWritten, Spelling::Renamed].into_iter().filter(|_| syntax.program.is_some())
    {
        let mut all: Vec<Box<dyn Pass + '_>> = passes();
        all.extend(constructs::passes(spelling, guarded));
        match attempt(syntax.rewrite(all, guarded).map_err(Failure::Unsupported)?) {
            Err(Failure::Syntax(_, offset)) => refused_at = Some(offset as u32),
            other => return other,
        }
    }
    // An error must speak of the code as written. If that has none, an edit is at fault, and without the edits the
    // code could give wrong values.
    let unedited = attempt(syntax.unedited())?;
    let help = "this is a defect of tickscope, not of your program; writing it another way may avoid it";
    refused_at.map_or(Ok(unedited), |offset| {
        Err(Failure::Unsupported(Refusal { offset, what: "this construct", help }))
    })
}

/// One of the platform's own scripts, which Boa's defects would hit too.
pub(crate) fn compile_own(text: String, path: &str, context: &mut Context) -> JsResult<Script> {
    let (arena, text) = (Allocator::default(), text.into());
    match with_room_to_parse(|| {
        compile(&Syntax::parse(&arena, &text, Goal::Script), path, &Spans::None, Vec::new, context)
    }) {
        Ok((Compiled::Script(script), _)) => Ok(script),
        Err(Failure::Syntax(message, offset)) => {
            Err(js_error!(SyntaxError: "{} in {}, at byte {}", message, path, offset))
        }
        _ => Err(js_error!(SyntaxError: "{} is not a script that Boa can run", path)),
    }
}

/// Boa has the place only in the text of its message.
fn syntax_error(error: &JsError, code: &Rewritten) -> Failure {
    let text = error.as_native().map_or_else(|| error.to_string(), |native| native.message().to_owned());
    let placed = text.rsplit_once(" at line ").and_then(|(message, place)| {
        let (line, column) = place.split_once(", col ")?;
        Some(Failure::Syntax(message.to_owned(), code.offset(line.parse().ok()?, column.parse().ok()?)))
    });
    placed.unwrap_or_else(|| {
        let message =
            if text == "abrupt end" { "unexpected end of input; a bracket is still open" } else { &text };
        Failure::Syntax(message.to_owned(), code.original.trim_end().len())
    })
}
