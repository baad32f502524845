import { isSecret, MASK } from '../../bridge/secrets.ts';
import type { Driver } from './driver.ts';
import { FIELDS } from './screen/targets.ts';

const VALUE_SHOWN = 200;

/** A step or call as the assistant gave it. A confirmation point asks once for each. */
export interface Intent {
  title: string;
  args: object;
  /** It fills in several fields. */
  isBatch?: boolean;
}

/** A line for each argument, without what goes into a password field. */
export function argumentLines(args: object, driver: Driver): string[] {
  const aimsAtSecret = Object.values(args).some((value) => typeof value === 'string' && isSecret(value));
  return Object.entries(args).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined || value === null) return [];
    if (['set', 'fields', 'row', 'append'].includes(name) && typeof value === 'object')
      return argumentLines(value, driver);
    if (name === 'rows' && Array.isArray(value)) return value.map((row) => argumentLines(row, driver).join(', '));
    const [field] = fieldsCalled(name, driver);
    const hidden =
      isSecret(name) ||
      (field?.secret && field.unmasked === undefined) ||
      (aimsAtSecret && /^(value|text)$/.test(name));
    const text = hidden ? MASK : JSON.stringify(value);
    const label = field?.label && field.label !== name ? `${field.label} (${name})` : name;
    return `${label}: ${text.length > VALUE_SHOWN ? `${text.slice(0, VALUE_SHOWN)}…` : text}`;
  });
}

function fieldsCalled(name: string, driver: Driver): ReturnType<Driver['targets']['all']> {
  try {
    return driver.targets.all(name, FIELDS);
  } catch {
    return [];
  }
}
