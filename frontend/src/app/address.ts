import { api } from "../api/api";
import { persistently } from "../api/connection";
import { useTimeline } from "../timeline/open";
import { openConversation, type Place, useNavigation } from "./navigation";

const places: readonly string[] = ["agents", "inbox", "usage", "workflows"] satisfies Place[];

const isPlace = (name: string): name is Place => places.includes(name);

function shown(): string {
  const { screen, conversation } = useNavigation.getState();
  return screen === "chat" ? conversation : screen;
}

const addressOf = (name: string) => (name ? `/#${name}` : "/");

function follow(): void {
  const name = location.hash.slice(1);
  if (name === shown()) return;
  // In one step, since any change in between would be taken for a move of its own.
  const to = isPlace(name) ? { screen: name, conversation: "" } : { screen: "chat" as const, conversation: name };
  useNavigation.setState({ ...to, dialog: undefined, drawer: false });
  if (!to.conversation) return;
  // It may have been deleted since, or be that of whoever was signed in before.
  persistently(() => api.Conversations.Get({ id: name })).catch(() => {
    if (shown() !== name) return;
    history.replaceState(null, "", "/");
    openConversation("");
  });
}

/** Keeps what is open in a browser's address and title, for reloading, bookmarks and Back. */
export function followAddress(): void {
  follow();
  addEventListener("popstate", follow);
  useNavigation.subscribe(() => shown() !== location.hash.slice(1) && history.pushState(null, "", addressOf(shown())));
  useTimeline.subscribe(({ conversation }) => {
    const title = conversation ? `${conversation.title} · Parley` : "Parley";
    if (document.title !== title) document.title = title;
  });
}
