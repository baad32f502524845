import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { openInBrowser } from '../browser.ts';
import { SapiomError } from '../errors.ts';
import { exchange, messageOf, requireSafeTransport } from '../http.ts';
import { recordOf } from '../json.ts';
import { counting, type Task } from '../task.ts';
import { readForUpdate } from './credentials.ts';
import type { Credentials, Environment } from './environment.ts';
import { updateEntry } from './store.ts';

const LONGEST_WAIT_S = 300;

interface Callback {
  query: URLSearchParams;
  response: ServerResponse;
}

/** Signs in through the browser and stores the key. */
export async function logIn(environment: Environment, task: Task): Promise<Credentials> {
  const { name, appURL, apiURL } = environment;
  // Both would fail later too, but only after the person had signed in.
  readForUpdate();
  requireSafeTransport(apiURL);

  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let callback: Callback | undefined;
  let outcome = 'Signing in to Sapiom failed. Your assistant has the reason.';
  try {
    const state = randomBytes(32).toString('hex');
    const redirectUri = `http://localhost:${(server.address() as AddressInfo).port}/callback`;
    const url = `${appURL}/auth/cli?${new URLSearchParams({ redirect_uri: redirectUri, state }).toString()}`;
    process.stderr.write(`To sign in to Sapiom, open ${url}\n`);
    void openInBrowser(url);
    callback = await counting(task, LONGEST_WAIT_S, `the sign-in at ${url}`, () => callbackTo(server, url, task));

    const code = callback.query.get('code');
    if (callback.query.get('state') !== state) throw failed('The browser came back from another attempt.');
    if (!code) throw failed('The browser came back without a code.');
    const credentials = await redeem(apiURL, { code, redirectUri }, task.signal);
    updateEntry(name, (entry) => ({ ...entry, appURL, apiURL, credentials }), { currentEnvironment: name });
    outcome = 'You are signed in to Sapiom. You can close this tab.';
    return credentials;
  } finally {
    server.close();
    if (callback) show(callback.response, outcome, () => server.closeAllConnections());
    else server.closeAllConnections();
  }
}

function callbackTo(server: Server, url: string, { signal }: Task): Promise<Callback> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    const late = (): void => reject(failed(`Nobody signed in at ${url} within 5 minutes.`));
    setTimeout(late, LONGEST_WAIT_S * 1000).unref();
    server.on('request', ({ url: target = '' }, response) => {
      const [path, ...query] = target.split('?');
      if (path === '/callback') resolve({ query: new URLSearchParams(query.join('?')), response });
      else response.writeHead(404).end();
    });
  });
}

async function redeem(apiURL: string, grant: object, signal: AbortSignal): Promise<Credentials> {
  const answer = await exchange(`${apiURL}/v1/auth/cli/token`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(grant),
    signal,
  });
  if (!answer.ok) throw failed(messageOf(answer));
  const { apiKey, tenantId, organizationName, apiKeyId } = recordOf(answer.body);
  if (!apiKey || typeof apiKey !== 'string' || !tenantId) throw failed('Sapiom answered without a key or a tenant.');
  return { apiKey, tenantId, organizationName, apiKeyId } as Credentials;
}

function show(response: ServerResponse, sentence: string, then: () => void): void {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', connection: 'close' });
  response.end(`<!doctype html><html lang="en"><title>Sapwright</title><p>${sentence}</p></html>`, then);
}

function failed(why: string): SapiomError {
  return new SapiomError('LOGIN_FAILED', why, { hint: 'Call sapiom_authenticate to try again.' });
}
