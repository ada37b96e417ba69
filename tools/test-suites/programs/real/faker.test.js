const assert = require('node:assert');
const { faker } = require('@faker-js/faker');

const isRare = () => faker.helpers.arrayElement(Array.from({ length: 100 }, (_, index) => index)) === 37;

it('flaky: one pick in a hundred', () => assert(!isRare()));

it('passed: any address will do', () => assert.match(faker.internet.email(), /@/));

describe('with a seed of its own', () => {
  it('passed: the same pick', () => {
    faker.seed(1);
    assert(!isRare());
  });
});
