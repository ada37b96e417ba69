exports.deferred = () => Reflect.get(Promise, 'withResolvers').call(Promise);
