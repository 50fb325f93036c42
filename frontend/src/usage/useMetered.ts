import { useEffect, useState } from "react";
import type { Fault } from "../api/api.gen";
import { listen } from "../api/connection";
import { faultOf } from "../api/fault";

/** The least time between two loads. In a busy team the meter moves many times a second. */
const pause = 700;

/** What load returns, kept up with the meter. load must be stable. */
export function useMetered<T>(load: () => Promise<T>): { value?: T; fault?: Fault } {
  const [state, setState] = useState<{ value?: T; fault?: Fault }>({});
  useEffect(() => {
    let [mounted, busy, stale] = [true, false, false];
    async function reload() {
      stale = true;
      if (busy) return;
      for (busy = true; stale && mounted; await new Promise((go) => setTimeout(go, pause))) {
        stale = false;
        const loaded = await load().then(
          (value) => ({ value }),
          (thrown) => ({ fault: faultOf(thrown) }),
        );
        // A lost connection has its own banner.
        if (mounted && !("fault" in loaded && loaded.fault.code === "disconnected")) setState(loaded);
      }
      busy = false;
    }
    reload();
    const stop = listen({
      reload,
      events: (events) => events.some(({ type }) => ["credits", "accounts", "providers"].includes(type)) && reload(),
    });
    return () => {
      mounted = false;
      stop();
    };
  }, [load]);
  return state;
}
