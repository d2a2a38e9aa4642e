import { defineNote } from '@shadowright/bus';
import { addressSchema } from '@shadowright/core';
import { z } from 'zod';

/** Key: `<wallet>.<agent id>`. The address that an agent says it signs with. It gives no authority. */
export const spenders = defineNote('spender', z.object({ address: addressSchema }));
