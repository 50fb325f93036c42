import { ExternalLink } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { OneTimeLink } from "../api/api.gen";
import { openLink } from "../app/shell";
import { formatMoment } from "../i18n/format";
import { useMe } from "../people/me";
import { Row } from "../settings/Row";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";
import { useAddress, useMySignIns } from "./status";

/** The link with which the owner of this machine sets a password. Nobody else sees it. */
export function OwnersPassword() {
  const { t } = useTranslation();
  const me = useMe();
  const mine = useMySignIns();
  const origin = useAddress()?.origin;
  const { run, busy, fault } = useAction();
  const [link, setLink] = useState<OneTimeLink>();
  const newest = Math.max(0, ...(mine?.devices ?? []).map(({ signedInAt }) => signedInAt));
  // Using the link signs a browser in, and a new address strands it.
  useEffect(() => setLink(undefined), [newest, origin]);
  if (!me?.owner || !mine) return null;
  const { id, name } = me.account;
  return (
    <Row
      label={t("serving.password")}
      hint={t(mine.hasPassword ? "serving.hasPassword" : "serving.noPassword", { name })}
    >
      <Button aria-disabled={busy} onClick={() => run(() => api.SignIns.Invite({ id }).then(setLink))}>
        {t(mine.hasPassword ? "serving.resetLink" : "serving.passwordLink")}
      </Button>
      <div className="w-full empty:hidden">
        {fault && <FaultMessage fault={fault} />}
        {link && (
          <>
            <div className="flex items-center gap-1">
              <input
                readOnly
                aria-label={t("serving.link")}
                value={link.url}
                className="field font-mono text-xs"
                onFocus={(event) => event.target.select()}
              />
              <CopyButton text={link.url} />
              <IconButton icon={ExternalLink} label={t("serving.openLink")} onClick={() => openLink(link.url)} />
            </div>
            <p className="mt-1 text-muted text-xs">{t("serving.linkUntil", { time: formatMoment(link.expiresAt) })}</p>
          </>
        )}
      </div>
    </Row>
  );
}
