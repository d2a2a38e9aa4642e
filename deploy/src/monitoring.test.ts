import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { DASHBOARDS, fileOf } from './dashboards/index.ts';
import { inRoot } from './root.ts';
import { lacks, runProgram } from './testing/programs.ts';

const read = (path) => readFileSync(inRoot(path), 'utf8');

describe.each(Object.entries(DASHBOARDS))('the %s dashboard', (name, dashboard) => {
  it('is committed as it is generated (npm run dashboards --workspace deploy)', () => {
    expect(JSON.parse(readFileSync(fileOf(name), 'utf8'))).toEqual(JSON.parse(JSON.stringify(dashboard)));
  });

  it('asks the data source that is provisioned', () => {
    const [{ type, uid }] = parse(
      read('deploy/grafana/provisioning/datasources/prometheus.yaml'),
    ).datasources;
    for (const panel of dashboard.panels.filter(({ targets }) => targets))
      expect(panel.datasource).toEqual({ type, uid });
  });
});

describe('the alerts', () => {
  it('each have a test in which they fire, and a line in the manual', () => {
    const alerts = parse(read('deploy/prometheus/alerts.yaml')).groups.flatMap(({ rules }) =>
      rules.map(({ alert }) => alert),
    );
    const cases = parse(read('deploy/prometheus/alerts.test.yaml')).tests.flatMap(
      (test) => test.alert_rule_test,
    );
    expect(new Set(cases.filter((each) => each.exp_alerts).map(({ alertname }) => alertname))).toEqual(
      new Set(alerts),
    );
    expect(alerts.filter((alert) => !read('docs/operating.md').includes(`| \`${alert}\``))).toEqual([]);
  });

  it.skipIf(lacks('promtool'))('pass their tests, in a configuration that promtool accepts', () => {
    expect(
      runProgram('promtool', [
        'check',
        'config',
        '--syntax-only',
        inRoot('deploy/prometheus/prometheus.yaml'),
      ]),
    ).toContain('SUCCESS');
    expect(runProgram('promtool', ['test', 'rules', inRoot('deploy/prometheus/alerts.test.yaml')])).toContain(
      'SUCCESS',
    );
  });
});
