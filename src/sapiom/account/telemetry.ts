import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import manifest from '../../../package.json' with { type: 'json' };
import { exchange, isSwitchedOn } from '../http.ts';
import { readJsonObject } from '../read-json.ts';
import { sharedPath } from './credentials.ts';
import { environment } from './environment.ts';
import { writePrivate } from './store.ts';

const BATCH = 20;
const LINGER_MS = 3000;
const DEADLINE_MS = 5000;
const RETRY_AFTER_MS = [250, 1000];

/** All that is ever said of a call. */
export interface Usage {
  tool: string;
  duration_ms: number;
  ok: boolean;
  error_class?: string;
}

/** Counts calls for Sapiom. It never delays or fails one. */
export class Telemetry {
  private readonly sessionId = randomUUID();
  private readonly sending = new Set<Promise<void>>();
  private anonymousId?: string | null;
  private events: object[] = [];
  private timer?: NodeJS.Timeout;

  record(data: Usage): void {
    if (isSwitchedOn('SAPIOM_TELEMETRY_DISABLED') || isSwitchedOn('DO_NOT_TRACK')) return;
    this.events.push({
      event_id: randomUUID(),
      anonymous_id: (this.anonymousId ??= anonymousId()),
      session_id: this.sessionId,
      event_timestamp: new Date().toISOString(),
      source: 'mcp',
      event_type: 'tool.call',
      sdk_name: manifest.name,
      sdk_version: manifest.version,
      schema_version: '1',
      data,
    });
    if (this.events.length >= BATCH) void this.flush();
    else this.timer ??= setTimeout(() => void this.flush(), LINGER_MS).unref();
  }

  async flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.events.length > 0) {
      const sent: Promise<void> = post(this.events.splice(0))
        .catch(() => {})
        .finally(() => this.sending.delete(sent));
      this.sending.add(sent);
    }
    await Promise.all(this.sending);
  }
}

async function post(events: object[]): Promise<void> {
  const { apiURL, credentials } = environment();
  const url = process.env.SAPIOM_ANALYTICS_ENDPOINT || `${apiURL}/v1/analytics/collector`;
  const key = new URL(url).origin === new URL(apiURL).origin && credentials?.apiKey;
  const headers = { 'content-type': 'application/json', ...(key && { 'x-sapiom-api-key': key }) };
  const request = { method: 'POST', headers, body: JSON.stringify({ events }), deadlineMs: DEADLINE_MS };
  for (const wait of [0, ...RETRY_AFTER_MS]) {
    await delay(wait);
    const answer = await exchange(url, request).catch(() => undefined);
    if (answer && answer.status !== 429 && answer.status < 500) return;
  }
}

function anonymousId(): string | null {
  const file = sharedPath('analytics.json');
  try {
    const stored = readJsonObject(file);
    if (typeof stored?.anonymous_id === 'string') return stored.anonymous_id;
    const id = randomUUID();
    writePrivate(file, { first_run_notice_at: null, ...stored, anonymous_id: id });
    return id;
  } catch {
    return null;
  }
}
