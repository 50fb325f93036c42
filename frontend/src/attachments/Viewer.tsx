import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Attachment, Inspection, Picture } from "../api/api.gen";
import { saveFile } from "../app/files";
import type { Viewed } from "../app/navigation";
import { formatBytes } from "../i18n/format";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { kindOf, partAddress, shortfallOf } from "./describe";

/** Characters that are drawn at a time, since laying out a megabyte takes seconds. */
const portion = 20_000;

/** Shows one message's attachments, exactly as its model gets them. */
export function Viewer({ all, at: first, agent, model }: Viewed) {
  const { t } = useTranslation();
  const [at, setAt] = useState(first);
  const step = useCallback((by: number) => setAt((now) => (now + by + all.length) % all.length), [all]);
  useEffect(() => {
    function onKeyDown({ key }: KeyboardEvent) {
      if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [step]);

  const attachment = all[at];
  if (!attachment) return null;
  return (
    <Dialog title={attachment.name} className="h-full max-w-5xl">
      <Delivered key={attachment.id} all={all} attachment={attachment} agent={agent} model={model} />
      <div className="flex shrink-0 items-center gap-1 border-t px-4 py-2.5">
        {all.length > 1 && (
          <>
            <IconButton icon={ChevronLeft} label={t("attachments.previous")} onClick={() => step(-1)} />
            <span className="text-muted tabular-nums">{`${at + 1}/${all.length}`}</span>
            <IconButton icon={ChevronRight} label={t("attachments.next")} onClick={() => step(1)} />
          </>
        )}
        <Button
          className="ml-auto"
          onClick={() => saveFile(partAddress(attachment, "original"), attachment.name).catch(report)}
        >
          <Download />
          {t("attachments.save", { size: formatBytes(attachment.size) })}
        </Button>
      </div>
    </Dialog>
  );
}

function Delivered({ all, attachment, agent, model }: Omit<Viewed, "at"> & { attachment: Attachment }) {
  const ref = model?.ref ?? "";
  const inspect = useCallback(
    () =>
      api.Attachments.Inspect({
        forecast: { agent, model: ref, attachments: all.map(({ id }) => id) },
        attachment: attachment.id,
      }),
    [agent, ref, all, attachment],
  );
  const inspection = useLoaded(inspect);
  const { format, pictures } = attachment.content;
  const photo = format === "picture" && (inspection?.pictures[0] ?? pictures?.[0]);
  return (
    <>
      <div className="min-h-8 shrink-0 px-5 pb-3">
        {inspection && <Statement attachment={attachment} inspection={inspection} model={model?.name} />}
      </div>
      {photo ? (
        <Photo attachment={attachment} picture={photo} />
      ) : (
        <Document attachment={attachment} inspection={inspection} />
      )}
    </>
  );
}

function Statement({
  attachment,
  inspection,
  model,
}: {
  attachment: Attachment;
  inspection: Inspection;
  model?: string;
}) {
  const { t } = useTranslation();
  const { delivery } = inspection;
  const { format, textSize = 0 } = attachment.content;
  const picture = inspection.pictures[0];
  const values = { model: model ?? t("attachments.theModel") };
  const shortfall = shortfallOf(delivery);
  const sentences = [];
  if (delivery.pdf) sentences.push(t("attachments.getsPdf", values));
  else if (format !== "picture" && delivery.text >= textSize) sentences.push(t("attachments.getsAll", values));
  else if (format !== "picture")
    sentences.push(
      t("attachments.getsStart", { ...values, part: formatBytes(delivery.text), whole: formatBytes(textSize) }),
    );
  else if (picture)
    sentences.push(t("attachments.getsPicture", { ...values, ...picture, size: formatBytes(picture.size) }));
  if (delivery.unseen) sentences.push(t("attachments.unseenBy", values));
  else if (delivery.partial && delivery.text >= textSize) sentences.push(t("attachments.getsLater"));
  if (attachment.content.unread && kindOf(attachment).counts !== "members" && !delivery.pdf)
    sentences.push(t(attachment.content.format === "pdf" ? "attachments.pagesMarked" : "attachments.picturesMarked"));
  return <p className={shortfall ? "text-warning" : "text-muted"}>{sentences.join(" ")}</p>;
}

const pane = "min-h-0 flex-1 overflow-auto border-t bg-panel -outline-offset-2";

/** A click switches between the whole picture and its own pixels. */
function Photo({ attachment, picture }: { attachment: Attachment; picture: Picture }) {
  const { t } = useTranslation();
  const [actual, setActual] = useState(false);
  return (
    <div className={pane}>
      <button
        type="button"
        aria-label={t("attachments.actualSize")}
        aria-pressed={actual}
        className={`flex items-center justify-center -outline-offset-2 ${actual ? "min-h-full w-max min-w-full cursor-zoom-out" : "size-full cursor-zoom-in"}`}
        onClick={() => setActual(!actual)}
      >
        <img
          src={partAddress(attachment, picture.part)}
          alt={attachment.name}
          draggable={false}
          className={actual ? "max-w-none" : "max-h-full max-w-full"}
        />
      </button>
    </div>
  );
}

function Document({ attachment, inspection }: { attachment: Attachment; inspection?: Inspection }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(portion);
  const text = inspection?.text ?? "";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
    <div tabIndex={0} className={`${pane} flex flex-col items-start gap-3 p-5`}>
      <pre className="wrap-anywhere whitespace-pre-wrap text-xs/5">{text.slice(0, shown)}</pre>
      {text.length > shown && <Button onClick={() => setShown(shown * 2)}>{t("attachments.showMore")}</Button>}
      {inspection?.pictures.map(({ part, label, width, height }) => (
        <figure key={part}>
          <figcaption className="pb-1 text-muted text-xs">{label}</figcaption>
          <img
            src={partAddress(attachment, part)}
            alt=""
            loading="lazy"
            width={width}
            height={height}
            className="max-w-[min(100%,40rem)] rounded border"
          />
        </figure>
      ))}
    </div>
  );
}
