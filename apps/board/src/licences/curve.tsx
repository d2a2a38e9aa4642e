import type { Board } from '@shadowright/core';
import { memo, type ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, ReferenceDot, Tooltip, XAxis, YAxis } from 'recharts';
import { CATEGORY_WORDS } from '../words/categories.ts';
import { number, percent } from '../words/format.ts';

type Props = Pick<Board, 'curve' | 'milestones'>;

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };
const SERIES = { type: 'monotone', dot: false, isAnimationActive: false } as const;
/** Milestones sit in a lane of their own, above 100%. */
const LANE = 1.1;

export default memo(function Curve({ curve, milestones }: Props): ReactNode {
  const last = curve.at(-1);
  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      data={curve}
      margin={{ top: 8, right: 12, bottom: 0, left: 0 }}
      aria-label={`Share of decisions predicted right: now ${percent(last?.overall ?? 0)} overall and ${percent(last?.lastTen ?? 0)} of the last ten`}
    >
      <CartesianGrid
        vertical={false}
        stroke="var(--line)"
        horizontalValues={[0, 0.25, 0.5, 0.75, 1]}
        syncWithTicks
      />
      <XAxis
        {...AXIS}
        dataKey="seq"
        type="number"
        domain={[0, 'dataMax']}
        allowDecimals={false}
        tickFormatter={(seq) => (seq === 0 ? 'Decision' : number(seq))}
      />
      <YAxis
        {...AXIS}
        domain={[0, LANE]}
        ticks={[0, 0.25, 0.5, 0.75, 1]}
        tickFormatter={percent}
        width={44}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: 'var(--line-strong)' }}
        formatter={(share) => percent(Number(share))}
        labelFormatter={(seq) => `Decision ${number(Number(seq))}`}
        contentStyle={{ background: 'var(--surface)', border: '1px solid var(--line)', borderRadius: 8 }}
        itemStyle={{ color: 'var(--ink)', padding: 0 }}
      />
      <Area
        {...SERIES}
        dataKey="lastTen"
        name="Last ten"
        stroke="var(--hit)"
        strokeWidth={1.5}
        fill="var(--hit)"
        fillOpacity={0.08}
      />
      <Line {...SERIES} dataKey="overall" name="Overall" stroke="var(--ink)" strokeWidth={2} />
      {milestones.map(({ seq, category, change }) => (
        <ReferenceDot
          key={`${seq} ${category}`}
          x={seq}
          y={LANE}
          shape={({ cx = 0, cy = 0 }) => (
            <path
              className={`milestone ${change}`}
              d={change === 'licensed' ? `M${cx} ${cy - 6}l6 11h-12z` : `M${cx} ${cy + 6}l6 -11h-12z`}
            >
              <title>{`${CATEGORY_WORDS[category].name} ${change} at decision ${number(seq)}`}</title>
            </path>
          )}
        />
      ))}
    </ComposedChart>
  );
});
