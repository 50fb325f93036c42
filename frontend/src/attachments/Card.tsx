import { TriangleAlert, X } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Chip } from "../api/api.gen";
import { IconButton } from "../ui/Button";
import { kindOf, measuresOf, partAddress, type shortfallOf } from "./describe";

interface Props {
  chip: Chip;
  shortfall?: ReturnType<typeof shortfallOf>;
  onOpen(): void;
  onRemove?(): void;
}

/** One file, in the composer or in a message. */
export const Card = memo(function Card({
  chip: { attachment, state, progress, preview },
  shortfall,
  onOpen,
  onRemove,
}: Props) {
  const { t } = useTranslation();
  const { icon: Icon, counts } = kindOf(attachment);
  const busy = state === "receiving" || state === "reading";
  return (
    <li
      data-attachment={state}
      className="relative flex min-w-0 items-center overflow-hidden rounded-lg border border-line-strong bg-raised"
    >
      <button
        type="button"
        disabled={busy}
        data-tip={attachment.name}
        className="flex min-w-0 flex-1 items-center gap-2 self-stretch rounded-lg p-1 text-left -outline-offset-2 enabled:hover:bg-hover"
        onClick={onOpen}
      >
        <span className="flex size-10 shrink-0 items-center justify-center overflow-hidden rounded-md bg-panel text-muted">
          {preview && counts !== "members" ? (
            <img
              src={partAddress(attachment, "preview")}
              alt=""
              decoding="async"
              draggable={false}
              className="size-full object-cover"
            />
          ) : (
            <Icon className="size-5" />
          )}
        </span>
        <span className="min-w-0 text-xs/[1.125rem]">
          <span className="block truncate font-medium">{attachment.name}</span>
          {shortfall ? (
            <span className="flex items-center gap-1 text-warning">
              <TriangleAlert className="size-3" />
              <span className="truncate">{t(`attachments.${shortfall}`)}</span>
            </span>
          ) : (
            <span className="block truncate text-muted">
              {busy ? t(`attachments.${state}`) : measuresOf(attachment)}
            </span>
          )}
        </span>
      </button>
      {onRemove && (
        <IconButton
          icon={X}
          label={t("attachments.remove", { name: attachment.name })}
          className="mr-0.5"
          onClick={onRemove}
        />
      )}
      {busy && (
        <span
          role="progressbar"
          aria-label={attachment.name}
          aria-valuenow={Math.round(100 * share(state, progress))}
          className="absolute bottom-0 left-0 h-0.5 bg-accent"
          style={{ width: `${100 * share(state, progress)}%` }}
        />
      )}
    </li>
  );
});

/** Receiving takes the first quarter of the bar. */
function share(state: "receiving" | "reading", progress: number): number {
  return state === "receiving" ? 0.05 + 0.2 * progress : 0.25 + 0.75 * progress;
}
