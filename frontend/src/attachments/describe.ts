import { t } from "i18next";
import { File, FileArchive, FileImage, FileSpreadsheet, FileText, type LucideIcon, Presentation } from "lucide-react";
import type { Attachment, Chip, Delivery } from "../api/api.gen";
import { formatBytes } from "../i18n/format";

interface Kind {
  icon: LucideIcon;
  counts?: "pages" | "sheets" | "slides" | "members";
}

const sheets: Kind = { icon: FileSpreadsheet, counts: "sheets" };
const slides: Kind = { icon: Presentation, counts: "slides" };
const archive: Kind = { icon: FileArchive, counts: "members" };
const kinds: Record<string, Kind> = {
  "": { icon: File },
  picture: { icon: FileImage },
  slices: { icon: FileImage },
  pdf: { icon: FileText, counts: "pages" },
  tiff: { icon: FileImage, counts: "pages" },
  xls: sheets,
  xlsx: sheets,
  ppt: slides,
  pptx: slides,
  zip: archive,
  rar: archive,
};

export function kindOf({ content }: Attachment): Kind {
  return kinds[content.format] ?? { icon: FileText };
}

export function partAddress({ id }: Attachment, part: string): string {
  return `/files/attachments/${id}/${part}`;
}

/** Its size, and how many pages or the like it has. */
export function measuresOf(attachment: Attachment): string {
  const { counts } = kindOf(attachment);
  const { pages: count, unread } = attachment.content;
  // A PDF's can be looked at, one way or another.
  if (unread && counts !== "members" && counts !== "pages") return t("attachments.picturesUnread", { count: unread });
  if (unread && counts === "members")
    return `${t("attachments.members", { count })} · ${t("attachments.unread", { count: unread })}`;
  return [counts && count && t(`attachments.${counts}`, { count }), formatBytes(attachment.size)]
    .filter(Boolean)
    .join(" · ");
}

/** What the model will not simply get, if anything. */
export function shortfallOf(delivery: Delivery | undefined): "unseen" | "partial" | undefined {
  return delivery?.unseen ? "unseen" : delivery?.partial ? "partial" : undefined;
}

export function asChip(attachment: Attachment): Chip {
  return { attachment, state: "ready", progress: 1, preview: Boolean(attachment.content.pictures) };
}
