//! `tickscope view`: a run as one page that needs nothing else.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tickscope::Trace;
use tickscope_explain::Explanation;

use crate::status::Status;
use crate::target::Target;
use crate::{diagnostics, supervisor};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Where to write the page; `-` is stdout [default: NAME.tickscope.html, in this folder]
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,

    /// Open with the output hidden until the reader steps to it
    #[arg(long)]
    quiz: bool,

    #[command(flatten)]
    target: Target,
}

pub(crate) fn view(options: &Options) -> Result<Status> {
    let run = supervisor::trace_with_findings(&options.target.job()?)?;
    let page = Explanation::new(&run.trace).quiz(options.quiz).page();
    let status = run.report();
    let path = options.path();
    if path == Path::new("-") {
        crate::terminal::raw_stdout().write_all(page.as_bytes())?;
    } else {
        refuse_to_overwrite(&run.trace, &path)?;
        fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?;
        diagnostics::note(&format!("wrote {}; open it in a browser", path.display()));
    }
    Ok(status)
}

impl Options {
    fn path(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| {
            let stem = self.target.file.as_deref().and_then(Path::file_stem).filter(|stem| *stem != "-");
            let mut name = stem.unwrap_or("program".as_ref()).to_owned();
            name.push(".tickscope.html");
            name.into()
        })
    }
}

fn refuse_to_overwrite(trace: &Trace, path: &Path) -> Result<()> {
    if let Ok(target) = fs::canonicalize(path)
        && trace.files.iter().any(|file| fs::canonicalize(&*file.name).is_ok_and(|file| file == target))
    {
        bail!("{} is part of the program; give -o another name", path.display());
    }
    Ok(())
}
