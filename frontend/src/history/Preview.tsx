import { Check, ChevronRight, CircleAlert, FileArchive, RefreshCw } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import type { Finding } from "../api/api.gen";
import { formatCount } from "../i18n/format";
import { Button } from "../ui/Button";
import { toggled } from "../ui/fields";
import { Select } from "../ui/Select";
import { Described, Footer, Middle } from "./parts";
import { useSourceNames } from "./sources";

interface Props {
  findings: Finding[];
  /** Whether the scan failed, which has been said. */
  failed: boolean;
  file?: string;
  /** The only one whose conversations start ticked. */
  project?: string;
  chooser: ReactNode;
  onScan(): void;
  onImport(keys: string[], others: Finding[]): void;
}

interface Group {
  folder: string;
  members: Finding[];
}

const importable = ({ cause }: Finding) => !cause;

function groupsOf(findings: Finding[], first: string | undefined): Group[] {
  const groups = new Map<string, Group>();
  // What is new must not be lost among what is there already.
  const rank = (f: Finding) =>
    (first && f.project !== first ? 3 : 0) + (importable(f) ? 0 : f.outcome === "there" ? 2 : 1);
  const ordered = findings.toSorted((a, b) => rank(a) - rank(b));
  for (const finding of ordered) {
    const { folder = "" } = finding;
    const group = groups.get(folder) ?? { folder, members: [] };
    groups.set(folder, group);
    group.members.push(finding);
  }
  return [...groups.values()];
}

export function Preview({ findings, failed, file, project, chooser, onScan, onImport }: Props) {
  const { t } = useTranslation();
  const names = useSourceNames();
  const [source, setSource] = useState("");
  const [closed, setClosed] = useState(() =>
    groupsOf(findings, undefined).flatMap(({ folder, members }) =>
      members.every(({ outcome }) => outcome === "there") ? [folder] : [],
    ),
  );
  const [ticked, setTicked] = useState(
    () => new Set(findings.filter((f) => importable(f) && (!project || f.project === project))),
  );
  const shown = useMemo(() => findings.filter((finding) => !source || finding.source === source), [findings, source]);
  const groups = useMemo(() => groupsOf(shown, project), [shown, project]);
  const lines = useMemo(
    () => groups.flatMap((group) => (closed.includes(group.folder) ? [group] : [group, ...group.members])),
    [groups, closed],
  );
  const counts = useMemo(() => {
    const bySource = new Map<string, number>();
    for (const { source } of findings) bySource.set(source, (bySource.get(source) ?? 0) + 1);
    return [...bySource].sort(([, a], [, b]) => b - a);
  }, [findings]);
  const picked = shown.filter((finding) => ticked.has(finding));

  function tickOf(some: Finding[], label: string) {
    const open = some.filter(importable);
    const on = open.filter((finding) => ticked.has(finding)).length;
    return (
      <input
        type="checkbox"
        aria-label={label}
        className="tick disabled:opacity-45"
        disabled={!open.length}
        checked={on > 0 && on === open.length}
        ref={(box) => {
          if (box) box.indeterminate = on > 0 && on < open.length;
        }}
        onChange={({ target }) => {
          const next = new Set(ticked);
          for (const finding of open) next[target.checked ? "add" : "delete"](finding);
          setTicked(next);
        }}
      />
    );
  }

  function heading({ folder, members }: Group) {
    const name = folder.split(/[\\/]/).findLast(Boolean) ?? (folder || t("history.noProject"));
    const open = !closed.includes(folder);
    return (
      <div
        key={`folder ${folder}`}
        data-import-group
        className="mx-3 mt-1 flex h-8 items-center gap-2.5 rounded-md pl-2 hover:bg-hover"
      >
        {tickOf(members, name)}
        <button
          type="button"
          aria-expanded={open}
          className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md pr-2 text-left"
          onClick={() => setClosed(toggled(closed, folder, open))}
        >
          <span className="max-w-[60%] shrink-0 truncate font-semibold">{name}</span>
          <ChevronRight className={`-ml-1 size-3 text-muted ${open ? "rotate-90" : ""}`} />
          <span className="min-w-0 flex-1 truncate text-muted text-xs">{folder}</span>
          <span className="shrink-0 text-muted text-xs tabular-nums">
            {members.every(({ outcome }) => outcome === "there") && `${t("history.outcome.there")} · `}
            {formatCount(members.length)}
          </span>
        </button>
      </div>
    );
  }

  function row(finding: Finding) {
    const Mark = finding.outcome === "there" ? Check : CircleAlert;
    return (
      // biome-ignore lint/a11y/noLabelWithoutControl: tickOf makes one
      <label
        key={finding.key || finding.source}
        data-finding={finding.outcome}
        className={`relative mx-3 flex gap-2.5 rounded-md py-1.5 pr-2 pl-8.5 ${importable(finding) ? "hover:bg-hover" : ""}`}
      >
        <span className="flex h-5 items-center">
          {importable(finding) ? (
            tickOf([finding], finding.title)
          ) : (
            <Mark className={Mark === Check ? "text-muted" : "text-danger"} />
          )}
        </span>
        <Described finding={finding} />
      </label>
    );
  }

  const rescan = (
    <Button look={findings.length ? "quiet" : "plain"} onClick={onScan}>
      <RefreshCw />
      {t(file ? "history.scanMachine" : "history.rescan")}
    </Button>
  );
  if (!findings.length) {
    return (
      <>
        <Middle>
          {!failed && (
            <p className="font-medium">{file ? t("history.emptyFile", { name: file }) : t("history.nothing")}</p>
          )}
          <p className="max-w-md text-muted">{t("history.nothingLead")}</p>
        </Middle>
        <Footer aside={chooser}>{rescan}</Footer>
      </>
    );
  }
  const others = () => shown.filter((finding) => !importable(finding));
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-5 pb-3">
        {/* biome-ignore lint/a11y/noLabelWithoutControl: tickOf makes one */}
        <label className="mr-auto flex items-center gap-2.5">
          {tickOf(shown, t("history.all"))}
          {t("history.found", { count: shown.length })}
        </label>
        {file ? (
          <span className="flex min-w-0 max-w-64 items-center gap-1.5 text-muted">
            <FileArchive />
            <span className="truncate">{file}</span>
          </span>
        ) : (
          <Select aria-label={t("history.filter")} value={source} onChange={(event) => setSource(event.target.value)}>
            <option value="">{t("history.allAgents")}</option>
            {counts.map(([id, count]) => (
              <option key={id} value={id}>
                {t("history.counted", { name: names[id] ?? id, count })}
              </option>
            ))}
          </Select>
        )}
        {rescan}
      </div>
      {project && !findings.some((finding) => finding.project === project) && (
        <p className="px-5 pt-2 text-muted">{t("history.noneInProject")}</p>
      )}
      <div className="min-h-0 flex-1">
        <VList key={source} data={lines}>
          {(line) => ("members" in line ? heading(line) : row(line))}
        </VList>
      </div>
      <Footer aside={chooser}>
        <Button
          look="primary"
          disabled={!picked.length}
          onClick={() =>
            onImport(
              picked.map(({ key }) => key),
              others(),
            )
          }
        >
          {t(shown.some(importable) ? "history.import" : "history.nothingNew", { count: picked.length })}
        </Button>
      </Footer>
    </>
  );
}
