import { expect, test } from 'vitest';
import { serviceUrl } from '../../../src/sapiom/apps/hosts.ts';

// These only work out a URL: nothing is sent.
const production = { name: 'production', apiURL: 'https://api.sapiom.ai', services: {} };
const staging = { name: 'staging', apiURL: 'https://api.sapiom.dev', services: {} };
const local = { name: 'local', apiURL: 'http://localhost:3000', services: {} };

test('each environment has its own hosts, and none borrows', () => {
  expect(serviceUrl('blaxel', production, {})).toBe('https://blaxel.services.sapiom.ai');
  expect(serviceUrl('git', staging, {})).toBe('https://git.services.sapiom.dev');
  expect(() => serviceUrl('blaxel', local, {})).toThrow('no valid URL');
  expect(() => serviceUrl('blaxel', { ...local, name: 'production' }, {})).toThrow('no valid URL');
  expect(() => serviceUrl('git', production, { SAPIOM_GIT_URL: 'nonsense' })).toThrow('no valid URL');
});

test("a service's variable goes before the base, and that before the credentials file", () => {
  const entry = { ...local, services: { git: 'http://localhost:1/' } };
  const base = { SAPIOM_SERVICES_BASE: 'http://localhost:2/path' };
  expect(serviceUrl('git', entry, {})).toBe('http://localhost:1');
  expect(serviceUrl('git', entry, base)).toBe('http://git.localhost:2');
  expect(serviceUrl('git', entry, { SAPIOM_SERVICES_BASE: 'localhost' })).toBe('https://git.localhost');
  expect(serviceUrl('git', entry, { ...base, SAPIOM_GIT_URL: 'http://localhost:3' })).toBe('http://localhost:3');
});

test("a variable left over from another environment does not get this one's key", () => {
  expect(() => serviceUrl('git', staging, { SAPIOM_SERVICES_BASE: 'services.sapiom.ai' })).toThrow('Refused');
  expect(() => serviceUrl('git', production, { SAPIOM_GIT_URL: 'https://GIT.sapiom.dev./' })).toThrow('Refused');
  expect(() => serviceUrl('git', local, { SAPIOM_SERVICES_BASE: 'services.sapiom.ai' })).toThrow('Refused');
});
