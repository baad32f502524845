// A way through the fake cloud that calls every Sapiom tool, and can be gone again.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFile } from './probes.ts';
import type { Call } from './served.ts';

let tours = 0;

export async function sapiomTour(call: Call): Promise<void> {
  const name = `agent-${++tours}`;
  const dir = join(scratchFile('project'), name);
  await call('sapiom_authenticate');
  await call('sapiom_status');
  await call('sapiom_send_feedback', { message: 'It works.' });
  await agent(call, dir, name);
  await app(call, dir, name);
  await call('sapiom_logout');
}

async function agent(call: Call, dir: string, definition: string): Promise<void> {
  const agents = async (verb: string, args: Record<string, unknown>): Promise<Record<string, unknown>> =>
    JSON.parse(await call(`sapiom_dev_agents_${verb}`, args));
  await agents('scaffold', { dir });
  await agents('check', { dir });
  await agents('run_local', { dir });
  const { definitionId } = await agents('link', { dir, create: true });
  await agents('deploy', { dir });
  await agents('clone', { dir: scratchFile('clone'), definitionId });
  await call('sapiom_dev_map', { root: dir });
  const { executionId } = await agents('run', { dir });
  await agents('inspect', { executionId });
  await agents('signal', { executionId, name: 'approval', correlationId: 'invoice-1' });
  await agents('emit_event', { type: 'invoice.received' });
  await agents('cron_preview', { cron: '0 6 * * *' });
  const { schedule } = await agents('schedule', { definition, kind: 'webhook' });
  const { id: scheduleId } = schedule as { id: string };
  await agents('schedule_inspect', { scheduleId });
  await agents('schedule_secret', { scheduleId, action: 'rotate' });
  await agents('schedule_cancel', { scheduleId });
}

async function app(call: Call, dir: string, slug: string): Promise<void> {
  writeFileSync(join(dir, 'server.js'), 'serve()');
  const resource = { name: slug, source: { kind: 'upload' }, start: 'node server.js', port: 3000 };
  await call('sapiom_dev_sandbox_configure', { dir, ...resource });
  await call('sapiom_dev_sandbox_check', { dir });
  await call('sapiom_dev_sandbox_preview', { dir });
  await call('sapiom_dev_app_publish', { dir, slug, name: slug });
  await call('sapiom_dev_app_list');
  await call('sapiom_dev_app_settings', { slug, webhooksEnabled: true });
  await call('sapiom_dev_app_delete', { slug, confirm: true });
}
