import type { Service } from '@shadowright/shared';

export const scout: Service = {
  name: 'scout',
  async start() {},
};
