import { PanelBuilder as BarGaugeBuilder } from '@grafana/grafana-foundation-sdk/bargauge';
import type { Builder } from '@grafana/grafana-foundation-sdk/cog';
import {
  BarGaugeDisplayMode,
  BigValueGraphMode,
  GraphDrawStyle,
  ReduceDataOptionsBuilder,
  StackingConfigBuilder,
  StackingMode,
  VizLegendOptionsBuilder,
  VizOrientation,
} from '@grafana/grafana-foundation-sdk/common';
import {
  type Dashboard,
  DashboardBuilder,
  DashboardCursorSync,
  DashboardLinkBuilder,
  DashboardLinkType,
  type Panel,
  RowBuilder,
  ThresholdsConfigBuilder,
  ThresholdsMode,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as TimeseriesBuilder } from '@grafana/grafana-foundation-sdk/timeseries';

const PROMETHEUS = { type: 'prometheus', uid: 'prometheus' };
const TAG = 'shadowright';
const LATEST = new ReduceDataOptionsBuilder().calcs(['lastNotNull']);

export interface Figure {
  title: string;
  about: string;
  /** One expression, or one for each legend. */
  query: string | Record<string, string>;
  /** One of Grafana's units. By default, a plain count. */
  unit?: string;
  /** Out of 24. */
  width: number;
  /** Each colour, from the value at which it begins. The first also covers everything below. */
  colours?: Record<string, number>;
}

/** The colours of a count that should be zero. */
export const NONE_IS_GOOD = { green: 0, red: 1 };

/** One number, as it is now. */
export function stat(figure: Figure): Builder<Panel> {
  return describe(new StatBuilder(), figure, 'now')
    .reduceOptions(LATEST)
    .graphMode(BigValueGraphMode.None)
    .height(4);
}

/** One bar for each series, as it is now. */
export function bars(figure: Figure): Builder<Panel> {
  return describe(new BarGaugeBuilder(), figure, 'now')
    .reduceOptions(LATEST)
    .orientation(VizOrientation.Horizontal)
    .displayMode(BarGaugeDisplayMode.Basic)
    .height(9);
}

export function lines(figure: Figure & { stacked?: boolean }): Builder<Panel> {
  return describe(new TimeseriesBuilder(), figure, 'over time')
    .drawStyle(GraphDrawStyle.Line)
    .fillOpacity(figure.stacked ? 40 : 0)
    .stacking(new StackingConfigBuilder().mode(figure.stacked ? StackingMode.Normal : StackingMode.None))
    .legend(new VizLegendOptionsBuilder().showLegend(true))
    .height(9);
}

export function dashboard(title: string, rows: Record<string, Builder<Panel>[]>): Dashboard {
  const builder = new DashboardBuilder(title)
    .uid(`shadowright-${title.toLowerCase()}`)
    .tags([TAG])
    .link(
      new DashboardLinkBuilder('Shadowright').type(DashboardLinkType.Dashboards).tags([TAG]).keepTime(true),
    )
    .tooltip(DashboardCursorSync.Crosshair)
    .time({ from: 'now-1h', to: 'now' })
    .refresh('30s');
  for (const [heading, panels] of Object.entries(rows)) {
    builder.withRow(new RowBuilder(heading));
    for (const panel of panels) builder.withPanel(panel);
  }
  const built = builder.build();
  return { ...built, panels: built.panels?.map((panel, index) => ({ ...panel, id: index + 1 })) };
}

function describe<B extends StatBuilder | BarGaugeBuilder | TimeseriesBuilder>(
  panel: B,
  figure: Figure,
  when: 'now' | 'over time',
): B {
  const { title, about, query, unit = 'short', width, colours = { blue: 0 } } = figure;
  const steps = Object.entries(colours).map(([color, from], index) => ({
    color,
    value: index === 0 ? null : from,
  }));
  panel.title(title).description(about).datasource(PROMETHEUS).unit(unit).min(0).span(width);
  panel.thresholds(new ThresholdsConfigBuilder().mode(ThresholdsMode.Absolute).steps(steps));
  if (unit === 'percentunit') panel.max(1);
  const queries = Object.entries(typeof query === 'string' ? { [title]: query } : query);
  for (const [index, [legend, expression]] of queries.entries()) {
    const target = new DataqueryBuilder()
      .refId(String.fromCharCode(65 + index))
      .expr(expression)
      .legendFormat(legend);
    panel.withTarget(when === 'now' ? target.instant() : target.range());
  }
  return panel;
}
