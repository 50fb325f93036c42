import { LoaderCircle, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, nativeWindow } from "../api/api";
import type { Backup } from "../api/api.gen";
import { saveFile } from "../app/files";
import { formatBytes, formatMoment } from "../i18n/format";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Section } from "../ui/fields";
import { Segmented } from "../ui/Segmented";
import { report, showToast } from "../ui/toasts";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { Question } from "./Question";
import { Row } from "./Row";
import { restoreBackup, useBackups } from "./restoring";
import { changeSettings, useSettings } from "./stored";

export function Backups() {
  const { t } = useTranslation();
  const settings = useSettings();
  const backups = useBackups();
  return (
    <>
      {settings && (
        <Row label={t("backups.daily")} hint={t("backups.dailyHint")}>
          <Segmented
            label={t("backups.daily")}
            value={settings.dailyBackup ? "on" : "off"}
            options={[
              { value: "on", label: t("backups.on") },
              { value: "off", label: t("backups.off") },
            ]}
            onChange={(next) => changeSettings(() => ({ dailyBackup: next === "on" })).catch(report)}
          />
        </Row>
      )}
      <SaveRow />
      <LoadRow />
      <Section title={t("backups.kept")} lead={t("backups.keptLead")}>
        {backups?.problem && (
          <>
            <p>{t("backups.problem")}</p>
            <FaultMessage fault={backups.problem} />
          </>
        )}
        {backups && <KeptList kept={backups.kept} deletable />}
      </Section>
    </>
  );
}

const loadWithoutRuntime = async () => (await nativeWindow?.KeptBackups()) ?? [];

/** What the window offers when the database does not open. */
export function Rescue() {
  const { t } = useTranslation();
  const kept = useLoaded(loadWithoutRuntime);
  return (
    <div className="w-full">
      <Section title={t("backups.kept")} lead={t("backups.offer")}>
        {kept && <KeptList kept={kept} />}
      </Section>
      <LoadRow />
    </div>
  );
}

function SaveRow() {
  const { t } = useTranslation();
  const { run, busy, fault } = useAction();
  async function save() {
    const today = new Date().toLocaleDateString("sv"); // which is year, month and day
    if (await saveFile("/files/backup", `parley-${today}.tar.gz`)) showToast({ text: t("backups.saved") });
  }
  return (
    <Row label={t("backups.save")} hint={t("backups.saveHint")}>
      <Button aria-disabled={busy} onClick={() => run(save)}>
        {busy && <LoaderCircle className="animate-spin" />}
        {t("backups.saveButton")}
      </Button>
      {fault && (
        <div className="w-full">
          <FaultMessage fault={fault} />
        </div>
      )}
    </Row>
  );
}

function LoadRow() {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return (
    <Row label={t("backups.load")} hint={t("backups.loadHint")}>
      <Button onClick={() => setAsking(true)}>{t("backups.loadButton")}</Button>
      {asking && (
        <div className="w-full">
          <Restoring name="" onClose={() => setAsking(false)} />
        </div>
      )}
    </Row>
  );
}

function Restoring({ name, onClose }: { name: string; onClose(): void }) {
  const { t } = useTranslation();
  return (
    <Question
      yes={t(name ? "backups.restore" : "backups.choose")}
      busy={t("backups.restoring")}
      look="primary"
      act={() => restoreBackup(name)}
      onClose={onClose}
    >
      {t("backups.restoreWarning")}
    </Question>
  );
}

function KeptList({ kept, deletable }: { kept: Backup[]; deletable?: boolean }) {
  const { t } = useTranslation();
  const [asked, setAsked] = useState<{ name: string; to: "restore" | "delete" }>();
  const close = () => setAsked(undefined);
  if (!kept.length) return <p className="text-muted">{t("backups.none")}</p>;
  return (
    <ul>
      {kept.map(({ name, kind, at, size, foreign }) => {
        const time = formatMoment(at);
        const to = asked?.name === name && asked.to;
        return (
          <li key={name} className="flex flex-col gap-2 border-b py-1.5 last:border-0">
            <div className="flex items-center gap-1">
              <div className="min-w-0 flex-1">
                <p>{time}</p>
                <p className="text-muted text-xs">
                  {t(`backups.kinds.${foreign ? "foreign" : kind}`)} · {formatBytes(size)}
                </p>
              </div>
              <Button aria-label={t("backups.restoreOne", { time })} onClick={() => setAsked({ name, to: "restore" })}>
                {t("backups.restore")}
              </Button>
              {deletable && (
                <IconButton
                  icon={Trash2}
                  label={t("backups.deleteOne", { time })}
                  onClick={() => setAsked({ name, to: "delete" })}
                />
              )}
            </div>
            {to === "restore" && <Restoring name={name} onClose={close} />}
            {to === "delete" && (
              <Question yes={t("archive.deleteForGood")} act={() => api.Backups.Delete({ id: name })} onClose={close}>
                {t("backups.deleteWarning")}
              </Question>
            )}
          </li>
        );
      })}
    </ul>
  );
}
