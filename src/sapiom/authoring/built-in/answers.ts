import { publicUrlOf, type Untyped } from './tools.ts';

type Answer = (...args: Untyped[]) => unknown;

const expiresAt = '2100-01-01T00:00:00.000Z';
const nothing: Answer = () => undefined;
const noRows: Answer = () => [];
const page =
  (key: string): Answer =>
  () => ({ [key]: [], count: 0, hasMore: false });
const link =
  (file: string): Answer =>
  () => ({ url: `https://files.invalid/${file}`, expiresAt });
const reply: Answer = () => ({
  role: 'assistant',
  content: [{ type: 'text', text: 'Stubbed reply.' }],
  stop_reason: 'end_turn',
});
const sent: Answer = () => ({ messageId: 'stub-message', threadId: 'stub-thread' });
const browser: Answer = () => ({ sessionId: 'stub-session', cdpUrl: 'ws://browser.invalid/stub-session', expiresAt });
const sandbox: Answer = (name = 'stub-sandbox') => ({
  name,
  status: 'running',
  workspaceRoot: '/workspace',
  url: null,
});
const repository: Answer = (slug, cloneUrl = `https://git.invalid/${slug}.git`) => ({
  slug,
  cloneUrl,
  status: 'active',
});
const inbox: Answer = (email) => ({ inboxId: email, email });
const domain: Answer = (request) => ({ ...request, status: 'active', expiresAt });
const dnsRecord: Answer = (request) => ({ recordId: 'stub-record', ...request });
const finished = { status: 'completed', result: { success: true, turns: 1, durationMs: 0, usage: {} }, error: null };

const database: Answer = (handle = null) => ({
  id: 'stub-db',
  handle,
  status: 'active',
  connection: { connectionString: 'postgresql://stub@database.invalid/stub', host: 'database.invalid', port: 5432 },
  expiresAt,
});

function media(file: string, contentType: string, { storage }: Untyped = {}): object {
  const url = `https://files.invalid/${file}`;
  return { url, contentType, ...(storage && { fileId: 'stub-file', downloadUrl: url }) };
}

/** A plain success for each capability, used when the step has no stub for it. */
export const ANSWERS: Record<string, Answer> = {
  'sandboxes.create': (request) => sandbox(request?.name),
  'sandboxes.attach': sandbox,
  'sandboxes.get': sandbox,
  'sandboxes.list': noRows,
  'sandbox.exec': () => ({ exitCode: 0, stdout: '', stderr: '' }),
  'sandbox.readFile': () => '',
  'sandbox.writeFile': nothing,
  'sandbox.uploadFile': nothing,
  'sandbox.uploadDir': nothing,
  'sandbox.execStream': nothing,
  'sandbox.getProcess': () => ({ status: 'completed', exitCode: 0 }),
  'sandbox.waitForProcess': () => ({ exitCode: 0, stdout: '', stderr: '' }),
  'sandbox.createPublicUrl': () => ({ url: 'https://preview.invalid' }),
  'sandbox.deployPreview': () => ({ url: 'https://preview.invalid', status: 'deployed', logs: '' }),
  'sandbox.destroy': nothing,
  'repositories.create': (slug) => repository(slug),
  'repositories.get': (slug) => repository(slug),
  'repositories.attach': repository,
  'repositories.list': noRows,
  'repositories.delete': nothing,
  'repository.pushFromSandbox': () => ({ pushed: true, sha: 'stub', branch: 'main' }),
  'repository.delete': nothing,
  'models.run': () => ({ runId: 'stub-run', ...finished, output: 'Stubbed reply.' }),
  'models.coding.run': () => ({ runId: 'stub-run', ...finished, summary: 'Stubbed run.', sandbox: sandbox() }),
  'agents.run': () => ({ executionId: 'stub-execution', status: 'completed', output: {}, error: null }),
  'llm.run': reply,
  'llm.redeem': reply,
  'llm.callSession': reply,
  'llm.submit': (request) => ({ status: 'granted', link: { model: request?.model }, error: null }),
  'llm.createSession': () => ({ state: 'ready' }),
  'llm.getSession': (sessionId) => ({ sessionId, state: 'ready' }),
  'llm.releaseSession': () => ({ state: 'expired' }),
  'fileStorage.upload': () => ({
    fileId: 'stub-file',
    uploadUrl: 'https://files.invalid/upload',
    requiredHeaders: {},
    expiresAt,
  }),
  'fileStorage.getDownloadUrl': (fileId) => ({ downloadUrl: publicUrlOf(fileId), expiresAt }),
  'fileStorage.getPublicUrl': publicUrlOf,
  'fileStorage.setVisibility': (fileId, visibility) => ({ fileId, visibility }),
  'fileStorage.list': page('files'),
  'fileStorage.delete': nothing,
  'contentGeneration.images.create': (request) => ({ images: [media('image.png', 'image/png', request)] }),
  'contentGeneration.video.create': (request) => ({ video: media('video.mp4', 'video/mp4', request) }),
  'search.scrape': ({ url }) => ({
    url,
    markdown: 'Stubbed page.',
    metadata: { title: 'Stubbed page', sourceUrl: url, statusCode: 200 },
  }),
  'search.webSearch': ({ query }) => ({
    query,
    answer: 'Stubbed answer.',
    results: [{ title: 'Stubbed page', url: 'https://search.invalid', snippet: 'Stubbed page.' }],
  }),
  'search.emailSearch.findEmail': () => ({ email: 'stub@mail.invalid', score: 100 }),
  'search.emailSearch.verifyEmail': ({ email }) => ({ email, status: 'valid', result: 'deliverable', score: 100 }),
  'search.emailSearch.domainSearch': ({ domain }) => ({
    domain,
    emails: [{ email: `stub@${domain}`, confidence: 100 }],
  }),
  'database.create': (request) => database(request?.handle),
  'database.get': database,
  'database.list': noRows,
  'database.delete': nothing,
  'email.inboxes.create': (request) => inbox(`${request?.username ?? 'stub'}@mail.invalid`),
  'email.inboxes.get': inbox,
  'email.inboxes.list': page('inboxes'),
  'email.inboxes.delete': nothing,
  'email.messages.send': sent,
  'email.messages.reply': sent,
  'email.messages.replyAll': sent,
  'email.messages.forward': sent,
  'email.messages.get': (inboxId, messageId) => ({ inboxId, messageId, from: 'stub@mail.invalid', to: [inboxId] }),
  'email.messages.list': page('messages'),
  'email.threads.get': (inboxId, threadId) => ({ inboxId, threadId, messages: [] }),
  'email.threads.list': page('threads'),
  'email.domains.create': (request) => ({ domainId: 'stub-domain', ...request, status: 'PENDING', records: [] }),
  'email.domains.get': (domainId) => ({ domainId, domain: 'mail.invalid', status: 'VERIFIED', records: [] }),
  'email.domains.verify': nothing,
  'email.domains.list': page('domains'),
  'email.domains.delete': nothing,
  'email.webhooks.create': (request) => ({ id: 1, ...request, secret: 'stub-secret' }),
  'email.webhooks.delete': nothing,
  'domains.check': ({ domainNames = [] }) => domainNames.map((domainName: string) => ({ domainName, available: true })),
  'domains.register': domain,
  'domains.renew': domain,
  'domains.get': domain,
  'domains.list': noRows,
  'domains.transferOut': (request) => ({ ...request, authCode: 'stub-code' }),
  'domains.dns.create': dnsRecord,
  'domains.dns.update': dnsRecord,
  'domains.dns.get': dnsRecord,
  'domains.dns.list': noRows,
  'domains.dns.delete': nothing,
  'memory.append': (request) => ({ id: 'stub-memory', ...request }),
  'memory.recall': ({ query }) => ({ query, results: [], count: 0 }),
  'memory.forget': nothing,
  'memory.drop': nothing,
  'vault.get': () => null,
  'vault.getMany': () => ({}),
  'vault.getAll': () => ({}),
  'vault.list': noRows,
  'keys.mintScoped': () => ({ id: 'stub-key', key: 'stub-key', expiresAt, permissions: [] }),
  'speech.textToSpeech.create': link('speech.mp3'),
  'speech.soundEffects.create': link('sound.mp3'),
  'speech.voices.list': page('voices'),
  'browserAutomation.withSession': browser,
  'browserAutomation.sessions.create': browser,
  'browserAutomation.sessions.createWithIdentity': browser,
  'browserAutomation.sessions.close': (sessionId) => ({ sessionId, settled: true }),
  'browserAutomation.screenshot': link('screenshot.png'),
  'browserAutomation.identities.create': () => ({ id: 'stub-identity', status: 'active' }),
  'events.emit': () => ({ receiptId: 'stub-receipt', outcome: 'matched', duplicate: false, fireIds: [] }),
};
