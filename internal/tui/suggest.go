package tui

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/tui/draw"
)

const mostSuggested = 7

// suggestions are the menu that /, $ and @ open. While it has no row, every key keeps its usual meaning.
type suggestions struct {
	// typed is the sign and what follows it, up to the cursor.
	typed   string
	offered []choice
	marked  int
}

// trigger returns a sign and the word after it, at the start, after a space, or straight after
// Chinese, which has none. After anything else it belongs to a price, an address or a path.
func trigger(before []rune) string {
	const longest = 80
	start := len(before)
	for start > 0 && !unicode.IsSpace(before[start-1]) {
		start--
	}
	word := before[start:]
	for i, r := range word {
		afterWide := i == 0 || unicode.In(word[i-1], unicode.Han, unicode.Hiragana, unicode.Katakana) || word[i-1] > unicode.MaxLatin1 && unicode.IsPunct(word[i-1])
		rest := string(word[i+1:])
		switch {
		case !afterWide || len(word)-i > longest || strings.Contains(string(word[:i]), "://"):
		case r == '@', r == '/' && !strings.ContainsAny(rest, "/$"), r == '$' && !strings.ContainsAny(rest, "/$") && strings.IndexAny(rest, "0123456789") != 0:
			return string(word[i:])
		}
	}
	return ""
}

func (m *model) suggest() {
	c := &m.composer
	line := []rune(strings.Split(c.box.Value(), "\n")[c.box.Line()])
	typed := trigger(line[:min(c.box.Column(), len(line))])
	if c.suggestions = (suggestions{typed: typed}); typed == "" {
		return
	}
	offer := func(choices []choice) {
		if c.typed == typed {
			c.offered = choices
		}
	}
	if query := typed[1:]; typed[0] == '@' {
		m.suggestMentions(query, offer)
	} else if alone := c.box.Value() == typed; alone || query != "" {
		m.suggestNames(typed[0] == '/', alone, query, offer)
	}
}

func (m *model) inserting(text string) func() { return func() { m.composer.insert(text, longText) } }

// suggestNames offers skills, and after a slash also saved prompts. Commands come only with nothing else typed, or Enter would run the end of a sentence.
func (m *model) suggestNames(slash, alone bool, query string, offer func([]choice)) {
	var commands []choice
	if slash && alone {
		for _, command := range m.seat.controls.Commands {
			commands = append(commands, choice{label: "/" + command.Name, detail: command.Description, run: m.inserting("/" + command.Name + " ")})
		}
		for _, a := range m.actions() {
			if a.name != "" && a.able && !m.agentHas(a.name) {
				commands = append(commands, choice{label: "/" + a.name, detail: m.say(a.label), note: keyNames(a.keys), run: func() { a.run("") }})
			}
		}
	}
	named := func(choices []choice) []choice {
		wanted := strings.ToLower(query)
		kept := slices.DeleteFunc(slices.Clone(choices), func(c choice) bool {
			name := strings.ToLower(c.label[1:])
			return !strings.HasPrefix(name, wanted) && !strings.Contains(name, "-"+wanted)
		})
		if exact := slices.IndexFunc(kept, func(c choice) bool { return c.label[1:] == query }); exact > 0 {
			kept[0], kept[exact] = kept[exact], kept[0]
		}
		return kept
	}
	offer(named(commands))
	fetch(m, func() (more []choice, _ error) {
		settings, err := m.Client.Settings.Get()
		for i := 0; slash && i < len(settings.Prompts); i++ {
			prompt := settings.Prompts[i]
			more = append(more, choice{label: "/" + prompt.Name, detail: prompt.Text, run: m.inserting(prompt.Text)})
		}
		found, _ := m.Client.Tools.Skills()
		for _, skill := range found.Skills {
			more = append(more, choice{label: "$" + skill.Name, detail: skill.Description, run: m.inserting("$" + skill.Name + " ")})
		}
		return more, err
	}, func(more []choice) { offer(named(append(commands, more...))) })
}

func (m *model) agentHas(command string) bool {
	return slices.ContainsFunc(m.seat.controls.Commands, func(own agent.Command) bool { return own.Name == command })
}

// suggestMentions offers the workspace's files, and the agents to delegate to.
func (m *model) suggestMentions(query string, offer func([]choice)) {
	var agents []choice
	for _, who := range m.roster.Offers {
		if mention := "@" + m.nameOf(who); strings.HasPrefix(strings.ToLower(mention[1:]), strings.ToLower(query)) {
			agents = append(agents, choice{label: mention, note: m.say(delegateNote), run: m.inserting(mention + " ")})
		}
	}
	m.withSite(func(site protocol.Site) {
		fetch(m, func() ([]string, error) {
			return m.Client.Workspaces.Find(protocol.FileQuery{Site: site, Query: query})
		}, func(paths []string) {
			var files []choice
			for _, file := range paths {
				mention := "@" + file
				if strings.ContainsFunc(file, unicode.IsSpace) {
					mention = `@"` + file + `"`
				}
				folder, name := path.Split(file)
				files = append(files, choice{label: name, detail: folder, note: m.say(fileNote), run: m.inserting(mention + " ")})
			}
			// An agent is in sight among many files.
			offer(slices.Insert(files, min(len(files), max(mostSuggested-len(agents), mostSuggested/2)), agents...))
		})
	})
}

// mentioned returns the agents whose @NAME stands as a word of its own. Of names that begin alike, the longest counts.
func (m *model) mentioned() (ids []string) {
	offers := slices.Clone(m.roster.Offers)
	slices.SortStableFunc(offers, func(a, b agent.Offer) int { return len(m.nameOf(b)) - len(m.nameOf(a)) })
	typed := m.composer.box.Value()
	for mark := range m.composer.kept {
		typed = strings.ReplaceAll(typed, mark, " ")
	}
	for _, who := range offers {
		if !strings.Contains(typed, "@"+m.nameOf(who)) {
			continue
		}
		mention := regexp.MustCompile(`(^|[\s\p{Han}，。：])@` + regexp.QuoteMeta(m.nameOf(who)) + `($|[\s,:，：])`)
		if mention.MatchString(typed) {
			ids, typed = append(ids, who.Agent.ID), mention.ReplaceAllString(typed, " ")
		}
	}
	return ids
}

// pressInSuggestions reports whether the key was for them.
func (m *model) pressInSuggestions(key string) bool {
	c := &m.composer
	if len(c.offered) == 0 {
		return false
	}
	switch c.marked = min(c.marked, len(c.offered)-1); key {
	case "up":
		c.marked = (c.marked + len(c.offered) - 1) % len(c.offered)
	case "down":
		c.marked = (c.marked + 1) % len(c.offered)
	case "esc":
		c.suggestions = suggestions{}
	case "enter", "tab":
		picked := c.offered[c.marked]
		for range []rune(c.typed) {
			c.box, _ = c.box.Update(tea.KeyPressMsg{Code: tea.KeyBackspace})
		}
		c.suggestions = suggestions{}
		m.edited()
		picked.run()
	default:
		return false
	}
	return true
}

func (m *model) suggestionLines() []draw.Line {
	c := &m.composer
	top := max(0, min(c.marked-mostSuggested+1, len(c.offered)))
	return m.choiceLines(c.offered[top:min(top+mostSuggested, len(c.offered))], c.marked-top, min(m.width-2, widest))
}
