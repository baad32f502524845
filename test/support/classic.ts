import { expect } from 'vitest';
import { type DemoOptions, startDemo } from './server.ts';

/** With `GetObjectTree`, and without. */
export const RELEASES = ['8.10', '7.60'];

export const USR = 'wnd[0]/usr';
export const MATERIAL = `${USR}/ctxtRMMG1-MATNR`;

/** Shorthand over a server, in classic tools alone. */
export function withClassic<Server extends Pick<Awaited<ReturnType<typeof startDemo>>, 'json'>>(server: Server) {
  const { json } = server;
  const elements = async (container_id = USR) =>
    (await json('sap_get_screen_elements', { container_id, max_depth: 20, expand_tables: true })).elements;
  const idOf = async (ending: string, container = USR) => {
    const found = (await elements(container)).find(({ id }) => id.endsWith(ending));
    expect(found, ending).toBeDefined();
    return found.id as string;
  };
  const start = (tcode: string) => json('sap_execute_transaction', { tcode });
  const key = (key: string) => json('sap_send_key', { key });
  const set = (field_id: string, value: string) => json('sap_set_field', { field_id, value });
  const popup = (action: string, button_text?: string) => json('sap_handle_popup', { action, button_text });
  return {
    ...server,
    elements,
    idOf,
    start,
    key,
    set,
    popup,
    read: (field_id: string) => json('sap_read_field', { field_id }),
    async openMaterial(transaction: string) {
      await start(transaction);
      await set(MATERIAL, 'MAT-001');
      await key('Enter');
      return popup('confirm');
    },
  };
}

export async function startClassic(release: string, options: DemoOptions = {}) {
  const flags = ['--tools', 'classic', ...(options.flags ?? [])];
  return withClassic(await startDemo({ ...options, flags, switches: { release, ...options.switches } }));
}
