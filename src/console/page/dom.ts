/** These would reorder the characters around them, and could make one amount look like another. */
const REORDERING = /\p{Bidi_Control}/gu;

type Child = Node | string | false | undefined;

/** A string only ever becomes a text node. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(typeof child === 'string' ? spelledOut(child) : child);
  return made;
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function image(png: string, alt: string): HTMLImageElement {
  return element('img', { src: `data:image/png;base64,${png}`, alt });
}

function spelledOut(text: string): string {
  return text.replace(REORDERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
