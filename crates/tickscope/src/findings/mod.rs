//! What is wrong with a program.

mod calls;
mod code;
mod node;
mod promises;
mod reading;
mod rules;
mod silence;
mod words;

use crate::{Finding, Language};

impl crate::Trace {
    /// What is wrong with the program, in source order. The CLI stores it in [`findings`](Self::findings).
    ///
    /// ```
    /// let mut runtime = tickscope::Runtime::builder().traced().build()?;
    /// runtime.eval("new Promise(async (resolve) => resolve(await 1))")?;
    /// runtime.run();
    /// let findings = runtime.trace().expect("a traced run").find_problems();
    /// assert_eq!(findings[0].rule, "async-executor");
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn find_problems(&self) -> Vec<Finding> {
        self.find_problems_in(Language::English)
    }

    /// As [`find_problems`](Self::find_problems), with the messages, advice and labels in `language`.
    pub fn find_problems_in(&self, language: Language) -> Vec<Finding> {
        rules::check(self, language)
    }
}
