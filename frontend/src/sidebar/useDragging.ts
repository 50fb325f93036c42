import { type DragEvent, useState } from "react";
import { api } from "../api/api";
import { changeGroup, placeIn, takeOut, useGroups } from "../groups/groups";
import { report } from "../ui/toasts";
import { moveToFolder, useConversations } from "./conversations";
import type { Line } from "./lines";

const folderOf = (line: Line | undefined) => (line?.section?.isFolder ? line.section.id : "");

/** With no line to drop on, it goes to the root. */
function drop(dragged: Line, on: Line | undefined): void {
  const folder = folderOf(on);
  if (dragged.kind === "conversation" && on?.group) {
    placeIn(on.group, dragged.key, on.kind === "conversation" ? on.group.members.indexOf(on.key) : undefined);
  } else if (dragged.kind === "conversation") {
    if (dragged.group) takeOut(dragged.group, dragged.key);
    moveToFolder(dragged.key, folder);
  } else if (dragged.kind === "group") {
    const ids = useGroups.getState().groups.map(({ id }) => id);
    if (folder !== folderOf(dragged)) changeGroup(dragged.group, { folder });
    if (on?.group)
      api.Groups.Move({ id: dragged.key, by: ids.indexOf(on.group.id) - ids.indexOf(dragged.key) }).catch(report);
  } else {
    const ids = useConversations.getState().folders.map(({ id }) => id);
    api.Folders.Move({
      id: dragged.key,
      by: (folder ? ids.indexOf(folder) : ids.length) - ids.indexOf(dragged.key),
    }).catch(report);
  }
}

/** Lets conversations, groups and folders be dragged about. It gives each line's props, and with none those of the room around them. */
export function useDragging() {
  const [dragged, setDragged] = useState<Line>();
  const [target, setTarget] = useState<string>();
  const targetOf = (line?: Line) => (dragged?.kind === "conversation" && line?.group?.id) || folderOf(line);

  function end() {
    setDragged(undefined);
    setTarget(undefined);
  }

  return (line?: Line) => ({
    draggable:
      line?.kind === "conversation" ? !line.rails.length : line?.kind === "group" || line?.key === folderOf(line),
    className: dragged && target && target === targetOf(line) ? "bg-accent-soft" : undefined,
    onDragStart(event: DragEvent) {
      if (!line) return;
      event.dataTransfer.setData("application/x-parley", line.key);
      setDragged(line);
    },
    onDragEnter(event: DragEvent) {
      if (line || !(event.target as Element).closest("[data-line]")) setTarget(targetOf(line));
    },
    onDrop(event: DragEvent) {
      if (dragged && (line || !(event.target as Element).closest("[data-line]"))) drop(dragged, line);
      end();
    },
    onDragEnd: end,
  });
}
