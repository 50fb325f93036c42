import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Picker } from "../agents/Picker";
import { useConnection } from "../api/connection";
import { DropHint } from "../attachments/DropHint";
import { Composer } from "../composer/Composer";
import { ControlBanner } from "../computer/ControlBanner";
import { groupOf, useGroups } from "../groups/groups";
import { useAdmin } from "../people/me";
import { useSought } from "../search/sought";
import { Sidebar } from "../sidebar/Sidebar";
import { later } from "../ui/later";
import { Toast } from "../ui/Toast";
import { Tooltip } from "../ui/Tooltip";
import { useAppearance } from "./appearance";
import { ConnectionBanner, Unavailable } from "./ConnectionState";
import { Header } from "./Header";
import { showSidebar, useNavigation } from "./navigation";
import { usePreferences } from "./preferences";

const Dialogs = later(async () => (await import("./Dialogs")).Dialogs);
const Timeline = later(async () => (await import("../timeline/Timeline")).Timeline);
const SidePanel = later(async () => (await import("../task/SidePanel")).SidePanel);
const Palette = later(async () => (await import("../search/Palette")).Palette);
const FindBar = later(async () => (await import("../search/FindBar")).FindBar);
const Panes = later(async () => (await import("../groups/Panes")).Panes);
const screens = {
  agents: later(async () => (await import("../agents/AgentsPage")).AgentsPage),
  inbox: later(async () => (await import("../approvals/Inbox")).Inbox),
  usage: later(async () => (await import("../usage/UsagePage")).UsagePage),
  workflows: later(async () => (await import("../workflows/WorkflowsPage")).WorkflowsPage),
};

export function App() {
  const { t } = useTranslation();
  const { conversation, screen, dialog, drawer, panel, palette } = useNavigation();
  const finding = useSought((sought) => sought.finding);
  const group = useGroups(({ groups }) => groupOf(groups, conversation));
  const narrow = useAppearance((appearance) => appearance.narrow);
  const docked = usePreferences((preferences) => preferences.sidebar) && !narrow;
  const state = useConnection((connection) => connection.state);
  const admin = useAdmin();
  const Screen = screen !== "chat" && screens[screen];
  const covered = narrow && drawer;

  useEffect(() => {
    const afterLaunch = setTimeout(() => {
      for (const part of [Timeline, Palette, FindBar]) part.preload();
    }, 300);
    return () => clearTimeout(afterLaunch);
  }, []);

  if (state === "failed" || state === "quit") return <Unavailable />;
  return (
    <div className="relative flex h-full">
      {docked && <Sidebar />}
      {covered && (
        <div className="fixed inset-0 z-30 flex">
          <Sidebar />
          <button
            type="button"
            className="flex-1 bg-black/40"
            aria-label={t("sidebar.hide")}
            onClick={() => showSidebar(false)}
          />
        </div>
      )}
      <main className="flex min-w-0 flex-1 flex-col" inert={covered}>
        <Header sidebarDocked={docked} />
        <ConnectionBanner />
        {admin && <ControlBanner />}
        {finding && <FindBar conversation={conversation} />}
        <div className="relative min-h-0 flex-1">
          {Screen ? (
            <Screen />
          ) : group ? (
            <Panes group={group} open={conversation} />
          ) : conversation ? (
            <Timeline key={conversation} id={conversation} />
          ) : (
            <Picker />
          )}
        </div>
        {!Screen && <Composer />}
      </main>
      {panel && conversation && <SidePanel conversation={conversation} panel={panel} />}
      {dialog && <Dialogs />}
      {palette && <Palette />}
      <DropHint />
      <Toast />
      <Tooltip />
    </div>
  );
}
