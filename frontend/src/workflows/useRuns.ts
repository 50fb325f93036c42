import { useEffect, useState } from "react";
import { api, inOrder } from "../api/api";
import type { WorkflowRun } from "../api/api.gen";
import { listen } from "../api/connection";
import { report } from "../ui/toasts";

/** As many as the runtime returns at once. */
const pageSize = 50;
/** The least time between two readings, in milliseconds. */
const pause = 300;

/** A workflow's newest runs, as they change. older is there if there may be more. */
export function useRuns(id: string): { runs?: WorkflowRun[]; older?(): void } {
  const [pages, setPages] = useState(1);
  const [loaded, setLoaded] = useState<{ runs: WorkflowRun[]; more: boolean }>();

  useEffect(() => {
    const queued = inOrder();
    let current = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function load() {
      timer = undefined;
      const runs: WorkflowRun[] = [];
      for (let page = 0; current && page < pages && runs.length === page * pageSize; page++)
        runs.push(...((await api.Workflows.Runs({ id, before: runs.at(-1)?.turn.id })) ?? []));
      if (current) setLoaded({ runs, more: runs.length === pages * pageSize });
    }
    const loadNow = () => queued(load).catch((thrown) => current && report(thrown));
    function reload() {
      timer ??= setTimeout(loadNow, pause);
    }
    loadNow();
    const stop = listen({
      reload,
      events: (events) => events.some(({ summary, type }) => summary || type === "deleted") && reload(),
    });
    return () => {
      current = false;
      clearTimeout(timer);
      stop();
    };
  }, [id, pages]);

  return { runs: loaded?.runs, older: loaded?.more ? () => setPages(loaded.runs.length / pageSize + 1) : undefined };
}
