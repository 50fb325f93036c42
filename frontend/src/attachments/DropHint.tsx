import { Paperclip } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useIntake } from "./intake";

/** Says that the whole window takes the files that are being dragged. */
export function DropHint() {
  const { t } = useTranslation();
  if (!useIntake(({ dragging }) => dragging)) return null;
  return (
    <div
      data-drop-hint
      className="pointer-events-none fixed inset-1.5 z-50 flex items-center justify-center rounded-xl border-2 border-accent border-dashed bg-page/80"
    >
      <p className="floating flex items-center gap-2 rounded-xl px-5 py-3 font-medium text-accent text-sm">
        <Paperclip />
        {t("attachments.drop")}
      </p>
    </div>
  );
}
