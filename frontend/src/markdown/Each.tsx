// biome-ignore-all lint/suspicious/noArrayIndexKey: text only grows at its end, so a position is an identity

import { type ComponentType, memo, type ReactNode } from "react";
import type { Sequence } from "./parse/sequence";

/** Makes a component that draws a sequence, and on an update enters only the groups and items that changed. */
export function each<T>(View: ComponentType<{ value: T }>): ComponentType<{ of: Sequence<T> }> {
  const Item = memo(View);
  const Group = memo(({ items }: { items: readonly T[] }) =>
    items.map((item, index) => <Item key={index} value={item} />),
  );
  return function Each({ of }): ReactNode {
    return of.map((items, index) => <Group key={index} items={items} />);
  };
}
