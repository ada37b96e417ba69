console.log('throws: body');
throw new Error('on loading');
