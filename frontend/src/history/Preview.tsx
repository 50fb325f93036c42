import { FileArchive, RefreshCw } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import type { Finding } from "../api/api.gen";
import { Button } from "../ui/Button";
import { toggled } from "../ui/fields";
import { Select } from "../ui/Select";
import { type Group, groupsOf, importable } from "./groups";
import { Footer, Middle } from "./parts";
import { FindingRow, GroupHeading, TickFor } from "./rows";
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

  const ticks = { ticked, setTicked };

  function draw(line: Group | Finding) {
    if (!("members" in line)) return <FindingRow key={line.key || line.source} finding={line} {...ticks} />;
    const open = !closed.includes(line.folder);
    const toggle = () => setClosed(toggled(closed, line.folder, open));
    return <GroupHeading key={`folder ${line.folder}`} group={line} open={open} onToggle={toggle} {...ticks} />;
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
        {/* biome-ignore lint/a11y/noLabelWithoutControl: TickFor makes one */}
        <label className="mr-auto flex items-center gap-2.5">
          <TickFor some={shown} label={t("history.all")} {...ticks} />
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
          {draw}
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
