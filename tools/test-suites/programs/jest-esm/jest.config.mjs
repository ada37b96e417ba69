export default { testMatch: ['**/*.check.mjs'], transform: {} };
