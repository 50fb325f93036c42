import { LoaderCircle, WifiOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { nativeWindow } from "../api/api";
import { connect, useConnection } from "../api/connection";
import { useBackups } from "../settings/restoring";
import { BackupsOffer } from "../ui/BackupsOffer";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { later } from "../ui/later";
import { useOnline } from "./shell";

const Rescue = later(async () => (await import("../settings/Backups")).Rescue);

export function ConnectionBanner() {
  const { t } = useTranslation();
  const offline = !useOnline() && !nativeWindow;
  if (useConnection((connection) => connection.state) !== "lost") return <DamageBanner />;
  return (
    <div role="status" className="flex items-center justify-center gap-2 bg-warning-soft px-4 py-1.5 text-warning">
      {offline ? <WifiOff /> : <LoaderCircle className="animate-spin" />}
      {t(offline ? "connection.offline" : "connection.lost")}
    </div>
  );
}

/** Damage that the daily backup has come upon, which may not show otherwise until much later. */
function DamageBanner() {
  const { t } = useTranslation();
  if (useBackups()?.problem?.code !== "damaged_database") return null;
  return (
    <div role="alert" className="flex flex-wrap items-center justify-center gap-2 bg-danger-soft px-4 py-1.5">
      {t("backups.damaged")}
      <BackupsOffer />
    </div>
  );
}

/** Fills the window when there is no runtime to show. */
export function Unavailable() {
  const { t } = useTranslation();
  const { fault } = useConnection();
  const damaged = nativeWindow && fault?.code === "damaged_database";

  function retry() {
    useConnection.setState({ state: "connecting" });
    connect();
  }

  return (
    <main className="mx-auto flex h-full max-w-lg flex-col items-start justify-center-safe gap-4 overflow-y-auto p-6">
      <h1 className="font-semibold text-xl">{t(fault ? "connection.failed" : "connection.quit")}</h1>
      {fault && (
        <>
          <FaultMessage fault={fault} offline />
          {damaged && <Rescue />}
          <Button look={damaged ? "plain" : "primary"} onClick={retry}>
            {t("retry")}
          </Button>
          {nativeWindow && <p className="text-muted text-xs">{t("connection.report")}</p>}
        </>
      )}
    </main>
  );
}
