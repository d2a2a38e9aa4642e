import { describeIssues, IntegrityError, savedControlsSchema, timeSchema, toJson } from '@shadowright/core';
import type { z } from 'zod';

const CONTROLS_LINE = '#shadowright-controls/1 ';

/** `since` is the origin's, for a wallet that was forgotten once. */
const storedControlsSchema = savedControlsSchema.extend({ since: timeSchema.optional() });
export type StoredControls = z.infer<typeof storedControlsSchema>;

export function writeControls(controls: StoredControls): string {
  return `The limits and settings that the wallet's owner has chosen.\n${CONTROLS_LINE}${toJson(controls)}`;
}

/** Only for a text whose stamp has been checked. */
export function readControls(body: string): StoredControls {
  const stored = storedControlsSchema.safeParse(
    JSON.parse(body.slice(body.indexOf(CONTROLS_LINE) + CONTROLS_LINE.length)),
  );
  if (stored.success) return stored.data;
  throw new IntegrityError(`This release cannot read the owner's controls. ${describeIssues(stored.error)}`);
}
