import { ArrowUp, Globe, Paperclip, Square } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAnswerer } from "../agents/roster";
import { useConnection } from "../api/connection";
import { focusComposer } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { useOnline } from "../app/shell";
import { attachChosen } from "../attachments/intake";
import { isWorking, stopReply, useTimeline } from "../timeline/open";
import { IconButton } from "../ui/Button";
import { Segmented } from "../ui/Segmented";
import { ModelButton } from "./ModelButton";
import { searches, send, useComposer } from "./sending";

/** Why nothing can be sent now, if so. */
export function useObstacle() {
  const answerer = useAnswerer();
  const online = useOnline();
  if (useConnection(({ state }) => state === "lost")) return "connection.lost";
  if (answerer && !answerer.id) return "agents.noCards";
  if (answerer && !answerer.model && !answerer.offer?.agent.coding) return "composer.noModel";
  if (answerer?.model && !answerer.model.local && !online) return "composer.offline";
}

export function Controls({ empty }: { empty: boolean }) {
  const { t } = useTranslation();
  const running = useTimeline(isWorking);
  const coding = useAnswerer()?.offer?.agent.coding;
  const stopping = useTimeline(({ entries }) => entries.at(-1)?.turn.stopping);
  const depth = usePreferences((preferences) => preferences.depth);
  const obstacle = useObstacle();
  return (
    <div className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1 p-2 pt-1">
      <IconButton icon={Paperclip} label={t("shortcuts.attach")} className="-mr-1.5" onClick={attachChosen} />
      <SearchSwitch />
      <div className="flex min-w-16 flex-1 basis-0 justify-end">
        <ModelButton />
      </div>
      {!coding && (
        <Segmented
          label={t("composer.depth")}
          value={depth}
          onChange={(next) => prefer({ depth: next })}
          options={[
            { value: "fast", label: t("composer.fast"), tip: t("composer.fastTip") },
            { value: "deep", label: t("composer.deep"), tip: t("composer.deepTip") },
          ]}
        />
      )}
      {running && obstacle !== "connection.lost" ? (
        <IconButton
          icon={Square}
          look="danger"
          label={t(stopping ? "composer.endTools" : "composer.stop")}
          className="*:size-3 *:fill-current"
          // The second click of a double click is not meant for this.
          onClick={(event) => event.detail < 2 && stopReply()}
        />
      ) : (
        <IconButton
          icon={ArrowUp}
          look="primary"
          label={t("composer.send")}
          data-tip={t(obstacle ?? "composer.send")}
          aria-disabled={obstacle !== undefined || empty}
          onClick={() => {
            if (!obstacle) send();
            focusComposer();
          }}
        />
      )}
    </div>
  );
}

function SearchSwitch() {
  const { t } = useTranslation();
  const offer = useAnswerer()?.offer;
  const chosen = useComposer(({ search }) => search);
  const last = useTimeline(({ entries }) => entries.at(-1)?.turn.search);
  if (!offer || offer.agent.coding) return null;
  const on = searches(chosen, last, offer);
  return (
    <IconButton
      icon={Globe}
      label={t("builtIn.web_search.title")}
      aria-pressed={on}
      className={on ? "bg-accent-soft text-accent!" : ""}
      onClick={() => {
        useComposer.setState({ search: !on });
        focusComposer();
      }}
    />
  );
}
