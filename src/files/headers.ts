import type { Column } from './table.ts';

/** The titles, with the technical name where one is empty or repeated. Excel's lookups ignore case, so this does too. */
export function headers(columns: Column[]): string[] {
  const titles = columns.map(({ title }) => title.trim().toLowerCase());
  return distinct(
    columns.map(({ name, title }, index) => {
      if (!titles[index]) return name;
      return titles.filter((other) => other === titles[index]).length > 1 ? `${title} (${name})` : title;
    }),
  );
}

/** Numbers the repeats (`A`, `A_2`), without taking a name that another column has. */
export function distinct(names: string[]): string[] {
  const taken = new Set(names);
  return names.map((name, index) => {
    if (names.indexOf(name) === index) return name;
    let number = 2;
    while (taken.has(`${name}_${number}`)) number++;
    taken.add(`${name}_${number}`);
    return `${name}_${number}`;
  });
}
