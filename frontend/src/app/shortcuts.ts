import { attachChosen } from "../attachments/intake";
import { useModelMenu } from "../composer/ModelButton";
import { openNeighbour, toggleArchived, toggleStar } from "../sidebar/conversations";
import { stopReply, useTimeline } from "../timeline/open";
import { isComposing, isMac, keyName } from "../ui/keyboard";
import {
  focusComposer,
  focusOn,
  openConversation,
  openDialog,
  openScreen,
  showSidebar,
  sidebarShown,
  useNavigation,
} from "./navigation";
import { prefer, usePreferences, zoomBy } from "./preferences";

interface Shortcut {
  /** Mod is Cmd on macOS and Ctrl elsewhere. */
  keys: string;
  run(): void;
  overDialogs?: boolean;
}

function withOpen(action: typeof toggleStar): () => void {
  return () => {
    const { conversation } = useTimeline.getState();
    if (conversation) action(conversation);
  };
}

/** Both the key handler and the sheet read this table. */
export const shortcuts = {
  newConversation: { keys: "Mod+N", run: () => openConversation("") },
  previous: { keys: "Mod+PageUp", run: () => openNeighbour(-1) },
  next: { keys: "Mod+PageDown", run: () => openNeighbour(1) },
  filter: {
    keys: "Mod+Shift+F",
    run() {
      showSidebar(true);
      focusOn("[data-filter]");
    },
  },
  composer: { keys: "Mod+L", run: focusComposer },
  attach: { keys: "Mod+O", run: attachChosen },
  stop: { keys: "Mod+.", run: () => stopReply() },
  card: { keys: "Mod+J", run: () => focusOn("[data-card-waiting]") },
  inbox: { keys: "Mod+Shift+J", run: () => openScreen("inbox") },
  agents: { keys: "Mod+Shift+G", run: () => openScreen("agents") },
  model: { keys: "Mod+Shift+M", run: () => useModelMenu.setState(true) },
  depth: {
    keys: "Mod+Shift+D",
    run: () => prefer({ depth: usePreferences.getState().depth === "fast" ? "deep" : "fast" }),
  },
  star: { keys: "Mod+Shift+S", run: withOpen(toggleStar) },
  archive: { keys: "Mod+Shift+A", run: withOpen(toggleArchived) },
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
    if (event.key === "Escape" && !event.defaultPrevented && useNavigation.getState().drawer) {
      showSidebar(false);
      focusComposer();
    }
    if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey || isComposing(event)) return;
    const shortcut = Object.values<Shortcut>(shortcuts).find(({ keys }) => keys.toLowerCase() === pressed(event));
    if (!shortcut || (useNavigation.getState().dialog && !shortcut.overDialogs)) return;
    event.preventDefault();
    shortcut.run();
  });
}
