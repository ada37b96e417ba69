beforeEach(() => void (globalThis.isSetUp = true));
