// Every member of an interface is enumerable. zone.js finds methods that way.
// in: chromium,firefox
const names = [];
for (const name in new MutationObserver(() => {})) names.push(name);
console.log(names.sort().join());

const interfaces = `AbortController AbortSignal Attr Blob CSSStyleDeclaration CharacterData CustomEvent DOMException
  DOMTokenList Document Element Event EventTarget FileReader FormData HTMLCollection HTMLElement HTMLInputElement Headers
  KeyboardEvent MessagePort MouseEvent Node NodeList Range ReadableStream Request Response ShadowRoot TextDecoder URL
  URLSearchParams XMLHttpRequest`.split(/\s+/);
for (const name of interfaces) {
  const { prototype } = globalThis[name];
  const hidden = Object.getOwnPropertyNames(prototype).filter((key) => !prototype.propertyIsEnumerable(key));
  if (hidden.join() !== 'constructor') console.log(name, 'hides', hidden.join());
}
console.log(Object.keys(AbortSignal).sort().join());
