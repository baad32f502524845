import { Code } from '../../../bridge/errors.ts';
import type { Scalar } from '../../../bridge/protocol.ts';
import { raise } from './errors.ts';
import { ComClass, type Members, property, query, type Subject, type Variant } from './members.ts';

export class Collection implements Subject {
  readonly comClass: ComClass;

  constructor(
    readonly items: (Scalar | Subject)[],
    readonly itemRaises: boolean,
  ) {
    this.comClass = typeof items[0] === 'object' ? COMPONENTS : VALUES;
  }

  at(index: number): Scalar | Subject {
    return this.items[index] ?? raise(Code.indexNotFound);
  }
}

/** The texts in a collection that was passed as an argument. */
export function textsOf(value: Variant): string[] {
  if (!(value instanceof Collection)) return raise(Code.typeMismatch);
  return value.items.map((item) => (typeof item === 'object' ? raise(Code.typeMismatch) : String(item)));
}

const members: Members<Collection> = {
  Count: property(({ items }) => items.length),
  Length: property(({ items }) => items.length),
  Type: property(({ comClass }) => comClass.name),
  ElementAt: query('i', (self, index) => self.at(index)),
  Item: query('v', (self, index) =>
    typeof index !== 'number' || self.itemRaises ? raise(Code.badIndexType) : self.at(index),
  ),
};

const COMPONENTS = new ComClass('GuiComponentCollection', members);
const VALUES = new ComClass('GuiCollection', {
  ...members,
  Add: query('s', ({ items }: Collection, item) => void items.push(item)),
});
