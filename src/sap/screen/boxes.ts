// To SAP GUI a box is a sibling of what it frames, so only positions tell what is in it.
import type { Element } from './model.ts';

/** Gives each of a window's elements, in screen order, the innermost titled box around it. */
export function findBoxes(elements: Element[]): void {
  const isTitled = ({ kind, text }: Element): boolean => kind === 'box' && text.trim() !== '';
  const placed = elements.filter(({ width }) => width > 0);
  // From the top down, so that only the boxes on an element's own line are tried.
  let open: Element[] = [];
  for (const element of placed.sort((a, b) => a.top - b.top || Number(isTitled(b)) - Number(isTitled(a)))) {
    open = open.filter(({ top, height }) => element.top < top + height);
    if (isTitled(element)) open.push(element);
    else if (element.kind !== 'box')
      element.box = open
        .filter((box) => frames(box, element))
        .sort((a, b) => a.width * a.height - b.width * b.height)[0];
  }

  // Without geometry, a box holds what follows it in its container.
  const lastBoxes = new Map<Element | undefined, Element | undefined>();
  for (const element of elements) {
    const { kind, parent, width } = element;
    if (kind === 'box') lastBoxes.set(parent, isTitled(element) ? element : undefined);
    else if (width <= 0) element.box = lastBoxes.get(parent) ?? parent?.box;
  }
}

function frames({ left, width, parent }: Element, element: Element): boolean {
  return element.left >= left && element.left < left + width && isWithin(element, parent);
}

function isWithin({ parent }: Element, container?: Element): boolean {
  return parent !== undefined && (parent === container || isWithin(parent, container));
}
