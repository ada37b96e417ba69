// in: node node26
const { BlockList } = require('node:net');
const { parseArgs } = require('node:util');

const options = { all: { type: 'boolean', short: 'a' }, name: { type: 'string', short: 'n', multiple: true } };
console.log(JSON.stringify(parseArgs({ args: ['-anx', '--name', 'y', 'z', '--', '-a'], options, allowPositionals: true, tokens: true })));
for (const args of [['--other'], ['--name'], ['--all=1'], ['-n', '-a'], ['z']]) {
  try {
    parseArgs({ args, options });
  } catch (error) {
    console.log(error.code);
  }
}

const list = new BlockList();
list.addSubnet('10.0.0.0', 8);
list.addRange('::1', '::f', 'ipv6');
list.addAddress('1.2.3.4');
console.log(list.rules.join('; '));
console.log(list.check('10.9.8.7'), list.check('11.0.0.0'), list.check('::a', 'ipv6'), list.check('::ffff:1.2.3.4', 'ipv6'));
