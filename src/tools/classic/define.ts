import type { z } from 'zod';
import { ComError } from '../../../bridge/errors.ts';
import type { Driver } from '../../sap/driver.ts';
import { explain, isGone, NotApproved, Refusal, SapError } from '../../sap/errors.ts';
import { type Access, type Context, json, type Reply, type Tool, tool } from '../tool.ts';

export type Result = Record<string, unknown>;

interface ClassicTool<Input extends z.ZodObject> {
  name: string;
  access: Access;
  description: string;
  input: Input;
  /** The arguments that say what was addressed. Every result repeats them, a failed one too. */
  echo?: (keyof z.output<Input> & string)[];
  /** Whether this call may attach another session, which later calls must then wait for. */
  switches?: (args: z.output<Input>) => boolean;
  run(args: z.output<Input>, driver: Driver, context: Context): Promise<Result>;
}

/** A failure inside SAP GUI whose result has further keys. */
export class SoftError extends SapError {
  constructor(
    message: string,
    readonly keys: Result,
  ) {
    super(message);
  }
}

/**
 * A tool of mcp-sap-gui that works in the attached session. What fails inside SAP GUI is an ordinary result with an
 * `error` key. A refusal, a lost session and an unknown outcome are errors of the call.
 */
export function classic<Input extends z.ZodObject>({ echo = [], switches, ...definition }: ClassicTool<Input>): Tool {
  return tool({
    ...definition,
    toolsets: ['classic'],
    run(args, context) {
      const { binding } = context.client;
      const drive = (): Promise<Reply> =>
        binding.drive(context.work, async (driver) => {
          driver.intend({ title: definition.name, args, isBatch: definition.name === 'sap_set_batch_fields' });
          const result: Result = await definition.run(args, driver, context).catch(soften);
          const addressed = Object.fromEntries(echo.map((name) => [name, args[name]]));
          const confirmed = driver.approved ? { confirmed_by_user: true } : {};
          return { ...json({ ...addressed, ...result, ...confirmed }), softError: errorOf(result) };
        });
      return switches?.(args) ? binding.switching(context.work, drive) : drive();
    },
  });
}

export function isSoft(error: unknown): boolean {
  return error instanceof ComError ? !isGone(error) : error instanceof SapError && !(error instanceof Refusal);
}

/** The result for a soft failure. Any other is thrown again. */
export function soften(error: unknown): Result {
  if (!isSoft(error)) throw error;
  return { ...(error instanceof SoftError && error.keys), error: explain(error) };
}

/** Makes a person's no to `action` an ordinary result. That nobody could be asked remains an error of the call. */
export async function declinable(keys: Result, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof NotApproved) || error.point !== 'save') throw error;
    if (error.answer === 'unreachable' || error.answer === 'automatic') throw error;
    const outcome = { declined: error.clientAction ?? 'decline', expired: 'cancel', changed: 'changed' }[error.answer];
    throw new SoftError(error.message, { status: 'cancelled', action: outcome, reason: error.message, ...keys });
  }
}

function errorOf({ error, failed, validation }: Result): string | undefined {
  const cause =
    error || (validation as Result | undefined)?.error || (Number(failed) > 0 && 'Some fields could not be set.');
  return typeof cause === 'string' ? cause : undefined;
}
