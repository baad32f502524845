import type { Environment } from '../account/environment.ts';
import { SapiomError } from '../errors.ts';

const VARIABLES = { blaxel: 'SAPIOM_SANDBOX_URL', git: 'SAPIOM_GIT_URL' };
/** Production and staging. */
const DOMAINS = ['sapiom.ai', 'sapiom.dev'];

export type Service = keyof typeof VARIABLES;
type Hosts = Pick<Environment, 'name' | 'apiURL' | 'services'>;

/** Where one of the environment's services is, without a final slash. No environment falls back on another's. */
export function serviceUrl(service: Service, environment: Hosts, variables = process.env): string {
  const { name, apiURL, services } = environment;
  const domain = domainOf(apiURL);
  const given = variables[VARIABLES[service]] || under(variables.SAPIOM_SERVICES_BASE, service) || services[service];
  const url = given ?? (domain && `https://${service}.services.${domain}`);
  if (typeof url !== 'string' || !/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new SapiomError('NO_SERVICE_HOST', `The environment "${name}" has no valid URL for the ${service} service.`, {
      hint: `Set ${VARIABLES[service]}, or services.${service} in the environment's entry of the credentials file.`,
    });
  }
  requireOwnHost(url, environment);
  return url.replace(/\/+$/, '');
}

/** Throws if the URL is on Sapiom's production or staging domain, and the environment is not that one. */
export function requireOwnHost(url: string, { name, apiURL }: Hosts): void {
  const domain = domainOf(url);
  if (!domain || domain === domainOf(apiURL)) return;
  throw new SapiomError('NETWORK', `Refused to send the key of "${name}" to ${new URL(url).origin}.`, {
    hint: 'That host belongs to another environment. Check SAPIOM_SANDBOX_URL, SAPIOM_GIT_URL and SAPIOM_SERVICES_BASE.',
  });
}

function under(base: string | undefined, service: Service): string | undefined {
  return base
    ? base.replace(/^(\w+:\/\/)?([^/]*).*/, (_, scheme = 'https://', host) => `${scheme}${service}.${host}`)
    : undefined;
}

function domainOf(url: string): string | undefined {
  const host = `.${new URL(url).hostname.replace(/\.$/, '')}`;
  return DOMAINS.find((domain) => host.endsWith(`.${domain}`));
}
