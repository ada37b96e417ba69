//! The file that the playground was opened on, and running what its editor holds.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde_json::json;
use tickscope::explore::{Explorer, Report};
use tickscope::{Error, Program, Scenario, Schedule, Trace};
use tickscope_explain::playground::{Engine, Question, SCENARIO_NAME};
use tickscope_process::{Job, Pool, Run, Settings};

use crate::diagnostics::as_error;

/// Unless `--timeout` says otherwise. Someone is typing.
const TIME_LIMIT: std::time::Duration = std::time::Duration::from_secs(5);

pub(super) struct Project {
    file: Option<PathBuf>,
    settings: Settings,
    /// The files that its runs have read.
    watched: Mutex<BTreeSet<PathBuf>>,
}

impl Project {
    pub(super) fn open(file: Option<&Path>, settings: &Settings) -> Result<Self> {
        let mut settings = settings.clone();
        settings.timeout.get_or_insert(TIME_LIMIT);
        let file = file
            .map(|file| Program::from_file(file).map(|program| PathBuf::from(program.name())))
            .transpose()?;
        let watched = Mutex::new(file.iter().cloned().collect());
        Ok(Self { file, settings, watched })
    }

    fn watched(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Looked for each time, since one may be added beside the file.
    fn scenario_file(&self) -> Option<PathBuf> {
        let beside = || self.settings.with_scenario_beside(self.file.as_ref()?).scenario;
        self.settings.scenario.clone().or_else(beside)
    }

    fn saved_scenario(&self) -> Option<String> {
        Some(Program::from_file(self.scenario_file()?).ok()?.text().to_owned())
    }

    /// `Project` of the playground's `protocol.d.ts`.
    pub(super) fn describe(&self) -> String {
        // A folder's time changes when a file is added to it.
        let watched = self.watched().clone();
        let paths = watched.iter().flat_map(|file| [file.clone(), file.with_file_name(".")]);
        let saved_at: Vec<_> = paths.filter_map(|path| fs::metadata(path).ok()?.modified().ok()).collect();
        let saved = self.file.as_ref().and_then(|file| Program::from_file(file).ok()).map(|program| {
            json!({
                "name": program.name(),
                "text": program.text(),
                "scenario": self.saved_scenario().unwrap_or_default(),
                "host": self.settings.host,
                "stamp": format!("{:?}", saved_at.iter().max()),
            })
        });
        json!(saved).to_string()
    }

    pub(super) fn engine(&self, question: &Question) -> Result<impl Engine, Error> {
        let settings = Settings {
            host: question.host,
            language: question.language,
            scenario: None,
            ..self.settings.clone()
        };
        let program = match &self.file {
            // The page names a language, and never a place.
            Some(file) => {
                let folder =
                    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
                let language = Path::new(&question.name).extension().unwrap_or_default();
                Program::new(file.with_extension(language).to_string_lossy(), &question.text)
                    .in_folder(folder)?
            }
            None => Program::new(
                Path::new(&question.name).file_name().unwrap_or_default().to_string_lossy(),
                &question.text,
            ),
        };
        // Only the scenario as it is saved may name other files.
        let is_saved = self.saved_scenario().as_ref() == Some(&question.scenario);
        let scenario = match self.scenario_file().filter(|_| is_saved) {
            Some(path) => Scenario::from_file(path)?,
            None => Scenario::parse(SCENARIO_NAME, &question.scenario)?,
        };
        Ok(Supervised {
            project: self,
            job: Job { scenario, ..settings.job(program).map_err(|error| as_error(&error))? },
        })
    }
}

struct Supervised<'p> {
    project: &'p Project,
    job: Job,
}

impl Engine for Supervised<'_> {
    fn trace(&self, schedule: Option<&Schedule>) -> Result<Trace, Error> {
        let mut job = self.job.clone();
        job.settings.schedule = schedule.cloned();
        let trace = Run::with_findings(&job).map_err(|error| as_error(&error))?.trace;
        self.project.watched().extend(trace.files.iter().map(|file| PathBuf::from(&*file.name)));
        Ok(trace)
    }

    fn search(&self, explorer: &Explorer) -> Result<Report, Error> {
        Pool::new(&self.job).and_then(|workers| workers.search(explorer)).map_err(|error| as_error(&error))
    }
}
