import { t } from "i18next";
import { create } from "zustand";
import { api, isWebKitGtk, nativeWindow } from "../api/api";
import type { Chip, Fault } from "../api/api.gen";
import { persistently } from "../api/connection";
import { disconnected, faultOf } from "../api/fault";
import { chooseFiles } from "../app/files";
import { openConversation, useNavigation } from "../app/navigation";
import { refreshChips } from "./chips";

interface Intake {
  /** Whether files are being dragged over the window. */
  dragging: boolean;
  /** Why a whole drop was refused. A single file's refusal is in its chip. */
  fault?: Fault;
}

export const useIntake = create<Intake>(() => ({ dragging: false }));

async function attach(deliver: (conversation: string) => Promise<unknown>): Promise<void> {
  const { conversation } = useNavigation.getState();
  openConversation(conversation);
  useIntake.setState({ fault: undefined });
  await deliver(conversation).catch((thrown) => useIntake.setState({ fault: faultOf(thrown) }));
}

async function upload(conversation: string, files: File[]): Promise<void> {
  if (!files.length) return;
  const chips = await offer(conversation, files);
  refreshChips();
  const coming = chips.flatMap(({ state, attachment }, i) =>
    state === "receiving" ? [{ id: attachment.id, file: files[i] }] : [],
  );
  // A window's webview passes no File on, so it holds one in memory at a time.
  if (nativeWindow) for (const { id, file } of coming) await put(id, await file?.arrayBuffer().catch(() => undefined));
  // Side by side, since the runtime does not wait long for a file to begin.
  else await Promise.all(coming.map(({ id, file }) => put(id, file)));
}

/** Gets a chip for each file, once there is a connection. */
function offer(conversation: string, chosen: File[]): Promise<Chip[]> {
  const files = chosen.map(({ name, size }) => ({ name, size }));
  let attempts = 0;
  return persistently(async () => {
    // If only the answer was lost, its chips would wait for bytes and hold up the message.
    for (const { state, progress, attachment } of attempts++ ? await api.Attachments.List({ id: conversation }) : []) {
      const ours = files.some(({ name, size }) => name === attachment.name && size === attachment.size);
      if (ours && state === "receiving" && !progress) await api.Attachments.Remove({ id: attachment.id });
    }
    return api.Attachments.Offer({ conversation, files });
  });
}

/** Sends a file's bytes, once there is a connection. The runtime's own refusal shows in its chip. */
function put(id: string, body?: BodyInit): Promise<void> {
  const send = (body?: BodyInit) => fetch(`/files/attachments/${id}`, { method: "PUT", body }).catch(() => undefined);
  return persistently(async () => {
    const { status } = (await send(body)) ?? {};
    if (status === 200 || status === 409) return;
    // No bytes at all tell the runtime that this one will not come: it is a folder, say, or a proxy refused it.
    if (!(await send())) throw disconnected;
    if (status === 413) throw { code: "proxy_limit", message: t("connection.proxyLimit") };
  });
}

export function attachChosen(): void {
  attach(async (conversation) =>
    nativeWindow ? nativeWindow.AttachChosen(conversation) : upload(conversation, await chooseFiles(true)),
  );
}

/** WebKitGTK shows files only as a list of addresses, and hides those. */
function holdsFiles(transfer: DataTransfer | null): boolean {
  const types = transfer?.types ?? [];
  return (
    types.includes("Files") || (isWebKitGtk && types.includes("text/uri-list") && !transfer?.getData("text/uri-list"))
  );
}

function onDrop(event: DragEvent): void {
  if (!holdsFiles(event.dataTransfer)) return;
  const files = [...(event.dataTransfer?.files ?? [])];
  attach(async (conversation) =>
    isWebKitGtk ? nativeWindow?.AttachDropped(conversation) : upload(conversation, files),
  );
}

/** In characters. A box that holds more takes most of a second to lay out, and lags at each key. */
const longestPaste = 100_000;

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  const inField = target instanceof Element && target.matches("input, textarea:not([data-composer])");
  if (inField || useNavigation.getState().dialog || !clipboardData) return;
  const text = clipboardData.getData("text/plain");
  const files = [...clipboardData.files];
  if (text.length > longestPaste) {
    event.preventDefault();
    attach((conversation) => upload(conversation, [new File([text], `${t("attachments.pasted")}.txt`)]));
    return;
  }
  // Cells and slides come with a picture of themselves, and are meant as text.
  if (text && clipboardData.types.includes("text/html")) return;
  if (files.length && !isWebKitGtk) {
    event.preventDefault();
    attach((conversation) => upload(conversation, files));
  } else if (isWebKitGtk && (!text || clipboardData.types.includes("text/uri-list"))) {
    event.preventDefault();
    attach(async (conversation) => {
      if (!(await nativeWindow?.AttachPasted(conversation)) && text) document.execCommand("insertText", false, text);
    });
  }
}

/** Takes files that are dropped anywhere on the window, or pasted outside a form. */
export function acceptFiles(): void {
  let depth = 0;
  function endDrag() {
    depth = 0;
    useIntake.setState({ dragging: false });
  }
  addEventListener("dragenter", (event) => {
    // The pointer is seen again only after a drag, whose end WebKit does not always tell.
    if (!depth++) addEventListener("pointermove", endDrag, { once: true });
    useIntake.setState({ dragging: holdsFiles(event.dataTransfer) });
  });
  addEventListener("dragleave", () => --depth <= 0 && endDrag());
  addEventListener("drop", (event) => {
    endDrag();
    onDrop(event);
  });
  addEventListener("paste", onPaste);
  useNavigation.subscribe(
    (now, before) => now.conversation !== before.conversation && useIntake.setState({ fault: undefined }),
  );
}
