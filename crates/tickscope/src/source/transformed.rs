//! Code that the project's own tools have made of a file, as a function for a test runner to call.

use std::path::PathBuf;

use oxc_sourcemap::SourceMap;

use super::code::Code;
use super::{Program, Sources, text};
use crate::Error;

pub(crate) struct Transformed {
    /// A plugin's virtual module has no file there.
    pub(crate) path: PathBuf,
    /// None if the file runs as it is.
    pub(crate) code: Option<String>,
    pub(crate) map: Option<String>,
    /// The function's text up to the code. Each brace that it opens is closed after that.
    pub(crate) head: String,
}

impl Transformed {
    pub(super) fn code(&self, sources: &Sources) -> Result<Code, Error> {
        let braces = "}".repeat(self.head.matches('{').count());
        Ok(self.body(sources)?.between(&format!("({}", self.head), &format!("\n{braces})")))
    }

    fn body(&self, sources: &Sources) -> Result<Code, Error> {
        let Some(code) = &self.code else {
            return Ok(Code::of_javascript(sources.add_file(&sources.read(&self.path)?)));
        };
        let name = sources.name_of(&self.path);
        if self.path.exists() {
            sources.confine(&self.path).map_err(|error| text::unreadable(&name, &error))?;
        }
        if let Some(code) = self.mapped(code, sources) {
            return Ok(code);
        }
        // With no way back to the file, source locations are in the code, which gets a name of its own.
        let program = Program { path: Some(self.path.clone()), ..Program::new(name + "?compiled", code) };
        Ok(Code::of_javascript(sources.keep(super::File::new(&program, None))))
    }

    fn mapped(&self, code: &str, sources: &Sources) -> Option<Code> {
        let map = SourceMap::from_json_string(self.map.as_deref()?).ok()?;
        let name = self.path.file_name()?.to_str()?;
        let source = map.get_sources().position(|source| source.ends_with(name))? as u32;
        let file = sources.add_file(&sources.read(&self.path).ok()?);
        let tokens = map.get_tokens().filter(|token| token.get_source_id() == Some(source));
        Some(Code::of_compiled(file, code, tokens))
    }
}
