import { Command } from "cmdk";
import { t } from "i18next";
import { Check, Star } from "lucide-react";
import { Popover } from "radix-ui";
import { useEffect, useRef, useState } from "react";
import { freshenModels } from "../agents/roster";
import type { Model } from "../api/api.gen";
import { prefer, usePreferences } from "../app/preferences";
import { formatCompact, formatPrice } from "../i18n/format";
import { Keys } from "../ui/Keys";
import { isComposing } from "../ui/keyboard";
import { keepOpenOnOwnButton } from "../ui/Menu";
import { MakerIcon } from "./MakerIcon";
import { matches } from "./search";

/** A menu with more models than this has search and favourites. */
const short = 8;
/** Drawing hundreds of rows is slow, and nobody reads them: the search finds the rest. */
const mostPerGroup = 40;

interface Props {
  models: Model[];
  current: string;
  onPick(ref: string): void;
  onClose(): void;
}

export function ModelMenu({ models, current, onPick, onClose }: Props) {
  const favourites = usePreferences((preferences) => preferences.favourites);
  const [search, setSearch] = useState("");
  const [highlighted, setHighlighted] = useState(current);
  const root = useRef<HTMLDivElement>(null);
  const long = models.length > short;
  useEffect(() => freshenModels(true), []);

  const groups = new Map<string, Model[]>([["", []]]);
  for (const model of models) {
    if (!matches(model, search)) continue;
    const group = long && !favourites.includes(model.ref) ? model.provider : "";
    groups.set(group, [...(groups.get(group) ?? []), model]);
  }

  function toggleFavourite(ref: string) {
    prefer({
      favourites: favourites.includes(ref) ? favourites.filter((other) => other !== ref) : [...favourites, ref],
    });
  }

  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor className="pointer-events-none absolute inset-0" />
      <Popover.Portal>
        <Popover.Content
          side="top"
          align="end"
          sideOffset={6}
          collisionPadding={8}
          aria-label={t("models.title")}
          className="floating w-92 max-w-[calc(100vw-1rem)] overflow-hidden"
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            root.current?.querySelector<HTMLElement>("input, [cmdk-list]")?.focus();
          }}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
          onInteractOutside={keepOpenOnOwnButton}
        >
          <Command
            ref={root}
            loop
            label={t("models.search")}
            shouldFilter={false}
            vimBindings={false}
            value={highlighted}
            onValueChange={setHighlighted}
            className="flex max-h-[min(28rem,var(--radix-popover-content-available-height))] flex-col outline-none"
            onKeyDown={(event) => {
              if (!long || !highlighted || event.key !== "d" || !(event.ctrlKey || event.metaKey)) return;
              event.preventDefault();
              toggleFavourite(highlighted);
            }}
          >
            {long && (
              <Command.Input
                value={search}
                onValueChange={setSearch}
                placeholder={t("models.search")}
                className="h-10 shrink-0 border-b px-3 outline-none"
              />
            )}
            <Command.List label={t("models.title")} className="overflow-y-auto p-1 outline-none">
              {[...groups].map(
                ([group, members]) =>
                  members.length > 0 && (
                    <Command.Group key={group} heading={long && <Heading group={group} size={members.length} />}>
                      {members
                        .filter(({ ref }, at) => at < mostPerGroup || ref === current)
                        .map((model) => (
                          <Command.Item
                            key={model.ref}
                            value={model.ref}
                            onSelect={() => onPick(model.ref)}
                            className="group flex cursor-default items-center gap-2.5 rounded px-2 py-1.5 data-[selected=true]:bg-hover"
                          >
                            <Row model={model} current={model.ref === current} />
                            {long && <Favourite on={!group} toggle={() => toggleFavourite(model.ref)} />}
                          </Command.Item>
                        ))}
                    </Command.Group>
                  ),
              )}
              <Command.Empty className="px-2 py-3 text-muted">{t("models.noMatch")}</Command.Empty>
            </Command.List>
            {long && (
              <p className="flex shrink-0 items-center justify-end gap-2 border-t px-3 py-1.5 text-muted text-xs">
                {t("models.favourite")}
                <Keys keys="Mod+D" />
              </p>
            )}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Heading({ group, size }: { group: string; size: number }) {
  return (
    <span className="flex justify-between px-2 pt-2 pb-1 text-muted text-xs">
      <span className="font-medium">{group || t("models.favourites")}</span>
      {size > mostPerGroup && t("models.more", { count: size })}
    </span>
  );
}

function Row({ model, current }: { model: Model; current: boolean }) {
  const { provider, local, context, reasons, price } = model;
  const line = [
    provider,
    local && t("models.local"),
    context > 0 && t("models.context", { size: formatCompact(context) }),
    reasons && t("models.reasons"),
    !local && price && `${formatPrice(price.input)} / ${formatPrice(price.output)}`,
  ];
  return (
    <>
      <MakerIcon maker={model.maker} />
      <span className="min-w-0 flex-1">
        <span className="block truncate">{model.name}</span>
        <span className="block truncate text-muted text-xs">{line.filter(Boolean).join(" · ")}</span>
      </span>
      {current && <Check role="img" aria-label={t("models.inUse")} className="text-accent" />}
    </>
  );
}

/** For the pointer only: an option may hold no button, and the keyboard has its shortcut. */
function Favourite({ on, toggle }: { on: boolean; toggle(): void }) {
  return (
    <span
      aria-hidden
      data-favourite
      data-tip={t("models.favourite")}
      className={`-m-1 p-1 ${on ? "text-accent" : "text-line-strong hover:text-ink group-data-[selected=true]:text-muted"}`}
      onMouseDown={(event) => event.preventDefault()}
      onClick={(event) => {
        event.stopPropagation();
        toggle();
      }}
    >
      <Star className={on ? "fill-current" : ""} />
    </span>
  );
}
