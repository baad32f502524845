import { isIPv4, isIPv6 } from 'node:net';
import picomatch from 'picomatch';
import { refusal } from './refusal.ts';

const WILDCARDS = ['0.0.0.0', '::'];
const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' };

export interface Allowed {
  /** The address that the server binds. */
  host: string;
  allowedHosts: string[];
  allowedOrigins: string[];
}

export function isLoopback(host: string): boolean {
  const name = nameOf(host);
  return name === 'localhost' || name === '::1' || (isIPv4(name) && name.startsWith('127.'));
}

/** Keeps web pages out: one that has pointed its own name at this computer, and one that calls from elsewhere. */
export function gate({
  host: bound,
  allowedHosts,
  allowedOrigins,
}: Allowed): (headers: Headers) => Response | undefined {
  const own = [nameOf(bound)].filter((name) => !WILDCARDS.includes(name));
  const isAllowedHost = matcher([...own, ...allowedHosts.map(nameOf)]);
  const isAllowedOrigin = matcher(allowedOrigins.map((origin) => origin.replace(/\/$/, '')));

  const mayCall = (origin: string, host: string): boolean => {
    const url = URL.parse(origin);
    if (!url) return isAllowedOrigin(origin);
    const { protocol, hostname, port } = url;
    const spellings = [`${protocol}//${url.host}`, `${protocol}//${hostname}:${port || DEFAULT_PORTS[protocol]}`];
    return (
      spellings.some(isAllowedOrigin) ||
      url.origin === URL.parse(`http://${host}`)?.origin ||
      (isLoopback(hostname) && isLoopback(host))
    );
  };

  return (headers) => {
    const [host, origin] = [headers.get('host') ?? '', headers.get('origin')];
    if (!isLoopback(host) && !isAllowedHost(nameOf(host))) {
      return refusal(421, 'The server does not answer under this host name. Its --allowed-host flag adds one.');
    }
    if (origin !== null && !mayCall(origin, host)) {
      return refusal(403, 'Pages from this origin may not call the server. Its --allowed-origin flag adds one.');
    }
    return undefined;
  };
}

/** Without port, brackets or capitals. */
function nameOf(host: string): string {
  const name = isIPv6(host) ? host : host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1');
  return name.toLowerCase();
}

function matcher(patterns: string[]): (text: string) => boolean {
  const matches = picomatch(patterns, { nocase: true, bash: true, nonegate: true, literalBrackets: true });
  return (text) => matches(text);
}
