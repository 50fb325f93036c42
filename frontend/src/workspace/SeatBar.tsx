import { Bot, Wrench } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { cardsOf, shown, useAgentName, useAnswerer, useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Choices, Offer, Seating } from "../api/api.gen";
import { focusComposer, useNavigation } from "../app/navigation";
import { AgentSettings, AgentTrouble, useControls } from "../coding/AgentSettings";
import { useBuiltIn, useServers } from "../settings/stored";
import { useTimeline } from "../timeline/open";
import { builtInText } from "../timeline/toolNames";
import { Choose } from "../ui/Choose";
import { toggled } from "../ui/fields";
import { useLoaded } from "../ui/useLoaded";
import { Place } from "./Place";
import { Reach } from "./Reach";
import { siteOf, useSeat } from "./seat";

/** Above the composer: who answers, where, and what they may do there. */
export function SeatBar() {
  const { t } = useTranslation();
  const id = useNavigation((navigation) => navigation.conversation);
  const conversation = useTimeline((timeline) => timeline.conversation);
  const roster = useRoster((agents) => agents.roster);
  const { id: agent = "", offer } = useAnswerer() ?? {};
  const name = useAgentName(agent);
  const where = useSeat((seat) => seat.where);
  const picked = useSeat((seat) => seat.picked[agent]);

  // As text, so that an equal seating asks for nothing. A new folder, or the end of a turn, does ask again.
  const asked = JSON.stringify({ site: siteOf(id, where), agent, choices: picked });
  const moment = `${conversation?.workspace.path} ${conversation?.status === "running"}`;
  const load = useCallback(
    async () => ({
      asked,
      seat: agent && moment ? await api.Workspaces.Seat(JSON.parse(asked)).catch(() => undefined) : undefined,
    }),
    [asked, agent, moment],
  );
  const loaded = useLoaded(load, "agents");
  const seat = loaded?.asked === asked || picked ? loaded?.seat : undefined;
  const choices = picked ?? seat?.choices ?? {};
  const coding = offer?.agent.coding;
  const seating: Seating | undefined =
    coding && !offer.withheld && seat && !seat.missing ? JSON.parse(asked) : undefined;
  const { controls, reload } = useControls(seating, seat?.folder);

  if (!roster || !agent || (id && !conversation)) return null;
  const pick = (change: Partial<Choices>) =>
    useSeat.setState(({ picked }) => ({ picked: { ...picked, [agent]: { ...choices, ...change } } }));
  const place = conversation?.workspace.place;
  const hasFolder = coding || seat?.folder || (!id && where);
  function nameFolder(): string {
    if (place === "temporary" || !seat?.folder) return t("place.scratch");
    // Its path is long, and its branch shows just above.
    if (place === "worktree") return t("place.ownCopy");
    return !id && where?.place === "worktree" && !where.worktree ? t("place.copyOf", { ...seat }) : seat.folder;
  }

  return (
    <div data-seat className="flex flex-col gap-1">
      {seating && <AgentTrouble seating={seating} controls={controls} reload={reload} />}
      <div className="flex flex-wrap items-center">
        <Place conversation={conversation} coding={Boolean(coding)} missing={Boolean(seat?.missing)} />
        <Choose
          icon={Bot}
          label={t("place.agent")}
          value={name}
          items={cardsOf(roster).map((card) => ({
            label: shown(card.agent, "name"),
            hint: conversation && card.agent.id !== conversation.agent ? t("place.takesOver") : undefined,
            checked: card === offer,
            run() {
              useRoster.setState(conversation ? { heir: card.agent.id } : { picked: card.agent.id });
              focusComposer();
            },
          }))}
        />
        {coding && (
          <AgentSettings
            coding={coding}
            controls={controls}
            starting={Boolean(seating)}
            choices={choices}
            pick={pick}
          />
        )}
        {offer?.editable && <Tools offer={offer} choices={choices} pick={pick} />}
      </div>
      {offer?.withheld ? (
        <p data-reach className="px-1.5 text-warning text-xs">
          {t("fault.not_granted", { name: offer.agent.name })}
        </p>
      ) : seat?.missing ? (
        <p data-reach className="wrap-anywhere px-1.5 text-warning text-xs">
          {t("fault.folder_missing", { path: seat.folder })}
        </p>
      ) : (
        hasFolder && (
          <Reach
            folder={nameFolder()}
            path={seat?.folder}
            agent={offer?.agent}
            conversation={conversation}
            controls={controls}
          />
        )
      )}
    </div>
  );
}

function Tools({ offer, choices, pick }: { offer: Offer; choices: Choices; pick(change: Partial<Choices>): void }) {
  const { t } = useTranslation();
  // A chat agent's search has its own switch in the composer.
  const builtIn = (useBuiltIn() ?? []).filter(({ spec }) => offer.agent.coding || spec.name !== "web_search");
  const all = useServers() ?? [];
  const { tools = [], servers = [] } = choices.ownTools ? choices : offer.agent;
  const items = [
    ...builtIn.map(({ spec: { name }, ready }) => ({
      label: builtInText(name, "title"),
      hint: ready ? undefined : t("fault.not_set_up"),
      checked: tools.includes(name),
      stays: true,
      run: () => pick({ ownTools: true, servers, tools: toggled(tools, name, !tools.includes(name)) }),
    })),
    ...all.map(({ name }) => ({
      label: name,
      hint: "MCP",
      checked: servers.includes(name),
      stays: true,
      run: () => pick({ ownTools: true, tools, servers: toggled(servers, name, !servers.includes(name)) }),
    })),
  ];
  return (
    <Choose
      icon={Wrench}
      label={t("place.tools")}
      value={String(items.filter(({ checked }) => checked).length)}
      items={items}
    />
  );
}
