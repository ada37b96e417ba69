// https://nodejs.org/docs/latest-v20.x/api/net.html#class-netblocklist

const { parseUrl } = require('native:web');
const { checkInteger, codedError } = require('../node/errors.js');
const { isIP } = require('./addresses.js');

/** IPv4 addresses count as those that IPv6 maps them to. */
const MAPPED = '::ffff:';

class SocketAddress {
  /** @param {{ address?: string, family?: string, port?: number, flowlabel?: number }} [options] */
  constructor({
    family = 'ipv4',
    address = /6/.test(family) ? '::' : '127.0.0.1',
    port = 0,
    flowlabel = 0,
  } = {}) {
    if (`ipv${isIP(address)}` !== family.toLowerCase())
      throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    this.address = address;
    this.family = family.toLowerCase();
    this.port = port;
    this.flowlabel = flowlabel;
  }
}

/** @type {(given: any, family?: string) => { value: bigint, text: string, isV4: boolean }} */
function read(given, family) {
  const { address } = given instanceof SocketAddress ? given : new SocketAddress({ address: given, family });
  const isV4 = isIP(address) === 4;
  const host = `${parseUrl(`http://[${isV4 ? MAPPED : ''}${address}]`)?.hostname}`.slice(1, -1);
  const [head, tail = []] = host.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return {
    value: BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`),
    text: address,
    isV4,
  };
}

class BlockList {
  /** @type {{ first: bigint, last: bigint, text: string }[]} The newest first. */
  #ranges = [];

  /** @type {(kind: string, start: ReturnType<typeof read>, last: bigint, rest: string) => void} */
  #add(kind, { value: first, text, isV4 }, last, rest) {
    this.#ranges.unshift({ first, last, text: `${kind}: IPv${isV4 ? 4 : 6} ${text}${rest}` });
  }

  /** @type {(address: unknown, family?: string) => void} */
  addAddress(address, family) {
    this.#add('Address', read(address, family), read(address, family).value, '');
  }
  /** @type {(start: unknown, end: unknown, family?: string) => void} */
  addRange(start, end, family) {
    const { value, text } = read(end, family);
    this.#add('Range', read(start, family), value, `-${text}`);
  }
  /** @type {(network: unknown, prefix: number, family?: string) => void} */
  addSubnet(network, prefix, family) {
    const start = read(network, family);
    const bits = start.isV4 ? 32 : 128;
    const hosts = (1n << BigInt(bits - checkInteger(prefix, 'prefix', 0, bits))) - 1n;
    this.#add('Subnet', { ...start, value: start.value & ~hosts }, start.value | hosts, `/${prefix}`);
  }
  /** @type {(address: any, family?: string) => boolean} */
  check(address, family = 'ipv4') {
    if (typeof address === 'string' && `ipv${isIP(address)}` !== family.toLowerCase()) return false;
    const { value } = read(address, family);
    return this.#ranges.some(({ first, last }) => first <= value && value <= last);
  }
  get rules() {
    const rules = this.#ranges.map(({ text }) => text);
    if (!require('../hosts/profile.js').node?.groupsBlockRules) return rules;
    return ['Address', 'Subnet', 'Range'].flatMap((kind) => rules.filter((rule) => rule.startsWith(kind)));
  }
}

module.exports = { BlockList, SocketAddress };
