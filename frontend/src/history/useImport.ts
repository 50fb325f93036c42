import { useEffect, useRef, useState } from "react";
import { api } from "../api/api";
import type { Fault, Finding, Findings, ImportProgress } from "../api/api.gen";
import { listen } from "../api/connection";
import { faultOf } from "../api/fault";
import { type ChosenExport, chooseExport } from "./upload";

export type Stage =
  | { name: "scanning"; file?: ChosenExport }
  | { name: "preview"; file?: ChosenExport; found: Findings }
  | { name: "importing"; progress: ImportProgress }
  | { name: "results"; results: Finding[]; cancelled: boolean };

/** Set from the start of an import until its results have been shown: what its scan had found to be there or unreadable. */
let leftOut: Finding[] | undefined;

/** Takes the dialog from a scan to the results. The import is the runtime's, and goes on without it. */
export function useImport() {
  const [stage, setStage] = useState<Stage>({ name: "scanning" });
  const [fault, setFault] = useState<Fault>();
  const [choosing, setChoosing] = useState(false);
  const latest = useRef(0);

  async function scan(file?: ChosenExport): Promise<void> {
    const mine = ++latest.current;
    setFault(undefined);
    setStage({ name: "scanning", file });
    try {
      const found = await api.History.Scan({ upload: file?.upload });
      if (mine === latest.current) setStage({ name: "preview", file, found });
    } catch (thrown) {
      if (mine !== latest.current) return;
      setFault(faultOf(thrown));
      setStage({ name: "preview", file, found: { scan: "", findings: [] } });
    }
  }

  /** Shows an import that runs or has just ended, and tells whether there is one. */
  function show(progress: ImportProgress): boolean {
    if (!progress.running && !(leftOut && progress.total)) return false;
    latest.current++;
    if (progress.running) setStage({ name: "importing", progress });
    else
      setStage({ name: "results", results: [...progress.results, ...(leftOut ?? [])], cancelled: progress.cancelled });
    leftOut = progress.running ? (leftOut ?? []) : undefined;
    return true;
  }

  const follow = useRef((_orScan: boolean) => {});
  useEffect(() => {
    let open = true;
    // Answers could overtake one another.
    let asking: Promise<unknown> = Promise.resolve();
    follow.current = (orScan) => {
      asking = asking
        .then(() => api.History.Progress())
        .then((progress) => open && !show(progress) && orScan && void scan())
        .catch((thrown) => setFault(faultOf(thrown)));
    };
    follow.current(true);
    const stop = listen({
      // A runtime that has started again has no import.
      reload: () => follow.current(leftOut !== undefined),
      events: (events) => leftOut && events.some(({ type }) => type === "import") && follow.current(false),
    });
    return () => {
      open = false;
      stop();
    };
  }, []);

  async function start(scan: string, keys: string[], others: Finding[]): Promise<void> {
    const before = stage;
    const counts = { imported: 0, skipped: 0, missing: 0, failed: 0 };
    setFault(undefined);
    setStage({
      name: "importing",
      progress: { running: true, cancelled: false, total: keys.length, counts, results: [] },
    });
    try {
      await api.History.Import({ scan, keys });
      leftOut = others;
    } catch (thrown) {
      setFault(faultOf(thrown));
      setStage(before);
    }
    follow.current(false);
  }

  async function choose(): Promise<void> {
    setChoosing(true);
    const file = await chooseExport().catch((thrown) => setFault(faultOf(thrown)));
    setChoosing(false);
    if (file) await scan(file);
  }

  return { stage, fault, choosing, scan, start, choose };
}
