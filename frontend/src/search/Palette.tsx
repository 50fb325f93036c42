import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { focusComposer, showPalette } from "../app/navigation";
import { FaultMessage } from "../ui/FaultMessage";
import { isComposing } from "../ui/keyboard";
import { type Filter, Filters, queryOf } from "./Filters";
import { firstOf, Groups } from "./Groups";
import { useResults } from "./useResults";

/** It lies over any dialog, so that what was typed there stays. Its size never changes, so a key repaints little. */
export function Palette() {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement);
  const [text, setText] = useState("");
  const [filter, setFilter] = useState<Filter>({});
  const query = useMemo(() => queryOf(text, filter), [text, filter]);
  const [results, more] = useResults(query);
  const { query: answered, hits, settings, actions, fault, partial } = results;
  const [reader, setReader] = useState<{ of?: unknown; at?: string; unfolded?: boolean }>({});
  const { at, unfolded } = reader.of === answered ? reader : { at: undefined, unfolded: false };
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const chosen = useRef<() => void>(undefined);
  // An Enter that comes before the results is for them, and not for the last ones.
  const [entered, setEntered] = useState(false);
  const fresh = answered === query;
  const first = firstOf(results);

  const choose = useCallback((run: () => void) => {
    chosen.current = run;
    showPalette(false);
  }, []);
  const onMore = useCallback(
    (last: string) => {
      setReader({ of: answered, at: last, unfolded: true });
      more();
    },
    [answered, more],
  );
  const onFilter = useCallback((next: Filter) => {
    setFilter(next);
    input.current?.focus();
  }, []);

  useEffect(() => {
    if (!entered || !fresh) return;
    setEntered(false);
    list.current?.querySelector<HTMLElement>(`[data-value="${first}"]`)?.click();
  }, [entered, fresh, first]);

  // A menu that closes for the palette gives the focus back to its own button.
  useEffect(() => void setTimeout(() => input.current?.focus()), []);

  const narrowed = answered?.text.trim() || Object.values(filter).some(Boolean);
  const none = answered && !hits.length && !settings.length && !actions.length;
  return (
    <Dialog.Root open onOpenChange={() => showPalette(false)}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-black/25 p-3 pt-[10vh]">
          <Dialog.Content
            data-palette={fresh ? text : undefined}
            aria-describedby={undefined}
            className="floating flex h-[min(34rem,100%)] w-full max-w-2xl flex-col rounded-xl shadow-none!"
            onEscapeKeyDown={(event) => {
              if (isComposing(event) || text) event.preventDefault();
              if (!isComposing(event)) setText("");
            }}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement && opener.isConnected && opener !== document.body) opener.focus();
              else focusComposer();
              chosen.current?.();
            }}
          >
            <Dialog.Title className="sr-only">{t("shortcuts.search")}</Dialog.Title>
            <Command
              loop
              label={t("shortcuts.search")}
              shouldFilter={false}
              vimBindings={false}
              value={at ?? first}
              onValueChange={(at) => setReader({ of: answered, at, unfolded })}
              className="flex min-h-0 flex-1 flex-col outline-none"
              onKeyDown={(event) => {
                if (event.key !== "Enter" || fresh || isComposing(event.nativeEvent)) return;
                event.preventDefault();
                setEntered(true);
              }}
            >
              <div className="flex shrink-0 items-center gap-2.5 border-b px-3">
                <Search className="text-muted" />
                <Command.Input
                  ref={input}
                  value={text}
                  placeholder={t("search.placeholder")}
                  className="h-11 min-w-0 flex-1 text-sm outline-none"
                  onValueChange={(next) => {
                    list.current?.scrollTo(0, 0);
                    setText(next);
                  }}
                />
              </div>
              <div role="status" className="shrink-0 text-muted *:m-3">
                {fault ? (
                  <FaultMessage fault={fault} />
                ) : partial ? (
                  <p className="text-xs">{t("search.building")}</p>
                ) : (
                  none && <p>{t(narrowed ? "search.nothing" : "search.empty")}</p>
                )}
              </div>
              <Command.List
                ref={list}
                label={t("search.results")}
                className="flex-1 scroll-py-8 overflow-y-auto outline-none contain-strict"
              >
                <Groups results={results} unfolded={unfolded} choose={choose} onMore={onMore} />
              </Command.List>
            </Command>
            <Filters filter={filter} onChange={onFilter} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
