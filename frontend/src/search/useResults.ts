import { useCallback, useEffect, useState } from "react";
import { api } from "../api/api";
import type { Fault, Hits, Query, Span } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { type Action, actions } from "./actions";
import { type SettingsRow, settingsRows } from "./settings";

/** A page is about what the palette shows at once, since each row costs time at every key. */
const firstPage = 12;
const laterPages = 40;
/** How soon it asks again while the index is being built, in milliseconds. */
const buildingPause = 700;

type Marked<T> = T & { marks: Span[] };

export interface Results extends Hits {
  query?: Query;
  settings: Marked<SettingsRow>[];
  actions: Marked<Action>[];
  fault?: Fault;
}

const nothing: Results = { hits: [], settings: [], actions: [] };

function matching<T>(all: T[], marks: Span[][]): Marked<T>[] {
  return all.map((one, i) => ({ ...one, marks: marks[i] ?? [] })).filter(({ marks }) => marks.length);
}

async function resultsOf(query: Query): Promise<Results> {
  const [rows, all] = [settingsRows(), actions()];
  const texts = [...rows.map(({ words }) => words), ...all.map(({ label }) => label)];
  const [hits, marks] = await Promise.all([
    api.Search.Query({ ...query, limit: firstPage }),
    api.Search.Marks({ text: query.text, texts }),
  ]);
  return { ...hits, query, settings: matching(rows, marks), actions: matching(all, marks.slice(rows.length)) };
}

/** The last results stay until the next have come. query must be stable. */
export function useResults(query: Query): [results: Results, more: () => void] {
  const [results, setResults] = useState(nothing);

  useEffect(() => {
    let wanted = true;
    async function ask() {
      const next = await resultsOf(query).catch((thrown): Results => ({ ...nothing, query, fault: faultOf(thrown) }));
      if (!wanted) return;
      // Pages that the reader has asked for since must stay.
      setResults((now) =>
        now.query === query && now.hits.length > firstPage ? { ...now, partial: next.partial } : next,
      );
      if (next.partial) setTimeout(() => wanted && ask(), buildingPause);
    }
    ask();
    return () => {
      wanted = false;
    };
  }, [query]);

  const { query: answered, next: after } = results;
  const more = useCallback(() => {
    if (!after || !answered) return;
    api.Search.Query({ ...answered, after, limit: laterPages }).then(
      ({ hits, next }) =>
        setResults((now) =>
          now.query === answered && now.next === after ? { ...now, hits: [...now.hits, ...hits], next } : now,
        ),
      () => {}, // a newer search has replaced it, or else the row stays to be tried again
    );
  }, [answered, after]);
  return [results, more];
}
