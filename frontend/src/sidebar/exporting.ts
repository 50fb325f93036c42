import i18next, { t } from "i18next";
import type { Conversation } from "../api/api.gen";
import { saveFile } from "../app/files";
import { report, showToast } from "../ui/toasts";

export function exportAs({ id, title }: Conversation, format: "md" | "html" | "json"): void {
  const name = `${title.replace(/[/\\]/g, " ").replace(/…$/, "")}.${format}`;
  saveFile(`/files/exports/${id}/${format}?language=${i18next.language}`, name).then(
    (saved) => saved && showToast({ text: t("exporting.done", { title }) }),
    report,
  );
}
