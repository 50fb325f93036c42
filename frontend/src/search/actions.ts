import { t } from "i18next";
import type { Conversation } from "../api/api.gen";
import { useAppearance } from "../app/appearance";
import { openDialog, openScreen } from "../app/navigation";
import { prefer } from "../app/preferences";
import { type Shortcut, shortcuts } from "../app/shortcuts";
import { openImport } from "../history/open";
import { isAdmin } from "../people/me";
import { fork, useTimeline } from "../timeline/open";

export interface Action extends Omit<Shortcut, "keys"> {
  label: string;
  keys?: string;
}

function onOpen(label: string, run: (conversation: Conversation) => void): Action {
  const { conversation } = useTimeline.getState();
  return { label, able: () => Boolean(conversation), run: () => conversation && run(conversation) };
}

/** All that has a shortcut, and what is otherwise in a menu. */
export function actions(): Action[] {
  const { search: _, ...keyed } = shortcuts;
  const { conversation } = useTimeline.getState();
  const { dark } = useAppearance.getState();
  const labels: Partial<Record<keyof typeof keyed, string>> = {
    sheet: t("shortcuts.title"),
    star: t(conversation?.starred ? "conversation.unstar" : "conversation.star"),
    archive: t(conversation?.archived ? "conversation.unarchive" : "conversation.archive"),
  };
  return [
    ...(Object.keys(keyed) as (keyof typeof keyed)[]).map((name) => ({
      ...keyed[name],
      label: labels[name] ?? t(`shortcuts.${name}`),
    })),
    onOpen(t("conversation.rename"), (conversation) => openDialog({ name: "rename", conversation })),
    onOpen(t("share.title"), (conversation) => openDialog({ name: "share", conversation })),
    onOpen(t("fork.title"), ({ id }) => fork({ conversation: id })),
    onOpen(t("conversation.delete"), (conversation) => openDialog({ name: "delete", conversation })),
    { label: t("search.import"), able: () => isAdmin(), run: () => openImport() },
    { label: t("usage.title"), run: () => openScreen("usage") },
    { label: t("workflows.title"), run: () => openScreen("workflows") },
    {
      label: t(dark ? "search.toLight" : "search.toDark"),
      run: () => prefer({ theme: dark ? "light" : "dark" }),
      overDialogs: true,
    },
  ];
}
