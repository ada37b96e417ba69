// https://nodejs.org/docs/latest-v20.x/api/os.html
// One fixed machine, so that a run prints the same everywhere.

const CORES = 4;
const MEMORY = 8 * 2 ** 30;
const HOME = '/home/user';

const cpu = () => ({ model: 'virtual', speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } });
const loopback = { mac: '00:00:00:00:00:00', internal: true };

module.exports = {
  EOL: '\n',
  arch: () => 'x64',
  availableParallelism: () => CORES,
  cpus: () => Array.from({ length: CORES }, cpu),
  endianness: () => 'LE',
  freemem: () => MEMORY / 2,
  getPriority: () => 0,
  homedir: () => HOME,
  hostname: () => 'localhost',
  loadavg: () => [0, 0, 0],
  machine: () => 'x86_64',
  networkInterfaces: () => ({
    lo: [
      { address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', ...loopback, cidr: '127.0.0.1/8' },
      {
        address: '::1',
        netmask: `${'ffff:'.repeat(7)}ffff`,
        family: 'IPv6',
        ...loopback,
        cidr: '::1/128',
        scopeid: 0,
      },
    ],
  }),
  platform: () => 'linux',
  release: () => '6.0.0',
  tmpdir: () => '/tmp',
  totalmem: () => MEMORY,
  type: () => 'Linux',
  uptime: () => require('./process.js').complete().uptime(),
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: HOME, shell: '/bin/sh' }),
  version: () => '#1 SMP',
};
