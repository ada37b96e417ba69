module.exports = {
  testMatch: ['<rootDir>/*.check.js'],
  moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1' },
  setupFilesAfterEnv: ['./setup.js'],
};
