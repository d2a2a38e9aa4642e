import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import { inRoot } from '../root.ts';
import { accuracy } from './accuracy.ts';
import { credits } from './credits.ts';
import { pipeline } from './pipeline.ts';

export const DASHBOARDS: Record<string, Dashboard> = { accuracy, credits, pipeline };

/** Where Grafana is given a dashboard. */
export function fileOf(name: string): string {
  return inRoot('deploy/grafana/dashboards', `${name}.json`);
}
