package acp

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/timeline"
	"parley/internal/workspace/confine"
)

const maxMentions = 50

// compose returns the turn's prompt, and whether that tells the session all that it lacks. It takes the lock itself.
func (t *turn) compose() (blocks []sdk.ContentBlock, briefs bool, err error) {
	s, message := t.session, t.job.Message
	// An agent looks for its command at the start of a prompt, so a briefing waits for the next one.
	if s.isCommand(message) {
		return append([]sdk.ContentBlock{sdk.TextBlock(message)}, t.enclose()...), false, nil
	}
	if blocks, err = t.briefing(); err != nil {
		return nil, false, err
	}
	blocks = slices.Concat(blocks, t.enclose(), mentions(s.folder, message))
	if s.isGemini() && slices.ContainsFunc(blocks, func(block sdk.ContentBlock) bool { return block.Image != nil }) {
		blocks = slices.DeleteFunc(blocks, func(block sdk.ContentBlock) bool { return block.ResourceLink != nil })
	}
	return append(blocks, t.words(message)...), true, nil
}

// words returns a message with the skills that it mentions. It takes the lock itself.
func (t *turn) words(message string) []sdk.ContentBlock {
	message, skills := t.session.engine.options.Expand(message)
	t.noteNames(timeline.SkillsUsed, skills)
	if strings.TrimSpace(message) == "" {
		return nil
	}
	return []sdk.ContentBlock{sdk.TextBlock(message)}
}

func (t *turn) noteNames(code timeline.NoticeCode, names []string) {
	if len(names) > 0 {
		t.note(engine.Notice(code, map[string]string{"names": strings.Join(names, ", ")}))
	}
}

func (s *session) isCommand(message string) bool {
	if !strings.HasPrefix(message, "/") {
		return false
	}
	name := strings.Fields(message)[0][1:]
	return slices.ContainsFunc(s.awaitCommands(commandsLimit), func(c agent.Command) bool { return c.Name == name })
}

func (t *turn) briefing() (blocks []sdk.ContentBlock, err error) {
	state := t.session.state()
	if instructions := t.job.Agent.Instructions(); instructions != "" && !state.Briefed {
		blocks = append(blocks, sdk.TextBlock("The user's standing instructions for this conversation:\n\n"+instructions+"\n\n"))
	}
	told, err := transcript(t.ctx, t.job, state)
	if err != nil || told.text == "" {
		return blocks, err
	}
	if told.anew {
		t.note(engine.Notice(timeline.Retold, map[string]string{"turns": strconv.Itoa(told.leftOut)}))
	}
	return append(blocks, sdk.TextBlock(told.text)), nil
}

// mentions links the files of the workspace that a message names as @path or @"a path".
func mentions(root, message string) (links []sdk.ContentBlock) {
	seen := map[string]bool{}
	for _, rest := range strings.SplitN(message, "@", maxMentions+1)[1:] {
		name, _, _ := strings.Cut(strings.TrimPrefix(rest, `"`), `"`)
		if words := strings.Fields(rest); len(words) > 0 && !strings.HasPrefix(rest, `"`) {
			name = strings.TrimRight(words[0], ".,;:!?)")
		}
		relative, err := confine.Resolve(root, name)
		if err != nil || seen[relative] || !strings.HasPrefix(strings.TrimPrefix(rest, `"`), name) {
			continue
		}
		seen[relative] = true
		if info, err := os.Stat(filepath.Join(root, relative)); err == nil && info.Mode().IsRegular() {
			links = append(links, sdk.ResourceLinkBlock(relative, fileURI(filepath.Join(root, relative))))
		}
	}
	return links
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
