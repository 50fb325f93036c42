import i18next, { t } from "i18next";
import type { Conversation } from "../api/api.gen";
import { saveFile } from "../app/files";
import { missingFiles } from "../app/missingFiles";
import { report, showToast } from "../ui/toasts";

export function exportAs(
  { id, title }: Pick<Conversation, "id" | "title">,
  format: "md" | "html" | "json" | "shared",
): void {
  const name = `${title.replace(/[/\\]/g, " ").replace(/…$/, "")}.${format === "shared" ? "html" : format}`;
  async function save() {
    if (!(await saveFile(`/files/exports/${id}/${format}?language=${i18next.language}`, name))) return;
    // Markdown only ever names files.
    const names = format !== "md" && (await missingFiles(id));
    showToast(names ? { warning: t("exporting.lacking", { names }) } : { text: t("exporting.done", { title }) });
  }
  save().catch(report);
}
