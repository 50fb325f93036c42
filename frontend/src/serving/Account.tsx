import { useTranslation } from "react-i18next";
import { api, nativeWindow } from "../api/api";
import { disconnected } from "../api/fault";
import { useMe } from "../people/me";
import { Row } from "../settings/Row";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Section } from "../ui/fields";
import { report } from "../ui/toasts";
import { useAction } from "../ui/useAction";
import { discardDrafts, useDrafts } from "../workflows/drafts";
import { ChangePassword } from "./ChangePassword";
import { Devices } from "./Devices";
import { OwnersPassword } from "./OwnersPassword";
import { Phone } from "./Phone";
import { useAddress, useEveryonesSignIns, useMySignIns } from "./status";

export function Account() {
  const { t } = useTranslation();
  const me = useMe();
  const mine = useMySignIns();
  const address = useAddress();
  if (!me || !mine) return null;
  const role = t(me.owner ? "account.owner" : me.account.admin ? "account.admin" : "account.member");
  return (
    <>
      <Row label={me.account.name} hint={role}>
        {!nativeWindow && <SignOut />}
      </Row>
      {mine.hasPassword ? <ChangePassword name={me.account.name} /> : <OwnersPassword />}
      {address?.reach === "network" && <Phone />}
      <Section title={t("account.devices")} lead={t("account.devicesLead")}>
        {mine.devices.length ? <Devices devices={mine.devices} /> : <p className="text-muted">{t("account.none")}</p>}
        {mine.devices.filter(({ current }) => !current).length > 1 && (
          <Button className="self-start" onClick={() => api.SignIns.RevokeOthers().catch(report)}>
            {t("account.signOutOthers")}
          </Button>
        )}
      </Section>
      {me.account.admin && me.team && <OthersDevices me={me.account.id} />}
    </>
  );
}

async function signOut(): Promise<void> {
  await window.parleyFlush?.();
  discardDrafts(); // first, since the end of the socket may take the page away before the answer comes
  const answer = await fetch("/sign-out", { method: "POST" }).catch(() => Promise.reject(disconnected));
  if (!answer.ok) throw await answer.json().catch(() => disconnected);
  location.replace("/sign-in");
}

function SignOut() {
  const { t } = useTranslation();
  const { run, busy, fault } = useAction();
  const unsaved = useDrafts((drafts) => Object.keys(drafts).length > 0);
  return (
    <>
      <Button aria-disabled={busy} onClick={() => run(signOut)}>
        {t("account.signOut")}
      </Button>
      {unsaved && <p className="w-full text-muted text-xs">{t("account.discardsDrafts")}</p>}
      {fault && (
        <div className="w-full">
          <FaultMessage fault={fault} />
        </div>
      )}
    </>
  );
}

function OthersDevices({ me }: { me: string }) {
  const { t } = useTranslation();
  const [accounts = [], signIns = []] = useEveryonesSignIns() ?? [];
  const others = signIns.filter(({ account, devices }) => account !== me && devices.length);
  if (!others.length) return null;
  return (
    <Section title={t("account.others")} lead={t("account.othersLead")}>
      {others.map(({ account, devices }) => {
        const name = accounts.find(({ id }) => id === account)?.name;
        return (
          <details key={account}>
            <summary className="wrap-anywhere cursor-pointer">
              {name} <span className="text-muted">· {t("account.count", { count: devices.length })}</span>
            </summary>
            <div className="pl-4">
              <Devices devices={devices} />
            </div>
          </details>
        );
      })}
    </Section>
  );
}
