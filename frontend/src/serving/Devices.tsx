import { Monitor, Smartphone } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Device } from "../api/api.gen";
import { formatMoment } from "../i18n/format";
import { Button } from "../ui/Button";
import { report } from "../ui/toasts";

const handheld = ["iPhone", "iPad", "Android"];

export function Devices({ devices }: { devices: Device[] }) {
  const { t } = useTranslation();
  return (
    <ul>
      {devices.map(({ id, browser, system, from, seenAt, current }) => {
        const name = [browser, system].filter(Boolean).join(" · ") || t("account.unknown");
        const Icon = handheld.includes(system) ? Smartphone : Monitor;
        return (
          <li key={id} className="flex items-center gap-3 border-b py-1.5 last:border-0">
            <Icon className="text-muted" />
            <div className="min-w-0 flex-1">
              <p>{name}</p>
              <p className="wrap-anywhere text-muted text-xs">
                {t("account.seen", { time: formatMoment(seenAt), from })}
              </p>
            </div>
            {current ? (
              <span className="rounded bg-accent-soft px-1.5 py-0.5 text-accent text-xs">{t("account.current")}</span>
            ) : (
              <Button
                aria-label={t("account.revokeOne", { name })}
                onClick={() => api.SignIns.Revoke({ id }).catch(report)}
              >
                {t("account.signOut")}
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
