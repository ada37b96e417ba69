// https://nodejs.org/docs/latest-v20.x/api/os.html
// One fixed machine, so that a run prints the same everywhere.

const CORES = 4;

module.exports = {
  EOL: '\n',
  arch: () => 'x64',
  availableParallelism: () => CORES,
  cpus: () => Array.from({ length: CORES }, () => ({ model: 'virtual', speed: 0 })),
  endianness: () => 'LE',
  homedir: () => '/home/user',
  hostname: () => 'localhost',
  platform: () => 'linux',
  tmpdir: () => '/tmp',
  type: () => 'Linux',
};
