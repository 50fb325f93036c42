import { type ComponentType, memo, useEffect, useSyncExternalStore } from "react";
import { report } from "./toasts";

/**
 * A component whose code loads when it is first drawn or preloaded. Unlike
 * React's lazy, it shows the moment that it has loaded: Suspense holds content back for 300 ms.
 */
export function later<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  const waiting = new Set<() => void>();

  function preload(): void {
    if (Loaded) return;
    load().then((component) => {
      Loaded = component;
      for (const redraw of waiting) redraw();
    }, report);
  }

  function subscribe(redraw: () => void) {
    waiting.add(redraw);
    return () => waiting.delete(redraw);
  }

  function Later(props: Props) {
    const Component = useSyncExternalStore(subscribe, () => Loaded);
    useEffect(preload, []);
    return Component ? <Component {...props} /> : null;
  }
  return Object.assign(memo(Later), { preload });
}
