// Images load for the sake of their events. Nothing is decoded, so any bytes will do.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { domException } = require('../web/idl.js');
const { fireAt } = require('./fire.js');
const { page } = require('./lifecycle.js');
const { nodeOf } = require('./node.js');
const { fetchResource, resolveUrl } = require('./resources.js');
const { attributeOf } = require('./tree.js');

/**
 * https://html.spec.whatwg.org/#update-the-image-data
 * @param {TreeNode} image
 */
function updateImage(image) {
  const src = attributeOf(image, 'src');
  for (const waiter of image.request?.waiting.splice(0) ?? []) waiter(false);
  image.request?.abandon?.();
  image.request = undefined;
  if (src === null || page.isEmulated) return;
  /** @type {TreeNode['request']} */
  const request = { waiting: [] };
  image.request = request;
  /** @param {boolean} loaded */
  const finish = (loaded) => {
    if (image.request !== request) return;
    request.loaded = loaded;
    fireAt(image, loaded ? 'load' : 'error');
    for (const waiter of request.waiting.splice(0)) waiter(loaded);
  };
  if (/^(data|blob):/.test(src))
    loop.queueTask({ source: 'dom-manipulation', label: 'image loads' }, () => finish(true));
  else request.abandon = fetchResource('img', src, (resource) => finish(resource !== null));
}

/** @type {(image: TreeNode, side: string) => number} DEVIATION: that of its attribute, or else 1, since 0 means a broken image. */
const naturalLength = (image, side) =>
  image.request?.loaded ? parseInt(attributeOf(image, side) ?? '', 10) || 1 : 0;

class ImageLoading {
  get complete() {
    const { request } = nodeOf(this);
    return !request || request.loaded !== undefined;
  }

  get currentSrc() {
    const src = attributeOf(nodeOf(this), 'src');
    return (src && !page.isEmulated && resolveUrl(src)) || '';
  }
  get naturalWidth() {
    return naturalLength(nodeOf(this), 'width');
  }
  get naturalHeight() {
    return naturalLength(nodeOf(this), 'height');
  }

  decode() {
    const image = nodeOf(this);
    return new Promise((resolve, reject) => {
      /** @param {boolean} loaded */
      const settle = (loaded) =>
        loaded
          ? resolve(undefined)
          : reject(domException('EncodingError', 'The source image cannot be decoded.'));
      if (image.request && image.request.loaded === undefined) return void image.request.waiting.push(settle);
      const loaded = image.request?.loaded ?? !!attributeOf(image, 'src');
      loop.queueTask({ source: 'dom-manipulation', label: 'image is decoded' }, () => settle(loaded));
    });
  }
}

module.exports = { updateImage, ImageLoading };
