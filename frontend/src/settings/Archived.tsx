import { Folder, FolderGit2, Trash2 } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Conversation } from "../api/api.gen";
import { listen } from "../api/connection";
import { openConversation } from "../app/navigation";
import { formatMoment } from "../i18n/format";
import { useDeleting } from "../sidebar/ConversationDialogs";
import { useConversations } from "../sidebar/conversations";
import { Button, IconButton } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { Section } from "../ui/fields";
import { Select } from "../ui/Select";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { Question } from "./Question";

const firstPage = 6;
const days = Array.from({ length: 14 }, (_, at) => at + 1);
const loadRules = () => api.Archive.Rules();

export function Archived() {
  return (
    <>
      <ArchivedList />
      <AutoArchive />
    </>
  );
}

async function loadArchived(filter: string, atLeast: number) {
  const rows: Conversation[] = [];
  let next = "";
  do {
    const page = await api.Conversations.List({ archived: true, filter, after: next, limit: atLeast - rows.length });
    rows.push(...page.conversations);
    next = page.next;
  } while (next && rows.length < atLeast);
  return { rows, next };
}

function ArchivedList() {
  const { t } = useTranslation();
  const [filter, setFilter] = useState("");
  const [wanted, setWanted] = useState({ count: firstPage });
  const archived = useLoaded(
    useCallback(() => loadArchived(filter, wanted.count), [filter, wanted]),
    "conversation",
  );
  useEffect(
    () => listen({ events: (all) => all.some(({ type }) => type === "deleted") && setWanted((same) => ({ ...same })) }),
    [],
  );
  return (
    <Section title={t("archive.list")} lead={t("archive.lead")}>
      {(filter || archived?.next || wanted.count > firstPage) && (
        <input
          className="field"
          aria-label={t("sidebar.filter")}
          placeholder={t("sidebar.filter")}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {archived?.rows.length === 0 && <p className="text-muted">{t(filter ? "sidebar.noMatch" : "archive.none")}</p>}
      <ul className="empty:hidden">
        {archived?.rows.map((row) => (
          <ArchivedRow key={row.id} row={row} />
        ))}
      </ul>
      {archived?.next && (
        <Button className="self-start" onClick={() => setWanted({ count: wanted.count + 50 })}>
          {t("attachments.showMore")}
        </Button>
      )}
    </Section>
  );
}

function ArchivedRow({ row }: { row: Conversation }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const { id, title } = row;
  return (
    <li className="flex flex-col gap-2 border-b py-1.5 last:border-0">
      <div className="flex items-center gap-1">
        <button
          type="button"
          className="min-w-0 flex-1 rounded-md pr-2 text-left hover:text-accent"
          onClick={() => {
            closeDialog();
            openConversation(id);
          }}
        >
          <span className="block truncate">{title}</span>
          <span className="block text-muted text-xs">{formatMoment(row.lastMessageAt)}</span>
        </button>
        <Button
          aria-label={t("archive.restoreOne", { title })}
          onClick={() => api.Conversations.Change({ id, archived: false }).catch(report)}
        >
          {t("archive.restore")}
        </Button>
        <IconButton icon={Trash2} label={t("archive.deleteOne", { title })} onClick={() => setAsking(true)} />
      </div>
      {asking && <Deleting row={row} onClose={() => setAsking(false)} />}
    </li>
  );
}

function Deleting({ row, onClose }: { row: Conversation; onClose(): void }) {
  const { t } = useTranslation();
  const { consequences, known } = useDeleting(row);
  return (
    <Question
      yes={t("archive.deleteForGood")}
      disabled={!known}
      act={() => api.Conversations.Delete({ id: row.id })}
      onClose={onClose}
    >
      <p>{t("archive.deleteWarning")}</p>
      {consequences}
    </Question>
  );
}

function AutoArchive() {
  const { t } = useTranslation();
  const folders = useConversations((list) => list.folders);
  const projects = useRoster(({ roster }) => roster?.projects) ?? [];
  const rules = useLoaded(loadRules, "folders");
  const sections = [...folders, ...projects];
  return (
    <Section title={t("archive.auto")} lead={t("archive.autoLead")}>
      {!sections.length && <p className="text-muted">{t("archive.noSections")}</p>}
      {rules &&
        sections.map(({ id, name }, at) => {
          const Icon = at < folders.length ? Folder : FolderGit2;
          return (
            <div key={id} data-row className="flex items-center gap-2">
              <Icon className="text-muted" />
              <p className="min-w-0 flex-1 truncate">{name}</p>
              <div className="w-44 shrink-0">
                <Select
                  aria-label={name}
                  value={rules.find((rule) => rule.id === id)?.days ?? 0}
                  onChange={(event) => api.Archive.SetRule({ id, days: Number(event.target.value) }).catch(report)}
                >
                  <option value={0}>{t("archive.off")}</option>
                  {days.map((count) => (
                    <option key={count} value={count}>
                      {t("archive.after", { count })}
                    </option>
                  ))}
                </Select>
              </div>
            </div>
          );
        })}
    </Section>
  );
}
