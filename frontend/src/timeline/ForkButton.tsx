import { GitBranchPlus, GitFork } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Turn } from "../api/api.gen";
import { IconButton } from "../ui/Button";
import { MoreMenu } from "../ui/MoreMenu";
import { fork, usePane } from "./open";

export function ForkButton({ turn: { position, version, after } }: { turn: Turn }) {
  const { t } = useTranslation();
  const conversation = usePane(({ id }) => id);
  const inProject = usePane((timeline) => Boolean(timeline.conversation?.workspace.project));
  const from = (worktree: boolean) => () => fork({ conversation, position, version, worktree });
  if (!inProject || !after) return <IconButton icon={GitFork} label={t("fork.here")} onClick={from(false)} />;
  return (
    <MoreMenu
      icon={GitFork}
      name={t("fork.here")}
      label={t("fork.here")}
      items={[
        { icon: GitFork, label: t("fork.sameFolder"), hint: t("fork.sameFolderHint"), run: from(false) },
        { icon: GitBranchPlus, label: t("fork.worktree"), hint: t("fork.worktreeHint"), run: from(true) },
      ]}
    />
  );
}
