import { attachChosen } from "../attachments/intake";
import { useModelMenu } from "../composer/ModelButton";
import { startFinding, stopFinding, useSought } from "../search/sought";
import { neighbour, openNeighbour, toggleArchived, toggleStar } from "../sidebar/conversations";
import { stopReply, useTimeline } from "../timeline/open";
import { isComposing, isMac, keyName } from "../ui/keyboard";
import {
  focusComposer,
  focusOn,
  openConversation,
  openDialog,
  openScreen,
  showPalette,
  showSidebar,
  sidebarShown,
  useNavigation,
} from "./navigation";
import { prefer, usePreferences, zoomBy } from "./preferences";

export interface Shortcut {
  /** Mod is Cmd on macOS and Ctrl elsewhere. */
  keys: string;
  run(): void;
  /** Whether it can run now, if not always. */
  able?(): boolean;
  overDialogs?: boolean;
}

function withOpen(action: typeof toggleStar): () => void {
  return () => {
    const { conversation } = useTimeline.getState();
    if (conversation) action(conversation);
  };
}

const inChat = () => useNavigation.getState().screen === "chat";
const isOpen = () => Boolean(useNavigation.getState().conversation);
const shows = (selector: string) => () => Boolean(document.querySelector(selector));
const isBusy = () => ["running", "waiting"].includes(useTimeline.getState().conversation?.status ?? "");

/** The key handler, the sheet and the palette read this table. */
export const shortcuts = {
  search: { keys: "Mod+K", run: () => showPalette(!useNavigation.getState().palette), overDialogs: true },
  find: { keys: "Mod+F", run: startFinding, able: isOpen },
  newConversation: { keys: "Mod+N", run: () => openConversation("") },
  previous: { keys: "Mod+PageUp", run: () => openNeighbour(-1), able: () => Boolean(neighbour(-1)) },
  next: { keys: "Mod+PageDown", run: () => openNeighbour(1), able: () => Boolean(neighbour(1)) },
  filter: {
    keys: "Mod+Shift+F",
    run() {
      showSidebar(true);
      focusOn("[data-filter]");
    },
  },
  composer: { keys: "Mod+L", run: focusComposer, able: inChat },
  attach: { keys: "Mod+O", run: attachChosen, able: inChat },
  stop: { keys: "Mod+.", run: () => stopReply(), able: isBusy },
  card: { keys: "Mod+J", run: () => focusOn("[data-card-waiting]"), able: shows("[data-card-waiting]") },
  inbox: { keys: "Mod+Shift+J", run: () => openScreen("inbox") },
  agents: { keys: "Mod+Shift+G", run: () => openScreen("agents") },
  model: { keys: "Mod+Shift+M", run: () => useModelMenu.setState(true), able: shows("[data-model-button]") },
  depth: {
    keys: "Mod+Shift+D",
    run: () => prefer({ depth: usePreferences.getState().depth === "fast" ? "deep" : "fast" }),
  },
  star: { keys: "Mod+Shift+S", run: withOpen(toggleStar), able: isOpen },
  archive: { keys: "Mod+Shift+A", run: withOpen(toggleArchived), able: isOpen },
  sidebar: { keys: "Mod+B", run: () => showSidebar(!sidebarShown()) },
  zoomIn: { keys: "Mod+=", run: () => zoomBy(1), overDialogs: true },
  zoomOut: { keys: "Mod+-", run: () => zoomBy(-1), overDialogs: true },
  zoomReset: { keys: "Mod+0", run: () => prefer({ zoom: 100 }), overDialogs: true },
  settings: { keys: "Mod+,", run: () => openDialog({ name: "settings", tab: "general" }) },
  sheet: { keys: "Mod+/", run: () => openDialog({ name: "shortcuts" }) },
} satisfies Record<string, Shortcut>;

function pressed(event: KeyboardEvent): string {
  const named = keyName(event).replace("+", "=");
  // Some layouts need Shift for a sign or a digit.
  const shift = event.shiftKey && /^[a-z]/i.test(named);
  return `Mod+${shift ? "Shift+" : ""}${named}`.toLowerCase();
}

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (event.key === "Escape" && !event.defaultPrevented && useNavigation.getState().drawer) {
      showSidebar(false);
      focusComposer();
    }
    const { dialog, palette } = useNavigation.getState();
    const free = !event.defaultPrevented && !dialog && !palette;
    if (event.key === "Escape" && free && useSought.getState().conversation) stopFinding();
    if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return;
    const shortcut = Object.values<Shortcut>(shortcuts).find(({ keys }) => keys.toLowerCase() === pressed(event));
    if (!shortcut || ((dialog || palette) && !shortcut.overDialogs)) return;
    event.preventDefault();
    if (shortcut.able?.() ?? true) shortcut.run();
  });
}
