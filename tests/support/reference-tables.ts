import { permitEventSchema } from '@shadowright/core';
import { program } from '../../apps/cli/src/program.ts';

const ROLES = { open: 'Anyone', agent: 'Agent', owner: 'Owner', operator: 'Operator' };

const table = (heading, rows) =>
  [
    `| ${heading} | |`,
    '|---|---|',
    ...rows.map(([name, text]) => `| \`${name.replace('|', '\\|')}\` | ${text} |`),
  ].join('\n');

function routes({ paths }) {
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      role: operation['x-access'],
      row: [`${method.toUpperCase()} ${path.replace('/v1/wallets/{address}', '…')}`, operation.summary],
    })),
  );
  const rowsFor = (role) => all.filter((route) => route.role === role).map(({ row }) => row);
  return Object.entries(ROLES)
    .map(([role, heading]) => table(heading, rowsFor(role)))
    .join('\n\n');
}

function events() {
  const names = permitEventSchema.options.map(({ shape }) => shape.type.value.split('.').at(-1));
  const groups = Map.groupBy(names, (name) => /^(chore|allowance)-/.exec(name)?.[0] ?? '');
  const line = ([prefix, group]) =>
    `${prefix && `After \`${prefix}\`: `}${group.map((name) => `\`${name.slice(prefix.length)}\``).join(', ')}.`;
  return [...groups].map(line).join('\n\n');
}

function commands() {
  const usage = (command) =>
    [
      command.name(),
      ...command.registeredArguments.map((one) =>
        (one.required ? one.name() : `[${one.name()}]`).toUpperCase(),
      ),
    ].join(' ');
  return table(
    'Command',
    program.commands.map((command) => [usage(command), command.description()]),
  );
}

/** The page with what stands between each pair of markers made again from the schemas. */
export function withReferenceTables(page, openApi) {
  const tables = { routes: routes(openApi), events: events(), commands: commands() };
  return page.replace(
    /<!-- (\w+) -->\n.*?<!-- \/\1 -->/gs,
    (_, name) => `<!-- ${name} -->\n\n${tables[name]}\n\n<!-- /${name} -->`,
  );
}
