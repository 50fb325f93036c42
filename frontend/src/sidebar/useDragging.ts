import { type DragEvent, useState } from "react";
import { api } from "../api/api";
import { report } from "../ui/toasts";
import { moveToFolder, useConversations } from "./conversations";
import type { Line } from "./lines";

const folderOf = ({ group }: Line) => (group?.isFolder ? group.id : "");

/** Lets conversations be dragged into and out of folders, and folders among each other. It gives each line's props. */
export function useDragging() {
  const [dragged, setDragged] = useState<Line>();
  const [target, setTarget] = useState<string>();

  function drop(on: Line) {
    const folders = useConversations.getState().folders.map(({ id }) => id);
    if (dragged?.kind === "conversation") moveToFolder(dragged.row.id, folderOf(on));
    else if (dragged) {
      const to = folderOf(on) ? folders.indexOf(folderOf(on)) : folders.length;
      api.Folders.Move({ id: dragged.key, by: to - folders.indexOf(dragged.key) }).catch(report);
    }
    end();
  }

  function end() {
    setDragged(undefined);
    setTarget(undefined);
  }

  return (line: Line) => ({
    draggable: line.kind === "conversation" || (line.kind === "group" && line.group.isFolder),
    className: dragged && target && target === folderOf(line) ? "bg-accent-soft" : undefined,
    onDragStart(event: DragEvent) {
      event.dataTransfer.setData("application/x-parley", line.key);
      setDragged(line);
    },
    onDragEnter: () => setTarget(folderOf(line)),
    onDrop: () => drop(line),
    onDragEnd: end,
  });
}
