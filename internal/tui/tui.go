// Package tui is the terminal interface. Like the window, it shows what the API
// returns, and holds nothing of its own but view preferences.
//
// All state is in one model, which only Bubble Tea's goroutine touches. Calls run
// on other goroutines, and hand their results back as steps.
package tui

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"parley/internal/agent"
	"parley/internal/client"
	"parley/internal/notify/desktop"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/tui/draw"
	"parley/internal/words"
)

// Options say what the interface opens on.
type Options struct {
	Client *client.Client
	Paths  paths.Paths
	// Conversation is empty for a new one, which works in Folder and gets Files attached.
	Conversation string
	Folder       string
	Files        []string
}

type model struct {
	Options
	program *tea.Program
	// commands are for Bubble Tea, once the present message is handled.
	commands []tea.Cmd
	// Calls in one lane keep their order.
	watching, writing lane
	// drawing is how long the last frame took.
	drawing atomic.Int64

	language      words.Language
	theme         draw.Theme
	width, height int
	blurred       bool
	ticking       bool
	preferences   preferences

	link     linkState
	roster   agent.Roster
	cards    []protocol.Pending
	thread   *thread
	seat     seat
	composer composer
	dialog   dialog
	// forms keep what was typed into one that is closed for the moment.
	forms  map[string]*form
	remark remark
	// escaped is when Esc was last pressed with nothing to close.
	escaped time.Time
}

// leavePatience is how long leaving waits for the draft to be saved.
const leavePatience = 2 * time.Second

// Run shows the interface until the user leaves, which ends no work.
func Run(options Options) error {
	m := &model{
		Options: options, language: words.Language(desktop.LanguageOf(options.Paths)), theme: draw.Basic,
		preferences: readPreferences(options.Paths), forms: map[string]*form{},
	}
	m.program = tea.NewProgram(m, tea.WithFPS(60))
	m.composer = newComposer()
	m.open(options.Conversation)
	left := make(chan struct{})
	defer close(left)
	go m.follow(left)
	_, err := m.program.Run()
	if text := m.unsaved(); text != "" {
		fmt.Printf("%s\n%s\n", m.say(leftUnsaved), terminal.Harmless(text))
	}
	m.putAway()
	m.writing.await(leavePatience)
	if id := m.thread.id; id != "" && err == nil {
		fmt.Println(m.say(wayBack, terminal.Line(id)))
	}
	return err
}

func (m *model) Init() tea.Cmd {
	// A terminal that does not answer may still say so in this variable.
	if _, ground, said := strings.Cut(os.Getenv("COLORFGBG"), ";"); said {
		m.setDark(!strings.HasSuffix(ground, "15") && !strings.HasSuffix(ground, "7"))
	}
	return tea.RequestBackgroundColor
}

func (m *model) setDark(dark bool) {
	if m.theme = draw.Light; dark {
		m.theme = draw.Dark
	}
	if os.Getenv("NO_COLOR") != "" {
		m.theme = draw.Basic // whose faint text stays faint
	}
}

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case step:
		message()
	case tea.KeyPressMsg:
		m.press(message)
	case tea.PasteMsg:
		m.paste(message.Content)
	case tea.MouseWheelMsg:
		m.wheel(message)
	case tea.MouseClickMsg:
		m.click(message)
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.BackgroundColorMsg:
		m.setDark(message.IsDark())
	case tea.FocusMsg:
		m.setBlurred(false)
		m.commands = append(m.commands, tea.RequestBackgroundColor)
	case tea.BlurMsg:
		m.setBlurred(true)
	}
	m.keepTime()
	commands := m.commands
	m.commands = nil
	return m, tea.Batch(commands...)
}

// beat is how often a spinner or a countdown moves. At rest nothing is drawn.
const beat = 250 * time.Millisecond

func (m *model) keepTime() {
	if c := m.thread.conversation; !m.ticking && m.link == connected && (m.thread.running() || c.ContinueAt != 0) {
		m.ticking = true
		m.after(beat, func() { m.ticking = false })
	}
}
