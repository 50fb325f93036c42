import { Viewer } from "../attachments/Viewer";
import { CommitDialog, RestoreDialog } from "../changes/FileDialogs";
import { AddCodingAgent } from "../coding/AddCodingAgent";
import { CompareDialog } from "../groups/CompareDialog";
import { ImportDialog } from "../history/ImportDialog";
import { QueuedDialog, ScheduleDialog } from "../queue/QueueDialogs";
import { Settings } from "../settings/Settings";
import { ShareDialog } from "../share/ShareDialog";
import { DeleteDialog, RenameDialog, TextDialog } from "../sidebar/ConversationDialogs";
import { BudgetDialog } from "../task/Budget";
import { WorktreeDialog } from "../workspace/WorktreeDialog";
import { useNavigation } from "./navigation";
import { ShortcutSheet } from "./ShortcutSheet";

export function Dialogs() {
  const dialog = useNavigation((navigation) => navigation.dialog);
  switch (dialog?.name) {
    case "settings":
      return <Settings tab={dialog.tab} />;
    case "attachment":
      return <Viewer {...dialog} />;
    case "restore":
      return <RestoreDialog {...dialog} />;
    case "commit":
      return <CommitDialog {...dialog} />;
    case "worktree":
      return <WorktreeDialog {...dialog} />;
    case "queued":
      return <QueuedDialog {...dialog} />;
    case "schedule":
      return <ScheduleDialog />;
    case "budget":
      return <BudgetDialog {...dialog} />;
    case "compare":
      return <CompareDialog />;
    case "text":
      return <TextDialog {...dialog} />;
    case "import":
      return <ImportDialog project={dialog.project} />;
    case "coder":
      return <AddCodingAgent onDone={dialog.onDone} />;
    case "shortcuts":
      return <ShortcutSheet />;
    case "share":
      return <ShareDialog conversation={dialog.conversation} />;
    case "rename":
      return <RenameDialog conversation={dialog.conversation} />;
    case "delete":
      return <DeleteDialog conversation={dialog.conversation} />;
  }
}
