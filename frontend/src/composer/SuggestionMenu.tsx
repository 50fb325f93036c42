import { t } from "i18next";
import type { Suggestion } from "./suggestions";

const tabs = ["files", "agents"] as const;
export type Tab = (typeof tabs)[number];

interface Props {
  suggestions: Suggestion[];
  active?: Suggestion;
  /** Only the menu of an @ has tabs. */
  tab?: Tab;
  onTab(tab: Tab): void;
  onPoint(index: number): void;
  onPick(suggestion: Suggestion): void;
}

export function SuggestionMenu({ suggestions, active, tab, onTab, onPoint, onPick }: Props) {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: this only leaves the focus in the box
    <div className="floating absolute inset-x-0 bottom-full mb-1.5" onMouseDown={(event) => event.preventDefault()}>
      {tab && (
        <div role="tablist" className="flex items-center gap-1 border-b p-1">
          {tabs.map((one) => (
            <button
              key={one}
              type="button"
              role="tab"
              tabIndex={-1}
              aria-selected={one === tab}
              className="h-7 rounded px-2.5 text-muted aria-selected:bg-selected aria-selected:text-ink"
              onClick={() => onTab(one)}
            >
              {t(`team.tabs.${one}`)}
            </button>
          ))}
          <span aria-hidden className="ml-auto pr-2 pointer-coarse:hidden text-muted text-xs">
            ← →
          </span>
        </div>
      )}
      {!active && <p className="px-3 py-2 text-muted">{t("panel.noMatch")}</p>}
      <div
        id="suggestions"
        role="listbox"
        tabIndex={-1}
        hidden={!active}
        aria-label={t("commands.title")}
        className="max-h-72 overflow-y-auto p-1"
      >
        {suggestions.map((suggestion, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box keeps the focus, and has the keys
          <div
            key={`${suggestion.name} ${suggestion.text}`}
            ref={(row) => void (suggestion === active && row?.scrollIntoView({ block: "nearest" }))}
            id={suggestion === active ? "suggestion" : undefined}
            role="option"
            tabIndex={-1}
            aria-selected={suggestion === active}
            className="flex h-8 cursor-default items-center gap-2.5 rounded px-2 aria-selected:bg-accent-soft"
            onPointerMove={() => onPoint(index)}
            onClick={() => onPick(suggestion)}
          >
            <suggestion.icon className="text-muted" />
            <span className="shrink-0 font-medium">{suggestion.name}</span>
            <span className="truncate text-muted">{suggestion.about}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
