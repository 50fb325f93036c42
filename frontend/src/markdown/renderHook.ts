import { useEffect, useMemo, useState } from "react";
import { Cache } from "./cache";

/**
 * Makes a hook that gives the cached result of a slow `render`: undefined until it
 * is ready, null if the source is invalid. `weigh` is a result's size in characters.
 */
export function renderHook<Request, Result>(
  render: (request: Request) => Promise<Result | null>,
  weigh: (result: Result) => number,
): (request: Request) => Result | null | undefined {
  const cache = new Cache<Result | null>(4_000_000);

  return function useRendered(request) {
    const key = JSON.stringify(request);
    const cached = useMemo(() => cache.get(key), [key]);
    const [rendered, setRendered] = useState<{ key: string; result: Result | null }>();

    useEffect(() => {
      if (cached !== undefined) return;
      let wanted = true;
      render(JSON.parse(key)).then(
        (result) => {
          if (!wanted) return;
          cache.set(key, result, result === null ? 0 : weigh(result));
          setRendered({ key, result });
        },
        // Not cached: a worker that failed may do better next time.
        () => wanted && setRendered({ key, result: null }),
      );
      return () => {
        wanted = false;
      };
    }, [key, cached]);

    return cached === undefined && rendered?.key === key ? rendered.result : cached;
  };
}
