importScripts('double.js');
onmessage = ({ data, ports: [port] }) => {
  if (port) port.onmessage = (event) => port.postMessage(double(event.data));
  else if (data === 'throw') throw new RangeError('too far');
  else if (data === 'close') {
    setTimeout(() => postMessage('a timer after close'));
    close();
    postMessage('the task goes on after close');
  } else postMessage({ data, isDate: data.when instanceof Date, size: data.bytes.byteLength, name, page: typeof document });
};
