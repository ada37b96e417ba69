exports.resolved = Promise.resolve.bind(Promise);
exports.rejected = Promise.reject.bind(Promise);
exports.deferred = Reflect.get(Promise, 'withResolvers').bind(Promise);
