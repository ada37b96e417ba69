const { hasWindow } = require('../hosts/profile.js');
const { defineInterface } = require('./interface.js');

/** @type {[code: number, constant: string, name?: string][]} */
const LEGACY_CODES = [
  [1, 'INDEX_SIZE_ERR', 'IndexSizeError'],
  [2, 'DOMSTRING_SIZE_ERR'],
  [3, 'HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  [4, 'WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  [5, 'INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  [6, 'NO_DATA_ALLOWED_ERR'],
  [7, 'NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  [8, 'NOT_FOUND_ERR', 'NotFoundError'],
  [9, 'NOT_SUPPORTED_ERR', 'NotSupportedError'],
  [10, 'INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  [11, 'INVALID_STATE_ERR', 'InvalidStateError'],
  [12, 'SYNTAX_ERR', 'SyntaxError'],
  [13, 'INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  [14, 'NAMESPACE_ERR', 'NamespaceError'],
  [15, 'INVALID_ACCESS_ERR', 'InvalidAccessError'],
  [16, 'VALIDATION_ERR'],
  [17, 'TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  [18, 'SECURITY_ERR', 'SecurityError'],
  [19, 'NETWORK_ERR', 'NetworkError'],
  [20, 'ABORT_ERR', 'AbortError'],
  [21, 'URL_MISMATCH_ERR', 'URLMismatchError'],
  [22, 'QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  [23, 'TIMEOUT_ERR', 'TimeoutError'],
  [24, 'INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  [25, 'DATA_CLONE_ERR', 'DataCloneError'],
];

/** https://webidl.spec.whatwg.org/#idl-DOMException */
class DOMException extends Error {
  #name;
  #message;

  /**
   * @param {unknown} [message]
   * @param {any} [name] On Node, also `{ name, cause }`.
   */
  constructor(message = '', name = 'Error') {
    const options = !hasWindow && Object(name) === name ? name : undefined;
    super(undefined, options);
    this.#message = `${message}`;
    this.#name = `${options ? options.name : name}`;
  }

  get name() {
    return this.#name;
  }

  get message() {
    return this.#message;
  }

  get code() {
    return LEGACY_CODES.find((row) => row[2] === this.#name)?.[0] ?? 0;
  }
}
defineInterface(DOMException, Object.fromEntries(LEGACY_CODES.map((row) => [row[1], row[0]])));

module.exports = { DOMException };
