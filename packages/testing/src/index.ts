export * from '@shadowright/sandbox';
export * from './test-world.ts';
