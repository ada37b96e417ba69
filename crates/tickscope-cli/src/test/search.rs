use super::project::TestFile;
use super::results::TestResult;
use super::worker::Worker;
pub(super) struct Searcher;
impl Searcher {
    pub(super) fn search_all(
        &self,
        _: &mut Worker,
        _: &TestFile,
        _: &[(usize, TestResult)],
        _: &[String],
        _: impl FnMut(usize, TestResult),
    ) {
    }
}
