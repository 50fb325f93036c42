import { Command } from "cmdk";
import { Archive, type LucideIcon, MessageSquare, Text } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Hit, Span } from "../api/api.gen";
import { formatMoment } from "../i18n/format";

export function Marked({ text, marks }: { text: string; marks: Span[] }) {
  const within = marks.filter(({ start }) => start < text.length);
  return (
    <>
      {within.map(({ start, end }, i) => (
        <span key={start}>
          {text.slice(within[i - 1]?.end ?? 0, start)}
          <mark className="rounded-xs bg-(--match) text-ink group-data-[selected=true]:bg-(--current-match) group-data-[selected=true]:text-black">
            {text.slice(start, end)}
          </mark>
        </span>
      ))}
      {text.slice(within.at(-1)?.end ?? 0)}
    </>
  );
}

export function Group({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Command.Group
      heading={<span className="block px-2 pt-1.5 pb-1 font-medium text-muted text-xs">{title}</span>}
      className="border-t p-1 first:border-0"
    >
      {children}
    </Command.Group>
  );
}

interface RowProps {
  value: string;
  icon: LucideIcon;
  disabled?: boolean;
  aside?: ReactNode;
  onSelect(): void;
  children: ReactNode;
}

export function Row({ icon: Icon, aside, children, ...item }: RowProps) {
  return (
    <Command.Item
      {...item}
      className="group flex cursor-default items-start gap-2.5 rounded px-2 py-1.5 data-[selected=true]:bg-selected data-[disabled=true]:opacity-50"
    >
      <Icon className="mt-0.5 text-muted" />
      <span className="min-w-0 flex-1 truncate">{children}</span>
      {aside && <span className="flex min-h-5 shrink-0 items-center gap-1.5 text-muted text-xs">{aside}</span>}
    </Command.Item>
  );
}

export function HitRow({ hit, ...item }: { hit: Hit } & Pick<RowProps, "value" | "onSelect">) {
  const { t } = useTranslation();
  const aside = (
    <>
      {hit.archived && <Archive role="img" aria-label={t("sidebar.archived")} className="size-3.5" />}
      <span className="max-sm:hidden">{formatMoment(hit.at)}</span>
    </>
  );
  const kind = hit.kind === "user" || hit.kind === "reasoning" || hit.kind === "plan" ? hit.kind : "assistant";
  return (
    <Row {...item} icon={hit.item ? Text : MessageSquare} aside={aside}>
      <Marked text={hit.snippet} marks={hit.marks} />
      {hit.item && (
        <span className="block truncate text-muted text-xs">
          {t(`search.kinds.${kind}`)} · {hit.title}
        </span>
      )}
    </Row>
  );
}
