/** Ending sessions, and administering users, programs and the system. */
const ADMINISTRATION = `EX END /I SU01 SU10 SU01D PFCG SU53 SM21 ST22 SE16N SE38 SA38 SE80 SE37 STMS SCC4
  RZ10 RZ11 SM36 SM49 SM69 SM59 STRUST SICF SM01 SM18 SM19`.split(/\s+/);

export const PRESETS = {
  default: { block: ADMINISTRATION, allow: [] },
  'abap-dev': { block: ADMINISTRATION, allow: ['SA38', 'SE11', 'SE80'] },
  strict: { block: ['*'], allow: [] },
} satisfies Record<string, { block: string[]; allow: string[] }>;
