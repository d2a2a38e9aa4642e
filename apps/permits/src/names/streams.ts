import { defineNote } from '@shadowright/bus';
import { addressSchema } from '@shadowright/core';
import { z } from 'zod';

/** Key: `<wallet>.<address>`. What a wallet's owner calls a recipient, or the wallet itself. */
export const addressNames = defineNote('name', z.object({ wallet: addressSchema, name: z.string() }));
