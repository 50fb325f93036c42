import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { saveText } from "../app/files";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";
import { Row } from "./Row";

const save = () => api.System.Doctor().then(({ report }) => saveText("parley-diagnostic-report.txt", report));

export function Diagnosis() {
  const { t } = useTranslation();
  const { run, busy, fault } = useAction();
  return (
    <>
      <Row label={t("settings.diagnosis.title")} hint={t("settings.diagnosis.hint")}>
        <Button aria-disabled={busy} onClick={() => run(save)}>
          {t(busy ? "settings.diagnosis.checking" : "settings.diagnosis.save")}
        </Button>
      </Row>
      {fault && <FaultMessage fault={fault} />}
    </>
  );
}
