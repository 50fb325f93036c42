import { Command } from "cmdk";
import { ChevronsDown, Search, SlidersHorizontal, Zap } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Hit } from "../api/api.gen";
import { focusComposer, openConversation, openDialog, showPalette } from "../app/navigation";
import { FaultMessage } from "../ui/FaultMessage";
import { Keys } from "../ui/Keys";
import { isComposing } from "../ui/keyboard";
import { type Filter, Filters, queryOf } from "./Filters";
import { Group, HitRow, Marked, Row } from "./rows";
import { pointOut } from "./settings";
import { seek } from "./sought";
import { useResults } from "./useResults";

/** So many hits leave the other groups in sight. */
const besideOthers = 4;

function openHit({ conversation, item, place }: Hit, text: string): void {
  openDialog(undefined);
  openConversation(conversation);
  if (item) seek({ conversation, text, target: { item, place, nth: 0 } });
}

/** It lies over any dialog, so that what was typed there stays. */
export function Palette() {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement);
  const [text, setText] = useState("");
  const [filter, setFilter] = useState<Filter>({});
  const query = useMemo(() => queryOf(text, filter), [text, filter]);
  const results = useResults(query);
  const { settings, actions, fault, partial } = results;
  const [highlighted, setHighlighted] = useState<{ of?: unknown; value?: string; unfolded?: boolean }>({});
  const { value, unfolded } = highlighted.of === results.query ? highlighted : { value: undefined, unfolded: false };
  const input = useRef<HTMLInputElement>(null);
  const chosen = useRef<() => void>(undefined);
  // An Enter that comes before the results is for them, and not for the last ones.
  const [entered, setEntered] = useState(false);

  const fresh = results.query === query;
  const typed = results.query?.text.trim();
  const hits = (settings.length || actions.length) && !unfolded ? results.hits.slice(0, besideOthers) : results.hits;
  const keyOf = (hit?: Hit) => hit && `${hit.conversation} ${hit.item}`;
  const first =
    keyOf(hits[0]) ?? (settings[0] ? "setting 0" : `action ${actions.findIndex(({ able }) => able?.() ?? true)}`);

  const choose = (run: () => void) => () => {
    chosen.current = run;
    showPalette(false);
  };

  useEffect(() => {
    if (!entered || !fresh) return;
    setEntered(false);
    document.querySelector<HTMLElement>(`[data-palette] [data-value="${first}"]`)?.click();
  }, [entered, fresh, first]);

  return (
    <Dialog.Root open onOpenChange={() => showPalette(false)}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-black/25 p-3 pt-[10vh]">
          <Dialog.Content
            data-palette={fresh ? text : undefined}
            aria-describedby={undefined}
            className="floating flex max-h-[min(36rem,100%)] w-full max-w-2xl flex-col overflow-hidden rounded-xl"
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
              value={value ?? first}
              onValueChange={(value) => setHighlighted({ of: results.query, value, unfolded })}
              className="flex min-h-0 flex-col outline-none"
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
                  spellCheck={false}
                  className="h-11 min-w-0 flex-1 text-sm outline-none"
                  onValueChange={setText}
                />
              </div>
              <Command.List
                key={typed}
                label={t("search.results")}
                className="scroll-py-8 overflow-y-auto outline-none"
              >
                {hits.length > 0 && (
                  <Group title={t(typed ? "search.conversations" : "search.recent")}>
                    {hits.map((hit) => (
                      <HitRow
                        key={keyOf(hit)}
                        value={keyOf(hit) ?? ""}
                        hit={hit}
                        onSelect={choose(() => openHit(hit, typed ?? ""))}
                      />
                    ))}
                    {(results.next || hits.length < results.hits.length) && (
                      <Row
                        key={hits.length}
                        value={`more ${hits.length}`}
                        icon={ChevronsDown}
                        onSelect={() => {
                          setHighlighted({ of: results.query, value: keyOf(hits.at(-1)), unfolded: true });
                          results.more();
                        }}
                      >
                        <span className="text-muted">{t("search.more")}</span>
                      </Row>
                    )}
                  </Group>
                )}
                {settings.length > 0 && (
                  <Group title={t("settings.title")}>
                    {settings.map(({ tab, label, page, marks }, i) => (
                      <Row
                        key={tab + label + page}
                        value={`setting ${i}`}
                        icon={SlidersHorizontal}
                        aside={page}
                        onSelect={choose(() => {
                          openDialog({ name: "settings", tab });
                          if (page) pointOut(label);
                        })}
                      >
                        <Marked text={label} marks={marks} />
                      </Row>
                    ))}
                  </Group>
                )}
                {actions.length > 0 && (
                  <Group title={t("search.actions")}>
                    {actions.map(({ label, marks, keys, able, run, overDialogs }, i) => (
                      <Row
                        key={label}
                        value={`action ${i}`}
                        icon={Zap}
                        disabled={able && !able()}
                        aside={keys && <Keys keys={keys} />}
                        onSelect={choose(() => {
                          if (!overDialogs) openDialog(undefined);
                          run();
                        })}
                      >
                        <Marked text={label} marks={marks} />
                      </Row>
                    ))}
                  </Group>
                )}
              </Command.List>
            </Command>
            <div role="status" className="shrink-0 text-muted *:px-3 *:py-2.5">
              {fault ? (
                <FaultMessage fault={fault} />
              ) : partial ? (
                <p className="text-xs">{t("search.building")}</p>
              ) : (
                results.query &&
                !hits.length &&
                !settings.length &&
                !actions.length && (
                  <p>{t(typed || Object.values(filter).some(Boolean) ? "search.nothing" : "search.empty")}</p>
                )
              )}
            </div>
            <Filters
              filter={filter}
              onChange={(next) => {
                setFilter(next);
                input.current?.focus();
              }}
            />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
