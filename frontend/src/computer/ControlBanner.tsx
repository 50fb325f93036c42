import { MousePointerClick } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { openConversation, useNavigation } from "../app/navigation";
import { Button } from "../ui/Button";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";

// It loads again once the connection is back.
const load = () => api.Computer.Control().catch(() => undefined);

/** Shows on every screen for as long as an agent controls the desktop. */
export function ControlBanner() {
  const { t } = useTranslation();
  const { active, conversation } = useLoaded(load, "control") ?? {};
  const open = useNavigation((at) => at.screen === "chat" && at.conversation === conversation);
  if (!active) return null;
  return (
    <div
      role="alert"
      data-control
      className="flex flex-wrap items-center justify-center gap-2 bg-danger-soft px-4 py-1.5"
    >
      <MousePointerClick className="text-danger" />
      {t("control.active")}
      {conversation && !open && <Button onClick={() => openConversation(conversation)}>{t("control.show")}</Button>}
      <Button look="danger" onClick={() => api.Computer.Stop().catch(report)}>
        {t("control.stop")}
      </Button>
    </div>
  );
}
