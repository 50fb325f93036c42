// @vitest-environment jsdom
import { describe, expect, test } from "vitest";
import { mount } from "./testing/mount";

describe("blocks", () => {
  test.each([
    ["one\ntwo\n\nthree", "<p>one<br>two</p><p>three</p>"],
    ["\uFEFF# Title #\r\nText\r\n---\r\n***", "<h1>Title</h1><h2>Text</h2><hr>"],
    ["> a\nb\n> > c", "<blockquote><p>a<br>b</p><blockquote><p>c</p></blockquote></blockquote>"],
    ["3. a\n\t- b\n\n4. c", '<ol start="3"><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ol>'],
    ["In\n1984. It was", "<p>In<br>1984. It was</p>"],
    ["[^1]: 註解\n[2]: 說明", "<p>[^1]: 註解<br>[2]: 說明</p>"],
  ])("%j", (source, html) => expect(mount(source).html()).toBe(html));

  test("tasks say whether they are done", () => {
    const view = mount("- [x] a\n- [ ] b\n- c");
    expect(view.all("[role=img]").map((mark) => mark.ariaLabel)).toEqual(["Done", "Not done"]);
    expect(view.texts("li")).toEqual(["a", "b", "c"]);
  });

  test("a table is aligned, named and reachable by keyboard", () => {
    const view = mount("Intro\n| a | b |\n|:-:|--:|\n| 1<br>2 | x \\| y |\n| short |");
    expect(view.texts("p, th, td")).toEqual(["Intro", "a", "b", "12", "x | y", "short", ""]);
    expect(view.all("th").map((cell) => cell.dataset.align)).toEqual(["center", "right"]);
    expect(view.all("[aria-label=Table][tabindex='0'] td br")).toHaveLength(1);
  });

  test("a row with too many cells loses no word", () => {
    expect(mount("a | b\n--|--\n`x|y` | 1\n2 | 3 | 4").texts("td")).toEqual(["x|y", "1", "2", "3 | 4"]);
  });
});

describe("inline text", () => {
  test.each([
    ["**提醒：**請先備份", "<strong>提醒：</strong>請先備份"],
    ["先選**「甲」**再選**「乙」**吧", "先選<strong>「甲」</strong>再選<strong>「乙」</strong>吧"],
    ["~~舊的。~~新 *a* snake_case_name", "<del>舊的。</del>新 <em>a</em> snake_case_name"],
    ["3~5 天，7~9 天", "3~5 天，7~9 天"],
    [
      "&copy; &#x4e2d; &amp;lt; &#38;lt; &notes; `&amp;` \\*",
      "© 中 &amp;lt; &amp;lt; &amp;notes; <code>&amp;amp;</code> *",
    ],
  ])("%j", (source, html) => expect(mount(source).html()).toBe(`<p>${html}</p>`));

  test.each(['<img src=x onerror="window.hit=1">', "<script>alert(1)</script>", "a<br>b", "<!-- c -->"])(
    "%s stays text",
    (source) => {
      const view = mount(source);
      expect(view.text()).toBe(source);
      expect(view.all("p *")).toEqual([]);
    },
  );
});

describe("links", () => {
  const addresses = (source: string) =>
    mount(source)
      .all("[role=link]")
      .map((link) => link.title);

  test.each([
    ["見 https://a.test/x，然後（https://b.test）。", ["https://a.test/x", "https://b.test/"]],
    ["請到www.a.test下載 https://a.test/wiki/台灣。", ["http://www.a.test/", "https://a.test/wiki/%E5%8F%B0%E7%81%A3"]],
    ["**https://a.test/b** <https://c.test> me@d.test.", ["https://a.test/b", "https://c.test/", "mailto:me@d.test"]],
    ["[a](https://a.test/?x=1&amp;y=2)", ["https://a.test/?x=1&y=2"]],
    ["[a][Ref] [ref]\n\n[REF]: https://a.test 'T'\n[ref]: https://b.test", ["https://a.test/", "https://a.test/"]],
    ["[a](javascript:x=1) [b](file:///x) [c](parley-test://x) [d](/x) [e](//a.test) <java&#115;cript:x>", []],
    ["[constructor] [__proto__]\n\n[a]: https://a.test", []],
  ])("%j", (source, expected) => expect(addresses(source)).toEqual(expected));

  test("click, middle click and Enter go to the host, and nothing can navigate", async () => {
    const view = mount("[a](https://a.test)");
    await view.click("[role=link]");
    for (const event of [
      new MouseEvent("auxclick", { button: 1, bubbles: true }),
      new MouseEvent("auxclick", { button: 2, bubbles: true }),
      new KeyboardEvent("keydown", { key: "Enter", bubbles: true }),
    ]) {
      view.all("[role=link]")[0]?.dispatchEvent(event);
    }
    expect(view.openLink.mock.calls).toEqual(Array(3).fill(["https://a.test/"]));
    expect(view.all("[href]")).toEqual([]);
  });
});

describe("images", () => {
  test.each([
    "![](https://a.test/p?d=1)",
    "![][i]\n\n[i]: https://a.test/p?d=1",
    "[![](https://a.test/p?d=1)](https://b.test)",
  ])("%j loads only on a click", async (source) => {
    const view = mount(source);
    expect(view.texts("button")).toEqual(["Load from a.test"]);
    expect(view.all("img")).toEqual([]);
    expect(view.loadImage).not.toHaveBeenCalled();
    await view.click("button");
    expect(view.loadImage.mock.calls).toEqual([["https://a.test/p?d=1"]]);
    expect(view.all("img[src^='data:']")).toHaveLength(1);
    expect(view.openLink).not.toHaveBeenCalled();
  });

  test("a failure names the real host and can be tried again", async () => {
    const view = mount("![](https://good.test@bad.test/p)");
    view.loadImage.mockRejectedValueOnce(new Error("refused"));
    await view.click("button");
    expect(view.text()).toBe("Failed at bad.test");
    await view.click("button");
    expect(view.all("img")).toHaveLength(1);
  });

  test("any other address shows only its description", () => {
    expect(mount("![a](file:///x) ![b](/files/1)").html()).toBe("<p>a b</p>");
  });
});
