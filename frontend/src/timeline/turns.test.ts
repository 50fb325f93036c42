import { expect, test } from "vitest";
import { answerOf, withEvent, withPage } from "./turns";

const turn = (id, position) => ({ id, position });
const item = (turn, seq, text, kind = "assistant") => ({ id: `${turn}${seq}`, turn, seq, text, kind });

test("pages that split a turn join up in order", () => {
  const later = { turns: [turn("a", 1), turn("b", 2)], items: [item("a", 2, "end"), item("b", 0, "next")] };
  const earlier = { turns: [turn("a", 1)], items: [item("a", 0, "question", "user"), item("a", 1, "start")] };
  expect(withPage(withPage([], later), earlier).map(answerOf)).toEqual(["start\n\nend", "next"]);
});

test("a new version takes its position, and a change of state keeps the items", () => {
  let entries = withEvent([], { turn: turn("a", 1), items: [item("a", 1, "old")] });
  entries = withEvent(entries, { turn: turn("b", 1), items: [item("b", 1, "new")] });
  entries = withEvent(entries, { turn: { ...turn("b", 1), status: "completed" } });
  expect(entries.map(answerOf)).toEqual(["new"]);
});

test("streamed text leaves every other turn and item as it was, so none is drawn again", () => {
  const before = withPage([], { turns: [turn("a", 1), turn("b", 2)], items: [item("b", 0, "x"), item("b", 1, "y")] });
  const after = withEvent(before, { item: "b1", text: "z" });
  expect(after[0]).toBe(before[0]);
  expect(after[1].items[0]).toBe(before[1].items[0]);
  expect(after[1].items[1].text).toBe("yz");
});
