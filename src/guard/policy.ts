import type { Place } from './model.ts';
import { anyOf, type Matcher } from './patterns.ts';
import type { PolicyFile, Rule } from './policy-file.ts';
import { PRESETS } from './presets.ts';
import { narrower, type Point, type Profile } from './rights.ts';

/** One author's policy: the machine's or the user's. */
export interface Layer extends PolicyFile {
  /** The file, for messages. */
  source: string;
  /** `--allowed-transactions`. */
  only?: string[];
}

/** What holds in one place. */
export interface Terms {
  profile: Profile;
  points: Point[];
  /** By a field's or column's name or label. Absent where nothing is masked. */
  masks?: Matcher;
  /** Why a transaction may not run. */
  blocks(transaction: string): string | undefined;
  blockedProgram?: string;
  /** By any name of the action. */
  trusts(names: string[]): boolean;
  /** Whether a person may declare an unknown action harmless for good. */
  mayRemember: boolean;
}

const PLACES_KEPT = 200;

/** Each layer can only tighten those before it. */
export class Policy {
  private readonly known = new Map<string, Terms>();

  constructor(readonly layers: Layer[]) {}

  /** Whether anything is masked anywhere. */
  get hasMasks(): boolean {
    return this.layers.some((layer) => [layer, ...(layer.rules ?? [])].some(({ mask }) => mask?.length));
  }

  at(place: Place): Terms {
    const key = JSON.stringify([place.system, place.client, place.transaction, place.programs, place.screen]);
    if (this.known.size > PLACES_KEPT) this.known.clear();
    const terms = this.known.get(key) ?? this.termsAt(place);
    this.known.set(key, terms);
    return terms;
  }

  private termsAt(place: Place): Terms {
    const inForce = this.layers.map((layer): Rule[] => [
      layer,
      ...(layer.rules ?? []).filter((rule) => applies(rule, place)),
    ]);
    const all = inForce.flat();
    const blockers = this.layers.map((layer, index) => blocker(layer, inForce[index] ?? []));
    const lastTrusting = this.layers.slice(0, -1).findIndex(({ user_trust }) => !user_trust);
    const trusted = (lastTrusting < 0 ? all : inForce.slice(0, lastTrusting + 1).flat())
      .flatMap((rule) => rule.trusted ?? [])
      .filter(
        ({ transaction = '*', program = '*', screen = place.screen }) =>
          anyOf([transaction])(place.transaction) && anyOf([program])(place.program) && screen === place.screen,
      );
    const isTrusted = anyOf(trusted.flatMap(({ action }) => action));
    const masked = all.flatMap(({ mask = [] }) => mask);
    return {
      profile: all.map(({ profile }) => profile ?? 'full').reduce(narrower, 'full'),
      points: all.flatMap(({ confirm = [] }) => confirm),
      masks: masked.length > 0 ? anyOf(masked) : undefined,
      blocks: (code) => blockers.map((blocks) => blocks(code)).find(Boolean),
      blockedProgram: place.programs.find(anyOf(all.flatMap(({ block_programs = [] }) => block_programs))),
      trusts: (names) => names.some(isTrusted),
      mayRemember: lastTrusting < 0,
    };
  }
}

function applies({ system = ['*'], client = ['*'], program }: Rule, place: Place): boolean {
  return (
    anyOf(system)(place.system) && anyOf(client)(place.client) && (!program || place.programs.some(anyOf(program)))
  );
}

/** Within a list, `allow` beats `block`. A rule beats the file's own lists, and among rules a block wins. */
function blocker({ preset = 'default', source, only }: Layer, [general = {}, ...rules]: Rule[]): Terms['blocks'] {
  const lists = ({ block = [], allow = [] }: Rule, base: Rule = {}): { block: Matcher; allow: Matcher } => ({
    block: anyOf([...(base.block ?? []), ...block]),
    allow: anyOf([...(base.allow ?? []), ...allow]),
  });
  const [own, specific] = [lists(general, PRESETS[preset]), rules.map((rule) => lists(rule))];
  return (code) => {
    const isBlocked =
      specific.some(({ block, allow }) => block(code) && !allow(code)) ||
      (own.block(code) && ![own, ...specific].some(({ allow }) => allow(code)));
    if (isBlocked) return `is blocked by security policy (preset ${preset}${source && `, ${source}`})`;
    return only && !only.includes(code.toUpperCase()) ? 'is not in the allowed transaction list' : undefined;
  };
}
