import { useEffect } from "react";
import { create } from "zustand";
import { api } from "../api/api";

const importedAgent = "import:";

/** The source that an agent's id stands for, in a conversation that none of the user's agents wrote. */
export function sourceOfAgent(agent: string | undefined): string | undefined {
  return agent?.startsWith(importedAgent) ? agent.slice(importedAgent.length) : undefined;
}

const useNames = create<Record<string, string>>(() => ({ parley: "Parley" }));
let asked = false;

function load(): void {
  asked = true;
  api.History.Sources().then(
    (sources) => useNames.setState(Object.fromEntries(sources.map(({ id, name }) => [id, name]))),
    () => {
      asked = false;
    },
  );
}

/** Each source's name by its id, fetched once something needs it. */
export function useSourceNames(needed = true): Record<string, string> {
  useEffect(() => void (needed && !asked && load()), [needed]);
  return useNames();
}
