package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"parley/internal/timeline"
)

// harmless shows control characters as pictures, so that text from a model cannot drive the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case r == '\r':
			return -1
		case r < ' ':
			return '␀' + r
		}
		return unicode.ReplacementChar
	}, text)
}

func say(format string, args ...any) { fmt.Print(harmless(fmt.Sprintf(format, args...))) }

// remark prints a line for the person, apart from the output.
func remark(format string, args ...any) {
	fmt.Fprintln(os.Stderr, harmless(fmt.Sprintf(format, args...)))
}

// report prints value as JSON if that was asked for, and otherwise calls plain.
func (a *app) report(value any, plain func()) error {
	if !a.json {
		plain()
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// table aligns rows. Only the last column may hold wide characters.
func table(rows [][]string) {
	var text strings.Builder
	writer := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(writer, strings.Join(row, "\t"))
	}
	_ = writer.Flush()
	say("%s", text.String())
}

func noticeText(item timeline.Item) string {
	switch item.Notice {
	case timeline.Summarised:
		return fmt.Sprintf("The conversation up to turn %s was summarised to fit the model's context.", item.Values["turns"])
	case timeline.LeftOut:
		return fmt.Sprintf("The oldest turns (%s) were too much to summarise, and the model has not read them.", item.Values["turns"])
	case timeline.OutputLimit:
		return "The reply reached the model's output limit."
	case timeline.RoundLimit:
		return "The turn used its budget of rounds."
	case timeline.CostLimit:
		return "The task used its budget of cost. Another message gives it a new one."
	case timeline.RoundsSummarised:
		return fmt.Sprintf("The turn's first %s rounds were summarised to fit the model's context.", item.Values["rounds"])
	case timeline.ToolLeftOut:
		return fmt.Sprintf("Left out of this turn: %s (%s).", item.Values["name"], strings.ReplaceAll(item.Values["code"], "_", " "))
	case timeline.SkillsUsed:
		return "Skills used: " + item.Values["names"]
	case timeline.FilesInPart:
		return "Too much for the model at once: " + item.Values["names"] + ". It got a part, and a tool to page and search through the rest."
	case timeline.PicturesUnseen:
		return "This model has no vision, so it did not get the pictures of: " + item.Values["names"] + "."
	case timeline.PDFAsText:
		return "The provider would not take these PDFs as they are, so they went as text: " + item.Values["names"] + "."
	case timeline.FilesMissing:
		return "No longer in Parley's data folder, and so not sent: " + item.Values["names"] + ". Attach them again."
	case timeline.Resumed:
		return "The agent was started again, and has its session back."
	case timeline.Retold:
		return "The agent has a new session, and was given the conversation so far."
	case timeline.SettingChanged:
		return fmt.Sprintf("The agent set %s to %s.", item.Values["name"], item.Values["value"])
	case timeline.SettingRefused:
		return fmt.Sprintf("The agent did not take %s for %s.", item.Values["value"], item.Values["name"])
	case timeline.AgentSays:
		return item.Values["text"]
	case timeline.HandedOver:
		return fmt.Sprintf("%s took over from %s.", item.Values["to"], item.Values["from"])
	case timeline.NoCheckpoint:
		return "There is no checkpoint, so this turn's changes cannot be undone. " + item.Values["detail"]
	case timeline.NoAnswer:
		return fmt.Sprintf("The model wrote no answer after its tool calls (%s: %s). A reply can make only so many. "+
			"Check whether the agent lacks a tool, ask something smaller, or name the tool to use.", item.Values["calls"], item.Values["names"])
	case timeline.UnknownTools, timeline.UnknownToolsForEditor:
		return unknownToolsText(item)
	}
	return string(item.Notice)
}

func unknownToolsText(item timeline.Item) string {
	text := "The turn was stopped, because the model kept calling tools that this agent does not have: " + item.Values["names"] +
		". Its instructions, reply style, skills or project may name a tool that was renamed or removed."
	if item.Notice == timeline.UnknownTools {
		return text + " Ask someone who can edit the agent to correct it."
	}
	text += " Use the present name there, or describe the work without naming a tool."
	if near := item.Values["near"]; near != "" {
		text += "\nTools with a similar name (check that each is the one that was meant):\n" + near
	}
	if tools := item.Values["tools"]; tools != "" {
		text += "\nThis agent's tools:\n" + tools
	}
	if more := item.Values["more"]; more != "0" {
		text += "\nAnd " + more + " more, on its Tools tab."
	}
	return text
}
