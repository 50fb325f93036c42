import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Share } from "../api/api.gen";
import { saveFile } from "../app/files";
import { useTimeline } from "../timeline/open";
import { Button, IconButton } from "../ui/Button";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";

/** The page as its readers get it. It comes through the API, since the window may have no server to fetch it from. */
export function Preview({ conversation, share }: { conversation: string; share: Share }) {
  const { t, i18n } = useTranslation();
  const { language } = i18n;
  /** Where each part begins, of those after the first that have been gone to. */
  const [trail, setTrail] = useState<string[]>([]);
  const from = trail.at(-1);
  const status = useTimeline((timeline) => timeline.conversation?.status);
  const load = useCallback(
    () => api.Shares.Preview({ conversation, language, from }),
    // The last three change what the same call returns.
    [conversation, language, from, share.reasoning, share.tools, status],
  );
  const preview = useLoaded(load);
  const next = preview?.next === from ? undefined : preview?.next;

  return (
    <section className="flex min-h-72 flex-1 flex-col gap-1.5">
      <div className="flex items-center">
        <h3 className="flex-1 font-medium text-xs">{t("share.preview")}</h3>
        {(from || next) && (
          <>
            <IconButton
              icon={ChevronLeft}
              label={t("share.earlier")}
              disabled={!from}
              onClick={() => setTrail(trail.slice(0, -1))}
            />
            <IconButton
              icon={ChevronRight}
              label={t("share.later")}
              disabled={!next}
              onClick={() => next && setTrail([...trail, next])}
            />
          </>
        )}
      </div>
      <div className="relative min-h-40 flex-1 overflow-hidden rounded-lg border border-line-strong">
        {preview && <Frame key={preview.html} html={preview.html} title={t("share.preview")} />}
      </div>
      {preview?.files && (
        <div className="flex max-h-24 flex-none flex-wrap items-center gap-1.5 overflow-y-auto">
          <span className="text-muted text-xs">{t("share.files")}</span>
          {preview.files.map(({ name, address }) => (
            <Button key={address} className="max-w-full" onClick={() => saveFile(address, name).catch(report)}>
              <Download />
              <span className="truncate">{name}</span>
            </Button>
          ))}
        </div>
      )}
      <p className="text-muted text-xs">{t("share.masked")}</p>
    </section>
  );
}

/** Runs no script. It is written into, since the window lets no frame navigate, not even to its srcdoc. */
function Frame({ html, title }: { html: string; title: string }) {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    const page = frame.current?.contentDocument;
    page?.open();
    page?.write(html);
    page?.close();
  }, [html]);
  return <iframe ref={frame} title={title} sandbox="allow-same-origin" className="absolute size-full" />;
}
