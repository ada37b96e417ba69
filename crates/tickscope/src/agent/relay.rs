//! Tells the search of a task in which the program only asks for a response's body, as `r => r.json()` does.

use std::cell::{Cell, RefCell};

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsObject, JsString, JsValue, js_string};

use crate::TaskSource;
use crate::boa::PLATFORM_PATH;

const READERS: [&str; 5] = ["json", "text", "blob", "arrayBuffer", "bytes"];
/// No callback that only asks for a body is longer.
const LONGEST_SOURCE: usize = 200;

/// What the running task has done of the program's.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Done {
    Nothing,
    AskedForBody,
    #[default]
    More,
}

#[derive(Default)]
pub(crate) struct RelayWatch {
    /// `Function.prototype.toString` and `Promise.prototype.then`, as they were when the watch began.
    originals: RefCell<Option<[JsObject; 2]>>,
    done: Cell<Done>,
}

impl RelayWatch {
    pub(crate) fn begin_watching(&self, context: &mut Context) {
        let constructors = context.intrinsics().constructors();
        let to_string = method_of(constructors.function().prototype(), js_string!("toString"));
        let then = method_of(constructors.promise().prototype(), js_string!("then"));
        let is_native =
            |methods: &[JsObject; 2]| methods.iter().all(|method| !method.is::<OrdinaryFunction>());
        self.originals.replace(to_string.zip(then).map(<[_; 2]>::from).filter(is_native));
    }

    pub(super) fn begin_task(&self, source: TaskSource) {
        let is_watched = source == TaskSource::Network && self.originals.borrow().is_some();
        self.done.set(if is_watched { Done::Nothing } else { Done::More });
    }

    /// The program is about to run, and not as a promise's handler.
    pub(super) fn note_call(&self) {
        self.done.set(Done::More);
    }

    pub(super) fn note_handler(&self, handler: &JsObject, args: &[JsValue], context: &mut Context) {
        if self.done.get() == Done::More {
            return;
        }
        let Some([to_string, then]) = self.originals.borrow().clone() else { return };
        // The promise that the handler returned is being adopted.
        if *handler == then && self.done.get() == Done::AskedForBody {
            return;
        }
        let source =
            to_string.call(&handler.clone().into(), &[], context).ok().and_then(|source| source.as_string());
        let reader = source
            .filter(|it| it.len() <= LONGEST_SOURCE)
            .and_then(|it| reader_called_by(&it.to_std_string_lossy()));
        let method = reader.and_then(|reader| method_of(args.first()?.as_object()?, JsString::from(reader)));
        let is_first = self.done.get() == Done::Nothing;
        self.done.set(if is_first && method.is_some_and(|it| is_platforms(&it)) {
            Done::AskedForBody
        } else {
            Done::More
        });
    }

    /// Gives whether the task was a relay.
    pub(super) fn end_task(&self) -> bool {
        self.done.take() == Done::AskedForBody
    }
}

/// Calls no getter, and no proxy's trap.
fn method_of(object: JsObject, name: JsString) -> Option<JsObject> {
    let mut chain = std::iter::successors(Some(object), JsObject::prototype);
    chain.find_map(|object| object.borrow().properties().get(&name.clone().into()))?.value()?.as_object()
}

fn is_platforms(function: &JsObject) -> bool {
    function.downcast_ref::<OrdinaryFunction>().is_some_and(|function| {
        matches!(function.codeblock().path(), SourcePath::Path(path) if path.to_string_lossy().starts_with(PLATFORM_PATH))
    })
}

/// The reader, if the whole of a function's `source` is a call of one on its parameter.
fn reader_called_by(source: &str) -> Option<&'static str> {
    let source: String = source.split_whitespace().collect();
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '$');
    let mut names =
        source.split(|letter| !is_in_name(letter)).filter(|name| !["", "function"].contains(name));
    let it = names.next()?;
    READERS.into_iter().find(|reader| {
        let call = format!("{it}.{reader}()");
        let blocks = [format!("{{return{call}}}"), format!("{{return{call};}}")];
        let is_arrow = |head: String| {
            source
                .strip_prefix(&head)
                .is_some_and(|body| body == call || blocks.iter().any(|block| block == body))
        };
        is_arrow(format!("{it}=>"))
            || is_arrow(format!("({it})=>"))
            || blocks.iter().any(|block| source == format!("function({it}){block}"))
    })
}

#[cfg(test)]
mod tests {
    use super::reader_called_by;

    #[test]
    fn only_a_function_that_does_nothing_else_counts() {
        for source in
            ["r => r.json()", "(response) =>\n response.json()", "function (e) { return e.json(); }"]
        {
            assert_eq!(reader_called_by(source), Some("json"), "{source}");
        }
        for source in [
            "r => other.json()",
            "r => (seen = r.json())",
            "r => r.json().then(show)",
            "(r = f()) => r.json()",
        ] {
            assert_eq!(reader_called_by(source), None, "{source}");
        }
    }
}
