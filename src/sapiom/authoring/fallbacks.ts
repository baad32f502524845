/** The imports that Sapwright can supply to a project which has not installed them. */
export const SUPPLIED = /^(@sapiom\/(agent|tools|tools\/stub)|zod(\/.*)?)$/;

/** Our file for each of Sapiom's modules. zod is the package itself, from Sapwright's own dependencies. */
export const BUILT_IN: Record<string, string> = {
  '@sapiom/agent': 'agent.ts',
  '@sapiom/tools': 'tools.ts',
  '@sapiom/tools/stub': 'stub.ts',
};
