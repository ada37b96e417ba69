// The window's simple properties. It is the only window: nothing opened it, and it is in no frame.

let [name, status] = ['', ''];

module.exports = {
  get name() {
    return name;
  },
  set name(value) {
    name = `${value}`;
  },
  get status() {
    return status;
  },
  set status(value) {
    status = `${value}`;
  },
  opener: null,
  frameElement: null,
  closed: false,
  length: 0,
};
