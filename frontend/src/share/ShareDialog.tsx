import { Check, Copy, FileCode } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Address, Conversation, Fault, Share, ShareChange } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { openDialog } from "../app/navigation";
import { useAdmin } from "../people/me";
import { exportAs } from "../sidebar/exporting";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { FaultMessage } from "../ui/FaultMessage";
import { Tick } from "../ui/fields";
import { useCopy } from "../ui/useCopy";
import { useLoaded } from "../ui/useLoaded";
import { Preview } from "./Preview";

const loadAddress = () => api.Serving.Address();

export function ShareDialog({ conversation }: { conversation: Conversation }) {
  const { t } = useTranslation();
  const { id } = conversation;
  const load = useCallback(() => api.Shares.Get({ id }), [id]);
  const share = useLoaded(load, "share");
  const address = useLoaded(loadAddress, "serving");
  const admin = useAdmin();
  const [fault, setFault] = useState<Fault>();

  function run(call: Promise<unknown>) {
    setFault(undefined);
    call.catch((thrown) => setFault(faultOf(thrown)));
  }
  const change = (to: Omit<ShareChange, "conversation">) => run(api.Shares.Change({ conversation: id, ...to }));

  return (
    <Dialog title={t("share.title")} className="h-184 max-w-2xl">
      {share && address && (
        <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-5 pb-5">
          {address.origin && <Link address={address} share={share} />}
          {fault && <FaultMessage fault={fault} />}
          <div>
            <Tick checked={share.public} label={t("share.public")} onChange={(on) => change({ public: on })} />
            <p className="-mt-1 mb-1 pl-6.5 text-muted text-xs">
              {t(share.public ? "share.publicHint" : "share.privateHint")}
            </p>
            <div className="flex flex-wrap gap-x-6 *:flex-none">
              <Tick
                checked={share.reasoning}
                label={t("share.reasoning")}
                onChange={(on) => change({ reasoning: on })}
              />
              <Tick checked={share.tools} label={t("share.tools")} onChange={(on) => change({ tools: on })} />
            </div>
            {share.tools && <p className="text-warning text-xs">{t("share.toolsHint")}</p>}
          </div>
          <div className="flex flex-wrap items-center gap-2 rounded-lg bg-panel px-3 py-2.5">
            <p className="w-full">
              {t(`share.reach.${address.reach}`, { host: address.origin.replace(/^\w+:\/\//, "") })}
            </p>
            {admin && address.reach === "off" && (
              <Button look="primary" onClick={() => run(api.Serving.Switch({ id: "", on: true }))}>
                {t("share.serve")}
              </Button>
            )}
            {admin && address.reach !== "network" && (
              <Button onClick={() => openDialog({ name: "settings", tab: "serving" })}>
                {t(address.reach === "off" ? "share.settings" : "share.setUp")}
              </Button>
            )}
            <Button onClick={() => exportAs({ id, title: share.title }, "shared")}>
              <FileCode />
              {t("share.file")}
            </Button>
          </div>
          <Preview conversation={id} share={share} />
        </div>
      )}
    </Dialog>
  );
}

function Link({ address, share }: { address: Address; share: Share }) {
  const { t } = useTranslation();
  const link = address.origin + share.path;
  const [copied, copy] = useCopy(link);

  return (
    <div className="flex items-end gap-2">
      <label className="min-w-0 flex-1">
        <span className="mb-1 block font-medium text-xs">{t("share.link")}</span>
        <input readOnly value={link} className="field" onFocus={(event) => event.target.select()} />
      </label>
      <Button look="primary" className="min-w-28" onClick={copy}>
        {copied ? <Check /> : <Copy />}
        {t(copied ? "copied" : "share.copy")}
      </Button>
    </div>
  );
}
