import { Import } from "lucide-react";
import { useTranslation } from "react-i18next";
import { shown, useAnswerer } from "../agents/roster";
import { openDialog } from "../app/navigation";
import { Button } from "../ui/Button";
import { useSourceNames } from "./sources";

/** Above the composer of a conversation that no agent here has taken over yet: where it is from, and who would. */
export function ImportedBar({ source }: { source: string }) {
  const { t } = useTranslation();
  const name = useSourceNames()[source];
  const { offer, model } = useAnswerer() ?? {};
  const ready = model || offer?.agent.coding;
  return (
    <section data-imported className="flex min-h-9 items-center gap-2 rounded-lg bg-panel py-1 pr-1 pl-3 text-muted">
      <Import />
      <p className="min-w-0 flex-1">
        {name &&
          t(ready ? "history.goOn" : "history.connectFirst", { source: name, agent: shown(offer?.agent, "name") })}
      </p>
      {!ready && (
        <Button className="h-7! px-2! text-ink" onClick={() => openDialog({ name: "settings", tab: "providers" })}>
          {t("history.connect")}
        </Button>
      )}
    </section>
  );
}
