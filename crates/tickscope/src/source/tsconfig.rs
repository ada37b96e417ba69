//! The `tsconfig.json` or `jsconfig.json` that applies to a file.

use std::path::Path;
use std::sync::Arc;

use oxc_resolver::{ResolveOptions, Resolver, TsConfig, TsconfigDiscovery};

use super::Sources;

pub(super) struct Tsconfigs(Resolver);

impl Default for Tsconfigs {
    fn default() -> Self {
        Self(Resolver::new(ResolveOptions {
            tsconfig: Some(TsconfigDiscovery::Auto),
            ..ResolveOptions::default()
        }))
    }
}

impl Sources {
    /// One that includes the file, or else the nearest.
    pub(crate) fn tsconfig_for(&self, file: &Path) -> Option<Arc<TsConfig>> {
        let (resolver, root) = (&self.tsconfigs.get_or_init(Tsconfigs::default).0, self.root()?);
        let folders = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&root));
        let mut candidates =
            folders.flat_map(|folder| ["tsconfig.json", "jsconfig.json"].map(|name| folder.join(name)));
        let nearest = candidates.find(|path| self.confine(path).is_ok())?;
        let including = resolver.find_tsconfig(file).ok().flatten().filter(|it| it.path().starts_with(&root));
        including.or_else(|| {
            let ignore = |error: &_| self.notice(format!("{} is ignored: {error}", self.name_of(&nearest)));
            resolver.resolve_tsconfig(&nearest).inspect_err(ignore).ok()
        })
    }
}
