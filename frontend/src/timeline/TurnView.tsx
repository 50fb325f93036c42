import { memo, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { Sent } from "../attachments/Sent";
import { TurnChanges } from "../changes/TurnChanges";
import { sourceOfAgent } from "../history/sources";
import { Progress } from "../task/Progress";
import { report } from "../ui/toasts";
import { ReplyActions, UserActions } from "./Actions";
import { itemViews } from "./items";
import { usePane } from "./open";
import { TurnState } from "./TurnState";
import { type Entry, withPage } from "./turns";
import { useSteps } from "./useSteps";

/** One position of the timeline. Another version of the last one becomes the choice; of an earlier one it is only read. */
export const TurnView = memo(function TurnView({ entry: chosen, last }: { entry: Entry; last: boolean }) {
  const { t } = useTranslation();
  const id = usePane((timeline) => timeline.id);
  const task = usePane(({ conversation }) => conversation?.task);
  const [other, setOther] = useState<Entry>();
  // Choosing another version would withdraw a waiting card, so meanwhile the others are only read.
  const chooses = last && chosen.turn.status !== "waiting";
  const entry = (!chooses && other) || chosen;
  const { turn, items } = entry;
  const running = turn.status === "running" || turn.live === true;
  const latest = last && !running && entry === chosen;
  const changeable = latest && !turn.budget && !sourceOfAgent(turn.agent);

  async function showVersion(version: number) {
    const which = { conversation: id, position: turn.position, version };
    if (chooses) await api.Conversations.Choose(which).then(() => setOther(undefined));
    else
      setOther(version === chosen.turn.version ? undefined : withPage([], await api.Conversations.Version(which))[0]);
  }

  const cards = items.filter(({ card }) => card);
  const draw = (item: (typeof items)[number]) => {
    const View = itemViews[item.kind];
    const partner = item.card
      ? items.findLast(({ seq }) => seq === item.card?.call)
      : item.call && cards.find(({ card }) => card?.call === item.seq);
    const view = <View key={item.id} item={item} partner={partner} streaming={running && item === items.at(-1)} />;
    if (item.kind !== "user" || item.seq === 0) return view;
    return (
      <div key={item.id} className="flex flex-col items-end">
        {view}
        <UserActions turn={turn} message={item} changeable={false} />
      </div>
    );
  };
  const message = items.find(({ seq }) => seq === 0);
  const { heading, shown, footing } = useSteps(
    turn,
    items.filter((item) => item !== message),
  );

  return (
    <article data-turn={turn.position} data-status={turn.status} className="pb-3">
      {message && (message.text.trim() || message.attachments) && (
        <div data-anchor className="reveals flex flex-col items-end">
          {message.attachments && <Sent attachments={message.attachments} turn={turn} />}
          {message.text.trim() && draw(message)}
          <UserActions turn={turn} message={message} changeable={changeable} />
        </div>
      )}
      <div data-anchor className="reveals flex flex-col gap-2.5">
        {message?.via === "continued" && <p className="text-muted text-xs">{t("task.continued")}</p>}
        {heading}
        {shown.map(draw)}
        {footing}
        <TurnState entry={entry} latest={latest} />
        {task && (running || turn.status === "waiting") && <Progress entry={entry} />}
        <TurnChanges turn={turn} />
        <ReplyActions
          entry={entry}
          changeable={changeable}
          aside={entry !== chosen}
          onVersion={(version) => showVersion(version).catch(report)}
        />
      </div>
    </article>
  );
});
