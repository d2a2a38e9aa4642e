// The streams that only the scout reads and writes. `shadowright streams` and the access table see every export.
import { defineNote } from '@shadowright/bus';
import { timeSchema } from '@shadowright/core';
import { z } from 'zod';

/** Key: wallet. A sender that a run judged, and that the next runs need not pay for. */
export const screened = defineNote('screened', z.object({ byRunAt: timeSchema }));
