import type { Driver } from '../driver.ts';
import type { Scan } from './scan.ts';
import { numbered } from './table.ts';
import { settleAdvice } from './typing.ts';
import { unitsOf } from './units.ts';

export type Receipt = [label: string, value: string][];

/** Selection fields that cap the number of hits. */
const HIT_LIMIT = /MAX|LIMIT|ANZAHL|HITS/;

/** What was read against what is there, and everything that could make it less than the whole. */
export function receiptOf(scan: Scan, present: number | undefined): Receipt {
  const { table, counts, query, driver, typing, unreadableRows } = scan;
  const { criteria } = driver.session.history.lastRun;
  const checks = scan.finished && !query.skip ? scan.checks.map((check) => ({ check, result: check.result() })) : [];
  const missing = [...new Set(table.gaps)];
  if (unreadableRows.length > 0)
    missing.push(`Cells of ${unreadableRows.length} rows could not be read: row ${numbered(unreadableRows)}.`);
  const restrictions = [...new Set(table.restrictions)];
  if (checks.some(({ result }) => result?.agrees === false))
    restrictions.push("The records do not add up to SAP's total.");
  const limit = criteria.find(({ name, value }) => {
    const hits = Number(value.replace(/\D/g, ''));
    // Where the records were not counted, total lines or padding may make up the rest.
    const isReached = present === undefined ? hits <= table.lineCount && hits > table.lineCount / 2 : hits === present;
    return HIT_LIMIT.test(name) && hits > 0 && isReached;
  });
  if (limit) {
    const stopped = present === undefined ? 'may have stopped' : 'stopped';
    restrictions.push(`The report ${stopped} at its hit limit (${limit.label}: ${limit.value}), so SAP may hold more.`);
  }

  const of = present ?? `up to ${table.lineCount} (${table.kind === 'grid' ? 'total lines' : 'empty rows'} counted)`;
  const lines: (Receipt[number] | false | undefined)[] = [
    missing.length > 0 && ['PARTIAL', missing.join(' ')],
    restrictions.length > 0 && ['May be partial', restrictions.join(' ')],
    scan.finished && !query.skip
      ? ['Records', `${counts.records} read of ${of} present`]
      : ['Records present', String(of)],
    query.where && scan.finished && ['Matching', `${counts.matched} for ${JSON.stringify(query.where)}`],
    scan.hasUncheckedGroups && ['Groups further down', 'not checked for being closed; a sum or a file checks all'],
    counts.totalLines > 0 && ['Subtotal and total lines left out', String(counts.totalLines)],
  ];
  for (const { check, result } of checks) if (result) lines.push([`Sum of all ${check.column.name}`, result.text]);
  const bare = query.amounts?.filter((amount) => unitsOf(amount, scan.units).length === 0) ?? [];
  if (bare.length > 0 && counts.matched > 0) {
    const names = bare.map(({ name }) => name).join(', ');
    lines.push([
      'Units',
      `No currency or unit column was recognised for ${names}. If there is one, put it in group_by.`,
    ]);
  }
  for (const [reason, { count, example, kind }] of typing.doubts) {
    const why =
      reason === 'ambiguous'
        ? `are ambiguous, such as ${JSON.stringify(example)}. ${settleAdvice(kind)}`
        : `are no numbers or dates, such as ${JSON.stringify(example)}.`;
    lines.push(['Left as text', `${count} values ${why}`]);
  }
  if (query.method === 'sap-export') {
    lines.push([
      'Method',
      scan.exportProblem
        ? `cells, because SAP's export did not serve: ${scan.exportProblem}`
        : "SAP's export, checked against the grid",
    ]);
  }
  if (scan.finished && counts.matched === 0) {
    for (const [{ name }, values] of scan.seen)
      if (values.size > 0)
        lines.push([
          `${name} holds`,
          `${JSON.stringify([...values]).slice(1, -1)}${values.size >= 8 ? ' and more' : ''}`,
        ]);
  }
  return lines.filter((line) => Array.isArray(line));
}

/** What selected the records, and what SAP said of them. Scrolling may take the message away, so this comes first. */
export function selectionOf({ screen: { message }, session }: Driver): Receipt {
  const criteria = session.history.lastRun.criteria.map(({ label, value }) => `${label} = ${value}`).join('; ');
  const lines: Receipt = [
    ['Criteria', criteria],
    ["SAP's message", message?.text ?? ''],
  ];
  return lines.filter(([, value]) => value);
}

/** Where and how the table was made, for a file that will be read apart from the conversation. */
export function originOf({ driver }: Scan, selection = selectionOf(driver)): Receipt {
  const { system, client, user, transaction, title } = driver.screen;
  return [
    ['Source', `${system}/${client} ${user}, ${transaction} ${JSON.stringify(title)}`],
    ['Read at', new Date().toISOString()],
    ...new Map([['Criteria', 'not seen'], ...selection]),
  ];
}
