import { create } from "zustand";
import type { Agent, Attachment, Conversation, Diff, Queued, Scope } from "../api/api.gen";
import { touchOnly, useAppearance } from "./appearance";
import { prefer, usePreferences } from "./preferences";

export type SettingsTab =
  | "general"
  | "chat"
  | "providers"
  | "tools"
  | "servers"
  | "skills"
  | "prompts"
  | "archived"
  | "backups"
  | "about"
  | "account"
  | "serving"
  | "people"
  | "credits";

/** One message's attachments, and which of them shows. */
export interface Viewed {
  all: Attachment[];
  at: number;
  agent?: string;
  model?: { ref: string; name: string };
}

/** A checkpoint to return to. Of the files that differ from it, only those in own start ticked, if that is given. */
export interface Restoring {
  scope: Scope;
  target: string;
  own?: string[];
}

/** A question whose answer is one line. */
export interface AskingText {
  title: string;
  label: string;
  value: string;
  act(text: string): Promise<unknown>;
}

export type PanelTab = "plan" | "changes" | "files" | "agents";

/** The side panel's tab, with the one turn whose changes it shows, or the one sub-agent. */
export interface Panel {
  tab: PanelTab;
  turn?: string;
  child?: string;
}

type Dialog =
  | { name: "queued"; conversation: string; message: Queued }
  | { name: "budget"; conversation: Conversation; coding: boolean }
  | { name: "schedule" | "compare" }
  | ({ name: "restore" } & Restoring)
  | ({ name: "text" } & AskingText)
  | { name: "commit"; scope: Scope; files: Diff[]; foreign?: string[] }
  | { name: "worktree"; project: string; branch: string }
  | ({ name: "attachment" } & Viewed)
  | { name: "settings"; tab: SettingsTab }
  | { name: "import"; project?: string }
  | { name: "coder"; onDone?(agent: Agent): void }
  | { name: "shortcuts" }
  | { name: "rename" | "delete" | "share"; conversation: Conversation };

/** What the window shows in place of a conversation. */
export type Place = "agents" | "inbox" | "usage" | "workflows";

interface Navigation {
  /** The open conversation, or "" for one that its first message will create. */
  conversation: string;
  screen: "chat" | Place;
  dialog?: Dialog;
  palette?: boolean;
  panel?: Panel;
  /** Whether the sidebar covers a narrow window. */
  drawer: boolean;
}

export const useNavigation = create<Navigation>(() => ({ conversation: "", screen: "chat", drawer: false }));

useNavigation.subscribe((now, before) => now.panel && now.conversation !== before.conversation && showPanel(undefined));

export function openConversation(conversation: string): void {
  useNavigation.setState({ conversation, screen: "chat", drawer: false });
  if (!touchOnly()) focusComposer();
}

export function openScreen(screen: Place): void {
  useNavigation.setState({ conversation: "", screen, drawer: false });
}

export function openDialog(dialog: Dialog | undefined): void {
  useNavigation.setState({ dialog });
}

export function showPalette(palette: boolean): void {
  useNavigation.setState({ palette });
}

export function showPanel(panel: Panel | undefined): void {
  useNavigation.setState({ panel });
}

export function showChanges(changes: { turn?: string } | undefined): void {
  showPanel(changes && { tab: "changes", ...changes });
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
  const { dialog, palette } = useNavigation.getState();
  if (!dialog && !palette) focusOn("[data-composer]");
}
