// @vitest-environment jsdom
import { expect, onTestFinished, test, vi } from "vitest";
import { mount } from "./testing/mount";

const LINE = 25;

/** Streams paragraphs of one line each, and gives the least height that the message holds. */
function stream() {
  const measure = vi.spyOn(Element.prototype, "getBoundingClientRect").mockImplementation(function (this: Element) {
    return new DOMRect(0, 0, 0, (this.parentElement?.childElementCount ?? 0) * LINE);
  });
  onTestFinished(() => measure.mockRestore());
  const message = mount("", true);
  return (lines: number, streaming = true) => {
    message.show("Words.\n\n".repeat(lines), streaming);
    return message.all(".md")[0]?.style.minHeight;
  };
}

test("a short reply holds no room", () => {
  expect(stream()(5)).toBe("");
});

test("a long reply grows for every third line, and gives the room back at its end", () => {
  const show = stream();
  expect([40, 41, 42, 43].map((lines) => show(lines))).toEqual(["1050px", "1050px", "1050px", "1125px"]);
  expect(show(43, false)).toBe("");
});

test("the room follows a reply that gets shorter", () => {
  const show = stream();
  show(60);
  expect(show(40)).toBe("1050px");
});
