import { useEffect, useState } from "react";
import type { EventType } from "../api/api.gen";
import { listen } from "../api/connection";
import { report } from "./toasts";

/** What load returns, fetched again after a reconnection and after each event of one type. load must be stable. */
export function useLoaded<T>(load: () => Promise<T>, changedBy?: EventType): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let latest = 0;
    function reload() {
      const mine = ++latest;
      load().then((loaded) => mine === latest && setValue(loaded), report);
    }
    reload();
    const stop = listen({ reload, events: (events) => events.some(({ type }) => type === changedBy) && reload() });
    return () => {
      // The answer to an earlier load may come after that to the next.
      latest++;
      stop();
    };
  }, [load, changedBy]);
  return value;
}
