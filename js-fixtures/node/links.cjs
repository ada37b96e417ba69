// in: node20
const fs = require('node:fs');
const { join } = require('node:path');

const folder = fs.mkdtempSync(join(require('node:os').tmpdir(), 'links-'));
const at = (name) => join(folder, name);
const codeOf = (work) => {
  try {
    return work();
  } catch (error) {
    return error.code;
  }
};

fs.mkdirSync(at('v1'));
fs.writeFileSync(at('v1/app'), 'one');
fs.symlinkSync('v1', at('next'));
fs.renameSync(at('next'), at('current'));
console.log(fs.readFileSync(at('current/app'), 'utf8'), fs.readlinkSync(at('current')));
console.log(fs.lstatSync(at('current')).isSymbolicLink(), fs.statSync(at('current')).isDirectory());
console.log(fs.realpathSync(at('current/app')) === fs.realpathSync(at('v1/app')));
console.log(codeOf(() => fs.symlinkSync('v2', at('current'))), codeOf(() => fs.readlinkSync(at('v1'))));

fs.linkSync(at('v1/app'), at('lock'));
fs.appendFileSync(at('lock'), ' two');
fs.unlinkSync(at('lock'));
console.log(fs.readFileSync(at('v1/app'), 'utf8'), codeOf(() => fs.linkSync(at('v1/app'), at('current/app'))));

fs.symlinkSync('loop', at('loop'));
fs.symlinkSync('nothing', at('broken'));
console.log(codeOf(() => fs.statSync(at('loop'))), fs.existsSync(at('broken')));
fs.unlinkSync(at('current'));
console.log(fs.readdirSync(folder).join(), fs.statfsSync(folder).bfree > 0);
fs.openAsBlob(at('v1/app')).then(async (blob) => {
  console.log(await blob.text());
  fs.rmSync(folder, { recursive: true });
  console.log(fs.existsSync(folder));
});
