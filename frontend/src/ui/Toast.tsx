import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { BackupsOffer } from "./BackupsOffer";
import { Button, IconButton } from "./Button";
import { faultText } from "./FaultMessage";
import { showToast, useToast } from "./toasts";

const shownFor = 8000;

export function Toast() {
  const { t } = useTranslation();
  const { toast } = useToast();
  const [held, setHeld] = useState<typeof toast>();

  useEffect(() => {
    if (!toast || held === toast) return;
    const timer = setTimeout(showToast, shownFor, undefined);
    return () => clearTimeout(timer);
  }, [toast, held]);

  return (
    <div
      role="status"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 top-14 z-[55] flex justify-center"
      onPointerEnter={() => setHeld(toast)}
      onPointerLeave={() => setHeld(undefined)}
      onFocus={() => setHeld(toast)}
    >
      {toast && (
        <div className="floating pointer-events-auto flex max-w-xl items-center gap-1 py-1 pr-1.5 pl-3.5">
          {"fault" in toast ? (
            <>
              <span className="wrap-anywhere py-1.5 text-danger">{faultText(toast.fault)}</span>
              {toast.fault.code === "damaged_database" && <BackupsOffer />}
            </>
          ) : "warning" in toast ? (
            <span className="wrap-anywhere py-1.5 text-warning">{toast.warning}</span>
          ) : (
            <>
              <span className="min-w-0 truncate">{toast.text}</span>
              {toast.undo && (
                <Button
                  look="quiet"
                  className="text-accent!"
                  onClick={() => {
                    showToast(undefined);
                    toast.undo?.();
                  }}
                >
                  {t("undo")}
                </Button>
              )}
            </>
          )}
          <IconButton icon={X} label={t("close")} onClick={() => showToast(undefined)} />
        </div>
      )}
    </div>
  );
}
