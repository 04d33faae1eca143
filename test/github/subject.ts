// Every call to GitHub, as one module that can be handed to a scenario.
export * from '../../src/core/pipeline/landing/github/gh/checks.ts';
export * from '../../src/core/pipeline/landing/github/gh/repositories.ts';
export * from '../../src/core/pipeline/landing/github/gh/requests.ts';
export * from '../../src/core/pipeline/landing/github/gh/reviews.ts';
