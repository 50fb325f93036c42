import { create } from "zustand";
import type { Attachment, Conversation } from "../api/api.gen";
import { useAppearance } from "./appearance";
import { prefer, usePreferences } from "./preferences";

export type SettingsTab = "general" | "chat" | "providers" | "tools" | "servers" | "skills" | "prompts" | "about";

/** One message's attachments, and which of them shows. */
export interface Viewed {
  all: Attachment[];
  at: number;
  model?: { ref: string; name: string };
}

type Dialog =
  | ({ name: "attachment" } & Viewed)
  | { name: "settings"; tab: SettingsTab }
  | { name: "shortcuts" }
  | { name: "rename" | "delete"; conversation: Conversation };

interface Navigation {
  /** The open conversation, or "" for one that its first message will create. */
  conversation: string;
  screen: "chat" | "agents" | "inbox";
  dialog?: Dialog;
  /** Whether the sidebar covers a narrow window. */
  drawer: boolean;
}

export const useNavigation = create<Navigation>(() => ({ conversation: "", screen: "chat", drawer: false }));

export function openConversation(conversation: string): void {
  useNavigation.setState({ conversation, screen: "chat", drawer: false });
  focusComposer();
}

export function openScreen(screen: "agents" | "inbox"): void {
  useNavigation.setState({ conversation: "", screen, drawer: false });
}

export function openDialog(dialog: Dialog | undefined): void {
  useNavigation.setState({ dialog });
}

export function showSidebar(shown: boolean): void {
  if (useAppearance.getState().narrow) useNavigation.setState({ drawer: shown });
  else prefer({ sidebar: shown });
}

export function sidebarShown(): boolean {
  return useAppearance.getState().narrow ? useNavigation.getState().drawer : usePreferences.getState().sidebar;
}

/** Focuses an element now, or once React has drawn it. */
export function focusOn(selector: string): void {
  const focus = () => document.querySelector<HTMLElement>(selector)?.focus();
  focus();
  if (!document.activeElement?.matches(selector)) setTimeout(focus);
}

export function focusComposer(): void {
  if (!useNavigation.getState().dialog) focusOn("[data-composer]");
}
