import { ExternalLink } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, nativeWindow } from "../api/api";
import type { ServingStatus } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { openLink } from "../app/shell";
import { Question } from "../settings/Question";
import { Row } from "../settings/Row";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { FaultMessage } from "../ui/FaultMessage";
import { Segmented } from "../ui/Segmented";
import { useAction } from "../ui/useAction";
import { OwnersPassword } from "./OwnersPassword";
import { Phone } from "./Phone";
import { SetupForm } from "./SetupForm";
import { useServingStatus } from "./status";
import { draftOf, setupOf, usualHost } from "./ways";

export function Serving() {
  const { t } = useTranslation();
  const status = useServingStatus();
  if (!status) return null;
  const { origin, reach } = status.address;
  return (
    <>
      {status.byCommand ? (
        <Row label={t("serving.switch")} hint={t("serving.byCommand")} />
      ) : (
        <Switch status={status} />
      )}
      {status.listening && (
        <Row label={t("serving.address")} hint={t(reach === "network" ? "serving.onNetwork" : "serving.onlyHere")}>
          <div className="flex min-w-0 items-center gap-1">
            <span className="wrap-anywhere mr-1 select-text font-mono text-xs">{origin}</span>
            <CopyButton text={origin} />
            <IconButton icon={ExternalLink} label={t("serving.open")} onClick={() => openLink(origin)} />
          </div>
        </Row>
      )}
      {status.listening && <OwnersPassword />}
      {reach === "network" ? <Phone fingerprint={status.fingerprint} /> : <PhoneOutOfReach status={status} />}
      {!status.byCommand && <SetupForm status={status} />}
    </>
  );
}

/** Switching off ends the connection that would have carried the answer. */
function unlessCutOff(thrown: unknown): void {
  if (faultOf(thrown).code !== "disconnected") throw thrown;
}

function Switch({ status }: { status: ServingStatus }) {
  const { t } = useTranslation();
  const action = useAction();
  const [asking, setAsking] = useState(false);
  const turn = (on: boolean) => api.Serving.Switch({ id: "", on });
  const [triedWith, setTriedWith] = useState<ServingStatus>();
  // A refusal is of the set-up that was tried.
  const fault = (triedWith === status && action.fault) || status.fault;
  function change(on: boolean) {
    setTriedWith(status);
    if (!on && !nativeWindow && status.listening) setAsking(true);
    else action.run(() => turn(on));
  }
  return (
    <Row label={t("serving.switch")} hint={t("serving.switchHint")}>
      <Segmented
        label={t("serving.switch")}
        value={status.on ? "on" : "off"}
        options={[
          { value: "on", label: t("backups.on") },
          { value: "off", label: t("backups.off") },
        ]}
        onChange={(next) => change(next === "on")}
      />
      {fault && (
        <div className="w-full">
          <FaultMessage fault={fault}>
            {status.on && <Button onClick={() => change(true)}>{t("serving.tryAgain")}</Button>}
          </FaultMessage>
        </div>
      )}
      {asking && (
        <div className="w-full">
          <Question
            yes={t("serving.switchOff")}
            act={() => turn(false).catch(unlessCutOff)}
            onClose={() => setAsking(false)}
          >
            {t("serving.offWarning")}
          </Question>
        </div>
      )}
    </Row>
  );
}

/** Leads to the one step that lets a phone in. */
function PhoneOutOfReach({ status }: { status: ServingStatus }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const draft = draftOf(status.setup);
  const keepsSetup = draft.way !== "local" && !status.listening;
  async function openUp() {
    if (!keepsSetup) {
      await api.Serving.SetUp(setupOf({ ...draft, way: "selfSigned", host: usualHost("selfSigned"), origin: "" }));
    }
    await api.Serving.Switch({ id: "", on: true });
  }
  return (
    <Row label={t("serving.phone")} hint={t(status.byCommand ? "serving.phoneByCommand" : "serving.phoneOutOfReach")}>
      {!status.byCommand && <Button onClick={() => setAsking(true)}>{t("serving.openUp")}</Button>}
      {asking && (
        <div className="w-full">
          <Question yes={t("serving.openUpYes")} look="primary" act={openUp} onClose={() => setAsking(false)}>
            {t(keepsSetup ? "serving.openUpAsSet" : "serving.openUpWarning")}
          </Question>
        </div>
      )}
    </Row>
  );
}
