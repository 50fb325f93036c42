//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/chromedp/chromedp"
	"github.com/tidwall/gjson"

	"parley/internal/windowtest"
)

// viewTools are for the scripts of viewSteps. Each step starts from a new conversation, with nothing over it.
const viewTools = `
	const one = selector => document.querySelector(selector), all = selector => [...document.querySelectorAll(selector)];
	const pause = ms => new Promise(done => setTimeout(done, ms));
	const painted = holds => new Promise((done, fail) => {
		const limit = performance.now() + 20000;
		(function look() {
			if (holds()) setTimeout(done); else if (performance.now() > limit) fail(new Error("never: " + holds)); else requestAnimationFrame(look);
		})();
	});
	const press = (key, more) => (document.activeElement ?? document.body).dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true, ...more}));
	const shortcut = (key, shiftKey) => press(key, {ctrlKey: true, shiftKey});
	const fill = (selector, text) => {
		const box = one(selector);
		box.focus();
		Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
		box.setSelectionRange(text.length, text.length);
		box.dispatchEvent(new Event("input", {bubbles: true}));
	};
	const paste = async text => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", text);
		if (!one("[data-composer]").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))) return painted(shows("[data-attachment]"));
		fill("[data-composer]", text);
		await painted(() => true);
		return painted(() => true);
	};
	const click = label => one('button[aria-label="' + label + '"]').click();
	const shows = (selector, text = "") => () => all(selector).some(element => element.textContent.includes(text));
	const open = id => (one('[data-conversation="' + id + '"]').click(), painted(shows('[data-timeline="' + id + '"] [data-kind="assistant"]')));
	const last = () => all("[data-turn]").at(-1);
	const ask = text => {
		const before = last()?.dataset.turn;
		fill("[data-composer]", text);
		press("Enter");
		return painted(() => last()?.dataset.turn !== before && last()?.dataset.status === "completed");
	};
	for (let n = 0; n < 2; n++) press("Escape"), await pause(30);
	fill("[data-filter]", "");
	shortcut("n");
	await painted(shows("[data-card]"));
	fill("[data-composer]", "");
	all('[data-attachment] button[aria-label^="Remove"]').forEach(button => button.click());
`

// viewStep is timed from the start of its act, which ends with the frame that shows the result.
type viewStep struct{ name, prepare, act string }

func (s *study) viewSteps() []viewStep {
	const inLong = `await open("` + longConversation + `")`
	inChanged := fmt.Sprintf(`await open(%q)`, s.changed)
	return []viewStep{
		{"open the long conversation", "", inLong},
		{"start a new one, with its cards", inLong, `shortcut("n"); await painted(shows("[data-card]", "Agent 0"))`},
		{"filter the sidebar", "", `fill("[data-filter]", "The long"); await painted(() => all("[data-conversation]").length === 1)`},
		{"search everything", `shortcut("k"); await painted(shows("[cmdk-item]"))`, `fill("[cmdk-input]", "` + rareWord + `"); await painted(shows("[cmdk-item]", "` + rareWord + `"))`},
		{"find in the long conversation, and go there", inLong + `; shortcut("f"); await painted(shows("[data-find]"))`, `fill("[data-find]", "` + rareWord + `"); await painted(shows('[data-turn="1"]'))`},
		{"open the agents", "", `shortcut("g", true); await painted(shows("[data-agent]"))`},
		{"open the inbox", "", `shortcut("j", true); await painted(shows("[data-card-waiting]"))`},
		{"open the settings", "", `shortcut(","); await painted(shows("[role=tabpanel]", "Theme"))`},
		{"preview the share page", inLong, `click("Share conversation"); await painted(shows("[role=dialog] iframe"))`},
		{"show the changes", inChanged, `click("Changes"); await painted(shows("[data-diff]"))`},
		{"find a file after @", inChanged, `fill("[data-composer]", "@note1999"); await painted(shows("[role=option]", "note1999"))`},
		{"paste a long text", fmt.Sprintf("const text = %s.repeat(%d)", quoted(s.markdown(usualPasteBytes/10)), 10*s.size), `await paste(text)`},
		{"ask in a new conversation", "", `await ask("` + askForLine + `")`},
		{"ask in the long one", inLong, `await ask("` + askForLine + `")`},
		{"get a long reply", "", `await ask("` + askForEssay + `")`},
	}
}

func (s *study) viewFeatures(eval func(script string) (float64, error)) (features []feature) {
	const script = `(async () => { %s; %s; await pause(400); const started = performance.now(); %s;
		const took = performance.now() - started; one("[data-composer]") && fill("[data-composer]", ""); return took })()`
	for _, step := range s.viewSteps() {
		features = append(features, feature{step.name, func() (reading, error) {
			took, err := eval(fmt.Sprintf(script, viewTools, step.prepare, step.act))
			return reading{"time": took}, err
		}})
	}
	return features
}

func inWindow(l *lab, s *study) ([]feature, func() error, error) {
	desktop, err := l.desktop()
	if err != nil {
		return nil, nil, err
	}
	window, err := s.open(desktop)
	if err != nil {
		return nil, nil, err
	}
	eval := func(script string) (took float64, _ error) {
		err := window.Eval(script, &took)
		return took, err
	}
	return s.viewFeatures(eval), window.Close, window.Await(windowtest.Element("[data-conversation]"))
}

func inBrowser(_ *lab, s *study) ([]feature, func() error, error) {
	link, err := s.Output(s.program, "account", "link", "--json")
	if err != nil {
		return nil, nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1100, 760), chromedp.DisableGPU,
		chromedp.UserDataDir(filepath.Join(s.Home, "chromium")),
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) { cmd.Env = []string{"HOME=" + s.Home, "PATH=" + os.Getenv("PATH")} }))
	browser, end := chromedp.NewExecAllocator(context.Background(), options...)
	tab, _ := chromedp.NewContext(browser)
	const password = "a password for the benchmark"
	err = chromedp.Do(tab, chromedp.Navigate(gjson.Get(link, "url").Str), chromedp.SendKeys("[name=password]", password),
		chromedp.SendKeys("[name=again]", password+"\r"), chromedp.WaitVisible("[data-conversation]"))
	if err != nil {
		end()
		return nil, nil, err
	}
	eval := func(script string) (float64, error) {
		return chromedp.Run(tab, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise))
	}
	load := feature{"load the page", timed(func() error { return chromedp.Do(tab, chromedp.Reload(), chromedp.WaitVisible("[data-conversation]")) })}
	return append([]feature{load}, s.viewFeatures(eval)...), func() error {
		defer end()
		return chromedp.Cancel(tab)
	}, nil
}
