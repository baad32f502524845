import type { Scan } from './scan.ts';
import { settleAdvice } from './typing.ts';

export type Receipt = [label: string, value: string][];

/** Selection fields that cap the number of hits. */
const HIT_LIMIT = /MAX|LIMIT|ANZAHL/;

/** What was read against what is there, and everything that could make it less than the whole. */
export function receiptOf(scan: Scan, present: number | undefined): Receipt {
  const { table, counts, query, driver, typing, unreadableRows } = scan;
  const { criteria } = driver.session.history;
  const checks =
    scan.finished && !query.skip
      ? scan.checks.map((check) => ({ check, result: check.result(table.kind === 'list') }))
      : [];
  const missing = [...table.gaps];
  if (unreadableRows.length > 0) {
    const rows = unreadableRows.slice(0, 10).map((row) => row + 1);
    missing.push(
      `Cells of ${unreadableRows.length} rows could not be read: row ${rows.join(', ')}${unreadableRows.length > 10 ? ' and more' : ''}.`,
    );
  }
  const restrictions = [...table.restrictions];
  if (checks.some(({ result }) => result?.agrees === false))
    restrictions.push("The records do not add up to SAP's total.");
  const limit = criteria.find(
    ({ name, value }) => HIT_LIMIT.test(name) && present && Number(String(value).replace(/\D/g, '')) === present,
  );
  if (limit)
    restrictions.push(`The report stopped at its hit limit (${limit.label}: ${limit.value}), so SAP may hold more.`);

  const of = present ?? `up to ${table.lineCount} (${table.kind === 'grid' ? 'total lines' : 'empty rows'} counted)`;
  const lines: (Receipt[number] | false | undefined)[] = [
    missing.length > 0 && ['PARTIAL', missing.join(' ')],
    restrictions.length > 0 && ['May be partial', restrictions.join(' ')],
    scan.finished && !query.skip
      ? ['Records', `${counts.records} read of ${of} present`]
      : ['Records present', String(of)],
    query.where && scan.finished && ['Matching', `${counts.matched} for ${JSON.stringify(query.where)}`],
    counts.totalLines > 0 && ['Subtotal and total lines left out', String(counts.totalLines)],
  ];
  for (const { check, result } of checks) if (result) lines.push([`Sum of all ${check.column.name}`, result.text]);
  if (query.amounts?.length && scan.units.length === 0)
    lines.push(['Units', 'No currency or unit column is in the layout. Make sure that the amounts share one.']);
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

/** Where and how the table was made, for a file that will be read apart from the conversation. */
export function originOf({ driver }: Scan): Receipt {
  const { system, client, user, transaction, title, message } = driver.screen;
  const criteria = driver.session.history.criteria.map(({ label, value }) => `${label} = ${value}`);
  return [
    ['Source', `${system}/${client} ${user}, ${transaction} ${JSON.stringify(title)}`],
    ['Read at', new Date().toISOString()],
    ['Criteria', criteria.join('; ') || 'not seen'],
    ...(message ? [["SAP's message", message.text] as Receipt[number]] : []),
  ];
}
