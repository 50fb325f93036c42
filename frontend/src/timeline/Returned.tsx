import { Download } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { KeptFile, Source } from "../api/api.gen";
import { fileAddress, saveFile } from "../app/files";
import { openLink } from "../app/shell";
import { formatBytes } from "../i18n/format";
import { report } from "../ui/toasts";
import { usePane } from "./open";

const chip = "flex max-w-full items-center gap-1.5 rounded-md border px-2 py-1 text-ink text-xs hover:bg-hover";

/** The pictures and files that a tool or a model returned. */
export function Files({ files }: { files: KeptFile[] }) {
  return (
    <div className="flex flex-wrap items-end gap-2">
      {files.map((file) => (
        <File key={file.id} file={file} />
      ))}
    </div>
  );
}

function File({ file }: { file: KeptFile }) {
  const { t } = useTranslation();
  const conversation = usePane((timeline) => timeline.id);
  const [drawable, setDrawable] = useState(file.mime.startsWith("image/"));
  return (
    <div className="flex max-w-full flex-col items-start gap-1">
      {drawable && (
        <img
          src={fileAddress(conversation, file)}
          alt={file.name}
          className="max-h-96 max-w-full rounded-lg border"
          onError={() => setDrawable(false)}
        />
      )}
      <button
        type="button"
        data-tip={t("save")}
        className={chip}
        onClick={() => saveFile(fileAddress(conversation, file), file.name).catch(report)}
      >
        <Download className="size-3.5 text-muted" />
        <span className="truncate">{file.name}</span>
        <span className="shrink-0 text-muted">{formatBytes(file.size)}</span>
      </button>
    </div>
  );
}

function hostOf(url: string): string {
  try {
    return new URL(url).host.replace(/^www\./, "");
  } catch {
    return "";
  }
}

/** The pages that a search found or an answer cites. */
export function Sources({ links }: { links: Source[] }) {
  const { t } = useTranslation();
  return (
    <ul aria-label={t("tool.sources")} className="flex flex-wrap gap-1.5">
      {[...new Map(links.map((link) => [link.url, link])).values()].map(({ url, title }) => (
        <li key={url} className="max-w-72">
          <button type="button" data-tip={url} className={chip} onClick={() => openLink(url)}>
            <span className="truncate">{title}</span>
            <span className="max-w-36 shrink-0 truncate text-muted">{hostOf(url)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
