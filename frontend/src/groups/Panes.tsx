import { Columns2, Layers, Square } from "lucide-react";
import { Fragment, type MouseEvent, memo, useEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Panel, Separator, Group as Split } from "react-resizable-panels";
import { useStore } from "zustand";
import { useAgentName } from "../agents/roster";
import type { Conversation, Group } from "../api/api.gen";
import { useAppearance } from "../app/appearance";
import { openConversation } from "../app/navigation";
import { type Standing, State, standingOf } from "../team/state";
import { Follower } from "../timeline/follow";
import { Timeline } from "../timeline/Timeline";
import { Button } from "../ui/Button";
import { GroupMenu } from "./GroupMenu";
import { changeGroup, membersOf, useGroups } from "./groups";

const counted: Standing[] = ["running", "waiting", "limited", "done", "failed"];

const countsAs: Partial<Record<Standing, Standing>> = { accepted: "done", interrupted: "failed" };
/** In pixels. A card can still be read in this, and more panes than fit scroll sideways. */
const narrowest = 268;

/** A group's header, over the open conversation or over all of its members side by side. */
export function Panes({ group, open }: { group: Group; open: string }) {
  const { t } = useTranslation();
  const all = useGroups((groups) => groups.members);
  const narrow = useAppearance((appearance) => appearance.narrow);
  const members = membersOf(group, all);
  const split = group.split && !narrow && members.some(({ id }) => id === open);
  const team = all.filter((one) => members.some(({ id }) => one.id === id || one.delegation?.line.includes(id)));
  const standings = team.map(standingOf).map((standing) => countsAs[standing] ?? standing);
  const sized =
    members.every(({ id }) => group.sizes?.[id]) && Object.keys(group.sizes ?? {}).length === members.length;
  return (
    <div className="flex h-full flex-col">
      <div data-team className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-3 border-b pr-2 pl-3.5">
        <Layers className="-mr-1.5 size-3.5 text-muted" />
        <h2 className="min-w-16 flex-1 basis-0 truncate font-medium">{group.name}</h2>
        {counted.map((standing) => {
          const count = standings.filter((one) => one === standing).length;
          return count > 0 && <State key={standing} of={standing} count={count} />;
        })}
        <span className="flex">
          {!narrow && (
            <Button look="quiet" className="h-7! px-2!" onClick={() => changeGroup(group, { split: !group.split })}>
              {group.split ? <Square className="size-3.5" /> : <Columns2 className="size-3.5" />}
              {t(group.split ? "groups.merge" : "groups.split")}
            </Button>
          )}
          <GroupMenu group={group} />
        </span>
      </div>
      {split ? (
        <div className="min-h-0 flex-1 overflow-x-auto">
          <Split
            key={members.map(({ id }) => id).join()}
            style={{ minWidth: members.length * (narrowest + 1) }}
            defaultLayout={sized ? group.sizes : undefined}
            onLayoutChanged={(sizes, { isUserInteraction }) => isUserInteraction && changeGroup(group, { sizes })}
          >
            {members.map((member, at) => (
              <Fragment key={member.id}>
                {at > 0 && (
                  <Separator
                    aria-label={t("groups.resize")}
                    className="w-px bg-line-strong outline-offset-1 hover:bg-accent"
                  />
                )}
                <Panel id={member.id} minSize={narrowest}>
                  <MemberPane member={member} open={member.id === open} />
                </Panel>
              </Fragment>
            ))}
          </Split>
        </div>
      ) : (
        <div className="relative min-h-0 flex-1">
          <Timeline key={open} id={open} />
        </div>
      )}
    </div>
  );
}

const MemberPane = memo(function MemberPane({ member, open }: { member: Conversation; open: boolean }) {
  const agent = useAgentName(member.agent);
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open) pane.current?.scrollIntoView({ inline: "nearest" });
  }, [open]);

  /** A click on a field, beside a divider, or at the end of a selection is not meant for the composer. */
  function activate({ target, clientX, currentTarget }: MouseEvent) {
    const { left, right } = currentTarget.getBoundingClientRect();
    const atEdge = Math.min(clientX - left, right - clientX) < 12;
    if (
      open ||
      atEdge ||
      (target as Element).closest("input, textarea, select, label") ||
      getSelection()?.type === "Range"
    )
      return;
    openConversation(member.id);
  }

  const follower = useMemo(() => Follower.of(member.id), [member.id]);
  const model = useStore(follower.store, ({ entries }) => entries.at(-1)?.turn.modelName);
  return (
    <div data-pane={member.id} ref={pane} className="flex h-full flex-col [&_.column]:px-3" onClickCapture={activate}>
      <button
        type="button"
        aria-current={open || undefined}
        className={`flex h-8 shrink-0 items-center gap-1.5 border-b px-3 text-left text-xs -outline-offset-2 ${open ? "border-accent bg-accent-soft" : "bg-panel"}`}
        onClick={() => openConversation(member.id)}
      >
        <span className="max-w-1/2 shrink-0 truncate font-medium">{[agent, model].filter(Boolean).join(" · ")}</span>
        <span className="flex-1 truncate">{member.title}</span>
        <State of={standingOf(member)} />
      </button>
      <div className="relative min-h-0 flex-1">
        <Timeline id={member.id} />
      </div>
    </div>
  );
});
