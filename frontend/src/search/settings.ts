import { type ParseKeys, t } from "i18next";
import type { SettingsTab } from "../app/navigation";
import { isAdmin, useMe } from "../people/me";
import { accountRows, servingRows } from "../serving/rows";
import { offersTab } from "../settings/tabs";
import { creditRows } from "../usage/rows";

/** Each page's rows: the words of its label, and then any others that it is found by. */
const rows: Record<SettingsTab, ParseKeys[][]> = {
  general: [
    ["settings.theme", "settings.light", "settings.dark"],
    ["settings.language"],
    ["settings.zoom"],
    ["settings.proxy"],
  ],
  chat: [
    ["settings.sendKey", "settings.sendKeyHint"],
    ["settings.titles"],
    ["notifications.title"],
    ["task.settings"],
    ["task.rounds", "task.budget"],
    ["task.cost", "task.budget"],
    ["task.autoContinue"],
    ["task.mostContinues"],
  ],
  providers: [["providers.add", "providers.key", "models.title"]],
  tools: [
    ["builtIn.web_search.title"],
    ["builtIn.send_email.title", "tools.mailLead"],
    ["tools.hosts"],
    ["tools.hours"],
    ["tools.editor"],
    ["tools.terminal"],
  ],
  servers: [["servers.add"]],
  skills: [["skills.folders"]],
  prompts: [["prompts.add"]],
  archived: [["archive.list", "archive.deleteForGood"], ["archive.auto"]],
  backups: [["backups.daily"], ["backups.save"], ["backups.load"], ["backups.kept"]],
  account: accountRows,
  serving: servingRows,
  people: [["people.invite"]],
  credits: creditRows,
  about: [["settings.folders.data"], ["settings.folders.config"], ["settings.folders.state"]],
};

/** The rows that a member does not find on the pages that they have. */
const forAdmins = /^(task\.|providers\.|settings\.(proxy|titles|folders))/;

export interface SettingsRow {
  tab: SettingsTab;
  label: string;
  /** The page's name, unless this stands for the page itself. */
  page?: string;
  words: string;
}

export function settingsRows(): SettingsRow[] {
  return (Object.keys(rows) as SettingsTab[])
    .filter((tab) => offersTab(tab, useMe.getState()))
    .flatMap((tab) => {
      const page = t(`settings.${tab}`);
      const labelled = rows[tab]
        .filter(([label]) => isAdmin() || !forAdmins.test(label ?? ""))
        .map((keys) => keys.map((key) => String(t(key))));
      return [
        { tab, label: page, words: page },
        ...labelled.map((words) => ({ tab, page, label: words[0] ?? "", words: words.join("\n") })),
      ];
    });
}

/** How long a row is waited for, and then stays marked, in milliseconds. */
const patience = 5000;

/** Marks the row with that label, once the settings have drawn it, and gives its control the focus. */
export function pointOut(label: string): void {
  const changes = new MutationObserver(look);
  function look() {
    const named = [...document.querySelectorAll("[role=tabpanel] :is(h3,p,span,button)")].find(
      (element) => element.textContent === label && !element.closest("[hidden]"),
    );
    const row = named?.closest("button,label,[data-row],section");
    if (!row) return;
    changes.disconnect();
    row.setAttribute("data-sought", "");
    row.scrollIntoView({ block: "center" });
    const control =
      row.querySelector(":checked:not(option)") ?? row.querySelector("input,select,textarea,button") ?? row;
    setTimeout(() => (control as HTMLElement).focus({ preventScroll: true }));
    setTimeout(() => row.removeAttribute("data-sought"), patience);
  }
  changes.observe(document.body, { childList: true, subtree: true });
  setTimeout(() => changes.disconnect(), patience);
  look();
}
