import type { Driver } from '../../sap/driver.ts';
import type { Result } from './define.ts';

/** The `screen` object of classic results. */
export async function screenResult({ screen }: Driver): Promise<Result> {
  const [message_id = '', message_number = ''] = screen.message?.code.split(' ') ?? [];
  return {
    active_window: screen.window.id,
    transaction: screen.transaction,
    program: screen.program,
    screen_number: screen.number,
    title: screen.title,
    message: screen.message?.text ?? '',
    message_type: screen.message?.type ?? '',
    message_id,
    message_number,
  };
}
