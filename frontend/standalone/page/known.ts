import type { Control } from "./dom";

interface Known {
  token?: string;
  numbers: WeakMap<Control, number>;
  elements: Map<number, WeakRef<Control>>;
  passwords: WeakSet<Control>;
}

// The script is run anew for each question. A symbol is the key, since a page's ids become names in every world.
const key: unique symbol = Symbol.for("parley");
const world = globalThis as { [key]?: Known };
world[key] ??= { numbers: new WeakMap(), elements: new Map(), passwords: new WeakSet() };

/** What is remembered for as long as the document lasts. */
export const known = world[key];
