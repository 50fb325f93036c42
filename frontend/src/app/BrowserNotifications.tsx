import { useState } from "react";
import { useTranslation } from "react-i18next";
import { nativeWindow } from "../api/api";
import { Button } from "../ui/Button";
import { report } from "../ui/toasts";
import { notificationState } from "./notifications";

/** Says whether this browser shows notifications. It is asked for them only at a click here. */
export function BrowserNotifications() {
  const { t } = useTranslation();
  const [state, setState] = useState(notificationState);
  if (nativeWindow) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      {state === "default" && (
        <Button onClick={() => Notification.requestPermission().then(setState, report)}>
          {t("browserNotifications.allow")}
        </Button>
      )}
      <p role="status" className="text-muted text-xs">
        {t(`browserNotifications.${state}`)}
      </p>
    </div>
  );
}
