import { LoaderCircle } from "lucide-react";
import { useTranslation } from "react-i18next";
import { connect, useConnection } from "../api/connection";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";

export function ConnectionBanner() {
  const { t } = useTranslation();
  if (useConnection((connection) => connection.state) !== "lost") return null;
  return (
    <div role="status" className="flex items-center justify-center gap-2 bg-warning-soft px-4 py-1.5 text-warning">
      <LoaderCircle className="animate-spin" />
      {t("connection.lost")}
    </div>
  );
}

/** Fills the window when there is no runtime to show. */
export function Unavailable() {
  const { t } = useTranslation();
  const { fault } = useConnection();

  function retry() {
    useConnection.setState({ state: "connecting" });
    connect();
  }

  return (
    <main className="mx-auto flex h-full max-w-lg flex-col items-start justify-center gap-4 p-6">
      <h1 className="font-semibold text-xl">{t(fault ? "connection.failed" : "connection.quit")}</h1>
      {fault && (
        <>
          <FaultMessage fault={fault} />
          <Button look="primary" onClick={retry}>
            {t("retry")}
          </Button>
        </>
      )}
    </main>
  );
}
